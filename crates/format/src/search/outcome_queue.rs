//! The order in which a search learns from its rounds, when several threads run them.
//!
//! What a round tries depends on what was learned before it was made. A search that has to find the same with any number
//! of jobs therefore learns from its rounds in their order, each after a delay that depends only on its number. Any
//! other learns from each round at once.

use std::collections::VecDeque;
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, Sender, channel};

use dissent_engine::work::locked;

/// More rounds under way would use more cores, and build on a discovery later.
const MOST_UNDER_WAY: usize = 8;
/// The first rounds teach the most, so one more may be under way only after each so many.
const ROUNDS_TO_ONE_MORE: usize = 4;

/// It has no queue if the search need not be repeatable.
pub struct OutcomeQueue<T>(Option<Mutex<Queue<T>>>);

struct Queue<T> {
    /// The rounds that are not yet learned from, the oldest first.
    under_way: VecDeque<Receiver<Ended<T>>>,
    made: usize,
    has_seen_a_failure: bool,
}

pub struct Ended<T> {
    pub outcome: T,
    pub has_a_failure: bool,
}

/// Where the outcome of a round goes. A round that drops this has no outcome.
pub struct Reply<T>(Option<Sender<Ended<T>>>);

impl<T> OutcomeQueue<T> {
    pub fn new(is_repeatable: bool) -> Self {
        let queue = Queue { under_way: VecDeque::new(), made: 0, has_seen_a_failure: false };
        Self(is_repeatable.then(|| queue.into()))
    }

    /// Makes a round, after learning from the one that is due.
    pub fn begin<R>(&self, learn: impl Fn(T), make: impl FnOnce() -> R) -> (R, Reply<T>) {
        let Some(queue) = &self.0 else { return (make(), Reply(None)) };
        // The lock is held to the end, so that rounds are made in their order.
        let mut queue = locked(queue);
        if queue.under_way.len() == queue.most_under_way() {
            queue.learn_from_the_oldest(&learn);
        }
        let (sender, receiver) = channel();
        queue.under_way.push_back(receiver);
        queue.made += 1;
        (make(), Reply(Some(sender)))
    }

    /// Learns from all the rounds that are left. They have to have ended.
    pub fn finish(&self, learn: impl Fn(T)) {
        let Some(queue) = &self.0 else { return };
        let mut queue = locked(queue);
        while !queue.under_way.is_empty() {
            queue.learn_from_the_oldest(&learn);
        }
    }
}

impl<T> Queue<T> {
    fn most_under_way(&self) -> usize {
        if self.has_seen_a_failure { 1 } else { MOST_UNDER_WAY.min(1 + self.made / ROUNDS_TO_ONE_MORE) }
    }

    /// A solver that has failed is no longer run, and whether a round beside that one still ran it is a matter of timing.
    /// So nothing is learned from those rounds, and the other solvers go on with one round at a time.
    fn learn_from_the_oldest(&mut self, learn: &impl Fn(T)) {
        let Some(Ok(ended)) = self.under_way.pop_front().map(|oldest| oldest.recv()) else { return };
        if ended.has_a_failure {
            self.has_seen_a_failure = true;
            self.under_way.drain(..).for_each(|round| _ = round.recv());
        }
        learn(ended.outcome);
    }
}

impl<T> Reply<T> {
    pub fn give(self, ended: Ended<T>, learn: impl Fn(T)) {
        match self.0 {
            Some(sender) => _ = sender.send(ended),
            None => learn(ended.outcome),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use super::*;

    /// The rounds that are learned from, if `failing` has a failure, and each ends as late as it can, after newer ones.
    fn learned(failing: usize) -> Vec<usize> {
        let queue = OutcomeQueue::new(true);
        let learned = RefCell::new(Vec::new());
        let learn = |round| learned.borrow_mut().push(round);
        let end = |(round, reply): (usize, Reply<usize>)| {
            reply.give(Ended { outcome: round, has_a_failure: round == failing }, learn);
        };
        let mut running = Vec::new();
        for round in 0..12 {
            let state = locked(queue.0.as_ref().unwrap());
            let has_to_wait = state.under_way.len() == state.most_under_way();
            drop(state);
            if has_to_wait {
                running.drain(..).rev().for_each(end);
            }
            running.push((round, queue.begin(learn, || ()).1));
        }
        running.into_iter().rev().for_each(end);
        queue.finish(learn);
        learned.into_inner()
    }

    #[test]
    fn rounds_are_learned_from_in_their_order_whichever_ends_first() {
        assert_eq!(learned(usize::MAX), Vec::from_iter(0..12));
    }

    #[test]
    fn nothing_is_learned_from_the_rounds_beside_a_failure() {
        assert_eq!(learned(6), [0, 1, 2, 3, 4, 5, 6, 9, 10, 11]);
    }
}
