//! Runs a program many times without starting it again.
//!
//! A runtime in the program's own language keeps it ready in a server, and gives each run what a fresh process would
//! have. Such a run is speculative. A program that cannot be shown to be safe at one [`FallbackLevel`] goes down to
//! the next. One whose warm run is contradicted by a fresh one is never run warm again.

mod audit;
mod fallback;
mod recipe;
mod seeds;
mod server;
mod set_up;
mod traced;
mod wire;

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

pub use recipe::Recipe;
pub use traced::Traced;

use dissent_engine::runner::{FallbackLevel, WarmStatus};
use dissent_engine::work::{interrupted, locked};

use self::audit::Audit;
use self::fallback::Fallback;
use self::server::{Round, Server};
use super::{Finished, Invocation, Program};

/// More runs than this in a round would save nothing that can be measured.
const LONGEST_ROUND: usize = 256;
/// After this many runs in a row that a fresh process had to do again, running warm only costs time.
const MOST_REDONE: usize = 16;

static CONTRADICTED: AtomicUsize = AtomicUsize::new(0);

/// The number of programs in any role whose warm runs have been contradicted. When it rises, the passes so far are in
/// doubt.
pub fn contradicted_programs() -> usize {
    CONTRADICTED.load(Relaxed)
}

pub struct Warm {
    recipe: Option<Recipe>,
    fallback: Fallback,
    idle: Mutex<Vec<Server>>,
    audit: Option<Audit>,
    /// The most runs of the next round. It falls when a round ends badly and nothing says which run was why.
    stride: AtomicUsize,
    /// Whether the program writes files. If so its folder is restored after each run.
    writes_files: AtomicBool,
    redone: AtomicUsize,
    /// How often warm runs have been asked for.
    requests: AtomicUsize,
}

impl Warm {
    /// `Err` says why there is no recipe.
    pub fn new(recipe: Result<Recipe, String>) -> Self {
        Self {
            fallback: Fallback::new(&recipe),
            recipe: recipe.ok(),
            idle: Mutex::default(),
            audit: Some(Audit::default()),
            stride: LONGEST_ROUND.into(),
            writes_files: false.into(),
            redone: 0.into(),
            requests: 0.into(),
        }
    }

    /// A warm runner that is never audited, for runs that no verdict rests on.
    fn unaudited(recipe: Recipe) -> Self {
        Self { audit: None, ..Self::new(Ok(recipe)) }
    }

    pub fn can_speculate(&self) -> bool {
        self.fallback.level() != FallbackLevel::Fresh
    }

    pub fn warm_status(&self) -> Option<WarmStatus> {
        self.fallback.warm_status()
    }

    pub fn restart(&self) {
        locked(&self.idle).clear();
    }

    /// What comes of the first few invocations, and at least of one. `None` leaves an invocation to a fresh process.
    pub fn run(&self, program: &Program, invocations: &[Invocation]) -> Vec<Option<Finished>> {
        let Some(first) = invocations.first() else { return Vec::new() };
        // The first run of all is a fresh one, so that a short job starts no server. The second request may come
        // from another thread while that run is under way, and then starts a server beside it. A runner that is never
        // audited makes no fresh runs.
        if self.audit.is_some() && self.requests.fetch_add(1, Relaxed) != 1 && program.startup().is_none() {
            return vec![None];
        }
        while let Some(mut server) = self.server(program, first) {
            let is_one_by_one = self.writes_files.load(Relaxed) || program.files.are_named();
            let stride = if is_one_by_one { 1 } else { self.stride.load(Relaxed) };
            let count = invocations.iter().take(stride).take_while(|it| server.can_take(it)).count();
            let invocations = &invocations[..count];
            let round = server.serve(program, invocations);
            let speculative_runs = self.accept(program, &mut server, invocations, round);
            if server.is_fit() {
                locked(&self.idle).push(server);
            }
            if !speculative_runs.is_empty() {
                return speculative_runs;
            }
        }
        vec![None]
    }

