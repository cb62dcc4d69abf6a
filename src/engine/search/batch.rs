//! Generated cases on their way into one input.

use crate::space::{Capacity, Space, Ticket};

/// Keeps a batch within a few megabytes, unless one case alone is larger.
const MOST_BULK: usize = 250_000;

/// Cases, each with the ticket that made it.
pub struct Batch<P: Space> {
    pub cases: Vec<P::Case>,
    pub tickets: Vec<Ticket>,
}

impl<P: Space> Batch<P> {
    pub fn new() -> Self {
        Self { cases: Vec::new(), tickets: Vec::new() }
    }

    pub fn len(&self) -> usize {
        self.cases.len()
    }

    /// The number of its earliest case.
    pub fn first_index(&self) -> u64 {
        self.tickets.iter().map(|ticket| ticket.index).min().unwrap_or(u64::MAX)
    }

    pub fn select(&self, positions: impl Iterator<Item = usize>) -> Self {
        let (cases, tickets) = positions.map(|at| (self.cases[at].clone(), self.tickets[at])).unzip();
        Self { cases, tickets }
    }

    /// Up to `count` parts, in the order in which the cases were generated.
    pub fn parts(&self, count: usize) -> impl Iterator<Item = Self> {
        let mut order: Vec<usize> = (0..self.len()).collect();
        order.sort_by_key(|&at| self.tickets[at].index);
        let width = self.len().div_ceil(count);
        (0..self.len())
            .step_by(width)
            .map(move |start| self.select(order[start..].iter().take(width).copied()))
    }

    /// Leaves a batch as generated, or sorts it by falling or rising size, by turns: state that
    /// leaks from one case to the next often shows in only one of those orders.
    pub fn vary_order(&mut self) {
        let turn = self.tickets.first().map_or(0, |ticket| (ticket.index / 7).count_ones() % 4);
        if turn < 2 || self.len() < 2 {
            return;
        }
        let mut pairs: Vec<_> = self.cases.drain(..).zip(self.tickets.drain(..)).collect();
        pairs.sort_by_key(|(_, ticket)| if turn == 2 { usize::MAX - ticket.size } else { ticket.size });
        (self.cases, self.tickets) = pairs.into_iter().unzip();
    }
}

/// A batch that is still being filled, never beyond what a legal file may hold.
pub struct Packer<P: Space> {
    batch: Batch<P>,
    empty: Capacity,
    room: Capacity,
    bulk: usize,
}

impl<P: Space> Packer<P> {
    /// `is_file` is false for functions, which take any number of cases whatever the format says.
    pub fn new(problem: &P, is_file: bool) -> Self {
        let empty = if is_file { Capacity::new(problem) } else { Capacity::unlimited() };
        Self { batch: Batch::new(), room: empty.clone(), empty, bulk: 0 }
    }

    /// Adds a case. If it did not fit, it starts a new batch and the full one is returned.
    #[inline]
    pub fn push(&mut self, problem: &P, case: P::Case, ticket: Ticket) -> Option<Batch<P>> {
        let mut full = None;
        if self.bulk > MOST_BULK || !self.room.take(problem.loads(&case)) {
            full = self.finish();
            self.room.take(problem.loads(&case));
        }
        self.bulk += problem.bulk(&case);
        self.batch.cases.push(case);
        self.batch.tickets.push(ticket);
        full
    }

    /// Whether no further case can join, so that holding this one back gains nothing.
    pub fn is_full(&self) -> bool {
        self.bulk > MOST_BULK || self.room.cases() == 0
    }

    pub fn finish(&mut self) -> Option<Batch<P>> {
        (self.room, self.bulk) = (self.empty.clone(), 0);
        (self.batch.len() > 0).then(|| std::mem::replace(&mut self.batch, Batch::new()))
    }
}
