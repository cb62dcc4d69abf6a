//! Tactics that look only at the range: its ends, narrow parts of it, ties.

use super::{Canvas, Interval, Manner, farthest, mixed};

pub fn uniform(canvas: &mut Canvas, _: &mut Manner, range: Interval) -> Option<i128> {
    Some(canvas.uniform(range))
}

pub fn near_zero(canvas: &mut Canvas, manner: &mut Manner, range: Interval) -> Option<i128> {
    Some(canvas.uniform(range.around(range.nearest(0), manner.width)))
}

pub fn near_low_end(canvas: &mut Canvas, manner: &mut Manner, range: Interval) -> Option<i128> {
    Some(canvas.uniform(range.around(range.low, manner.width)))
}

pub fn near_high_end(canvas: &mut Canvas, manner: &mut Manner, range: Interval) -> Option<i128> {
    Some(canvas.uniform(range.around(range.high, manner.width)))
}

pub fn ends(canvas: &mut Canvas, _: &mut Manner, range: Interval) -> Option<i128> {
    Some(canvas.choices.pick(&[range.low, range.high, range.low, range.high, range.nearest(0)]))
}

pub fn any_magnitude(canvas: &mut Canvas, _: &mut Manner, range: Interval) -> Option<i128> {
    let plainest = range.nearest(0);
    let distance = canvas.any_magnitude(farthest(range) - plainest.abs() + 1) - 1;
    Some(plainest + canvas.signed(distance, range))
}

pub fn narrow_band(canvas: &mut Canvas, manner: &mut Manner, range: Interval) -> Option<i128> {
    let centre = manner.anchor(canvas, 1, range);
    Some(canvas.uniform(range.around(centre, manner.width)))
}

pub fn few_values(canvas: &mut Canvas, manner: &mut Manner, range: Interval) -> Option<i128> {
    Some(manner.anchor(canvas, 1 + manner.quirk % 4, range))
}

fn one_value(canvas: &mut Canvas, manner: &mut Manner, range: Interval) -> Option<i128> {
    Some(manner.anchor(canvas, 1, range))
}

pub fn mostly_one(canvas: &mut Canvas, manner: &mut Manner, range: Interval) -> Option<i128> {
    let is_stray = canvas.choices.one_in(3 + manner.width as usize);
    if is_stray { mixed(canvas, manner, range) } else { one_value(canvas, manner, range) }
}

/// Small values tie all the time unless they are kept from it.
pub fn all_different(canvas: &mut Canvas, _: &mut Manner, range: Interval) -> Option<i128> {
    let number = canvas.uniform(range);
    (!canvas.recent().contains(&number)).then_some(number)
}
