//! The order in which a search learns from its rounds, when several threads run them.
//!
//! What a round tries depends on what was learned before it was made. A search by a number of cases has to find the same
//! with any number of jobs, so there each round is made from just the rounds that are [`DELAY`] or more before it. A timed
//! search cannot be repeated anyway, and learns from each round at once.

use std::collections::VecDeque;
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, Sender, channel};

use dissent_engine::work::locked;

/// This many rounds can be under way at a time. More would use more cores, and build on a discovery later.
const DELAY: usize = 4;

pub struct Feedback<T> {
    /// The outcomes that are not yet learned from, the oldest first. A timed search has none.
    pending: Option<Mutex<VecDeque<Receiver<T>>>>,
}

/// Where the outcome of a round goes. A round that drops this has no outcome.
pub struct Reply<T>(Option<Sender<T>>);

impl<T> Feedback<T> {
    pub fn new(is_repeatable: bool) -> Self {
        Self { pending: is_repeatable.then(Mutex::default) }
    }

    /// Makes a round, after learning from the one that is due.
    pub fn begin<R>(&self, learn: impl FnOnce(T), make: impl FnOnce() -> R) -> (R, Reply<T>) {
        let Some(pending) = &self.pending else { return (make(), Reply(None)) };
        // The lock is held to the end, so that rounds are made in their order.
        let mut pending = locked(pending);
        if pending.len() == DELAY
            && let Some(Ok(outcome)) = pending.pop_front().map(|oldest| oldest.recv())
        {
            learn(outcome);
        }
        let (sender, receiver) = channel();
        pending.push_back(receiver);
        (make(), Reply(Some(sender)))
    }

    /// Learns from all that is left. No round may be under way.
    pub fn finish(&self, learn: impl FnMut(T)) {
        if let Some(pending) = &self.pending {
            locked(pending).drain(..).flatten().for_each(learn);
        }
    }
}

impl<T> Reply<T> {
    pub fn give(self, outcome: T, learn: impl FnOnce(T)) {
        match self.0 {
            Some(sender) => _ = sender.send(outcome),
            None => learn(outcome),
        }
    }
}

#[test]
fn rounds_are_learned_from_in_their_order_whichever_ends_first() {
    let feedback = Feedback::new(true);
    let learned = std::cell::RefCell::new(Vec::new());
    let learn = |round: usize| learned.borrow_mut().push(round);
    let replies = Vec::from_iter((0..DELAY).map(|_| feedback.begin(learn, || ()).1));
    replies.into_iter().enumerate().rev().for_each(|(round, reply)| reply.give(round, learn));
    assert_eq!(feedback.begin(learn, || learned.borrow().clone()).0, [0]);
    feedback.finish(learn);
    assert_eq!(learned.into_inner(), Vec::from_iter(0..DELAY));
}
