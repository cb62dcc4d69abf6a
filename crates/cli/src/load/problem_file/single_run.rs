//! Runs a solver on a text that need not fit the problem's description.

use dissent_engine::oracle::Judge;
use dissent_engine::oracle::compare::Outputs;
use dissent_engine::runner::Mode;
use dissent_engine::space::{Space, read_all};
use dissent_engine::text::same_tokens;
use dissent_engine::verdict::Example;
use dissent_exec::{Program, Validator};

use super::programs::ProgramRole;
use super::{Knowledge, ProblemFile};
use crate::load::solvers::{SolverOptions, program};

impl<S: Space> ProblemFile<S> {
    /// There is no result for an input of another problem: one on which the reference does not give this answer, or that
    /// the user's own description or validator rules out.
    pub(super) fn try_once(
        &self,
        solver: &str,
        input: &str,
        answer: Option<&str>,
        options: &SolverOptions,
    ) -> Option<Result<(), Example>> {
        let is_ruled_out = matches!(self.knowledge, Knowledge::Described)
            && read_all(&self.space, input.as_bytes()).is_err();
        let validator = self.program_in_role(ProgramRole::Validator, options).ok()?.map(Validator::of);
        let is_ruled_out = is_ruled_out || validator.is_some_and(|validator| validator.admit(input).is_err());
        if is_ruled_out || self.settings.interactor.is_some() {
            return None;
        }
        let solver = program(solver, self.setup(), &SolverOptions { cold: true, ..*options }).ok()?;
        let failure = |actual| Example {
            input: input.to_owned(),
            expected: answer.map(String::from),
            actual,
            detail: String::new(),
        };
        let Some(answer) = answer else {
            let is_checked = options.sanitize.is_none() && solver.has_checked_programs();
            let checked = if is_checked { solver.checked_programs().ok()? } else { Vec::new() };
            let ends_well = output_of(&solver, input).is_some()
                && checked.iter().all(|copy| copy.finds_nothing_on(input));
            return Some(if ends_well { Ok(()) } else { Err(failure(None)) });
        };
        let reference = self.program_in_role(ProgramRole::Reference, options).ok()??;
        if !same_tokens(&output_of(&reference, input)?, answer) {
            return None;
        }
        let Some(actual) = output_of(&solver, input) else { return Some(Err(failure(None))) };
        let checker = self.program_in_role(ProgramRole::Checker, options).ok()?;
        let outputs = &Outputs { input, expected: answer, judge: Judge::Reference, actual: &actual };
        let comparer = self.comparisons.comparer(&self.settings, checker, options.ignore_case);
        let is_right = comparer.objection(outputs, Mode::Isolated).ok()?.is_none();
        Some(if is_right { Ok(()) } else { Err(failure(Some(actual))) })
    }
}

/// What a program prints, if it ends well.
pub(super) fn output_of(program: &Program, input: &str) -> Option<String> {
    Some(program.run(&program.invocation(input)).ok()?.successful().ok()?.stdout)
}
