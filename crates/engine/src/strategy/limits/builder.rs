//! Fills one legal file.

use std::slice;

use crate::space::{
    Attempt, Capacity, Choices, Found, Space, ValueProfile, file_limits, fillers, fit_in_one_file, largest,
    loads,
};
use crate::work::FatalError;

/// The most values in a file, even if its limits allow more. This is as many as a case may hold.
pub const MOST_BULK: usize = 10_000_000;
/// A file of many cases goes through this many different ones, or fewer if they are large.
const VARIETY: usize = 16;
const VARIETY_BULK: usize = 200_000;
/// This many more cases follow the largest ones. Each is smaller than the last, and takes up what that one left of the
/// sums.
const REMAINDERS: usize = 4;
const TINY: usize = 3;
/// At most this many tiny cases are drawn to find a legal one.
const DRAWS_FOR_A_LEGAL_CASE: usize = 32;

#[derive(Clone, Copy)]
pub enum FileShape {
    /// The largest case, as often as it fits. If a count is named, only that one grows.
    Largest(Option<usize>),
    /// As many cases as possible, each with an equal share of each sum.
    MostCases,
    /// As many cases as possible, so small that a naive reference can judge them.
    MostTinyCases,
    LargestAmongMost,
    /// The square root of the most cases, with an equal share of each sum.
    Middling,
}

impl FileShape {
    pub fn name(self) -> &'static str {
        match self {
            Self::Largest(None) => "the largest cases",
            Self::Largest(Some(_)) => "one count at its largest and the others small",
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
        bulk <= self.bulk && self.capacity.has_share(&loads(self.space, case), sharers)
    }

    fn add(&mut self, case: &S::Case) {
        self.capacity.add(&loads(self.space, case));
        self.bulk -= self.space.bulk(case).max(1);
        self.cases.push(case.clone());
    }

    /// How often a case fits.
    fn room_for(&self, case: &S::Case) -> u64 {
        self.times_within_totals(case).min(self.capacity.cases())
    }

    fn times_within_totals(&self, case: &S::Case) -> u64 {
        let by_bulk = self.bulk / self.space.bulk(case).max(1);
        self.capacity.times_within_sums(&loads(self.space, case)).min(by_bulk as u64)
    }
}

pub struct Builder<'a, S: Space> {
    space: &'a S,
    choices: Choices<'a>,
    profile: ValueProfile,
    ceilings: &'a [usize],
}

impl<'a, S: Space> Builder<'a, S> {
    pub fn new(space: &'a S, choices: Choices<'a>, ceilings: &'a [usize], profile: ValueProfile) -> Self {
        Self { space, choices, profile, ceilings }
    }

    fn scaled(&mut self, sizes: &[usize]) -> Result<Option<S::Case>, FatalError> {
        self.space
            .capabilities()
            .scaling
            .map_or(Ok(None), |it| it.scaled(&mut self.choices, sizes, self.profile))
    }

    fn largest(
        &mut self,
        ceilings: &[usize],
        only: Option<usize>,
        fits: &dyn Fn(&S::Case) -> bool,
    ) -> Result<Option<Found<S::Case>>, FatalError> {
        largest(ceilings, only, &mut |sizes| Ok(Attempt::of(self.scaled(sizes)?, fits)))
    }

    /// The cases of a file of this shape, or none if it cannot be made. In a uniform file, the cases of one size are
    /// all the same.
    pub fn file(&mut self, shape: FileShape, is_uniform: bool) -> Result<Vec<S::Case>, FatalError> {
        let space = self.space;
        let limits = file_limits(space);
        let capacity = Capacity::new(space);
        let fewest = (*limits.cases.start()).max(1);
        let most = if limits.is_bounded() { capacity.cases() } else { 1 };
        let file = &mut File { space, cases: Vec::new(), capacity, bulk: MOST_BULK };
        let tiny: Vec<usize> = self.ceilings.iter().map(|&most| most.min(TINY)).collect();
        let variety = if is_uniform { 1 } else { VARIETY };
        match shape {
            // The fillers that bring a signed sum down are added when the file is written.
            FileShape::Largest(leader) if limits.sums.iter().any(|sum| sum.is_signed) => {
                let fits = |case: &S::Case| fit_in_one_file(space, slice::from_ref(case));
                return Ok(Vec::from_iter(
                    self.largest(self.ceilings, leader, &fits)?.map(|found| found.case),
                ));
            }
            FileShape::Largest(leader) => {
                self.add_least(file, fewest - 1)?;
                self.add_largest(file, leader, most)?;
            }
            FileShape::MostCases => self.add_equals(file, most, self.ceilings, variety)?,
            FileShape::MostTinyCases => self.add_equals(file, most, &tiny, variety)?,
            FileShape::Middling => self.add_equals(file, most.isqrt().max(fewest), self.ceilings, variety)?,
            FileShape::LargestAmongMost => {
                self.add_least(file, most - 1)?;
                let just_one_more = file.cases.len() as u64 + 1;
                self.add_largest(file, None, just_one_more)?;
                // The large cases come first, since state that they leave behind may make later cases fail.
                file.cases.reverse();
            }
        }
        let is_legal = file.cases.len() as u64 >= fewest;
        Ok(if is_legal { std::mem::take(&mut file.cases) } else { Vec::new() })
    }

