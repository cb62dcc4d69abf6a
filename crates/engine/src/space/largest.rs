//! Looks for the largest case that fits, by raising its sizes: together, and then each alone.

use crate::work::{FatalError, interrupted};

/// A size that a sum holds back ends within one part in this many of what it could be.
const PRECISION: usize = 128;
/// After this many doublings in a row that make no legal case, no larger one is tried.
const MOST_MISSES: usize = 4;
/// Only this many of the first sizes are raised alone.
const MOST_ALONE: usize = 6;
/// Up to this size, a case is so cheap that the ceilings are tried before anything else.
const CHEAP: usize = 1024;

/// What came of asking for a case with some sizes.
pub enum Attempt<C> {
    Fits(C),
    TooLarge,
    /// No legal case turned up, though a larger one may.
    NoCase,
}

impl<C> Attempt<C> {
    pub fn of(case: Option<C>, fits: impl FnOnce(&C) -> bool) -> Self {
        case.map_or(Self::NoCase, |case| if fits(&case) { Self::Fits(case) } else { Self::TooLarge })
    }
}

pub struct Found<C> {
    pub sizes: Vec<usize>,
    pub case: C,
}

type Make<'m, C> = &'m mut dyn FnMut(&[usize]) -> Result<Attempt<C>, FatalError>;

/// The largest case that `make` gives within `ceilings`. With `only`, that size grows and the others stay at 1.
pub fn largest<C>(
    ceilings: &[usize],
    only: Option<usize>,
    make: Make<C>,
) -> Result<Option<Found<C>>, FatalError> {
    let mut climb = SizeSearch { ceilings, make, best: None };
    if only.is_none() && ceilings.iter().all(|&most| most <= CHEAP) {
        climb.attempt(ceilings.to_vec())?;
    }
    if climb.best.is_none() {
        climb.attempt(vec![1; ceilings.len()])?;
    }
    let growing = only.map_or_else(|| (0..ceilings.len()).collect(), |only| vec![only]);
    climb.raise(&growing)?;
    if growing.len() > 1 {
        growing.chunks(1).take(MOST_ALONE).try_for_each(|alone| climb.raise(alone))?;
    }
    Ok(climb.best)
}

struct SizeSearch<'a, C> {
    ceilings: &'a [usize],
    make: Make<'a, C>,
    best: Option<Found<C>>,
}

impl<C> SizeSearch<'_, C> {
    /// Doubles some of the sizes for as long as the case fits, and then bisects.
    fn raise(&mut self, growing: &[usize]) -> Result<(), FatalError> {
        let ceilings = self.ceilings;
        let start = self.best.as_ref().map_or(vec![1; ceilings.len()], |best| best.sizes.clone());
        let sizes_at = |level: usize| {
            let mut sizes = start.clone();
            growing.iter().for_each(|&at| sizes[at] = level.clamp(start[at], ceilings[at]));
            sizes
        };
        let unfinished = growing.iter().filter(|&&at| start[at] < ceilings[at]);
        let Some(mut kept) = unfinished.clone().map(|&at| start[at]).min() else { return Ok(()) };
        let top = unfinished.map(|&at| ceilings[at]).max().unwrap_or(kept);
        let mut level = kept;
        let mut misses = 0;
        while level < top && misses < MOST_MISSES {
            level = (2 * level).min(top);
            match self.attempt(sizes_at(level))? {
                Attempt::Fits(()) => {
                    kept = level;
                    misses = 0;
                }
                Attempt::NoCase => misses += 1,
                Attempt::TooLarge => break,
            }
        }
        let mut refused = level.min(2 * kept);
        while refused - kept > (kept / PRECISION).max(1) {
            let middle = kept.midpoint(refused);
            match self.attempt(sizes_at(middle))? {
                Attempt::Fits(()) => kept = middle,
                Attempt::NoCase | Attempt::TooLarge => refused = middle,
            }
        }
        Ok(())
    }

    /// Keeps the case as the best so far, if it fits.
    fn attempt(&mut self, sizes: Vec<usize>) -> Result<Attempt<()>, FatalError> {
        if interrupted() {
            return Err(FatalError::Interrupted);
        }
        Ok(match (self.make)(&sizes)? {
            Attempt::Fits(case) => {
                self.best = Some(Found { sizes, case });
                Attempt::Fits(())
            }
            Attempt::TooLarge => Attempt::TooLarge,
            Attempt::NoCase => Attempt::NoCase,
        })
    }
}
