//! Floats, and the choices that stand for one: its kind, and then a whole number, a fraction, its bits or a special
//! value.

use std::ops::{Bound, Range, RangeBounds};

use super::{Choices, Domain};

const KINDS: Domain = Domain { low: 0, high: 31 };
const WHOLE: i128 = 0;
const FRACTION: i128 = 2;
const BITS: i128 = 26;
const SPECIAL: i128 = 31;
/// A double counts by ones up to here.
const WHOLE_NUMBERS: Domain = Domain { low: -1 << 53, high: 1 << 53 };
const WORDS: Domain = Domain { low: 0, high: u64::MAX as i128 };
const DIVISORS: [f64; 6] = [2.0, 10.0, 3.0, 1e3, 1e9, 1e16];
const SPECIAL_VALUES: [f64; 4] = [-0.0, f64::INFINITY, f64::NEG_INFINITY, f64::NAN];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Precision {
    Single,
    Double,
}

/// A float that was drawn, and the place of its choices.
#[derive(Debug, Clone)]
pub struct Float {
    pub value: f64,
    pub precision: Precision,
    pub draws: Range<usize>,
}

/// The floats that may be drawn.
#[derive(Clone, Copy)]
pub struct FloatRange {
    pub precision: Precision,
    /// The least and the greatest. Without bounds, infinities and NaN are drawn too.
    pub bounds: Option<(f64, f64)>,
}

impl Choices<'_> {
    /// A finite float from a range of any kind. Shrinking prefers whole numbers, and then those with few digits.
    ///
    /// ```
    /// # let choices = &mut dissent_engine::space::Choices::seeded(42, 0);
    /// assert!((0.0..1.0).contains(&choices.float(0.0..1.0)));
    /// ```
    ///
    /// # Panics
    ///
    /// If the range has no finite float.
    #[track_caller]
    pub fn float(&mut self, range: impl RangeBounds<f64>) -> f64 {
        let closed = |bound: Bound<&f64>, inward: fn(f64) -> f64, farthest| match bound {
            Bound::Included(&end) => end,
            Bound::Excluded(&end) => inward(end),
            Bound::Unbounded => farthest,
        };
        let low = closed(range.start_bound(), f64::next_up, f64::MIN);
        let high = closed(range.end_bound(), f64::next_down, f64::MAX);
        assert!(low <= high && low <= f64::MAX && high >= f64::MIN, "the range has no finite float");
        let (low, high) = (low.max(f64::MIN), high.min(f64::MAX));
        if self.recorder().is_none() {
            return part_way(low, high, self.up_to(u64::MAX));
        }
        self.float_in(FloatRange { precision: Precision::Double, bounds: Some((low, high)) })
    }

    pub(super) fn float_in(&mut self, range: FloatRange) -> f64 {
        let start = self.recorder().map_or(0, |recorder| recorder.draws_so_far());
        let value = match self.recorder().and_then(|recorder| recorder.whole_float(range)) {
            Some(value) => value,
            None => range.nearest(self.float_by_its_choices(range.precision)),
        };
        if let Some(trace) = self.recorder().and_then(|recorder| recorder.trace.as_mut()) {
            trace.floats.push(Float { value, precision: range.precision, draws: start..trace.draws.len() });
        }
        value
    }

    fn float_by_its_choices(&mut self, precision: Precision) -> f64 {
        match self.within(KINDS) {
            ..FRACTION => self.within(WHOLE_NUMBERS) as f64,
            FRACTION..BITS => self.within(WHOLE_NUMBERS) as f64 / self.pick(&DIVISORS),
            BITS..SPECIAL => precision.value_of(self.within(WORDS) as u64),
            SPECIAL.. => self.pick(&SPECIAL_VALUES),
        }
    }
}

impl Precision {
    pub fn rounded(self, value: f64) -> f64 {
        if self == Self::Single { (value as f32).into() } else { value }
    }

    /// The choices that make a float.
    pub fn choices_for(self, value: f64) -> [(Domain, i128); 2] {
        let special = SPECIAL_VALUES.iter().position(|special| special.to_bits() == value.to_bits());
        match special {
            Some(place) => [(KINDS, SPECIAL), (Domain { low: 0, high: 3 }, place as i128)],
            None if is_whole(value) => [(KINDS, WHOLE), (WHOLE_NUMBERS, value as i128)],
            None if self == Self::Single => [(KINDS, BITS), (WORDS, (value as f32).to_bits().into())],
            None => [(KINDS, BITS), (WORDS, value.to_bits().into())],
        }
    }

    pub(super) fn value_of(self, bits: u64) -> f64 {
        if self == Self::Single { f32::from_bits(bits as u32).into() } else { f64::from_bits(bits) }
    }
}

impl FloatRange {
    pub fn nearest(self, value: f64) -> f64 {
        let value = self.precision.rounded(value);
        match self.bounds {
            Some((low, high)) => if value.is_nan() { 0.0 } else { value }.clamp(low, high),
            None => value,
        }
    }
}

impl Float {
    /// What makes one float simpler than another: being whole, then having few digits, then being near 1 in scale.
    pub fn order(&self) -> [u64; 2] {
        const MORE_THAN_ANY_DIGITS: u64 = 99;
        let size = self.value.abs();
        let sign = u64::from(self.value.is_sign_negative());
        if is_whole(self.value) {
            return [0, 2 * size as u64 + sign];
        }
        if !self.value.is_finite() {
            return [MORE_THAN_ANY_DIGITS, 2 * u64::from(self.value.is_nan()) + sign];
        }
        let shortest = match self.precision {
            Precision::Single => format!("{:e}", size as f32),
            Precision::Double => format!("{size:e}"),
        };
        let digits = shortest.bytes().take_while(|&byte| byte != b'e').filter(u8::is_ascii_digit).count();
        [digits as u64, 2 * size.to_bits().abs_diff(0.5_f64.to_bits()) + sign]
    }
}

/// The float that lies as far from `low` toward `high` as `word` does from 0 toward its maximum.
pub fn part_way(low: f64, high: f64, word: u64) -> f64 {
    let share = word as f64 / u64::MAX as f64;
    (low * (1.0 - share) + high * share).clamp(low, high)
}

fn is_whole(value: f64) -> bool {
    value.fract() == 0.0 && value.abs() <= WHOLE_NUMBERS.high as f64
}
