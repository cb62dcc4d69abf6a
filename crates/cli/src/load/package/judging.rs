//! Who judges a package's new inputs: its interactor, its checker, or its accepted submissions by majority vote.

use std::sync::Arc;

use dissent_engine::oracle::{Oracle, Role};
use dissent_engine::runner::Runner;
use dissent_exec::{AnswerSource, InputFilter, Majority, ProgramOracle, Voter};
use dissent_packages::{Entrant, Field};

use super::Packaged;
use crate::load::{RunOptions, UserSpace};

/// This many voters take part in speculative runs, unless the voters themselves are being checked.
const SPECULATING: usize = 2;

impl<S: UserSpace> Packaged<S> {
    pub(super) fn judge_of(
        &self,
        on_trial: &[String],
        options: &RunOptions,
    ) -> Result<Box<dyn Oracle<S> + Sync>, String> {
        let (field, judges) = (self.contest.field(options)?, &self.contest.judges);
        self.contest.can_judge_new_inputs(field)?;
        let (is_interactive, has_checker) = (judges.has(Role::Interactor), judges.has(Role::Checker));
        let witnesses = if is_interactive { self.witnesses(field, on_trial) } else { Vec::new() };
        let filter =
            InputFilter { validator: judges.validator.clone(), legality: self.inputs.legality, witnesses };
        let source = if is_interactive && !has_checker {
            AnswerSource::Interactor { has_checker }
        } else if self.lone_juror_among(field, on_trial).is_some() && !has_checker {
            AnswerSource::None
        } else {
            AnswerSource::Majority(self.majority(field, on_trial))
        };
        Ok(Box::new(ProgramOracle { filter, source, comparer: Box::new(judges.clone()) }))
    }

    /// The only accepted submission, if it is being checked and so cannot be its own reference.
    pub(super) fn lone_juror_among<'f>(&self, field: &'f Field, on_trial: &[String]) -> Option<&'f Entrant> {
        let [(juror, _)] = Vec::from_iter(field.jurors())[..] else { return None };
        is_among(on_trial, juror).then_some(juror)
    }

    /// The accepted submissions, the quickest first, unless one of them is being checked.
    fn witnesses(&self, field: &Field, on_trial: &[String]) -> Vec<Box<dyn Runner<S>>> {
        let mut jurors: Vec<_> = field.jurors().collect();
        if jurors.iter().any(|(juror, _)| is_among(on_trial, juror)) {
            return Vec::new();
        }
        jurors.sort_by_key(|(juror, _)| juror.standing.slowest);
        jurors.into_iter().map(|(_, program)| self.runner(program.clone())).collect()
    }

    fn majority(&self, field: &Field, on_trial: &[String]) -> Majority<S> {
        let is_on_trial = |juror: &Entrant| is_among(on_trial, juror);
        let has_checker = self.contest.judges.has(Role::Checker);
        let mut by_rank: Vec<_> = field.jurors().collect();
        // A submission that is being checked must not win a tie.
        by_rank.sort_by_key(|(juror, _)| is_on_trial(juror));
        let mut by_speed: Vec<_> = by_rank.into_iter().enumerate().collect();
        by_speed.sort_by_key(|(_, (juror, _))| juror.standing.slowest);
        let speculating = match by_speed.iter().any(|(_, (juror, _))| is_on_trial(juror)) {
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
            if on_trial.is_empty() { Arc::default() } else { self.inputs.has_divided_the_jury.clone() };
        Majority { voters, has_checker, has_been_divided }
    }
}

/// With no solver named, all voters are being checked.
fn is_among(on_trial: &[String], juror: &Entrant) -> bool {
    on_trial.is_empty() || on_trial.iter().any(|name| juror.is_called(name))
}
