//! Typed queries that all have the same number of fields, so that the outline had no need to tell them apart.

use std::collections::BTreeMap;

use super::super::example::integer;
use super::super::outline::{Fields, LineGroup};

const MOST_NUMERIC_TAGS: usize = 4;
/// Each tag has to have this many rows, on average.
const LEAST_ROWS: usize = 3;

pub fn branches_of_one_width<'h, 'a>(
    group: &LineGroup<'h, 'a>,
    fields: &Fields,
) -> Option<BTreeMap<&'a str, LineGroup<'h, 'a>>> {
    if fields.array.is_some() || fields.before < 2 || group.gathered.blocks[group.step].is_none() {
        return None;
    }
    let branches = group.by_tag().filter(|branches| group.rows.len() >= LEAST_ROWS * branches.len())?;
    let has_words = branches.keys().all(|tag| integer(tag).is_none());
    let differ = || {
        let profiles: Vec<Vec<Profile>> =
            branches.values().map(|group| profile(group, fields.before)).collect();
        profiles
            .iter()
            .any(|one| profiles.iter().any(|other| one.iter().zip(other).any(|(a, b)| a.is_unlike(b))))
    };
    let has_numbers = fields.before > 2
        && branches.len() <= MOST_NUMERIC_TAGS
        && branches.values().all(|group| group.rows.len() >= LEAST_ROWS);
    (has_words || (has_numbers && differ())).then_some(branches)
}

/// Statistics of one field of one branch.
struct Profile {
    is_numeric: bool,
    least: i128,
    most: i128,
    rows: usize,
    /// How often the field is below the field before it.
    descents: usize,
}

impl Profile {
    fn is_unlike(&self, other: &Self) -> bool {
        const MANY: usize = 8;
        const FAR: i128 = 10;
        let has_many = self.rows.min(other.rows) >= MANY;
        let is_ordered_alone = self.descents == 0 && 4 * other.descents >= other.rows;
        let is_wider = self.most > FAR * other.most.max(1) || (self.least < -1 && other.least > 0);
        self.is_numeric != other.is_numeric || (has_many && (is_ordered_alone || is_wider))
    }
}

fn profile(group: &LineGroup, width: usize) -> Vec<Profile> {
    let numbers = |at: usize| group.lines().map(move |line| integer(line.tokens[at]));
    let of_field = |at: usize| Profile {
        is_numeric: numbers(at).all(|number| number.is_some()),
        least: numbers(at).flatten().min().unwrap_or(0),
        most: numbers(at).flatten().max().unwrap_or(0),
        rows: group.rows.len(),
        descents: numbers(at).zip(numbers(at - 1)).filter(|(own, before)| at > 1 && own < before).count(),
    };
    (1..width).map(of_field).collect()
}
