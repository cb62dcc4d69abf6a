//! The one verdict, behind every command, fuzz target and property test.

use crate::oracle::{Effort, Expected, Fault, Judge, Objection, Oracle, Role, Stop};
use crate::runner::{Answers, Mode, Outcome, Output, Patience, Runner, Terms, run_isolated};
use crate::space::{Input, Space, file_limits};

/// A legal input and what is known of its right output, ready for any number of solvers.
pub struct Trial<'a, S: Space> {
    oracle: &'a dyn Oracle<S>,
    pub input: Input<'a, S>,
    pub expected: Expected<S::Answer>,
    /// If the oracle has speculated, a failure has to be seen again in an isolated trial.
    pub mode: Mode,
}

impl<'a, S: Space> Trial<'a, S> {
    pub fn new(
        oracle: &'a dyn Oracle<S>,
        input: Input<'a, S>,
        effort: Effort,
        mode: Mode,
    ) -> Result<Self, Stop> {
        let expected = oracle.expect(std::slice::from_ref(&input), effort, mode).remove(0)?;
        Ok(Self { oracle, input, expected, mode: mode_of(oracle, mode) })
    }

    /// Trials of the first few inputs, and of at least one.
    pub fn several(
        oracle: &'a dyn Oracle<S>,
        inputs: Vec<Input<'a, S>>,
        effort: Effort,
        mode: Mode,
    ) -> Vec<Result<Self, Stop>> {
        let own_mode = mode_of(oracle, mode);
        let expectations = oracle.expect(&inputs, effort, mode);
        let trial = |(input, expected): (_, Result<_, Stop>)| {
            Ok(Self { oracle, input, expected: expected?, mode: own_mode })
        };
        inputs.into_iter().zip(expectations).map(trial).collect()
    }

    /// Whether the whole output is known.
    pub fn is_judged(&self) -> bool {
        (0..self.input.cases.len()).all(|index| self.expected.judge(index).is_some())
    }

    /// Where nothing is known of the right output, compares later solvers with these answers of an earlier one. Says
    /// whether it does.
    pub fn take_peers_word(&mut self, answers: Answers<S::Answer>) -> bool {
        let is_needed = matches!(self.expected, Expected::Unknown);
        if is_needed {
            self.expected = Expected::Text(answers.into_text(), Judge::Peer);
        }
        is_needed
    }

    /// Falls back on what a peer answers, where nothing else judges.
    pub fn or_ask(&mut self, peer: impl FnOnce(&Self) -> Result<Output<S::Answer>, Stop>) {
        if !self.is_judged()
            && let Ok(output) = peer(self)
        {
            self.take_peers_word(output.answers);
        }
    }

    /// Runs a solver. `Ok` says that nothing was wrong; [`Expected::judge`] says what that is worth.
    pub fn verdict(
        &self,
        solver: &dyn Runner<S>,
        patience: Patience,
        mode: Mode,
    ) -> Result<Output<S::Answer>, Stop> {
        let terms = Terms { patience, expected_bytes: &|| self.expected_bytes() };
        let speculative =
            (mode == Mode::Speculative).then(|| solver.run(&[(&self.input, terms)], mode).pop().flatten());
        self.verdict_on(speculative.flatten().unwrap_or_else(|| self.run(solver, patience)))
    }

    /// Makes an isolated run, whatever the trial's own mode is.
    pub fn run(&self, solver: &dyn Runner<S>, patience: Patience) -> Outcome<S::Answer> {
        let is_for_the_file = patience == Patience::Full
            && self.input.cases.len() > 1
            && file_limits(self.input.space).is_bounded();
        let patience = if is_for_the_file { Patience::Flat } else { patience };
        run_isolated(solver, &self.input, Terms { patience, expected_bytes: &|| self.expected_bytes() })
    }

    pub fn verdict_on(&self, outcome: Outcome<S::Answer>) -> Result<Output<S::Answer>, Stop> {
        self.compare(outcome).map_err(|mut stop| {
            if let Stop::Fault(fault) = &mut stop {
                self.fill_in_expected(fault);
            }
            stop
        })
    }

    pub fn accepts(&self, answers: &Answers<S::Answer>) -> bool {
        matches!(self.objection(answers), Ok(None))
    }

    pub fn expected_bytes(&self) -> Option<usize> {
        self.expected.text().map(|text| text.len())
    }

    pub fn fill_in_expected(&self, fault: &mut Fault) {
        fault.expected = self.expected.text().map(String::from);
        fault.judge = self.expected.judge(0);
    }

    fn objection(&self, answers: &Answers<S::Answer>) -> Result<Objection, Stop> {
        self.oracle.objection(&self.input, &self.expected, answers, self.mode)
    }

    fn compare(&self, outcome: Outcome<S::Answer>) -> Result<Output<S::Answer>, Stop> {
        let output = outcome.map_err(|error| Role::Solver.blame(error))?;
        match self.objection(&output.answers)? {
            None => Ok(output),
            Some(reason) => Err(Fault::of_wrong(output, reason).into()),
        }
    }
}

/// An oracle without a shortcut gives isolated results, whatever it is asked for.
fn mode_of<S: Space>(oracle: &dyn Oracle<S>, asked_for: Mode) -> Mode {
    if asked_for == Mode::Speculative && oracle.can_speculate() { Mode::Speculative } else { Mode::Isolated }
}
