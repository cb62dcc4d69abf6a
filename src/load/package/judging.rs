//! Who judges a package's new inputs: its interactor, its checker, or its accepted submissions as a jury.

use std::sync::Arc;

use super::Packaged;
use crate::load::{RunOptions, Structured, Subject};
use crate::oracle::{Gate, Interaction, Juror, Jury, Oracle, Panel, Role};
use crate::package::{Entrant, Field};
use crate::runner::Runner;

/// So many jurors have a say in fast paths, unless the jury is on trial itself.
const PROPOSERS: usize = 2;

impl<S: Structured + 'static> Packaged<S> {
    pub(super) fn judge_of(
        &self,
        on_trial: &[String],
        options: &RunOptions,
    ) -> Result<Box<dyn Oracle<S> + Sync>, String> {
        let (field, judges) = (self.contest.field(options)?, &self.contest.judges);
        self.contest.can_judge_new_inputs(field)?;
        let (is_interactive, has_checker) = (judges.has(Role::Interactor), judges.has(Role::Checker));
        let witnesses = if is_interactive { self.witnesses(field, on_trial, options)? } else { Vec::new() };
        let gate = Gate { validator: judges.validator.clone(), legality: self.inputs.legality, witnesses };
        Ok(if is_interactive && !has_checker {
            Box::new(Interaction { gate, checker: None })
        } else if self.lone_juror_among(field, on_trial).is_some() && !has_checker {
            Box::new(Panel { gate, reference: None, comparison: Box::new(judges.clone()) })
        } else {
            Box::new(self.jury(gate, field, on_trial, options)?)
        })
    }

    /// The only accepted submission, if it is on trial and so cannot be its own reference.
    pub(super) fn lone_juror_among<'f>(&self, field: &'f Field, on_trial: &[String]) -> Option<&'f Entrant> {
        let [(juror, _)] = Vec::from_iter(field.jurors())[..] else { return None };
        is_among(on_trial, juror).then_some(juror)
    }

    /// The accepted submissions, the quickest first, unless one of them is on trial.
    fn witnesses(
        &self,
        field: &Field,
        on_trial: &[String],
        options: &RunOptions,
    ) -> Result<Vec<Box<dyn Runner<S>>>, String> {
        let mut jurors: Vec<_> = field.jurors().collect();
        if jurors.iter().any(|(juror, _)| is_among(on_trial, juror)) {
            return Ok(Vec::new());
        }
        jurors.sort_by_key(|(juror, _)| juror.standing.slowest);
        jurors.into_iter().map(|(_, program)| self.runner(program.clone(), options)).collect()
    }

    fn jury(
        &self,
        gate: Gate<S>,
        field: &Field,
        on_trial: &[String],
        options: &RunOptions,
    ) -> Result<Jury<S>, String> {
        let is_on_trial = |juror: &Entrant| is_among(on_trial, juror);
        let mut by_seniority: Vec<_> = field.jurors().collect();
        // A tie is no pass.
        by_seniority.sort_by_key(|(juror, _)| is_on_trial(juror));
        let mut seated: Vec<_> = by_seniority.into_iter().enumerate().collect();
        seated.sort_by_key(|(_, (juror, _))| juror.standing.slowest);
        let (judges, mut jurors) = (&self.contest.judges, Vec::new());
        let proposers = match seated.iter().any(|(_, (juror, _))| is_on_trial(juror)) {
            false => PROPOSERS,
            // Nobody can outvote a majority, but with a checker anybody can beat it.
            true if judges.has(Role::Checker) => seated.len(),
            true => seated.len() / 2 + 1,
        };
        for (place, (seniority, (_, program))) in seated.into_iter().enumerate() {
            jurors.push(Juror {
                runner: self.runner(program.clone(), options)?,
                seniority,
                proposes: place < proposers,
            });
        }
        Ok(Jury {
            jurors,
            gate,
            comparison: Box::new(judges.clone()),
            has_checker: judges.has(Role::Checker),
            has_been_divided: if on_trial.is_empty() {
                Arc::default()
            } else {
                self.inputs.has_divided_the_jury.clone()
            },
        })
    }
}

/// With no solver named, all jurors are on trial.
fn is_among(on_trial: &[String], juror: &Entrant) -> bool {
    on_trial.is_empty() || on_trial.iter().any(|name| juror.is_called(name))
}
