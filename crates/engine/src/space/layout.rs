//! How cases make up a file, and how many of them it can hold.

use std::ops::RangeInclusive;

use super::Space;
use crate::space::{file_limits, fillers, loads};

/// No more fillers than this are added in order to bring a sum down.
pub const MOST_FILLERS: u64 = 100_000;

/// How a file holds its cases.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// Exactly one case.
    Single,
    /// The number of cases on a line of its own, then the cases.
    Counted,
    /// Cases up to this line, such as `-1 -1`. A file that is read may leave it out.
    Until(String),
    /// Cases up to the end of the file.
    UntilEof,
}

/// Limits on a whole file, beyond those on each case.
#[derive(Debug, Clone)]
pub struct FileLimits {
    pub cases: RangeInclusive<u64>,
    pub sums: Vec<SumLimit>,
}

/// A limit on what all the cases of a file add up to. What one case adds is its load.
#[derive(Debug, Clone)]
pub struct SumLimit {
    /// The sum as the user wrote it.
    pub name: String,
    pub limit: i128,
    /// Whether a load may be negative, so that the first cases of a legal file may add up to more than the limit.
    pub is_signed: bool,
}

impl Default for FileLimits {
    fn default() -> Self {
        Self { cases: 0..=u64::MAX, sums: Vec::new() }
    }
}

impl FileLimits {
    /// Whether a file can hold only so many cases. Then a judge's limits are for all of them together.
    pub fn is_bounded(&self) -> bool {
        *self.cases.end() < u64::MAX
    }

    /// The fewest fillers that complete a legal file after `count` cases whose loads add up to `totals`.
    pub fn fillers_needed(&self, count: u64, totals: &[i128], filler: &[i128]) -> Option<u64> {
        let mut needed = self.cases.start().saturating_sub(count);
        for ((sum, &total), &load) in self.sums.iter().zip(totals).zip(filler) {
            if load < 0 && total > sum.limit {
                let to_make_up = total.abs_diff(sum.limit).div_ceil(load.unsigned_abs());
                needed = needed.max(to_make_up.try_into().ok().filter(|&it| it <= MOST_FILLERS)?);
            }
        }
        let fits = |((sum, &total), &load): ((&SumLimit, &i128), &i128)| {
            total.saturating_add(load.saturating_mul(needed.into())) <= sum.limit
        };
        let has_room = count.saturating_add(needed) <= *self.cases.end();
        (has_room && self.sums.iter().zip(totals).zip(filler).all(fits)).then_some(needed)
    }
}

/// What is left of a sum's `limit` when so many `fillers` have each taken their `load`.
fn room_beside_fillers(limit: i128, load: i128, fillers: u64) -> i128 {
    limit.saturating_sub(load.saturating_mul(fillers.into()).max(0))
}

/// What one file can still take.
#[derive(Clone)]
pub struct Capacity {
    cases: u64,
    sums: Vec<i128>,
    /// Room is kept for this many cases to come, each as much as `filler` takes.
    reserved: u64,
    filler: Vec<i128>,
}

impl Capacity {
    /// The capacity of an empty file.
    pub fn new(space: &impl Space) -> Self {
        let limits = file_limits(space);
        let cases = if space.layout() == Layout::Single { 1 } else { *limits.cases.end() };
        Self { cases, sums: limits.sums.iter().map(|sum| sum.limit).collect(), ..Self::unlimited() }
    }

    /// The capacity of an empty file which may be written after any case, with fillers for those that it still needs.
    pub fn leaving_room(space: &impl Space) -> Self {
        let filler = fillers(space).first().map_or(Vec::new(), |filler| loads(space, filler));
        Self { reserved: *file_limits(space).cases.start(), filler, ..Self::new(space) }
    }

    pub fn unlimited() -> Self {
        Self { cases: u64::MAX, sums: Vec::new(), reserved: 0, filler: Vec::new() }
    }

    pub fn cases(&self) -> u64 {
        self.cases
    }

    /// Whether a case with `loads` leaves an equal share for each of `sharers`.
    pub fn has_share(&self, loads: &[i128], sharers: u64) -> bool {
        let fillers = self.reserved.saturating_sub(sharers);
        let filler = |sum: usize| self.filler.get(sum).copied().unwrap_or(0);
        let share =
            |sum: usize| room_beside_fillers(self.sums[sum], filler(sum), fillers).div_euclid(sharers.into());
        self.cases >= sharers && loads.iter().zip(0..self.sums.len()).all(|(&load, sum)| load <= share(sum))
    }

    /// How often a case with `loads` would fit within the sums, however many cases that are.
    pub fn times_within_sums(&self, loads: &[i128]) -> u64 {
        let times =
            loads.iter().zip(&self.sums).filter(|&(&load, _)| load > 0).map(|(load, left)| left / load);
        times.min().map_or(u64::MAX, |times| times.clamp(0, u64::MAX.into()) as u64)
    }

    /// Takes in a case, if it fits.
    #[inline]
    pub fn take(&mut self, loads: &[i128]) -> bool {
        let fits = self.has_share(loads, 1);
        if fits {
            self.add(loads);
        }
        fits
    }

    /// Takes in a case even if it is above a sum, which later cases or fillers then have to bring down.
    #[inline]
    pub fn add(&mut self, loads: &[i128]) {
        self.cases = self.cases.saturating_sub(1);
        self.reserved = self.reserved.saturating_sub(1);
        for (left, &load) in self.sums.iter_mut().zip(loads) {
            *left = left.saturating_sub(load);
        }
    }
}
