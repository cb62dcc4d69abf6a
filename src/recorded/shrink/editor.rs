//! The best tape so far, and the ways to try an edit of it.

use std::ops::Range;

use dissent_engine::space::{Draw, Purpose, Shrinker, Trace};

use super::ShrinkBudget;
use crate::recorded::Recording;

/// Runs the generator on a tape, for at most so many draws. Nothing comes of a tape that makes no input.
pub type Retrace<'a> = &'a dyn Fn(&[u64], usize) -> Option<Trace>;

/// Up to this many numbers or parts, each is tried with every other.
const FEW: usize = 16;
/// Beyond that, each is tried with this many of those after it.
const NEIGHBOURS: usize = 3;

pub struct Editor<'e, 's> {
    shrinker: &'e mut Shrinker<'s, Recording>,
    retrace: Retrace<'e>,
    pub trace: Trace,
    pub tape: Vec<u64>,
    has_gained: bool,
    shrink_budget: &'e ShrinkBudget,
}

impl<'e, 's> Editor<'e, 's> {
    pub fn new(
        shrinker: &'e mut Shrinker<'s, Recording>,
        trace: Trace,
        retrace: Retrace<'e>,
        shrink_budget: &'e ShrinkBudget,
    ) -> Self {
        Self { shrinker, retrace, tape: trace.tape(), trace, has_gained: false, shrink_budget }
    }

    pub fn has_gained(&self) -> bool {
        self.has_gained
    }

    pub fn is_spent(&self) -> bool {
        self.shrink_budget.is_spent_for_now() || self.shrinker.is_spent()
    }

    /// How many edits of one kind may fail in a row.
    pub fn tries(&self) -> usize {
        ShrinkBudget::tries_on(self.tape.len())
    }

    pub fn run(&mut self, pass: fn(&mut Editor)) {
        self.begin_again();
        if !self.is_spent() {
            pass(self);
        }
    }

    /// Begins another kind of edit, which gets its own tries.
    pub fn begin_again(&mut self) {
        self.shrink_budget.begin_again(&self.tape);
    }

    /// What the generator makes of a tape, unless that takes more choices than now. No solver runs.
    pub fn retrace(&self, tape: &[u64]) -> Option<Trace> {
        self.shrink_budget.note_edit();
        (self.retrace)(tape, self.tape.len() + self.trace.stepped.len())
    }

    /// What the generator makes of an edit, if it changes anything.
    pub fn preview(&self, edit: impl FnOnce(&mut Vec<u64>)) -> Option<Trace> {
        if self.is_spent() {
            return None;
        }
        let mut tape = self.tape.clone();
        edit(&mut tape);
        (tape != self.tape).then(|| self.retrace(&tape))?
    }

    /// Tries an edit, and returns whether the edit was kept. If so, any place in the tape may have moved.
    pub fn attempt(&mut self, edit: impl FnOnce(&mut Vec<u64>)) -> bool {
        let Some(trace) = self.preview(edit) else { return false };
        let is_kept = self.shrinker.offer(|_| Some(Recording::of(&trace)));
        if is_kept {
            self.tape = trace.tape();
            self.trace = trace;
            self.shrink_budget.note_gain(&self.tape);
            self.has_gained = true;
        }
        is_kept
    }

    pub fn delete(&mut self, span: Range<usize>) -> bool {
        self.attempt(|tape| drop(tape.drain(span)))
    }

    /// Gives each place its value, if all of them can take it.
    pub fn set(&mut self, values: impl IntoIterator<Item = (usize, i128)>) -> bool {
        if self.is_spent() {
            return false;
        }
        let rank = |(at, value)| {
            let domain = self.trace.draws.get(at).map(|draw: &Draw| draw.domain)?;
            domain.contains(value).then(|| (at, domain.rank(value)))
        };
        let Some(ranks) = values.into_iter().map(rank).collect::<Option<Vec<_>>>() else { return false };
        self.attempt(|tape| ranks.into_iter().for_each(|(at, rank)| tape[at] = rank))
    }

    /// The draws that are no flags, with their places.
    pub fn numbers(&self) -> Vec<(usize, Draw)> {
        let is_number =
            |(_, draw): &(usize, Draw)| draw.purpose == Purpose::Number && draw.domain.last_rank() > 0;
        self.trace.draws.iter().copied().enumerate().filter(is_number).collect()
    }

    /// The number at a place as it is now, if it is still there and could be simpler.
    pub fn lowerable(&self, at: usize) -> Option<Draw> {
        self.trace.draws.get(at).copied().filter(|draw| draw.purpose == Purpose::Number && draw.offset() != 0)
    }

    /// Visits 0, 1, 2 and so on while they are below `count`, which may fall. One that gains is visited again.
    pub fn each(&mut self, count: impl Fn(&Trace) -> usize, visit: impl Fn(&mut Self, usize) -> bool) {
        let mut at = 0;
        while at < count(&self.trace) && !self.is_spent() {
            at += usize::from(!visit(self, at));
        }
    }

    /// Looks for the least amount that `keeps` accepts, where `current` is known to be fine. Most answers
    /// are small, so it doubles up from 0 before it halves the gap.
    pub fn descend(&mut self, mut current: i128, keeps: impl Fn(&mut Self, i128) -> bool) {
        let mut refused = -1;
        let mut next = 0;
        while current - refused > 1 && !self.is_spent() {
            let amount = next.min(refused.midpoint(current).max(refused + 1));
            if keeps(self, amount) {
                current = amount
            } else {
                refused = amount
            }
            next = if refused < 2 { refused + 1 } else { 2 * refused };
        }
    }
}

/// Pairs of places among `count`, the earlier first: all of them, or in a long row the near ones.
pub fn pairs_among(count: usize) -> impl Iterator<Item = (usize, usize)> {
    let reach = if count <= FEW { count } else { NEIGHBOURS };
    (0..count)
        .flat_map(move |first| (first + 1..count.min(first + 1 + reach)).map(move |second| (first, second)))
}
