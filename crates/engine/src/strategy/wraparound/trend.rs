//! Follows an answer that grows as a power of the size, past the maximum of an integer type.

const TYPES: [IntegerType; 4] = [
    IntegerType { min: i32::MIN as i128, max: i32::MAX as i128 },
    IntegerType { min: 0, max: u32::MAX as i128 },
    IntegerType { min: i64::MIN as i128, max: i64::MAX as i128 },
    IntegerType { min: 0, max: u64::MAX as i128 },
];
const FIRST_SIZE: usize = 8;
/// A size is at most this many times the one before.
const STRIDE: usize = 4;
/// A size is larger than the one before by at least one part in this many.
const LEAST_STEP: usize = 32;
/// Below this size, answers to random values vary too much to tell how large they will get.
const STEADY_SIZE: usize = 512;
/// An answer at the largest size has not fallen if it is more than this share of what was predicted.
const KEPT_SHARE: f64 = 0.8;
/// The search aims first at this share of a type's maximum, and then at the maximum divided by it.
const APPROACH: f64 = 0.85;
/// An answer above this share of the maximum is near it. That leaves room for the first aim to fall short.
const NEAR: f64 = 0.72;
/// An answer follows the trend if it is off by less than this share.
const TOLERANCE: f64 = 0.04;
/// A hash may follow a trend twice by chance, so this many sizes on the way to a fall have to follow it too.
const CONFIRMATIONS: usize = 4;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct IntegerType {
    pub min: i128,
    pub max: i128,
}

impl IntegerType {
    /// Each type, and what is left of it where a value is halved after it has wrapped around, as in `n * (n - 1) / 2`.
    fn all() -> impl Iterator<Item = Self> {
        TYPES.into_iter().flat_map(|it| [it, Self { min: it.min / 2, max: it.max / 2 }])
    }

    /// What a value would be, had it not wrapped around once.
    pub fn unwrapped(self, value: i128) -> i128 {
        value.saturating_add(self.max - self.min + 1)
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Point {
    pub size: usize,
    pub answer: i128,
}

/// Two answers in a row, of which the second has fallen by just what an integer loses when it wraps around.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Fall {
    pub before: Point,
    pub after: Point,
    pub integer_type: IntegerType,
}

/// The power of the size that goes through two points.
struct Trend {
    last: Point,
    exponent: f64,
}

impl Trend {
    /// There is none unless the answer has grown.
    fn through(first: Point, last: Point) -> Option<Self> {
        let growth = last.answer as f64 / first.answer.max(1) as f64;
        (growth > 1.0).then(|| Self { last, exponent: growth.log(last.size as f64 / first.size as f64) })
    }

    fn answer_at(&self, size: usize) -> f64 {
        self.last.answer as f64 * (size as f64 / self.last.size as f64).powf(self.exponent)
    }

    fn predicts(&self, size: usize, answer: i128) -> bool {
        (answer as f64 / self.answer_at(size) - 1.0).abs() < TOLERANCE
    }

