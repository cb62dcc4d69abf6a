//! Runs a program many times without starting it again.
//!
//! A runtime in the program's own language keeps it ready in a server, and gives each run what a fresh process would
//! have. Such a run is speculative. A program that cannot be shown to be safe at one [`FallbackLevel`], or whose warm
//! run ever differs from a fresh one, goes down to the next.

mod audit;
mod ladder;
mod recipe;
mod server;
mod traced;
mod wire;

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

pub use recipe::Recipe;
pub use traced::Traced;

use dissent_engine::runner::{Route, Step};
use dissent_engine::work::{interrupted, locked};

use self::audit::Audit;
use self::ladder::Ladder;
use self::server::{Round, Server};
use super::{Finished, Order, Program};

/// More runs than this in a round would save nothing that can be measured.
const LONGEST_ROUND: usize = 256;
/// After this many runs in a row that a fresh process had to do again, running warm only costs time.
const MOST_IN_VAIN: usize = 16;

pub struct Warm {
    recipe: Option<Recipe>,
    ladder: Ladder,
    idle: Mutex<Vec<Server>>,
    audit: Option<Audit>,
    /// The most runs of the next round. It falls when a round ends badly and nothing says which run was why.
    stride: AtomicUsize,
    /// Whether the program writes files. If so its folder is emptied after each run.
    writes_files: AtomicBool,
    in_vain: AtomicUsize,
}

impl Warm {
    /// `Err` says why there is no recipe.
    pub fn new(recipe: Result<Recipe, String>) -> Self {
        Self {
            ladder: Ladder::new(&recipe),
            recipe: recipe.ok(),
            idle: Mutex::default(),
            audit: Some(Audit::default()),
            stride: LONGEST_ROUND.into(),
            writes_files: false.into(),
            in_vain: 0.into(),
        }
    }

    /// A warm runner that is never audited, for runs that no verdict rests on.
    fn unaudited(recipe: Recipe) -> Self {
        Self { audit: None, ..Self::new(Ok(recipe)) }
    }

    pub fn can_speculate(&self) -> bool {
        self.ladder.step() != Step::Fresh
    }

    pub fn route(&self) -> Option<Route> {
        self.ladder.route()
    }

    /// What comes of the first few orders, and at least of one. `None` leaves an order to a fresh process.
    pub fn run(&self, program: &Program, orders: &[Order]) -> Vec<Option<Finished>> {
        let Some(first) = orders.first() else { return Vec::new() };
        while let Some(mut server) = self.server(program, first) {
            let is_one_by_one = self.writes_files.load(Relaxed) || program.files.are_named();
            let stride = if is_one_by_one { 1 } else { self.stride.load(Relaxed) };
            let orders = &orders[..orders.len().min(stride)];
            let round = server.serve(program, orders);
            let proposals = self.accept(program, &mut server, orders, round);
            if server.is_fit() {
                locked(&self.idle).push(server);
            }
            if !proposals.is_empty() {
                return proposals;
            }
        }
        vec![None]
    }

    /// Compares a fresh run with the warm one on the same input, if there has been one lately.
    pub fn witness(&self, program: &Program, order: &Order, fresh: &Finished) {
        if let Some(step) =
            self.audit.as_ref().and_then(|audit| audit.contradicted_step(program, order, fresh))
        {
            self.note_difference(step);
        }
    }

    /// The first run of all is a fresh one, so that a short job starts no server.
    fn server(&self, program: &Program, order: &Order) -> Option<Server> {
        while program.startup().is_some() && !interrupted() {
            let step = self.ladder.step();
            let recipe = self.recipe.as_ref().filter(|_| step != Step::Fresh)?;
            let idle = locked(&self.idle).pop();
            match idle.map_or_else(|| Server::start(program, recipe, step, order), Ok) {
                Ok(server) if server.step == step && server.can_take(order) => return Some(server),
                Ok(_) => {}
                Err(_) if interrupted() => {}
                Err(reason) => self.step_down(step, &reason),
            }
        }
        None
    }

    /// The results of a round that can be trusted. There are none if the requests have to be made again.
    fn accept(
        &self,
        program: &Program,
        server: &mut Server,
        orders: &[Order],
        round: Round,
    ) -> Vec<Option<Finished>> {
        let mut proposals = match round {
            Round::Served(proposals) if proposals.is_empty() => return proposals,
            Round::Served(proposals) => proposals,
            Round::NearMemoryLimit if orders.len() == 1 => vec![None],
            Round::NearMemoryLimit => {
                self.stride.store(orders.len().div_ceil(4), Relaxed);
                return Vec::new();
            }
            Round::Declined(reason) => {
                self.step_down(server.step, &reason);
                return Vec::new();
            }
        };
        self.stride.store((2 * self.stride.load(Relaxed)).min(LONGEST_ROUND), Relaxed);
        if server.clear_folder() {
            // Only the first run had an empty folder.
            self.writes_files.store(true, Relaxed);
            proposals.truncate(1);
        }
        if self.audit.as_ref().is_some_and(|audit| !audit.passes(program, server, orders, &mut proposals)) {
            self.note_difference(server.step);
            return Vec::new();
        }
        self.count(server.step, &proposals);
        proposals
    }

    fn count(&self, step: Step, proposals: &[Option<Finished>]) {
        let runs = proposals.iter().flatten().count();
        self.ladder.count(runs);
        if runs > 0 {
            self.in_vain.store(0, Relaxed);
        } else if self.in_vain.fetch_add(1, Relaxed) >= MOST_IN_VAIN {
            self.in_vain.store(0, Relaxed);
            self.step_down(step, "its runs come close to its limits");
        }
    }

    fn note_difference(&self, step: Step) {
        self.ladder.note_difference();
        self.step_down(step, "a warm run differed from a fresh one");
    }

    fn step_down(&self, from: Step, reason: &str) {
        let can_fork = self.recipe.as_ref().is_some_and(|recipe| recipe.can_fork);
        self.ladder.step_down(from, can_fork, reason);
        if let Some(audit) = &self.audit {
            audit.start_again();
        }
    }
}

/// The part of a fresh run's time that a warm run gets. A warm one is spared starting up, and in Java much compiling,
/// so it says nothing of a run that comes anywhere near the limit.
fn warm_allowance(program: &Program, order: &Order) -> Duration {
    (order.time / 2)
        .min(program.limits.time / 4)
        .min(order.time.saturating_sub(2 * program.startup().unwrap_or_default()))
}
