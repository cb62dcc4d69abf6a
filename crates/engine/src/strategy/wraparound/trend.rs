//! Follows an answer that grows as a power of the size, up to where an integer type ends.

/// Where each integer type ends, and how far a value falls when it wraps around there.
const TYPES: [(f64, f64); 4] =
    [(power(31), power(32)), (power(32), power(32)), (power(63), power(64)), (power(64), power(64))];
const FIRST_SIZE: usize = 8;
/// A size is at most this many times the one before.
const STRIDE: usize = 4;
/// A size is larger than the one before by at least one part in this many.
const LEAST_STEP: usize = 32;
/// Below this size, answers to random values vary too much to tell how large they will get.
const STEADY_SIZE: usize = 512;
/// The answer is taken up to this share of a type's end, and then in one step as far beyond it.
const APPROACH: f64 = 0.85;
/// An answer follows the trend if it is off by less than this share.
const TOLERANCE: f64 = 0.04;
/// A hash may follow a trend twice by chance, so this many sizes on the way to a fall have to follow it too.
const CONFIRMATIONS: usize = 4;

const fn power(bits: u32) -> f64 {
    (1_u128 << bits) as f64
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
    /// What the second answer would be without the fall.
    pub unwrapped: i128,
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

    fn has(&self, size: usize, answer: f64) -> bool {
        (answer / self.answer_at(size) - 1.0).abs() < TOLERANCE
    }

    fn size_for(&self, answer: f64) -> usize {
        (self.last.size as f64 * (answer / self.last.answer as f64).powf(1.0 / self.exponent)) as usize
    }
}

/// Asks for the answers at growing sizes up to `largest`, for as long as they are on their way to a type's end.
pub fn first_fall(largest: usize, mut answer_at: impl FnMut(usize) -> Option<i128>) -> Option<Fall> {
    let mut point_at = |size: usize| {
        let size = size.min(largest);
        Some(Point { size, answer: answer_at(size)? })
    };
    let mut trend = Trend::through(point_at(FIRST_SIZE)?, point_at(2 * FIRST_SIZE)?)?;
    let mut has_held = false;
    while trend.last.size < largest {
        let before = trend.last;
        let &(end, loss) = TYPES.iter().find(|&&(end, _)| (before.answer as f64) < end)?;
        if before.size >= STEADY_SIZE && trend.answer_at(largest) < end / 2.0 {
            return None;
        }
        let is_near = has_held && before.answer as f64 > end * APPROACH * APPROACH;
        let goal = if is_near { end / APPROACH } else { end * APPROACH };
        let least = before.size + before.size.div_ceil(LEAST_STEP);
        let after = point_at(trend.size_for(goal).clamp(least, STRIDE * before.size))?;
        if is_near && trend.has(after.size, after.answer as f64 + loss) {
            let step = (after.size - before.size) / (CONFIRMATIONS + 1);
            let follows =
                |Point { size, answer }| [0.0, loss].iter().any(|lost| trend.has(size, answer as f64 + lost));
            let is_confirmed = step > 0
                && (1..=CONFIRMATIONS).all(|nth| point_at(before.size + nth * step).is_some_and(follows));
            return is_confirmed.then_some(Fall { before, after, unwrapped: after.answer + loss as i128 });
        }
        has_held = trend.has(after.size, after.answer as f64);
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
        let answers: [fn(i128) -> i128; 3] = [|n| pairs(n) << 10, |n| n * pairs(n) + 50, |n| 30_000 * n];
        for (cast, answer) in casts.iter().flat_map(|cast| answers.map(|answer| (cast, answer))) {
            let fall = fall(1 << 60, |n| cast(answer(n))).unwrap();
            let is_right = |point: Point| point.answer == answer(point.size as i128);
            assert!(is_right(fall.before) && !is_right(fall.after), "{fall:?}");
            assert_eq!(fall.unwrapped, answer(fall.after.size as i128));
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
        for modulus in [998_244_353, 1_000_000_007, 2_000_000_011, (1 << 31) - 1, (1 << 61) - 1] {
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
    fn an_answer_that_stays_far_from_any_end_is_asked_for_only_at_small_sizes() {
        let mut largest = 0;
        first_fall(1_000_000, |size| {
            largest = size;
            Some(3 * size as i128)
        });
        assert_eq!(largest, 1024);
    }
}
