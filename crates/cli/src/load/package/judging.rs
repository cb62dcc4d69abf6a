//! Who judges a package's new inputs: its interactor, its checker, or its accepted submissions by majority vote.

use std::sync::Arc;

use dissent_engine::oracle::{Oracle, Role};
use dissent_engine::runner::Runner;
use dissent_exec::{AnswerSource, InputFilter, Majority, ProgramOracle, Voter};
use dissent_packages::{JudgedSubmission, SubmissionResults};

use super::Packaged;
use crate::load::{SolverOptions, UserSpace};

/// This many voters take part in speculative runs, unless the voters themselves are being checked.
const SPECULATING: usize = 2;

impl<S: UserSpace> Packaged<S> {
    pub(super) fn judge_of(
        &self,
        on_trial: &[String],
        options: &SolverOptions,
    ) -> Result<Box<dyn Oracle<S> + Sync>, String> {
        let submissions_run = self.open_package.submissions_run(options)?;
        let judges = &self.open_package.judges;
        self.open_package.can_judge_new_inputs(submissions_run)?;
        let is_interactive = judges.has(Role::Interactor);
        let has_checker = judges.has(Role::Checker);
        let trusted_solvers =
            if is_interactive { self.trusted_solvers(submissions_run, on_trial) } else { Vec::new() };
        let filter = InputFilter {
            validator: judges.validator.clone(),
            legality: self.inputs.legality,
            trusted_solvers,
        };
        let source = if is_interactive && !has_checker {
            AnswerSource::Interactor { has_checker }
        } else if self.lone_voter_among(submissions_run, on_trial).is_some() && !has_checker {
            AnswerSource::None
        } else {
            AnswerSource::Majority(self.majority(submissions_run, on_trial))
        };
        Ok(Box::new(ProgramOracle { filter, source, comparer: Box::new(judges.clone()) }))
    }

    /// The only accepted submission, if it is being checked and so cannot be its own reference.
    pub(super) fn lone_voter_among<'f>(
        &self,
        submissions_run: &'f SubmissionResults,
        on_trial: &[String],
    ) -> Option<&'f JudgedSubmission> {
        let [(voter, _)] = Vec::from_iter(submissions_run.voters())[..] else { return None };
        is_among(on_trial, voter).then_some(voter)
    }

    /// The accepted submissions, the quickest first, unless one of them is being checked.
    fn trusted_solvers(
        &self,
        submissions_run: &SubmissionResults,
        on_trial: &[String],
    ) -> Vec<Box<dyn Runner<S>>> {
        let mut voters: Vec<_> = submissions_run.voters().collect();
        if voters.iter().any(|(voter, _)| is_among(on_trial, voter)) {
            return Vec::new();
        }
        voters.sort_by_key(|(voter, _)| voter.verdict.slowest);
        voters.into_iter().map(|(_, program)| self.runner(program.clone())).collect()
    }

    fn majority(&self, submissions_run: &SubmissionResults, on_trial: &[String]) -> Majority<S> {
        let is_on_trial = |voter: &JudgedSubmission| is_among(on_trial, voter);
        let has_checker = self.open_package.judges.has(Role::Checker);
        let mut by_rank: Vec<_> = submissions_run.voters().collect();
        // A submission that is being checked must not win a tie.
        by_rank.sort_by_key(|(voter, _)| is_on_trial(voter));
        let mut by_speed: Vec<_> = by_rank.into_iter().enumerate().collect();
        by_speed.sort_by_key(|(_, (voter, _))| voter.verdict.slowest);
        let speculating = match by_speed.iter().any(|(_, (voter, _))| is_on_trial(voter)) {
            false => SPECULATING,
            // No one voter can outvote a majority, but with a checker any voter can have a better answer.
            true if has_checker => by_speed.len(),
            true => by_speed.len() / 2 + 1,
        };
        let mut voters = Vec::new();
        for (place, (rank, (_, program))) in by_speed.into_iter().enumerate() {
            voters.push(Voter {
                runner: self.runner(program.clone()),
                rank,
                speculates: place < speculating,
            });
        }
        let has_been_divided =
            if on_trial.is_empty() { Arc::default() } else { self.inputs.voters_have_disagreed.clone() };
        Majority { voters, has_checker, has_been_divided }
    }
}

/// With no solver named, all voters are being checked.
fn is_among(on_trial: &[String], voter: &JudgedSubmission) -> bool {
    on_trial.is_empty() || on_trial.iter().any(|name| voter.is_called(name))
}
