//! Choices that can be written down, edited, and made again.

use std::ops::RangeInclusive;
use std::panic::resume_unwind;

use super::trace::{Draw, List, Purpose, Trace};
use super::{Domain, Sampler};

/// A generator that recurses through more stack than this is taken never to end.
const MOST_STACK: usize = 1 << 20;

/// What a generator unwinds with when it asks for too much.
pub struct Overrun;

#[expect(clippy::large_enum_variant, reason = "a box would cost an allocation for every case")]
pub enum ChoiceSource<'a> {
    Chance(Sampler),
    /// Recorded ranks. When they run out, each choice is the simplest.
    Tape(&'a [u64]),
    Fuzzer(&'a [u8]),
}

pub struct Recorder<'a> {
    supply: ChoiceSource<'a>,
    /// A search needs no trace until a case fails, and is quicker without.
    pub trace: Option<Trace>,
    draws: usize,
    most_draws: usize,
    top_of_stack: usize,
}

/// A list that is being made.
pub struct OpenList {
    place: usize,
    lengths: RangeInclusive<usize>,
    /// The list's length, if the sampler has chosen it.
    planned: usize,
}

impl OpenList {
    #[inline]
    pub fn planned(&self) -> usize {
        self.planned
    }
}

impl<'a> Recorder<'a> {
    #[inline]
    pub fn new(supply: ChoiceSource<'a>, trace: Option<Trace>, most_draws: usize) -> Self {
        Self { supply, trace, draws: 0, most_draws, top_of_stack: stack_position() }
    }

    /// Draws and records a number. This is not inlined, so that a seeded generator stays small.
    #[inline(never)]
    pub(super) fn number(&mut self, domain: Domain) -> i128 {
        let value = match &mut self.supply {
            ChoiceSource::Chance(sampler) => sampler.number(domain),
            ChoiceSource::Tape(ranks) => domain.value(next(ranks)),
            ChoiceSource::Fuzzer(bytes) => fuzzers_number(bytes, domain),
        };
        self.note(Draw { value, domain, purpose: Purpose::Number });
        value
    }

    /// Draws a whole list of numbers at once, if they come from the sampler and nothing is traced. Returns whether it
    /// did.
    #[inline]
    pub(super) fn sample_numbers(
        &mut self,
        lengths: &RangeInclusive<usize>,
        domain: Domain,
        mut each: impl FnMut(i128),
    ) -> bool {
        let (ChoiceSource::Chance(sampler), None) = (&mut self.supply, &self.trace) else { return false };
        let length = sampler.begin_list(lengths);
        (0..length).for_each(|_| each(sampler.number(domain)));
        sampler.end_list();
        self.draws += 2 * length + 1;
        true
    }

    pub(super) fn one_in(&mut self, count: usize) -> bool {
        self.flag(Purpose::Number, None, |sampler| sampler.one_in(count))
    }

    #[inline]
    pub(super) fn open_list(&mut self, lengths: RangeInclusive<usize>) -> OpenList {
        let planned = match &mut self.supply {
            ChoiceSource::Chance(sampler) => sampler.begin_list(&lengths),
            _ => 0,
        };
        let place = self.trace.as_mut().map_or(0, |trace| {
            trace.lists.push(List::default());
            trace.lists.len() - 1
        });
        OpenList { place, lengths, planned }
    }

    /// Whether another element follows the first `length`.
    #[inline]
    pub(super) fn goes_on(&mut self, list: &OpenList, length: usize) -> bool {
        let is_too_short = length < *list.lengths.start();
        let forced = (is_too_short || length >= *list.lengths.end()).then_some(is_too_short);
        if let Some(trace) = &mut self.trace {
            trace.lists[list.place].flags.push(trace.draws.len());
        }
        self.flag(Purpose::Flag, forced, |_| length < list.planned)
    }

    #[inline]
    pub(super) fn close_list(&mut self) {
        if let ChoiceSource::Chance(sampler) = &mut self.supply {
            sampler.end_list();
        }
    }

    /// The node's place, and whether it branches.
    pub(super) fn open_node(&mut self, may_branch: bool) -> (usize, bool) {
        let place = self.trace.as_mut().map_or(0, |trace| {
            trace.nodes.push(trace.draws.len()..trace.draws.len());
            trace.nodes.len() - 1
        });
        (place, self.flag(Purpose::Flag, (!may_branch).then_some(false), Sampler::branches))
    }

    pub(super) fn close_node(&mut self, place: usize) {
        if let Some(trace) = &mut self.trace {
            trace.nodes[place].end = trace.draws.len();
        }
    }

    #[inline]
    fn flag(
        &mut self,
        purpose: Purpose,
        forced: Option<bool>,
        by_chance: impl FnOnce(&mut Sampler) -> bool,
    ) -> bool {
        let is_set = match &mut self.supply {
            ChoiceSource::Chance(sampler) => forced.unwrap_or_else(|| by_chance(sampler)),
            ChoiceSource::Tape(ranks) => {
                // A forced flag has its place on a tape too, so that an edit does not shift what follows.
                let rank = next(ranks);
                forced.unwrap_or(rank != 0)
            }
            ChoiceSource::Fuzzer(bytes) => forced.unwrap_or_else(|| next(bytes) != 0),
        };
        let purpose = if forced.is_some() { Purpose::Forced } else { purpose };
        self.note(Draw { value: is_set.into(), domain: Domain::FLAG, purpose });
        is_set
    }

    #[inline]
    fn note(&mut self, draw: Draw) {
        self.draws += 1;
        // A fuzzer's sanitizer may keep locals anywhere, so there only the draws tell.
        let is_too_deep = !cfg!(fuzzing) && stack_position().abs_diff(self.top_of_stack) > MOST_STACK;
        if self.draws > self.most_draws || is_too_deep {
            resume_unwind(Box::new(Overrun));
        }
        if let Some(trace) = &mut self.trace {
            trace.draws.push(draw);
        }
    }
}

/// Takes the next item, or zero if there is none left.
#[inline]
fn next<T: Copy + Default>(supply: &mut &[T]) -> T {
    supply.split_off_first().copied().unwrap_or_default()
}

/// Reads a number as the machine stores it, so that a value which libFuzzer saw in a comparison comes out as itself.
fn fuzzers_number(bytes: &mut &[u8], domain: Domain) -> i128 {
    let width = (u64::BITS - domain.last_rank().leading_zeros()).div_ceil(8);
    let word = (0..width).map(|place| i128::from(next(bytes)) << (8 * place)).sum();
    if word == 0 { domain.simplest() } else { domain.wrapped(word) }
}

#[inline]
fn stack_position() -> usize {
    let local = 0u8;
    (&raw const local).addr()
}
