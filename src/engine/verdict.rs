//! The one verdict, behind every command, fuzz target and property test.

use std::time::Duration;

use crate::problem::{Expected, Fault, Judge, Problem, Role, Stop};
use crate::runner::{Answers, Kind, Patience, Solver, Terms};
use crate::space::Input;
use crate::text::clipped;

/// An input whose right output has been worked out, ready for any number of solvers.
pub struct Trial<'a, P: Problem> {
    pub input: Input<'a, P>,
    pub expected: Expected<P::Answer>,
}

/// Nothing was wrong. Whether that means anything depends on [`Expected::judge`].
#[derive(Default)]
pub struct Pass {
    /// What a program printed, and how long it took.
    pub output: Option<(String, Duration)>,
}

impl Pass {
    pub fn cpu(&self) -> Duration {
        self.output.as_ref().map_or(Duration::ZERO, |output| output.1)
    }
}

impl<'a, P: Problem> Trial<'a, P> {
    pub fn new(problem: &'a P, cases: &'a [P::Case], patience: Patience) -> Result<Self, Stop> {
        let mut trial = Self::unjudged(problem, cases)?;
        trial.expected = problem.expect(&trial.input, patience)?;
        Ok(trial)
    }

    /// A trial in which a solver only has to survive.
    pub fn unjudged(problem: &'a P, cases: &'a [P::Case]) -> Result<Self, Stop> {
        let input = Input::new(problem, cases);
        problem.validate(&input)?;
        Ok(Self { input, expected: Expected::Unknown })
    }

    /// Whether the whole output is known.
    pub fn is_judged(&self) -> bool {
        (0..self.input.cases.len()).all(|index| self.expected.judge(index).is_some())
    }

    /// Falls back on what `peer` answers, where nothing else judges.
    pub fn or_ask(mut self, peer: Option<&Solver<'static, P>>) -> Self {
        if let Some(peer) = peer
            && !self.is_judged()
            && let Ok(Pass { output: Some(output) }) = self.verdict(peer, Patience::Full)
        {
            self.expected = Expected::Text(output.0, Judge::Peer);
        }
        self
    }

    pub fn verdict(&self, solver: &Solver<'static, P>, patience: Patience) -> Result<Pass, Stop> {
        let expected_bytes = &|| self.expected.text().map(|text| text.len());
        let output = solver.runner.run(&self.input, Terms { patience, expected_bytes });
        let result = output.map_err(Stop::from).and_then(|output| match output.answers {
            Answers::Values(values) => self.compare_values(&values),
            Answers::Text(text) => {
                self.expected.text().map_or(Ok(()), |expected| self.compare(&expected, &text))?;
                Ok(Pass { output: output.cpu.map(|cpu| (text, cpu)) })
            }
        });
        result.map_err(|mut stop| {
            if let Stop::Fault(fault) = &mut stop {
                fault.expected = self.expected.text().map(Into::into);
                fault.judge = self.expected.judge(0);
            }
            stop
        })
    }

    fn compare_values(&self, answers: &[P::Answer]) -> Result<Pass, Stop> {
        let written = || answers.iter().map(|answer| format!("{answer}\n")).collect::<String>();
        match &self.expected {
            Expected::Each(expected) => {
                let differs = |(known, answer): (&Option<(P::Answer, _)>, &P::Answer)| {
                    known.as_ref().is_some_and(|k| k.0 != *answer)
                };
                if expected.iter().zip(answers).any(differs) {
                    return Err(Fault { actual: Some(written()), ..Fault::new(Kind::WrongAnswer, "") }.into());
                }
            }
            Expected::Text(expected, _) => self.compare(expected, &written())?,
            Expected::Unknown => {}
        }
        Ok(Pass::default())
    }

    fn compare(&self, expected: &str, actual: &str) -> Result<(), Stop> {
        let objection = match self.input.space.objection(&self.input, expected, actual) {
            // A checker gives up when it finds the jury's answer beaten, which a mere peer's may be.
            Err(Stop::Fault(fault))
                if fault.role == Role::Checker && self.expected.judge(0) == Some(Judge::Peer) =>
            {
                Some(fault.detail)
            }
            objection => objection?,
        };
        let Some(reason) = objection else { return Ok(()) };
        let detail = if reason.is_empty() { first_difference(expected, actual) } else { reason };
        Err(Fault { actual: Some(actual.to_owned()), ..Fault::new(Kind::WrongAnswer, detail) }.into())
    }
}

/// Runs a solver on an input and judges it.
pub fn verdict<P: Problem>(
    problem: &P,
    solver: &Solver<'static, P>,
    cases: &[P::Case],
) -> Result<Pass, Stop> {
    Trial::new(problem, cases, Patience::Full)?.verdict(solver, Patience::Full)
}

/// Points at the difference between two outputs, unless they are too short to need it.
fn first_difference(expected: &str, actual: &str) -> String {
    let (wanted, got) = (expected.split_whitespace().count(), actual.split_whitespace().count());
    let mut pairs = expected.split_whitespace().zip(actual.split_whitespace()).enumerate();
    match pairs.find(|(_, (wanted, got))| wanted != got) {
        _ if got < wanted => format!("output is missing: {got} of {wanted} tokens"),
        _ if got > wanted => format!("there is extra output: {got} tokens for {wanted}"),
        Some((index, (a, b))) if wanted > 3 => {
            format!("token {} is `{}`, not `{}`", index + 1, clipped(b, 40), clipped(a, 40))
        }
        _ => String::new(),
    }
}
