//! Which inputs a solver may be held to, beyond what the space knows.

use dissent_engine::oracle::{Expectation, Legality, Stop};
use dissent_engine::runner::{Mode, Patience, RunError, Runner, Terms, run_isolated};
use dissent_engine::space::{Input, Space, file_limits, fit_in_one_file};

use super::Validator;

pub struct InputFilter<S: Space> {
    pub validator: Option<Validator>,
    pub legality: Legality,
    /// Solvers that are taken to be right. A dialogue that all of them lose says nothing about another.
    pub witnesses: Vec<Box<dyn Runner<S>>>,
}

impl<S: Space> InputFilter<S> {
    pub(super) fn can_be_won(&self, input: &Input<S>) -> Result<(), Stop> {
        for witness in &self.witnesses {
            match run_isolated(&**witness, input, Terms::blind(Patience::Flat)) {
                Err(RunError::Halt(halt)) => return Err(halt.into()),
                // An interactor's own failure must be reported.
                Err(RunError::Mishap(mishap)) if !mishap.is_interactors => {}
                _ => return Ok(()),
            }
        }
        if self.witnesses.is_empty() { Ok(()) } else { Err(Stop::Rejected) }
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
        let rulings = match &self.validator {
            Some(validator) => validator.rulings(&Vec::from_iter(inputs.iter().map(Input::text)), mode),
            None => inputs.iter().map(|_| Ok(0)).collect(),
        };
        let rulings: Vec<_> =
            inputs.iter().zip(rulings).map(|(input, ruling)| keeps_to_its_sums(input).and(ruling)).collect();
        let legal = inputs.iter().zip(&rulings).filter(|(_, ruling)| ruling.is_ok()).map(|(input, _)| input);
        let mut judged = judge(&Vec::from_iter(legal)).into_iter();
        rulings
            .into_iter()
            .map_while(|ruling| ruling.map_or_else(|stop| Some(Err(stop)), |_| judged.next()))
            .collect()
    }
}

/// Each case is legal alone, but an edit of one among several, or making up a short file, may break a sum.
fn keeps_to_its_sums<S: Space>(input: &Input<S>) -> Result<(), Stop> {
    let has_sums = !file_limits(input.space).sums.is_empty();
    if has_sums && !fit_in_one_file(input.space, input.cases) { Err(Stop::Rejected) } else { Ok(()) }
}
