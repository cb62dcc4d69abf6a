//! `sorted` and `distinct`.

use super::{Breach, first_repeat};
use crate::space::described::language::{Item, Repeat, Value};

pub fn lack_of_room(
    value: &Value,
    name: &str,
    repeat: &Repeat,
    rows: i128,
    names: &[i128],
) -> Option<String> {
    let is_in_every_row =
        repeat.body.iter().any(|item| matches!(item, Item::Value(own) if own.id == value.id));
    let needs_one_for_each_row = value.distinct && value.is_steady && is_in_every_row;
    if !needs_one_for_each_row || rows == 0 {
        return None;
    }
    let (low, high) = (value.low.value(names)?, value.high.value(names)?);
    let has_fewer = high.saturating_sub(low) < rows - 1;
    has_fewer.then(|| format!("`{name}` needs {rows} distinct values, but {low}..{high} has fewer"))
}

pub fn breach(value: &Value, values: &[i128]) -> Option<Breach> {
    if value.sorted
        && let Some(before) = values.windows(2).position(|pair| pair[0] > pair[1])
    {
        let complaint = "must be sorted, but this value is below the one before".to_owned();
        return Some(Breach { at: before + 1, complaint });
    }
    if value.distinct
        && let Some(at) = first_repeat(values.iter().copied())
    {
        let which = if value.digits.is_some() { "this value".to_owned() } else { values[at].to_string() };
        return Some(Breach { at, complaint: format!("must be distinct, but {which} is listed twice") });
    }
    None
}
