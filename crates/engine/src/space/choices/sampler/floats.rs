//! What the floats of one case are like.

use super::numbers::round_number;
use crate::space::choices::Precision;
use crate::space::choices::floats::{FloatRange, part_way};
use crate::space::split_mix::SplitMix;

type Kind = fn(&mut SplitMix, Precision) -> f64;

const KINDS: [Kind; 12] = [
    small_and_whole,
    small_and_whole,
    half,
    decimal,
    decimal,
    ordinary,
    ordinary,
    ordinary,
    round,
    edge_of_precision,
    any_bits,
    extreme,
];
/// A kind that misses a narrow range this often gives way to a uniform draw.
const TRIES: usize = 3;

/// `latest` is the float before this one, which it may repeat or lie next to.
pub fn float(random: &mut SplitMix, salt: u64, range: FloatRange, latest: f64) -> f64 {
    let style = &mut SplitMix::new(salt, 2);
    let is_mixed = style.one_in(3);
    let has_neighbours = style.one_in(3);
    let usual_kind = style.pick(&KINDS);
    let draw = |random: &mut SplitMix| {
        let kind = if is_mixed { random.pick(&KINDS) } else { usual_kind };
        let size = if has_neighbours && random.one_in(3) { latest } else { kind(random, range.precision) };
        let value = if random.one_in(3) { -size } else { size };
        if has_neighbours { neighbour(random, range.precision, value) } else { value }
    };
    let Some((low, high)) = range.bounds else { return draw(random) };
    if is_mixed && random.one_in(8) {
        return random.pick(&[low, high]);
    }
    let in_range = (0..TRIES).map(|_| draw(random)).find(|value| (low..=high).contains(value));
    in_range.unwrap_or_else(|| part_way(low, high, random.word()))
}

fn small_and_whole(random: &mut SplitMix, _: Precision) -> f64 {
    let count = random.pick(&[2, 4, 10, 100]);
    random.below(count) as f64
}

/// A tie for rounding, or an exact fraction near one.
fn half(random: &mut SplitMix, precision: Precision) -> f64 {
    small_and_whole(random, precision) + random.pick(&[0.5, 0.5, 0.5, 0.25, 0.75, 0.125])
}

/// A number with few digits, which binary does not hold exactly.
fn decimal(random: &mut SplitMix, _: Precision) -> f64 {
    let count = random.pick(&[10, 100, 10_000]);
    random.below(count) as f64 / random.pick(&[10.0, 100.0, 1000.0])
}

fn ordinary(random: &mut SplitMix, _: Precision) -> f64 {
    part_way(0.0, random.pick(&[1.0, 1.0, 10.0, 1e3, 1e6]), random.word())
}

fn round(random: &mut SplitMix, _: Precision) -> f64 {
    let number = round_number(random, u64::MAX) as f64;
    if number > 0.0 && random.one_in(3) { number.recip() } else { number }
}

/// A number near where floats stop holding halves or ones, or just beside a half.
fn edge_of_precision(random: &mut SplitMix, precision: Precision) -> f64 {
    let digits = if precision == Precision::Single { f32::MANTISSA_DIGITS } else { f64::MANTISSA_DIGITS };
    let power = (1_u64 << (digits + 1 - random.below(4) as u32)) as f64;
    let near_the_power = power + (random.below(9) as f64 - 4.0) / 2.0;
    let value = if random.one_in(2) { near_the_power } else { random.pick(&[0.5, 1.0, 1.5, 2.5]) };
    neighbour(random, precision, value)
}

fn any_bits(random: &mut SplitMix, precision: Precision) -> f64 {
    precision.value_of(random.word())
}

fn extreme(random: &mut SplitMix, precision: Precision) -> f64 {
    let [most, least_normal, epsilon] = match precision {
        Precision::Single => [f32::MAX, f32::MIN_POSITIVE, f32::EPSILON].map(f64::from),
        Precision::Double => [f64::MAX, f64::MIN_POSITIVE, f64::EPSILON],
    };
    let least = least_normal * epsilon;
    random.pick(&[0.0, 1.0, most, most.sqrt(), least_normal, least, epsilon, f64::INFINITY, f64::NAN])
}

fn neighbour(random: &mut SplitMix, precision: Precision, value: f64) -> f64 {
    let single = value as f32;
    match precision {
        Precision::Single => random.pick(&[single, single, single.next_up(), single.next_down()]).into(),
        Precision::Double => random.pick(&[value, value, value.next_up(), value.next_down()]),
    }
}
