//! Values that are related to earlier ones of the case.

use super::{Canvas, Interval, Manner, farthest};

/// Draws an earlier value, or what a little arithmetic makes of two, give or take one.
pub fn echo(canvas: &mut Canvas, _: &mut Manner, range: Interval) -> Option<i128> {
    let (a, b) = (canvas.earlier()?, canvas.earlier()?);
    let all: i128 = canvas.recent().iter().sum();
    let echoes = [a, a, a, a + b, a - b, -a, a.midpoint(b), all, range.high - a];
    let echo = canvas.choices.pick(&echoes);
    Some(canvas.near(echo))
}

/// Draws an earlier value times or over a small number, a power of one, or another earlier value. Or a power of it.
pub fn multiple(canvas: &mut Canvas, _: &mut Manner, range: Interval) -> Option<i128> {
    let (earlier, small) = (canvas.earlier()?, canvas.between(2, 10));
    let room = (farthest(range) / earlier.abs().max(1)).max(1);
    let exponent = |canvas: &mut Canvas, base: i128| {
        1 + canvas.any_magnitude(room.ilog(base.abs().max(2)).into()) as u32
    };
    let multiple = match canvas.choices.below(8) {
        0 | 1 => earlier.checked_mul(small),
        2 => earlier.checked_mul(canvas.any_magnitude(room)),
        3 => earlier.checked_mul(small.checked_pow(exponent(canvas, small))?),
        4 => earlier.checked_mul(canvas.earlier()?),
        5 => earlier.checked_pow(exponent(canvas, earlier)),
        6 => earlier.checked_div(canvas.earlier()?),
        _ => Some(earlier / small),
    }?;
    Some(if canvas.choices.one_in(4) { canvas.near(multiple) } else { multiple })
}

pub fn shared_factor(canvas: &mut Canvas, manner: &mut Manner, range: Interval) -> Option<i128> {
    let factor = match canvas.factor {
        Some(factor) => factor,
        None => 1 + canvas.any_magnitude(farthest(range) / 4),
    };
    canvas.factor = Some(factor);
    let most = farthest(range) / factor;
    let times = if manner.quirk.is_multiple_of(2) {
        canvas.between(0, most.min(12))
    } else {
        canvas.any_magnitude(most)
    };
    Some(canvas.signed(times * factor, range))
}

/// Each value follows from the one before: by a fixed step, by a fixed factor, or by a small step either way.
pub fn progression(canvas: &mut Canvas, manner: &mut Manner, range: Interval) -> Option<i128> {
    let (last, step) = (manner.anchor(canvas, 1, range), manner.width.max(1));
    let next = match manner.quirk % 4 {
        0 => last + step,
        1 => last - step,
        2 => last * (2 + step % 3),
        _ => last + canvas.between(-step, step),
    };
    manner.anchors = Vec::from_iter(range.contains(next).then_some(next));
    Some(last)
}

/// A few runs of consecutive values, which is what a set of neighbouring places looks like.
pub fn stretches(canvas: &mut Canvas, manner: &mut Manner, range: Interval) -> Option<i128> {
    let usual_length = 3 + manner.quirk % 6;
    let last = manner.anchors.pop().filter(|_| !canvas.choices.one_in(usual_length));
    let next = last
        .map(|last| last + 1)
        .filter(|&next| range.contains(next))
        .unwrap_or_else(|| canvas.uniform(range));
    manner.anchors.push(next);
    Some(next)
}
