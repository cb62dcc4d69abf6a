//! One file for each command, and the setting up that they share.

pub mod check;
pub mod completions;
pub mod fuzz;
pub mod generate;
pub mod init;
pub mod list;
pub mod prove;
pub mod replay;
pub mod repro;
pub mod shrink;
pub mod solve;

use std::time::Instant;

use super::args::Reporting;
use super::progress::{self, Goal};
use super::report::Section;
use super::watchdog;
use crate::engine::{Outcome, Run};
use crate::load::Subject;
use crate::runner::Solver;
use crate::work::Shard;

/// One problem with its solvers built, ready for the engine.
struct Job<'a, P: Subject> {
    /// The problem as it was named.
    name: &'a str,
    problem: &'a P,
    solvers: Vec<Solver<'static, P::Space>>,
    oracle: Box<dyn crate::oracle::Oracle<P::Space> + Sync>,
    reporting: &'a Reporting,
    shard: Shard,
    keep_going: bool,
}

impl<'a, P: Subject> Job<'a, P> {
    fn new(
        name: &'a str,
        problem: &'a P,
        solvers: &[String],
        reporting: &'a Reporting,
    ) -> Result<Self, String> {
        let solvers = crate::load::solvers(problem, solvers, &reporting.running.options())?;
        let oracle = problem.oracle()?;
        watchdog::catch_interrupts();
        Ok(Self { name, problem, solvers, oracle, reporting, shard: Shard::WHOLE, keep_going: false })
    }

    /// Does `work` behind a progress bar.
    fn run(
        &self,
        goal: Goal,
        work: impl FnOnce(&Run<P::Space>) -> Result<Outcome, String>,
    ) -> Result<Section, String> {
        let Self { name, problem, ref solvers, ref oracle, reporting, shard, keep_going } = *self;
        let (corpus, start) = (&problem.corpus(reporting.corpus.as_deref()), Instant::now());
        let outcome = progress::shown(name, goal, |monitor| {
            work(&Run {
                problem: problem.space(),
                oracle: &**oracle,
                solvers,
                corpus,
                monitor,
                shard,
                keep_going,
            })
        })?;
        Ok(Section::new(name, solvers, outcome, start.elapsed()))
    }

    /// Like [`run`](Self::run), for work that is trouble unless it judges something.
    fn judge(
        &self,
        goal: Goal,
        work: impl FnOnce(&Run<P::Space>) -> Result<Outcome, String>,
    ) -> Result<Section, String> {
        let mut section = self.run(goal, work)?;
        section.outcome.insist_on_judging(&self.solvers);
        Ok(section)
    }
}
