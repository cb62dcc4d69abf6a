//! Looks for the largest case that fits, by raising its counts: together, and then each alone.

use crate::space::{Choices, Pitch, Space, Stretch};
use crate::work::{Halt, interrupted};

/// A count that a sum holds back ends within one part in this many of what it could be.
const PRECISION: usize = 128;
/// Doublings in a row that make no legal case, after which no larger one is tried.
const MOST_MISSES: usize = 4;
/// Only the first counts are raised alone.
const MOST_ALONE: usize = 6;

pub struct Search<'a, S: Space> {
    pub space: &'a S,
    pub choices: Choices<'a>,
    pub pitch: Pitch,
}

pub struct Found<C> {
    pub sizes: Vec<usize>,
    pub case: C,
}

type Fits<'f, C> = &'f dyn Fn(&C) -> bool;

enum Attempt {
    Kept,
    TooLarge,
    NoCase,
}

impl<S: Space> Search<'_, S> {
    pub fn largest(
        &mut self,
        ceilings: &[usize],
        leader: Option<usize>,
        fits: Fits<S::Case>,
    ) -> Result<Option<Found<S::Case>>, Halt> {
        let mut best = None;
        self.attempt(vec![1; ceilings.len()], fits, &mut best)?;
        let counts = leader.map_or_else(|| (0..ceilings.len()).collect(), |leader| vec![leader]);
        self.raise(&counts, ceilings, fits, &mut best)?;
        if counts.len() > 1 {
            for alone in counts.chunks(1).take(MOST_ALONE) {
                self.raise(alone, ceilings, fits, &mut best)?;
            }
        }
        Ok(best)
    }

    /// Doubles some counts for as long as the case fits, and then bisects.
    fn raise(
        &mut self,
        counts: &[usize],
        ceilings: &[usize],
        fits: Fits<S::Case>,
        best: &mut Option<Found<S::Case>>,
    ) -> Result<(), Halt> {
        let start = best.as_ref().map_or(vec![1; ceilings.len()], |best| best.sizes.clone());
        let sizes_at = |level: usize| {
            let mut sizes = start.clone();
            counts.iter().for_each(|&count| sizes[count] = level.clamp(start[count], ceilings[count]));
            sizes
        };
        let unfinished = counts.iter().filter(|&&count| start[count] < ceilings[count]);
        let Some(mut kept) = unfinished.clone().map(|&count| start[count]).min() else { return Ok(()) };
        let top = unfinished.map(|&count| ceilings[count]).max().unwrap_or(kept);

        let (mut level, mut misses) = (kept, 0);
        while level < top && misses < MOST_MISSES {
            level = (2 * level).min(top);
            match self.attempt(sizes_at(level), fits, best)? {
                Attempt::Kept => (kept, misses) = (level, 0),
                Attempt::NoCase => misses += 1,
                Attempt::TooLarge => break,
            }
        }
        let mut refused = level.min(2 * kept);
        while refused - kept > (kept / PRECISION).max(1) {
            let middle = kept.midpoint(refused);
            match self.attempt(sizes_at(middle), fits, best)? {
                Attempt::Kept => kept = middle,
                Attempt::NoCase | Attempt::TooLarge => refused = middle,
            }
        }
        Ok(())
    }

    fn attempt(
        &mut self,
        sizes: Vec<usize>,
        fits: Fits<S::Case>,
        best: &mut Option<Found<S::Case>>,
    ) -> Result<Attempt, Halt> {
        if interrupted() {
            return Err(Halt::Interrupted);
        }
        Ok(match self.space.stretched(&mut self.choices, Stretch { sizes: &sizes, pitch: self.pitch })? {
            None => Attempt::NoCase,
            Some(case) if !fits(&case) => Attempt::TooLarge,
            Some(case) => {
                *best = Some(Found { sizes, case });
                Attempt::Kept
            }
        })
    }
}
