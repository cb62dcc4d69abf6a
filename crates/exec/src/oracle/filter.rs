//! Which inputs a solver may be held to, beyond what the space knows.

use dissent_engine::oracle::{Expectation, Legality, NotPassed};
use dissent_engine::runner::{Mode, RunError, RunOptions, Runner, TimeoutPolicy, run_isolated};
use dissent_engine::space::{Input, Space, file_limits, fit_in_one_file};

use super::Validator;

pub struct InputFilter<S: Space> {
    pub validator: Option<Validator>,
    pub legality: Legality,
    /// Solvers that are taken to be right. A dialogue that all of them lose says nothing about another.
    pub trusted_solvers: Vec<Box<dyn Runner<S>>>,
}

impl<S: Space> InputFilter<S> {
    pub(super) fn require_a_trusted_pass(&self, input: &Input<S>) -> Result<(), NotPassed> {
        for solver in &self.trusted_solvers {
            match run_isolated(&**solver, input, RunOptions::without_expected_output(TimeoutPolicy::PerFile))
            {
                Err(RunError::Fatal(fatal)) => return Err(fatal.into()),
                // An interactor's own failure must be reported.
                Err(RunError::Failed(run_failure)) if !run_failure.is_interactors => {}
                _ => return Ok(()),
            }
        }
        if self.trusted_solvers.is_empty() { Ok(()) } else { Err(NotPassed::Rejected) }
    }

    pub(super) fn can_speculate(&self) -> bool {
        self.validator.as_ref().is_some_and(Validator::can_speculate)
    }

    /// What is expected of the first few inputs. `judge` is given those that are legal, and may stop early too.
    pub(super) fn with_legal<'i>(
        &self,
        inputs: &'i [Input<'i, S>],
        mode: Mode,
        judge: impl FnOnce(&[&'i Input<'i, S>]) -> Vec<Expectation<S>>,
    ) -> Vec<Expectation<S>> {
        let verdicts = match &self.validator {
            Some(validator) => validator.verdicts(&Vec::from_iter(inputs.iter().map(Input::text)), mode),
            None => inputs.iter().map(|_| Ok(0)).collect(),
        };
        let verdicts: Vec<_> = inputs
            .iter()
            .zip(verdicts)
            .map(|(input, verdict)| keeps_to_its_sums(input).and(verdict))
            .collect();
        let legal =
            inputs.iter().zip(&verdicts).filter(|(_, verdict)| verdict.is_ok()).map(|(input, _)| input);
        let mut judged = judge(&Vec::from_iter(legal)).into_iter();
        verdicts
            .into_iter()
            .map_while(|verdict| verdict.map_or_else(|not_passed| Some(Err(not_passed)), |_| judged.next()))
            .collect()
    }
}

/// Each case is legal alone, but an edit of one among several, or making up a short file, may break a sum.
fn keeps_to_its_sums<S: Space>(input: &Input<S>) -> Result<(), NotPassed> {
    let has_sums = !file_limits(input.space).sums.is_empty();
    if has_sums && !fit_in_one_file(input.space, input.cases) { Err(NotPassed::Rejected) } else { Ok(()) }
}
