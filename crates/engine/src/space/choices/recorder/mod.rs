//! Choices that can be written down, edited, and made again.

mod fuzzer;
mod whole_values;

use std::ops::RangeInclusive;
use std::panic::resume_unwind;

use super::trace::{Draw, List, Purpose, Trace};
use super::{Domain, Sampler};

/// A generator that recurses through more stack than this is taken never to end.
const MOST_STACK: usize = 1 << 20;

/// What a generator unwinds with when it asks for too much.
pub struct Overrun;

impl Overrun {
    pub(super) fn unwind() -> ! {
        resume_unwind(Box::new(Self))
    }
}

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
    pub trace: Option<Box<Trace>>,
    draws: usize,
    /// The elements of all lists so far.
    pub(super) elements: usize,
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

impl<'a> Recorder<'a> {
    #[inline]
    pub fn new(supply: ChoiceSource<'a>, trace: Option<Box<Trace>>, most_draws: usize) -> Self {
        Self { supply, trace, draws: 0, elements: 0, most_draws, top_of_stack: stack_position() }
    }

    /// Draws and records a number. This is not inlined, so that a seeded generator stays small.
    #[inline(never)]
    pub(super) fn number(&mut self, domain: Domain) -> i128 {
        self.number_by(domain, |sampler| sampler.number(domain))
    }

    /// Draws and records a number that has a distribution of its own.
    #[inline(always)]
    pub(super) fn number_by(&mut self, domain: Domain, by_chance: impl FnOnce(&mut Sampler) -> i128) -> i128 {
        let value = match &mut self.supply {
            ChoiceSource::Chance(sampler) => by_chance(sampler),
            ChoiceSource::Tape(ranks) => domain.value(next(ranks)),
            ChoiceSource::Fuzzer(bytes) => fuzzer::number(bytes, domain),
        };
        self.note(Draw { value, domain, purpose: Purpose::Number });
        value
    }

    pub(super) fn draws_so_far(&self) -> usize {
        self.draws
    }

    #[cfg(feature = "arbitrary")]
    pub(super) fn is_by_chance(&self) -> bool {
        matches!(self.supply, ChoiceSource::Chance(_))
    }

    /// Has the sampler add this many elements to the next list.
    #[cfg(feature = "arbitrary")]
    pub(super) fn lengthen_next_list(&mut self, elements: usize) {
        if let ChoiceSource::Chance(sampler) = &mut self.supply {
            sampler.lengthen_next_list(elements);
        }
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
    pub(super) fn goes_on(&mut self, list: &OpenList, length: usize, must_end: bool) -> bool {
        let is_too_short = length < *list.lengths.start();
        let is_forced = must_end || is_too_short || length >= *list.lengths.end();
        let forced = if is_forced { Some(is_too_short && !must_end) } else { None };
        if let ChoiceSource::Chance(sampler) = &mut self.supply {
            sampler.begin_element();
        }
        if let Some(trace) = &mut self.trace {
            trace.lists[list.place].flags.push(trace.draws.len());
        }
        let goes_on = self.flag(Purpose::Flag, forced, |_| length < list.planned);
        self.elements += goes_on as usize;
        goes_on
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

    #[inline(always)]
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

    #[inline(always)]
    fn note(&mut self, draw: Draw) {
        self.count_draws(1);
        if let Some(trace) = &mut self.trace {
            trace.draws.push(draw);
        }
    }

    #[inline(always)]
    fn count_draws(&mut self, draws: usize) {
        self.draws += draws;
        // A fuzzer's sanitizer may keep locals anywhere, so there only the draws tell.
        let is_too_deep = !cfg!(fuzzing) && stack_position() + MOST_STACK < self.top_of_stack;
        if self.draws > self.most_draws || is_too_deep {
            Overrun::unwind();
        }
    }
}

/// Takes the next item, or zero if there is none left.
#[inline(always)]
fn next<T: Copy + Default>(supply: &mut &[T]) -> T {
    let [first, rest @ ..] = *supply else { return T::default() };
    *supply = rest;
    *first
}

#[inline(always)]
fn stack_position() -> usize {
    let local = 0u8;
    &raw const local as usize
}
