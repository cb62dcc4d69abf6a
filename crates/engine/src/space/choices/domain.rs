//! The values that one choice may take, in order from the simplest.

/// The simplest value is the one nearest to zero. The others follow by their distance from it, and of two
/// that are equally far the higher comes first: 0, 1, -1, 2, -2. A value's place in that order is its rank.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Domain {
    pub low: i128,
    pub high: i128,
}

impl Domain {
    pub const FLAG: Self = Self { low: 0, high: 1 };

    #[inline(always)]
    pub fn simplest(self) -> i128 {
        self.nearest(0)
    }

    #[inline(always)]
    pub fn nearest(self, value: i128) -> i128 {
        if value < self.low {
            self.low
        } else if value > self.high {
            self.high
        } else {
            value
        }
    }

    pub fn contains(self, value: i128) -> bool {
        (self.low..=self.high).contains(&value)
    }

    /// The value wrapped into the domain, as a machine's integers overflow.
    pub fn wrapped(self, value: i128) -> i128 {
        self.low + (value - self.low).rem_euclid(self.high - self.low + 1)
    }

    #[inline(always)]
    pub fn last_rank(self) -> u64 {
        (self.high - self.low) as u64
    }

    pub fn rank(self, value: i128) -> u64 {
        if self.low >= 0 {
            return (value - self.low) as u64;
        }
        let offset = value - self.simplest();
        let distance = offset.abs();
        let paired = self.paired();
        let rank = if distance > paired { paired + distance } else { 2 * distance - i128::from(offset > 0) };
        rank as u64
    }

    /// The value with this rank. A rank that is too high stands for the last one.
    pub fn value(self, rank: u64) -> i128 {
        let rank = if rank < self.last_rank() { rank } else { self.last_rank() } as i128;
        if self.low >= 0 {
            return self.low + rank;
        }
        let simplest = self.simplest();
        let paired = self.paired();
        let (distance, is_above) = match rank > 2 * paired {
            true => (rank - paired, self.high - simplest > paired),
            false => ((rank + 1) / 2, rank % 2 == 1),
        };
        if is_above { simplest + distance } else { simplest - distance }
    }

    /// The symmetric part of the domain: up to this distance from the simplest value there is one on each side.
    fn paired(self) -> i128 {
        (self.high - self.simplest()).min(self.simplest() - self.low)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_are_ranked_outward_from_zero() {
        let in_order = |low, high| {
            let domain = Domain { low, high };
            let values: Vec<i128> = (0..=domain.last_rank()).map(|rank| domain.value(rank)).collect();
            assert!(values.iter().zip(0..).all(|(&value, rank)| domain.rank(value) == rank));
            values
        };
        assert_eq!(in_order(-1, 3), [0, 1, -1, 2, 3]);
        assert_eq!(in_order(-3, 1), [0, 1, -1, -2, -3]);
        assert_eq!(in_order(5, 7), [5, 6, 7]);
        assert_eq!(in_order(-7, -5), [-5, -6, -7]);
        let widest = Domain { low: i64::MIN.into(), high: i64::MAX.into() };
        assert_eq!(widest.value(u64::MAX), widest.low);
    }
}
