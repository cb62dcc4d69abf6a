//! Compares some warm runs with fresh ones.

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Mutex;
use std::time::Instant;

use dissent_engine::runner::Step;
use dissent_engine::work::{Budget, Deadline, locked};

use super::server::{Round, Server};
use crate::program::{Finished, Order, Program};

/// At first there is an audit each time that the runs have grown by this factor.
const GROWTH: u64 = 12;
/// Later, audits take one part in this many of the time.
const SHARE_OF_TIME: u32 = 30;
/// The tries that a program gets to show that it uses randomness.
const TRIES_TO_VARY: usize = 3;
/// This many warm runs are remembered, which is enough for the rounds that are under way on many threads.
const MOST_REMEMBERED: usize = 1 << 14;

#[derive(Default)]
pub struct Audit(Mutex<Books>);

#[derive(Default)]
struct Books {
    runs: u64,
    runs_at_last_audit: u64,
    next_audit: Deadline,
    /// Whether the program uses randomness. Then only its status can be compared with another run's.
    uses_chance: bool,
    /// Warm runs, by the keys of their inputs.
    recent: HashMap<u64, Entry>,
    /// The inputs on which an audit has failed. No warm run is trusted on them again.
    contested: HashSet<u64>,
}

struct Entry {
    digest: Digest,
    step: Step,
    hash_seed: u32,
}

/// What is compared of two runs. one bug in memory may die by several signals, and with more or less printed. Those are
/// all alike.
#[derive(Clone, Copy, PartialEq)]
struct Digest {
    code: Option<i32>,
    output: Option<u64>,
}

impl Audit {
    /// If an audit is due, repeats the last run of a round, which is the likeliest to see what others left behind.
    pub fn passes(
        &self,
        program: &Program,
        server: &mut Server,
        orders: &[Order],
        proposals: &mut [Option<Finished>],
    ) -> bool {
        let Some((at, warm)) = self.enter(program, server, orders, proposals) else { return true };
        let (order, start) = (Order { hash_seed: Some(server.hash_seed), ..orders[at] }, Instant::now());
        let fresh = fresh_digest(program, order);
        locked(&self.0).next_audit = Budget::default().deadline(SHARE_OF_TIME * start.elapsed());
        let Some(fresh) = fresh else {
            proposals[at] = None;
            return true;
        };
        if self.are_alike(warm, fresh) {
            return true;
        }
        // A leak makes only warm runs vary, and a seed that is drawn too early only fresh ones.
        let uses_chance = warm.code == fresh.code
            && varies(fresh, || fresh_digest(program, order))
            && varies(warm, || warm_digest(program, server, order));
        let mut books = locked(&self.0);
        books.uses_chance |= uses_chance;
        if !uses_chance {
            books.contested.extend(key(program, &order));
        }
        uses_chance
    }

    /// The fallback level at which a recent warm run on the same input came out differently.
    pub fn contradicted_step(&self, program: &Program, order: &Order, fresh: &Finished) -> Option<Step> {
        let key = key(program, order)?;
        let Entry { digest, step, hash_seed } = locked(&self.0).recent.remove(&key)?;
        // The order of a Python set may be all that differs.
        let with_its_seed = || fresh_digest(program, Order { hash_seed: Some(hash_seed), ..*order });
        let is_borne_out = self.are_alike(digest, Digest::of(fresh)) || with_its_seed() == Some(digest);
        (!is_borne_out).then_some(step)
    }

    /// Starts the audits again for another fallback level.
    pub fn start_again(&self) {
        let mut books = locked(&self.0);
        (books.runs, books.runs_at_last_audit) = (0, 0);
    }

    fn are_alike(&self, one: Digest, other: Digest) -> bool {
        one == other || (one.code == other.code && locked(&self.0).uses_chance)
    }

    /// Records a round, and returns the run to audit if an audit is due.
    fn enter(
        &self,
        program: &Program,
        server: &Server,
        orders: &[Order],
        proposals: &mut [Option<Finished>],
    ) -> Option<(usize, Digest)> {
        let digested = |(order, proposal): (&Order, &Option<Finished>)| {
            (key(program, order), proposal.as_ref().map(Digest::of))
        };
        let runs: Vec<_> = orders.iter().zip(&*proposals).map(digested).collect();
        let (mut books, mut last) = (locked(&self.0), None);
        if books.recent.len() > MOST_REMEMBERED {
            books.recent.clear();
        }
        for (at, (key, digest)) in runs.into_iter().enumerate() {
            if key.is_some_and(|key| books.contested.contains(&key)) {
                proposals[at] = None;
            } else if let Some(digest) = digest {
                books.recent.extend(
                    key.map(|key| (key, Entry { digest, step: server.step, hash_seed: server.hash_seed })),
                );
                books.runs += 1;
                last = Some((at, digest));
            }
        }
        let due =
            last.filter(|_| books.runs > GROWTH * books.runs_at_last_audit || books.next_audit.has_passed())?;
        (books.runs_at_last_audit, books.next_audit) = (books.runs, Deadline::default());
        Some(due)
    }
}

impl Digest {
    fn of(finished: &Finished) -> Self {
        let code = finished.status.code();
        Self { code, output: code.map(|_| hash(&finished.stdout)) }
    }
}

fn varies(first: Digest, mut again: impl FnMut() -> Option<Digest>) -> bool {
    (0..TRIES_TO_VARY).any(|_| again().is_some_and(|digest| digest != first))
}

fn fresh_digest(program: &Program, order: Order) -> Option<Digest> {
    program.run_fresh(&order).ok().as_ref().map(Digest::of)
}

fn warm_digest(program: &Program, server: &mut Server, order: Order) -> Option<Digest> {
    let Round::Served(proposals) = server.serve(program, &[order]) else { return None };
    server.clear_folder();
    proposals.first()?.as_ref().map(Digest::of)
}

/// A hash of a run's input. a checker's input is in the files that its arguments name.
fn key(program: &Program, order: &Order) -> Option<u64> {
    (order.arguments == program.arguments).then(|| hash(order.input))
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
