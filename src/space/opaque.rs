//! Inputs that nothing describes. Each is a whole text from the user's generator, and has no parts.

use std::convert::Infallible;
use std::sync::Arc;

use super::script::{REPETITION_HINT, Script, printed_cases};
use super::{Choices, Layout, Shrinker, Space, Weight};
use crate::text::{ReadError, Reader};
use crate::work::Halt;

pub struct Opaque(pub Arc<dyn Script>);

impl Space for Opaque {
    type Case = String;
    /// Only programs answer.
    type Answer = Infallible;

    /// The generator takes no size.
    fn max_size(&self) -> usize {
        1
    }

    fn size(&self, text: &String) -> usize {
        text.split_whitespace().count()
    }

    fn generate_into(
        &self,
        choices: &mut Choices,
        _size: usize,
        cases: &mut Vec<String>,
    ) -> Result<(), Halt> {
        cases.extend(printed_cases(&*self.0, self, choices)?);
        Ok(())
    }

    fn generator_version(&self) -> u32 {
        1
    }

    fn repetition_hint(&self) -> &'static str {
        REPETITION_HINT
    }

    fn read(&self, reader: &mut Reader) -> Result<String, ReadError> {
        reader.rest()
    }

    fn write(&self, whole: &String, text: &mut String) {
        for line in whole.lines() {
            text.extend([line, "\n"]);
        }
    }

    fn layout(&self) -> Layout {
        Layout::Single
    }

    fn weight(&self, text: &String) -> Weight {
        vec![self.size(text) as u128, text.len() as u128]
    }

    /// No edit is known to be legal. The engine's search among smaller generated cases is all there is.
    fn shrink(&self, _: &mut Shrinker<String>) {}
}
