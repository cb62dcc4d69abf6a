//! The inputs that a description allows: generated, read, written and shrunk by one walk over it.

mod case;
mod generate_v1;
mod language;
mod read;
mod rules;
mod shrink;
mod stored;
mod walk;
mod write;

use std::convert::Infallible;
use std::sync::Arc;

pub use case::Case;
pub use language::Description;

use super::script::{REPETITION_HINT, Script, printed_cases};
use super::{Choices, FileLimits, Layout, Shrinker, Space, Weight};
use crate::text::{ReadError, Reader};
use crate::work::Halt;

pub struct Described {
    description: Description,
    generator: Supply,
}

enum Supply {
    Own {
        /// A legal case, for when no other turns up.
        witness: Case,
    },
    /// It may well meet conditions that random values never would.
    Users(Arc<dyn Script>),
}

impl Described {
    /// Fails if no input seems to fit the description.
    pub fn new(description: Description) -> Result<Self, ReadError> {
        let witness = generate_v1::witness(&description)?;
        Ok(Self { description, generator: Supply::Own { witness } })
    }

    pub fn with_script(description: Description, script: Arc<dyn Script>) -> Self {
        Self { description, generator: Supply::Users(script) }
    }
}

impl Space for Described {
    type Case = Case;
    /// Only programs answer.
    type Answer = Infallible;

    fn max_size(&self) -> usize {
        self.description.max_size()
    }

    fn size(&self, case: &Case) -> usize {
        case.size(&self.description)
    }

    fn generate_into(&self, choices: &mut Choices, size: usize, cases: &mut Vec<Case>) -> Result<(), Halt> {
        match &self.generator {
            Supply::Own { witness } => {
                let case = generate_v1::generate(&self.description, choices, size);
                cases.push(case.unwrap_or_else(|| witness.clone()));
            }
            Supply::Users(script) => cases.extend(printed_cases(&**script, self, choices)?),
        }
        Ok(())
    }

    fn generator_version(&self) -> u32 {
        1
    }

    fn repetition_hint(&self) -> &'static str {
        REPETITION_HINT
    }

    fn read(&self, reader: &mut Reader) -> Result<Case, ReadError> {
        read::read(&self.description, reader)
    }

    fn write(&self, case: &Case, text: &mut String) {
        write::write(&self.description, case, text);
    }

    fn layout(&self) -> Layout {
        self.description.layout.clone()
    }

    fn file_limits(&self) -> FileLimits {
        self.description.limits.clone()
    }

    fn loads<'c>(&self, case: &'c Case) -> &'c [i128] {
        &case.loads
    }

    fn bulk(&self, case: &Case) -> usize {
        case.value_count()
    }

    fn magnitude(&self, case: &Case) -> u32 {
        case.magnitude()
    }

    fn is_small(&self, case: &Case) -> bool {
        case.is_small(&self.description)
    }

    fn weight(&self, case: &Case) -> Weight {
        shrink::weight(&self.description, case)
    }

    fn shrink(&self, shrinker: &mut Shrinker<Case>) {
        shrinker.repeat(|shrinker| shrink::moves(&self.description, shrinker));
    }
}