    fn size_for(&self, answer: f64) -> usize {
        (self.last.size as f64 * (answer / self.last.answer as f64).powf(1.0 / self.exponent)) as usize
    }
}

/// Asks for the answers at growing sizes up to `largest`, for as long as they are on their way to a type's maximum.
/// It may ask for a size more than once.
pub fn first_fall(largest: usize, mut answer_at: impl FnMut(usize) -> Option<i128>) -> Option<Fall> {
    let mut point_at = |size: usize| {
        let size = size.min(largest);
        Some(Point { size, answer: answer_at(size)? })
    };
    let mut trend = Trend::through(point_at(FIRST_SIZE)?, point_at(2 * FIRST_SIZE)?)?;
    let mut has_held = false;
    while trend.last.size < largest {
        let before = trend.last;
        let max = IntegerType::all().map(|it| it.max).filter(|&max| before.answer <= max).min()?;
        let predicted = trend.answer_at(largest);
        // A right answer mostly shows itself at the largest size, which saves the runs on the way there.
        if before.size >= STEADY_SIZE
            && (predicted < max as f64 / 2.0 || point_at(largest)?.answer as f64 > predicted * KEPT_SHARE)
        {
            return None;
        }
        let is_near = has_held && before.answer as f64 > max as f64 * NEAR;
        let goal = if is_near { max as f64 / APPROACH } else { max as f64 * APPROACH };
        let least = before.size.saturating_add(before.size.div_ceil(LEAST_STEP));
        let after = point_at(trend.size_for(goal).clamp(least, before.size.saturating_mul(STRIDE)))?;
        let has_wrapped =
            |it: IntegerType, point: Point| trend.predicts(point.size, it.unwrapped(point.answer));
        if let Some(integer_type) =
            IntegerType::all().find(|&it| is_near && it.max == max && has_wrapped(it, after))
        {
            let step = (after.size - before.size) / (CONFIRMATIONS + 1);
            let follows =
                |point: Point| trend.predicts(point.size, point.answer) || has_wrapped(integer_type, point);
            let is_confirmed = step > 0
                && (1..=CONFIRMATIONS).all(|nth| point_at(before.size + nth * step).is_some_and(follows));
            return is_confirmed.then_some(Fall { before, after, integer_type });
        }
        has_held = trend.predicts(after.size, after.answer);
        trend = Trend::through(before, after)?;
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::space::Choices;

    fn fall(largest: usize, answer: impl Fn(i128) -> i128) -> Option<Fall> {
        first_fall(largest, |size| Some(answer(size as i128)))
    }

    fn pairs(n: i128) -> i128 {
        n * (n - 1) / 2
    }

    #[test]
    fn each_type_is_seen_to_wrap_around() {
        let casts: [fn(i128) -> i128; 4] = [
            |it| (it as i32).into(),
            |it| (it as u32).into(),
            |it| (it as i64).into(),
            |it| (it as u64).into(),
        ];
        let answers: [fn(i128) -> i128; 3] =
            [|n| pairs(n) << 10, |n| n.wrapping_mul(pairs(n) + 50), |n| 30_000 * n];
        for (cast, answer) in casts.iter().flat_map(|cast| answers.map(|answer| (cast, answer))) {
            let fall = fall(1 << 60, |n| cast(answer(n))).unwrap();
            let is_right = |point: Point| point.answer == answer(point.size as i128);
            assert!(is_right(fall.before) && !is_right(fall.after), "{fall:?}");
            assert_eq!(fall.integer_type.unwrapped(fall.after.answer), answer(fall.after.size as i128));
        }
    }

    #[test]
    fn a_product_is_seen_to_wrap_around_before_it_is_halved() {
        for cast in [|it| i128::from(it as i32), |it| i128::from(it as u32)] {
            let fall = fall(200_000, |n| cast(n * (n - 1)) / 2).unwrap();
            assert_eq!(fall.integer_type.unwrapped(fall.after.answer), pairs(fall.after.size as i128));
        }
    }

    #[test]
    fn a_fall_just_below_the_largest_size_is_seen() {
        assert_eq!(fall(100_000, |n| (pairs(n) as u32).into()).unwrap().after.size, 100_000);
        assert_eq!(fall(92_000, |n| (pairs(n) as u32).into()), None);
    }

    #[test]
    fn answers_that_fall_for_another_reason_are_let_pass() {
        assert_eq!(fall(1 << 40, pairs), None);
        for modulus in [998_244_353, 1_000_000_007, 2_000_000_011, (1 << 61) - 1] {
            assert_eq!(fall(1 << 40, |n| pairs(n) % modulus), None, "{modulus}");
        }
        for cap in [1 << 31, 1 << 32, 2_000_000_000] {
            assert_eq!(fall(1 << 40, |n| if pairs(n) > cap { -1 } else { pairs(n) }), None, "{cap}");
        }
    }

    #[test]
    fn answers_that_look_random_are_let_pass() {
        for seed in 0..20_000 {
            let choices = &mut Choices::seeded(seed, 0);
            assert_eq!(first_fall(1 << 20, |_| Some(choices.int(0..=u32::MAX).into())), None, "{seed}");
        }
    }

    #[test]
    fn an_answer_that_stays_far_from_any_maximum_is_asked_for_only_at_small_sizes() {
        let mut largest = 0;
        first_fall(1_000_000, |size| {
            largest = size;
            Some(3 * size as i128)
        });
        assert_eq!(largest, 1024);
    }

    #[test]
    fn a_right_answer_is_asked_for_at_only_one_large_size() {
        let mut sizes = Vec::new();
        first_fall(200_000, |size| {
            sizes.push(size);
            Some(pairs(size as i128))
        });
        assert_eq!(sizes, [8, 16, 64, 256, 1024, 200_000]);
    }
}
