//! Values that are related to earlier ones of the case.

use super::{Context, Distribution, Interval, farthest};

/// Draws an earlier value, or what a little arithmetic makes of two, give or take one.
pub fn echo(context: &mut Context, _: &mut Distribution, range: Interval) -> Option<i128> {
    let a = context.earlier()?;
    let b = context.earlier()?;
    let all: i128 = context.recent().iter().sum();
    let echoes = [a, a, a, a + b, a - b, -a, a.midpoint(b), all, range.high - a];
    let echo = context.choices.pick(&echoes);
    Some(context.near(echo))
}

/// Draws an earlier value times or over a small number, a power of one, or another earlier value. Or a power of it.
pub fn multiple(context: &mut Context, _: &mut Distribution, range: Interval) -> Option<i128> {
    let earlier = context.earlier()?;
    let small = context.between(2, 10);
    let room = (farthest(range) / earlier.abs().max(1)).max(1);
    let exponent = |context: &mut Context, base: i128| {
        1 + context.any_magnitude(room.ilog(base.abs().max(2)).into()) as u32
    };
    let multiple = match context.choices.below(8) {
        0 | 1 => earlier.checked_mul(small),
        2 => earlier.checked_mul(context.any_magnitude(room)),
        3 => earlier.checked_mul(small.checked_pow(exponent(context, small))?),
        4 => earlier.checked_mul(context.earlier()?),
        5 => earlier.checked_pow(exponent(context, earlier)),
        6 => earlier.checked_div(context.earlier()?),
        _ => Some(earlier / small),
    }?;
    Some(if context.choices.one_in(4) { context.near(multiple) } else { multiple })
}

pub fn shared_factor(
    context: &mut Context,
    distribution: &mut Distribution,
    range: Interval,
) -> Option<i128> {
    let factor = match context.factor {
        Some(factor) => factor,
        None => 1 + context.any_magnitude(farthest(range) / 4),
    };
    context.factor = Some(factor);
    let most = farthest(range) / factor;
    let times = if distribution.salt.is_multiple_of(2) {
        context.between(0, most.min(12))
    } else {
        context.any_magnitude(most)
    };
    Some(context.signed(times * factor, range))
}

/// Each value follows from the one before: by a fixed step, by a fixed factor, or by a small step either way.
pub fn progression(context: &mut Context, distribution: &mut Distribution, range: Interval) -> Option<i128> {
    let last = distribution.anchor(context, 1, range);
    let step = distribution.width.max(1);
    let next = match distribution.salt % 4 {
        0 => last + step,
        1 => last - step,
        2 => last * (2 + step % 3),
        _ => last + context.between(-step, step),
    };
    distribution.anchors = Vec::from_iter(range.contains(next).then_some(next));
    Some(last)
}

/// A few runs of consecutive values, which is what a set of neighbouring places looks like.
pub fn runs(context: &mut Context, distribution: &mut Distribution, range: Interval) -> Option<i128> {
    let usual_length = 3 + distribution.salt % 6;
    let last = distribution.anchors.pop().filter(|_| !context.choices.one_in(usual_length));
    let next = last
        .map(|last| last + 1)
        .filter(|&next| range.contains(next))
        .unwrap_or_else(|| context.uniform(range));
    distribution.anchors.push(next);
    Some(next)
}
