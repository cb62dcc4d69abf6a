//! A stored test as a space, a runner and an oracle, so that the engine gives it the same verdict as any other input.

use std::convert::Infallible;

use dissent_engine::execution::{CaseVerdict, judge_case};
use dissent_engine::oracle::compare::Outputs;
use dissent_engine::oracle::{
    Expectation, Expected, Judge, JudgingLevel, NotPassed, Objection, Oracle, Role, one_at_a_time,
};
use dissent_engine::runner::{Answers, Identity, Mode, RunRequest, Runner, Runs, Solver, isolated_only};
use dissent_engine::space::{Choices, GeneratorKind, Input, Layout, Shrinker, Space, Weight};
use dissent_engine::text::{ReadError, Reader, tokens};
use dissent_engine::work::FatalError;
use dissent_exec::Program;

use crate::Judges;

/// An input with its answer, in one of a package's groups.
#[derive(Clone, Copy)]
pub struct Test<'a> {
    pub judges: &'a Judges,
    pub group: usize,
    pub input: &'a str,
    pub answer: &'a str,
}

impl Test<'_> {
    /// Runs a program on the test. `solver` and `source` are the names of the two in a finding.
    pub fn verdict(self, program: &Program, solver: &str, source: &str) -> Result<CaseVerdict, NotPassed> {
        let solver = Solver::new(solver, OnTest { test: self, program });
        judge_case(Input::single(&Texts, &self.input.to_owned()), source, &self, &[solver])
    }

    /// `Err` says how the program fails the test.
    pub fn expect_a_pass(self, program: &Program) -> Result<(), NotPassed> {
        match self.verdict(program, "", "")? {
            CaseVerdict::Passed { .. } => Ok(()),
            CaseVerdict::Failed(finding) => Err(finding.failure.into()),
        }
    }
}

impl Oracle<Texts> for Test<'_> {
    fn expect(&self, inputs: &[Input<Texts>], level: JudgingLevel, _: Mode) -> Vec<Expectation<Texts>> {
        one_at_a_time(inputs, level, |_| match self.judges.has(Role::Interactor) {
            true => Ok(Expected::InteractorDecides),
            false => Ok(Expected::Text(self.answer.to_owned(), Judge::Stored)),
        })
    }

    fn objection(
        &self,
        _: &Input<Texts>,
        _: &Expected<Infallible>,
        answers: &Answers<Infallible>,
        mode: Mode,
    ) -> Result<Objection, NotPassed> {
        let outputs = Outputs {
            input: self.input,
            expected: self.answer,
            judge: Judge::Stored,
            actual: &answers.text(),
        };
        self.judges.objection_in(self.group, &outputs, mode)
    }
}

struct OnTest<'a> {
    test: Test<'a>,
    program: &'a Program,
}

impl Runner<Texts> for OnTest<'_> {
    fn run(&self, requests: &[RunRequest<Texts>], mode: Mode) -> Runs<Infallible> {
        let Test { judges, group, input, answer } = self.test;
        isolated_only(requests, mode, |_, _| judges.run(self.program, group, input, answer))
    }

    fn reads_files(&self) -> bool {
        true
    }

    fn identity(&self) -> Result<Identity, String> {
        Ok(self.program.identity())
    }
}

/// The space of all texts. A verdict on a stored test must not depend on whether a description fits it.
struct Texts;

impl Space for Texts {
    type Case = String;
    type Answer = Infallible;
    type Argument = ();

    fn max_size(&self) -> usize {
        usize::MAX
    }

    fn size(&self, text: &String) -> usize {
        tokens(text).count()
    }

    fn generate_into(&self, _: &mut Choices, _: usize, _: &mut Vec<String>) -> Result<(), FatalError> {
        Err(FatalError::new("a stored test is not generated".to_owned()))
    }

    fn generator(&self) -> GeneratorKind<'_> {
        GeneratorKind::Sized { version: 1 }
    }

    fn read(&self, reader: &mut Reader) -> Result<String, ReadError> {
        reader.rest()
    }

    fn write(&self, case: &String, text: &mut String) {
        text.push_str(case);
    }

    fn layout(&self) -> Layout {
        Layout::Single
    }

    fn weight(&self, text: &String) -> Weight {
        vec![text.len() as u128]
    }

    /// A stored test is reported as it is.
    fn shrink(&self, _: &mut Shrinker<String>) {}
}
