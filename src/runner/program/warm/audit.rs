//! Holds some warm runs against fresh ones.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Mutex;
use std::time::Instant;

use super::server::{Round, Server};
use crate::runner::Step;
use crate::runner::program::{Finished, Order, Program};
use crate::work::{Deadline, locked};

/// At first there is an audit each time that the runs have grown so many times over.
const GROWTH: u64 = 12;
/// Later, audits take one part in so many of the time.
const SHARE_OF_TIME: u32 = 30;
/// The tries that a program gets to show that it uses chance.
const TRIES_TO_VARY: usize = 3;
/// Enough for the rounds that are under way on many threads.
const MOST_REMEMBERED: usize = 1 << 14;

#[derive(Default)]
pub struct Audit(Mutex<Books>);

#[derive(Default)]
struct Books {
    runs: u64,
    runs_at_last_audit: u64,
    next_audit: Deadline,
    /// Then there is nothing to hold a run against.
    uses_chance: bool,
    /// The digests of recent warm runs, by those of their inputs.
    recent: HashMap<u64, (u64, Step)>,
}

impl Audit {
    /// If one is due, repeats the last run of a round, which is the likeliest to see what others left behind.
    pub fn passes(
        &self,
        program: &Program,
        server: &mut Server,
        orders: &[Order],
        proposals: &mut [Option<Finished>],
    ) -> bool {
        let is_due = self.enter(program, server.step, orders, proposals);
        let Some(at) = proposals.iter().rposition(Option::is_some).filter(|_| is_due) else { return true };
        let (order, start) = (Order { hash_seed: Some(server.hash_seed), ..orders[at] }, Instant::now());
        let fresh_digest = || program.run_fresh(&order).ok().map(|finished| digest(&finished));
        let (warm, fresh) = (proposals[at].as_ref().map(digest), fresh_digest());
        locked(&self.0).next_audit = Deadline::after(SHARE_OF_TIME * start.elapsed());
        if fresh.is_none() {
            proposals[at] = None;
            return true;
        }
        if warm == fresh {
            return true;
        }
        // A leak makes only warm runs vary, and a seed that is drawn too early only fresh ones.
        let uses_chance = varies(fresh, fresh_digest) && varies(warm, || warm_digest(program, server, order));
        locked(&self.0).uses_chance |= uses_chance;
        uses_chance
    }

    /// The step at which a recent warm run on the same input came out differently.
    pub fn contradicted_step(&self, program: &Program, order: &Order, fresh: &Finished) -> Option<Step> {
        let key = key(program, order)?;
        let (warm, step) = locked(&self.0).recent.remove(&key)?;
        (warm != digest(fresh)).then_some(step)
    }

    /// Says whether an audit is due.
    fn enter(&self, program: &Program, step: Step, orders: &[Order], proposals: &[Option<Finished>]) -> bool {
        let entry = |(order, proposal): (&Order, &Option<Finished>)| {
            Some((key(program, order)?, (digest(proposal.as_ref()?), step)))
        };
        let entries: Vec<_> = orders.iter().zip(proposals).filter_map(entry).collect();
        let mut books = locked(&self.0);
        if books.recent.len() > MOST_REMEMBERED {
            books.recent.clear();
        }
        books.recent.extend(entries);
        books.runs += proposals.len() as u64;
        let is_due = books.runs > GROWTH * books.runs_at_last_audit || books.next_audit.has_passed();
        if is_due {
            (books.runs_at_last_audit, books.next_audit) = (books.runs, Deadline::default());
        }
        is_due && !books.uses_chance
    }
}

fn varies(first: Option<u64>, mut again: impl FnMut() -> Option<u64>) -> bool {
    (0..TRIES_TO_VARY).any(|_| again().is_some_and(|digest| Some(digest) != first))
}

fn warm_digest(program: &Program, server: &mut Server, order: Order) -> Option<u64> {
    let Round::Served(proposals) = server.serve(program, &[order]) else { return None };
    server.clear_folder();
    proposals.first()?.as_ref().map(digest)
}

/// A checker's input is in the files that its arguments name.
fn key(program: &Program, order: &Order) -> Option<u64> {
    (order.arguments == program.arguments).then(|| hash(order.input))
}

/// One bug in memory may die by several signals, and with more or less printed.
fn digest(finished: &Finished) -> u64 {
    hash(finished.status.code().map(|code| (code, &finished.stdout)))
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
