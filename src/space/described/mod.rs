//! The inputs that a description allows: generated, read, written and shrunk by one walk over it.

mod case;
mod census;
mod generate_v1;
mod language;
mod packed;
mod read;
mod rules;
mod shrink;
mod stored;
mod stretch;
mod walk;
mod write;

use std::convert::Infallible;
use std::sync::Arc;

pub use case::Case;
pub use language::Description;

use self::case::Spelling;
use super::script::{REPETITION_HINT, Script, printed_cases};
use super::{Choices, FileLimits, Layout, Shrinker, Space, Stretch, Weight, read_all, write_all};
use crate::text::{ReadError, Reader};
use crate::work::Halt;

pub struct Described {
    description: Description,
    supply: Supply,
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
        Ok(Self { description, supply: Supply::Own { witness } })
    }

    pub fn with_script(description: Description, script: Arc<dyn Script>) -> Self {
        Self { description, supply: Supply::Users(script) }
    }
}

impl Space for Described {
    type Case = Case;
    /// Only programs answer.
    type Answer = Infallible;
    type Made = ();

    fn max_size(&self) -> usize {
        self.description.max_size()
    }

    fn size(&self, case: &Case) -> usize {
        case.summary().size
    }

    fn generate_into(&self, choices: &mut Choices, size: usize, cases: &mut Vec<Case>) -> Result<(), Halt> {
        match &self.supply {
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

    fn read_verbatim(&self, text: String) -> Result<Vec<Case>, ReadError> {
        let mut cases = read_all(self, text.as_bytes())?;
        if write_all(self, &cases) != text {
            let spelling = Arc::new(Spelling { text, cases: cases.len() });
            cases.iter_mut().for_each(|case| *case = case.spelled(Some(spelling.clone())));
        }
        Ok(cases)
    }

    fn verbatim<'c>(&self, cases: &'c [Case]) -> Option<&'c str> {
        let spelling = cases.first()?.spelling()?;
        let is_from_it = |case: &Case| case.spelling().is_some_and(|own| Arc::ptr_eq(own, spelling));
        (cases.len() == spelling.cases && cases.iter().all(is_from_it)).then_some(&spelling.text)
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

    fn loads(&self, case: &Case) -> Vec<i128> {
        case.loads()
    }

    fn bulk(&self, case: &Case) -> usize {
        case.value_count()
    }

    fn magnitude(&self, case: &Case) -> u32 {
        case.summary().magnitude
    }

    fn is_small(&self, case: &Case) -> bool {
        case.summary().is_small
    }

    fn is_tiny(&self, case: &Case) -> bool {
        case.summary().is_tiny
    }

    fn plainest(&self, case: &Case) -> Option<Case> {
        shrink::plainest(&self.description, case)
    }

    fn most_cases(&self, size: usize) -> Option<f64> {
        let is_held_to_size = matches!(self.supply, Supply::Own { .. });
        Some(census::most_cases(&self.description, if is_held_to_size { size } else { self.max_size() }))
    }

    /// A user's generator may keep rules of its own, so only its cases are used, and only their number grows.
    fn dimensions(&self) -> Option<Vec<usize>> {
        match self.supply {
            Supply::Own { .. } => Some(stretch::dimensions(&self.description)),
            Supply::Users(_) => self.description.limits.is_bounded().then(Vec::new),
        }
    }

    fn stretched(&self, choices: &mut Choices, stretch: Stretch) -> Result<Option<Case>, Halt> {
        Ok(match self.supply {
            Supply::Own { .. } => stretch::stretched(&self.description, choices, stretch),
            Supply::Users(_) => {
                let largest = self.generated(choices, 1)?.into_iter().max_by_key(Case::value_count);
                largest.map(|case| case.spelled(None))
            }
        })
    }

    fn weight(&self, case: &Case) -> Weight {
        shrink::weight(&self.description, case)
    }

    fn shrink(&self, shrinker: &mut Shrinker<Case>) {
        shrinker.repeat(|shrinker| shrink::moves(&self.description, shrinker));
    }
}