    /// The most copies of one tiny case that `is_legal`. Each count is drawn too, since a rule that the space does not know
    /// may hardly ever hold at one size.
    pub fn file_of_a_legal_case(
        &mut self,
        is_legal: impl Fn(&S::Case) -> bool,
    ) -> Result<Vec<S::Case>, FatalError> {
        let space = self.space;
        let file = File { space, cases: Vec::new(), capacity: Capacity::new(space), bulk: MOST_BULK };
        let fewest = (*file_limits(space).cases.start()).max(1);
        for _ in 0..DRAWS_FOR_A_LEGAL_CASE {
            let sizes =
                Vec::from_iter(self.ceilings.iter().map(|&most| self.choices.below(most.min(TINY) + 1)));
            if let Some(case) =
                self.scaled(&sizes)?.filter(|case| file.room_for(case) >= fewest && is_legal(case))
            {
                return Ok(vec![case.clone(); file.room_for(&case) as usize]);
            }
        }
        Ok(Vec::new())
    }

    /// Adds up to `count` of the least case there is, in at most half of each total.
    fn add_least(&mut self, file: &mut File<S>, count: u64) -> Result<(), FatalError> {
        if count > 0
            && let Some(least) = self.least(file, count)?
        {
            let fewest = *file_limits(file.space).cases.start();
            let half = file.times_within_totals(&least.case) / 2;
            let count = count.min(half.max(fewest)).min(file.room_for(&least.case));
            (0..count).for_each(|_| file.add(&least.case));
        }
        Ok(())
    }

    /// A case of size 1. If `count` of those do not fit, then a case of size 0 or a filler of which more do.
    fn least(&mut self, file: &File<S>, count: u64) -> Result<Option<Found<S::Case>>, FatalError> {
        let dimensions = self.ceilings.len();
        let of_size_one = self.largest(&vec![1; dimensions], None, &|case| file.has_share(case, 1))?;
        let times = |found: &Found<S::Case>| {
            let times = file.room_for(&found.case).min(count);
            if times > 0 && file.has_share(&found.case, times) { times } else { 0 }
        };
        if of_size_one.as_ref().is_some_and(|found| times(found) == count) {
            return Ok(of_size_one);
        }
        let zeros = vec![0; dimensions];
        let lighter = self.scaled(&zeros)?.into_iter().chain(fillers(self.space).iter().cloned());
        let all = of_size_one.into_iter().chain(lighter.map(|case| Found { sizes: zeros.clone(), case }));
        Ok(all.filter(|found| times(found) > 0).min_by_key(|found| count - times(found)))
    }

    /// Adds the largest cases until the file has `most` cases, or is full.
    fn add_largest(
        &mut self,
        file: &mut File<S>,
        leader: Option<usize>,
        most: u64,
    ) -> Result<(), FatalError> {
        for _ in 0..=REMAINDERS {
            let so_far = file.cases.len() as u64;
            if so_far == most {
                break;
            }
            let found = self.largest(self.ceilings, leader, &|case| file.has_share(case, 1))?;
            let Some(Found { case, .. }) = found else { break };
            (0..file.room_for(&case).min(most - so_far)).for_each(|_| file.add(&case));
        }
        Ok(())
    }

    /// Adds `count` cases, or as many as there is room for, each as large as its share allows.
    fn add_equals(
        &mut self,
        file: &mut File<S>,
        count: u64,
        ceilings: &[usize],
        variety: usize,
    ) -> Result<(), FatalError> {
        let least = self.least(file, count)?;
        let count = least.as_ref().map_or(count, |least| count.min(file.room_for(&least.case)));
        let has_share = |case: &S::Case| file.has_share(case, count);
        let Some(Found { sizes, case }) = self.largest(ceilings, None, &has_share)?.or(least) else {
            return Ok(());
        };
        let others = (VARIETY_BULK / file.space.bulk(&case).max(1)).min(variety - 1);
        let mut pool = vec![case];
        for _ in 0..others {
            pool.extend(self.scaled(&sizes)?.filter(has_share));
        }
        pool.iter().cycle().take(count as usize).for_each(|case| file.add(case));
        Ok(())
    }
}
