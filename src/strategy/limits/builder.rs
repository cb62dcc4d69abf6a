//! Fills one legal file.

use super::largest::{Found, Search};
use crate::space::{Capacity, Choices, Pitch, Space, Stretch};
use crate::work::Halt;

/// The values in a file, where its limits allow more. It is as many as a case may hold.
const MOST_BULK: usize = 10_000_000;
/// A file of many cases goes through this many different ones, or fewer if they are large.
const VARIETY: usize = 16;
const VARIETY_BULK: usize = 200_000;
/// Each is smaller than the last, and takes up what that one left of the sums.
const REMAINDERS: usize = 4;
const TINY: usize = 3;

#[derive(Clone, Copy)]
pub enum Shape {
    /// The largest case, as often as it fits. If a count is named, only that one grows.
    Largest(Option<usize>),
    /// With an equal share of each sum.
    MostCases,
    /// So small that a naive reference can judge them.
    MostTinyCases,
    LargestAmongMost,
    /// The square root of the most cases, with an equal share of each sum.
    Middling,
}

impl Shape {
    pub fn name(self) -> &'static str {
        match self {
            Self::Largest(None) => "the largest cases",
            Self::Largest(Some(_)) => "one count at its largest",
            Self::MostCases => "the most cases",
            Self::MostTinyCases => "the most tiny cases",
            Self::LargestAmongMost => "one large case among the most",
            Self::Middling => "many middling cases",
        }
    }
}

/// A file, and what it can still take.
struct File<'a, S: Space> {
    space: &'a S,
    cases: Vec<S::Case>,
    capacity: Capacity,
    bulk: usize,
}

impl<S: Space> File<'_, S> {
    fn has_share(&self, case: &S::Case, sharers: u64) -> bool {
        let bulk = self.space.bulk(case).max(1).saturating_mul(sharers as usize);
        bulk <= self.bulk && self.capacity.has_share(self.space.loads(case), sharers)
    }

    fn add(&mut self, case: &S::Case) {
        self.capacity.take(self.space.loads(case));
        self.bulk -= self.space.bulk(case).max(1);
        self.cases.push(case.clone());
    }

    /// How often a case fits.
    fn room_for(&self, case: &S::Case) -> u64 {
        let (mut fits, mut does_not) = (0, self.bulk as u64 + 1);
        while does_not - fits > 1 {
            let middle = fits.midpoint(does_not);
            if self.has_share(case, middle) { fits = middle } else { does_not = middle }
        }
        fits
    }
}

pub struct Builder<'a, S: Space> {
    search: Search<'a, S>,
    ceilings: &'a [usize],
}

impl<'a, S: Space> Builder<'a, S> {
    pub fn new(space: &'a S, choices: Choices<'a>, ceilings: &'a [usize], pitch: Pitch) -> Self {
        Self { search: Search { space, choices, pitch }, ceilings }
    }

    /// No cases, if none such can be made. In a uniform file, the cases of one size are all the same.
    pub fn file(&mut self, shape: Shape, is_uniform: bool) -> Result<Vec<S::Case>, Halt> {
        let space = self.search.space;
        let limits = space.file_limits();
        let capacity = Capacity::new(space);
        let (fewest, most) =
            ((*limits.cases.start()).max(1), if limits.is_bounded() { capacity.cases() } else { 1 });
        let file = &mut File { space, cases: Vec::new(), capacity, bulk: MOST_BULK };
        let tiny: Vec<usize> = self.ceilings.iter().map(|&most| most.min(TINY)).collect();
        let variety = if is_uniform { 1 } else { VARIETY };
        match shape {
            Shape::Largest(leader) => self.add_largest(file, leader, fewest, most)?,
            Shape::MostCases => self.add_equals(file, most, self.ceilings, variety)?,
            Shape::MostTinyCases => self.add_equals(file, most, &tiny, variety)?,
            Shape::Middling => self.add_equals(file, most.isqrt().max(fewest), self.ceilings, variety)?,
            Shape::LargestAmongMost => {
                // Half is left for the others.
                if let Some(large) =
                    self.search.largest(self.ceilings, None, &|case| file.has_share(case, 2))?
                {
                    file.add(&large.case);
                }
                self.add_equals(file, most - 1, &tiny, variety)?;
            }
        }
        let is_legal = file.cases.len() as u64 >= fewest;
        Ok(if is_legal { std::mem::take(&mut file.cases) } else { Vec::new() })
    }

    fn add_largest(
        &mut self,
        file: &mut File<S>,
        leader: Option<usize>,
        fewest: u64,
        most: u64,
    ) -> Result<(), Halt> {
        for _ in 0..=REMAINDERS {
            let so_far = file.cases.len() as u64;
            if so_far == most {
                break;
            }
            let sharers = fewest.saturating_sub(so_far).max(1);
            let found = self.search.largest(self.ceilings, leader, &|case| file.has_share(case, sharers))?;
            let Some(Found { case, .. }) = found else { break };
            (0..file.room_for(&case).min(most - so_far)).for_each(|_| file.add(&case));
        }
        Ok(())
    }

    /// `count` cases, or as many as there is room for, each as large as its share allows.
    fn add_equals(
        &mut self,
        file: &mut File<S>,
        count: u64,
        ceilings: &[usize],
        variety: usize,
    ) -> Result<(), Halt> {
        let ones = vec![1; ceilings.len()];
        let least = self.search.largest(&ones, None, &|case| file.has_share(case, 1))?;
        let count = least.as_ref().map_or(count, |least| count.min(file.room_for(&least.case)));
        let has_share = |case: &S::Case| file.has_share(case, count);
        let Some(Found { sizes, case }) = self.search.largest(ceilings, None, &has_share)?.or(least) else {
            return Ok(());
        };
        let others = (VARIETY_BULK / file.space.bulk(&case).max(1)).min(variety - 1);
        let mut pool = vec![case];
        for _ in 0..others {
            let stretch = Stretch { sizes: &sizes, pitch: self.search.pitch };
            pool.extend(file.space.stretched(&mut self.search.choices, stretch)?.filter(has_share));
        }
        pool.iter().cycle().take(count as usize).for_each(|case| file.add(case));
        Ok(())
    }
}
