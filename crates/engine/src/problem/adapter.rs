//! A [`Problem`] is a space, and its reference and certificate are an oracle.

use super::Problem;
use crate::oracle::{Expectation, Expected, Judge, JudgingLevel, Known, Oracle, one_at_a_time};
use crate::runner::Mode;
use crate::space::{
    Capabilities, Choices, GeneratorKind, Input, Layout, RoundTrip, Shrinker, Space, Weight, read_all,
    write_all,
};
use crate::text::{ReadError, Reader};
use crate::work::{FatalError, catching_panic};

/// The problem's reference, and beyond its reach the problem's certificate.
pub struct OwnJudges;

impl<P: Problem> Oracle<P> for OwnJudges {
    /// A reference in Rust has a budget of its own, so it is asked in the same way at any judging level.
    fn expect(&self, inputs: &[Input<P>], level: JudgingLevel, _: Mode) -> Vec<Expectation<P>> {
        one_at_a_time(inputs, level, |input| {
            Ok(Expected::Each(input.cases.iter().map(|case| known_answer(input.space, case)).collect()))
        })
    }
}

pub fn known_answer<P: Problem>(problem: &P, case: &P::Case) -> Known<P> {
    match problem.reference(case) {
        Some(answer) => Some((answer, Judge::Reference)),
        None => Some((problem.certified(case)?, Judge::Certificate)),
    }
}

impl<P: Problem> Space for P {
    type Case = P::Case;
    type Answer = P::Answer;
    type Argument = ();

    fn max_size(&self) -> usize {
        Problem::max_size(self)
    }

    fn size(&self, case: &P::Case) -> usize {
        Problem::size(self, case)
    }

    fn generate_into(
        &self,
        choices: &mut Choices,
        size: usize,
        cases: &mut Vec<P::Case>,
    ) -> Result<(), FatalError> {
        cases.push(self.generate(choices, size));
        Ok(())
    }

    fn generator(&self) -> GeneratorKind<'_> {
        GeneratorKind::Sized { version: self.generator_version() }
    }

    fn read(&self, reader: &mut Reader) -> Result<P::Case, ReadError> {
        Problem::read(self, reader)
    }

    fn write(&self, case: &P::Case, text: &mut String) {
        Problem::write(self, case, text);
    }

    fn layout(&self) -> Layout {
        Problem::layout(self)
    }

    fn weight(&self, case: &P::Case) -> Weight {
        Problem::weight(self, case)
    }

    fn shrink(&self, shrinker: &mut Shrinker<P::Case>) {
        shrinker.with_joint_moves(|shrinker| Problem::shrink(self, shrinker));
    }

    fn tiniest(&self) -> Vec<P::Case> {
        Problem::tiniest(self)
    }

    fn picture(&self, case: &P::Case) -> Option<String> {
        Problem::draw(self, case)
    }

    #[inline]
    fn capabilities(&self) -> Capabilities<'_, P::Case> {
        Capabilities { round_trip: Some(self), ..Capabilities::NONE }
    }
}

impl<P: Problem> RoundTrip<P::Case> for P {
    fn read_back(&self, case: P::Case) -> Option<P::Case> {
        catching_panic(|| read_all(self, write_all(self, &[case]).as_bytes()).ok()?.pop()).ok()?
    }

    fn flaw_in(&self, text: &str) -> Option<String> {
        match read_all(self, text.as_bytes()) {
            Ok(cases) if write_all(self, &cases) == text => None,
            Ok(_) => Some("`read` makes another case of what `write` wrote".to_owned()),
            Err(error) => Some(format!("`read` refuses what `write` wrote: {error}")),
        }
    }
}
