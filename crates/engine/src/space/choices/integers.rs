//! Integers of any type, from any kind of range.

use std::fmt::Debug;
use std::ops::{Bound, RangeBounds};

use super::{Choices, Domain};

/// Of the numbers from a range that is wider than a word, one in this many is far from the simplest.
const FAR_RARITY: usize = 4;

/// A primitive integer type.
pub trait Integer: Copy + Debug {
    /// The place of zero among the type's values, and the place of the last one.
    const ZERO: u128;
    const LAST: u128;

    /// The place of this value among the type's, counted from the lowest.
    fn place(self) -> u128;
    fn at_place(place: u128) -> Self;
}

macro_rules! integers {
    ($($integer:ty)*) => {$(
        impl Integer for $integer {
            const ZERO: u128 = (0 as $integer).abs_diff(Self::MIN) as u128;
            const LAST: u128 = Self::MAX.abs_diff(Self::MIN) as u128;

            fn place(self) -> u128 {
                self.abs_diff(Self::MIN) as u128
            }

            fn at_place(place: u128) -> Self {
                Self::MIN.wrapping_add(place as Self)
            }
        }
    )*};
}

integers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

impl Choices<'_> {
    /// An integer of any type, from a range of any kind.
    ///
    /// ```
    /// # let choices = &mut dissent_engine::space::Choices::seeded(42, 0);
    /// let (divisor, shift): (u64, u8) = (choices.int(1..), choices.int(..64));
    /// assert!(divisor > 0 && shift < 64);
    /// ```
    ///
    /// # Panics
    ///
    /// If the range is empty.
    #[track_caller]
    pub fn int<T: Integer>(&mut self, range: impl RangeBounds<T>) -> T {
        let first = match range.start_bound() {
            Bound::Included(low) => Some(low.place()),
            Bound::Excluded(below) => below.place().checked_add(1),
            Bound::Unbounded => Some(0),
        };
        let last = match range.end_bound() {
            Bound::Included(high) => Some(high.place()),
            Bound::Excluded(beyond) => beyond.place().checked_sub(1),
            Bound::Unbounded => Some(T::LAST),
        };
        let (first, last) =
            first.zip(last).filter(|(first, last)| first <= last).expect("the range is empty");
        T::at_place(self.place_between(first, last, T::ZERO))
    }

    fn place_between(&mut self, first: u128, last: u128, zero: u128) -> u128 {
        let is_near_zero = |place: u128| place.abs_diff(zero) <= u64::MAX.into();
        if last - first <= u64::MAX.into() && is_near_zero(first) && is_near_zero(last) {
            let value_at = |place: u128| place.wrapping_sub(zero) as i128;
            return zero
                .wrapping_add_signed(self.within(Domain { low: value_at(first), high: value_at(last) }));
        }
        let simplest = zero.clamp(first, last);
        match simplest == last || (simplest > first && self.one_in(2)) {
            true => simplest - self.wide_up_to(simplest - first),
            false => simplest + self.wide_up_to(last - simplest),
        }
    }

    fn wide_up_to(&mut self, most: u128) -> u128 {
        let highest = (most >> 64) as u64;
        let high = if self.one_in(FAR_RARITY) { self.up_to(highest) } else { 0 };
        let low = self.up_to(if high == highest { most as u64 } else { u64::MAX });
        u128::from(high) << 64 | u128::from(low)
    }
}
