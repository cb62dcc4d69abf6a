//! Judges one input, for every command, fuzz target and property test.

use crate::oracle::{Expected, Failure, Judge, JudgingLevel, NotPassed, Objection, Oracle, Role};
use crate::runner::{Answers, Mode, Outcome, Output, RunOptions, Runner, TimeoutPolicy, run_isolated};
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
        level: JudgingLevel,
        mode: Mode,
    ) -> Result<Self, NotPassed> {
        let expected = oracle.expect(std::slice::from_ref(&input), level, mode).remove(0)?;
        Ok(Self { oracle, input, expected, mode: mode_of(oracle, mode) })
    }

    /// Trials of the first few inputs, and of at least one.
    pub fn several(
        oracle: &'a dyn Oracle<S>,
        inputs: Vec<Input<'a, S>>,
        level: JudgingLevel,
        mode: Mode,
    ) -> Vec<Result<Self, NotPassed>> {
        let own_mode = mode_of(oracle, mode);
        let expectations = oracle.expect(&inputs, level, mode);
        let trial = |(input, expected): (_, Result<_, NotPassed>)| {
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
    pub fn expect_peers_answers(&mut self, answers: Answers<S::Answer>) -> bool {
        let is_needed = matches!(self.expected, Expected::Unknown);
        if is_needed {
            self.expected = Expected::Text(answers.into_text(), Judge::Peer);
        }
        is_needed
    }

    /// Falls back on what a peer answers, where nothing else judges.
    pub fn or_ask(&mut self, peer: impl FnOnce(&Self) -> Result<Output<S::Answer>, NotPassed>) {
        if !self.is_judged()
            && let Ok(output) = peer(self)
        {
            self.expect_peers_answers(output.answers);
        }
    }

    /// Runs a solver. `Ok` says that nothing was wrong; [`Expected::judge`] says what that is worth.
    pub fn verdict(
        &self,
        solver: &dyn Runner<S>,
        timeout: TimeoutPolicy,
        mode: Mode,
    ) -> Result<Output<S::Answer>, NotPassed> {
        let run_options = RunOptions { timeout, expected_bytes: &|| self.expected_bytes() };
        let speculative = (mode == Mode::Speculative)
            .then(|| solver.run(&[(&self.input, run_options)], mode).pop().flatten());
        self.verdict_on(speculative.flatten().unwrap_or_else(|| self.run(solver, timeout)))
    }

    /// Makes an isolated run, whatever the trial's own mode is.
    pub fn run(&self, solver: &dyn Runner<S>, timeout: TimeoutPolicy) -> Outcome<S::Answer> {
        let is_for_the_file = timeout == TimeoutPolicy::PerCase
            && self.input.cases.len() > 1
            && file_limits(self.input.space).is_bounded();
        let timeout = if is_for_the_file { TimeoutPolicy::PerFile } else { timeout };
        run_isolated(solver, &self.input, RunOptions { timeout, expected_bytes: &|| self.expected_bytes() })
    }

    pub fn verdict_on(&self, outcome: Outcome<S::Answer>) -> Result<Output<S::Answer>, NotPassed> {
        self.compare(outcome).map_err(|mut not_passed| {
            if let NotPassed::Failed(failure) = &mut not_passed {
                self.fill_in_expected(failure);
            }
            not_passed
        })
    }

    pub fn accepts(&self, answers: &Answers<S::Answer>) -> bool {
        matches!(self.objection(answers), Ok(None))
    }

    pub fn expected_bytes(&self) -> Option<usize> {
        self.expected.text().map(|text| text.len())
    }

    pub fn fill_in_expected(&self, failure: &mut Failure) {
        failure.expected = self.expected.text().map(String::from);
        failure.judge = self.expected.judge(0);
    }

    pub(super) fn objection(&self, answers: &Answers<S::Answer>) -> Result<Objection, NotPassed> {
        self.oracle.objection(&self.input, &self.expected, answers, self.mode)
    }

    fn compare(&self, outcome: Outcome<S::Answer>) -> Result<Output<S::Answer>, NotPassed> {
        let output = outcome.map_err(|error| Role::Solver.blame(error))?;
        match self.objection(&output.answers)? {
            None => Ok(output),
            Some(reason) => Err(Failure::of_wrong(output, reason).into()),
        }
    }
}

/// An oracle without a shortcut gives isolated results, whatever it is asked for.
fn mode_of<S: Space>(oracle: &dyn Oracle<S>, asked_for: Mode) -> Mode {
    if asked_for == Mode::Speculative && oracle.can_speculate() { Mode::Speculative } else { Mode::Isolated }
}
