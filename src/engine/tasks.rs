//! What a job can be asked to do. Each task is a choice of strategies.

use std::time::Instant;

use super::board::Suspect;
use super::run::Run;
use super::shrink::failing_part;
use super::trial::Trial;
use super::{Extent, Finding, Job, Results};
use crate::oracle::{Effort, Oracle, Stop};
use crate::runner::{Patience, Solver};
use crate::space::{Input, Space};
use crate::strategy::{Given, Once, Origin, Plan, Replay, Seeded, Strategy, should_take_turns};
use crate::work::Shard;

impl<S: Space> Job<'_, S> {
    /// Replays the corpus if asked to, then searches. What fails is shrunk and saved.
    pub fn check(&self, plan: Plan, replays: bool) -> Results {
        let mut run = Run::new(self);
        if replays {
            run.follow_despite_trouble(&self.replaying(plan.shard, plan.size), &self.everyone());
        }
        let (turns, start) = (self.turns(run.open_solvers()), Instant::now());
        for (taken, solvers) in turns.iter().enumerate() {
            let turns_left = (turns.len() - taken) as u32;
            let time = plan.time.map(|time| time.saturating_sub(start.elapsed()) / turns_left);
            let search = Seeded::new(self.space, self.oracle, &self.runners(solvers), Plan { time, ..plan });
            run.follow_despite_trouble(&search, solvers);
        }
        run.shrink_and_save().insisting_on_judging(self.solvers)
    }

    /// Runs the corpus alone. What fails is reported as it is stored.
    pub fn replay(&self, shard: Shard) -> Results {
        let mut run = Run::new(self);
        run.follow_despite_trouble(&self.replaying(shard, None), &self.everyone());
        run.report_as_found().insisting_on_judging(self.solvers)
    }

    /// Runs one input, and shrinks and saves it if it fails.
    pub fn shrink(&self, given: &Given<S>) -> Result<Results, String> {
        let mut run = Run::new(self);
        run.follow(&Once { given, oracle: self.oracle }, &self.everyone())?;
        for solver in self.everyone() {
            if is_beyond_shrinking(&run, solver, given)
                && let Some((case, fault)) = failing_part(self, solver, &given.cases)
            {
                let cut_from = Some(Extent::of(&Input::new(self.space, &given.cases)));
                let part = Suspect::new(solver, vec![case], fault, given.origin.clone());
                run.suspects.retain(|suspect| suspect.solver != solver);
                run.suspects.push(Suspect { cut_from, ..part });
            }
        }
        Ok(run.shrink_and_save().insisting_on_judging(self.solvers))
    }

    /// Follows a strategy that counts for itself what it covers. What fails is shrunk and saved.
    pub fn pursue(&self, strategy: &dyn Strategy<S>) -> Results {
        let mut run = Run::new(self);
        run.follow_despite_trouble(strategy, &self.everyone());
        run.shrink_and_save()
    }

    fn replaying(&self, shard: Shard, largest: Option<usize>) -> Replay<'_, S> {
        Replay::new(self.space, self.oracle, self.corpus, shard, largest)
    }

    /// The groups of solvers that each share a search.
    fn turns(&self, solvers: Vec<usize>) -> Vec<Vec<usize>> {
        if should_take_turns(self.oracle, &self.runners(&solvers)) {
            solvers.into_iter().map(|solver| vec![solver]).collect()
        } else if solvers.is_empty() {
            Vec::new()
        } else {
            vec![solvers]
        }
    }
}

/// Whether a user's input is too large for any judge that shrinking could ask, which an answer file is not.
fn is_beyond_shrinking<S: Space>(run: &Run<S>, solver: usize, given: &Given<S>) -> bool {
    let counts = run.results.tallies[solver].total();
    match run.suspects.iter().find(|suspect| suspect.solver == solver) {
        Some(suspect) => !suspect.fault.can_be_shrunk(),
        None => counts.unjudged + counts.stored > 0 && given.origin.source().is_some(),
    }
}

/// What came of a single case.
pub enum Ruling {
    Passed { is_judged: bool },
    Failed(Box<Finding>),
}

/// Judges one case on the calling thread, without shrinking or saving.
pub fn judge_case<S: Space>(
    input: Input<S>,
    oracle: &dyn Oracle<S>,
    solver: &Solver<S>,
) -> Result<Ruling, Stop> {
    let trial = Trial::new(oracle, input, Effort::Thorough)?;
    match trial.verdict(&*solver.runner, Patience::Full) {
        Ok(_) => Ok(Ruling::Passed { is_judged: trial.is_judged() }),
        Err(Stop::Fault(fault)) => {
            let origin = Origin::Given("the given case".to_owned());
            Ok(Ruling::Failed(Box::new(Finding::new(&trial.input, &solver.name, *fault, &origin))))
        }
        Err(stop) => Err(stop),
    }
}