    /// Compares a fresh run with the warm one on the same input, if there has been one lately.
    pub fn compare_with_fresh(&self, program: &Program, invocation: &Invocation, fresh: &Finished) {
        if self.audit.as_ref().is_some_and(|audit| audit.is_contradicted(program, invocation, fresh)) {
            self.note_difference();
        }
    }

    fn server(&self, program: &Program, invocation: &Invocation) -> Option<Server> {
        while !interrupted() {
            let level = self.fallback.level();
            let recipe = self.recipe.as_ref().filter(|_| level != FallbackLevel::Fresh)?;
            let idle = locked(&self.idle).pop();
            match idle.map_or_else(|| Server::start(program, recipe, level, invocation), Ok) {
                Ok(server) if server.level == level && server.can_take(invocation) => return Some(server),
                Ok(_) => {}
                Err(_) if interrupted() => {}
                Err(reason) => self.fall_back(level, &reason),
            }
        }
        None
    }

    /// The results of a round that can be trusted. There are none if the requests have to be made again.
    fn accept(
        &self,
        program: &Program,
        server: &mut Server,
        invocations: &[Invocation],
        round: Round,
    ) -> Vec<Option<Finished>> {
        let mut speculative_runs = match round {
            Round::Served(speculative_runs) if speculative_runs.is_empty() => return speculative_runs,
            Round::Served(speculative_runs) => speculative_runs,
            Round::NearMemoryLimit if invocations.len() == 1 => vec![None],
            Round::NearMemoryLimit => {
                self.stride.store(invocations.len().div_ceil(4), Relaxed);
                return Vec::new();
            }
            Round::Declined(reason) => {
                self.fall_back(server.level, &reason);
                return Vec::new();
            }
        };
        self.stride.store((2 * self.stride.load(Relaxed)).min(LONGEST_ROUND), Relaxed);
        if server.restore_folder(program) {
            // Only the first run had the folder as it should be.
            self.writes_files.store(true, Relaxed);
            speculative_runs.truncate(1);
        }
        if self
            .audit
            .as_ref()
            .is_some_and(|audit| !audit.passes(program, server, invocations, &mut speculative_runs))
        {
            self.note_difference();
            return Vec::new();
        }
        self.count(server.level, &speculative_runs);
        speculative_runs
    }

    fn count(&self, level: FallbackLevel, speculative_runs: &[Option<Finished>]) {
        let runs = speculative_runs.iter().flatten().count();
        self.fallback.count(runs);
        if runs > 0 {
            self.redone.store(0, Relaxed);
        } else if self.redone.fetch_add(1, Relaxed) >= MOST_REDONE {
            self.redone.store(0, Relaxed);
            self.fall_back(level, "its runs come close to its limits");
        }
    }

    fn note_difference(&self) {
        if self.fallback.note_difference() {
            CONTRADICTED.fetch_add(1, Relaxed);
        }
    }

    fn fall_back(&self, from: FallbackLevel, reason: &str) {
        let can_fork = self.recipe.as_ref().is_some_and(|recipe| recipe.can_fork);
        self.fallback.fall_back(from, can_fork, reason);
        if let Some(audit) = &self.audit {
            audit.start_again();
        }
    }
}

/// The part of a fresh run's time that a warm run gets. A warm one is spared starting up, and in Java much compiling,
/// so it says nothing of a run that comes anywhere near the limit. The quickest fresh run includes the program's set-up,
/// which is how a set-up that is done only once still counts against each run.
fn warm_allowance(program: &Program, invocation: &Invocation) -> Duration {
    allowance_within(invocation.time, program.limits.time, program.startup().unwrap_or_default())
}

fn allowance_within(time: Duration, limit: Duration, startup: Duration) -> Duration {
    (time / 2).min(limit / 4).min(time.saturating_sub(2 * startup))
}

#[test]
fn a_set_up_near_the_time_limit_leaves_each_run_to_a_fresh_process() {
    let limit = Duration::from_secs(2);
    let allowance = |startup| allowance_within(limit, limit, Duration::from_millis(startup)).as_millis();
    assert_eq!([1, 900, 1000, 1900].map(allowance), [500, 200, 0, 0]);
}
