//! Tactics that look only at the range: its ends, narrow parts of it, ties.

use super::{Context, Distribution, Interval, farthest, mixed};

pub fn uniform(context: &mut Context, _: &mut Distribution, range: Interval) -> Option<i128> {
    Some(context.uniform(range))
}

pub fn near_zero(context: &mut Context, distribution: &mut Distribution, range: Interval) -> Option<i128> {
    Some(context.uniform(range.around(range.nearest(0), distribution.width)))
}

pub fn near_low_end(context: &mut Context, distribution: &mut Distribution, range: Interval) -> Option<i128> {
    Some(context.uniform(range.around(range.low, distribution.width)))
}

pub fn near_high_end(
    context: &mut Context,
    distribution: &mut Distribution,
    range: Interval,
) -> Option<i128> {
    Some(context.uniform(range.around(range.high, distribution.width)))
}

pub fn ends(context: &mut Context, _: &mut Distribution, range: Interval) -> Option<i128> {
    Some(context.choices.pick(&[range.low, range.high, range.low, range.high, range.nearest(0)]))
}

pub fn any_magnitude(context: &mut Context, _: &mut Distribution, range: Interval) -> Option<i128> {
    let simplest = range.nearest(0);
    let distance = context.any_magnitude(farthest(range) - simplest.abs() + 1) - 1;
    Some(simplest + context.signed(distance, range))
}

pub fn narrow_band(context: &mut Context, distribution: &mut Distribution, range: Interval) -> Option<i128> {
    let centre = distribution.anchor(context, 1, range);
    Some(context.uniform(range.around(centre, distribution.width)))
}

pub fn few_values(context: &mut Context, distribution: &mut Distribution, range: Interval) -> Option<i128> {
    Some(distribution.anchor(context, 1 + distribution.salt % 4, range))
}

fn one_value(context: &mut Context, distribution: &mut Distribution, range: Interval) -> Option<i128> {
    Some(distribution.anchor(context, 1, range))
}

pub fn mostly_one(context: &mut Context, distribution: &mut Distribution, range: Interval) -> Option<i128> {
    let is_stray = context.choices.one_in(3 + distribution.width as usize);
    if is_stray { mixed(context, distribution, range) } else { one_value(context, distribution, range) }
}

/// Small values tie all the time unless they are kept from it.
pub fn all_different(context: &mut Context, _: &mut Distribution, range: Interval) -> Option<i128> {
    let number = context.uniform(range);
    (!context.recent().contains(&number)).then_some(number)
}
