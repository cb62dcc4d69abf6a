//! A [`Problem`] is a space, and its reference and certificate are an oracle.

use super::Problem;
use crate::space::{Choices, Layout, Shrinker, Space, Weight};
use crate::text::{ReadError, Reader};
use crate::work::Halt;

impl<P: Problem> Space for P {
    type Case = P::Case;
    type Answer = P::Answer;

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
    ) -> Result<(), Halt> {
        Problem::generate_into(self, choices, size, cases).map_err(|stop| match stop {
            super::Stop::Interrupted => Halt::Interrupted,
            stop => Halt::Trouble(stop.to_string()),
        })
    }

    fn file_limits(&self) -> crate::space::FileLimits {
        Problem::file_limits(self)
    }

    fn loads<'c>(&self, case: &'c P::Case) -> &'c [i128] {
        Problem::loads(self, case)
    }

    fn generator_version(&self) -> u32 {
        Problem::generator_version(self)
    }

    fn repetition_hint(&self) -> &'static str {
        "does it have a --size large enough?"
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
        Problem::shrink(self, shrinker);
    }

    fn tiniest(&self) -> Vec<P::Case> {
        Problem::tiniest(self)
    }

    fn draw(&self, case: &P::Case) -> Option<String> {
        Problem::draw(self, case)
    }
}
