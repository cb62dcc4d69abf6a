//! The language that describes inputs, such as `n: 1..2e5; a[n]: 1..1e9`, and the space that a description makes.
//!
//! A case is one column of values for each variable. One interpreter, `walk`, follows a description and checks its
//! rules. It takes each value from a source: a random generator, a file, or an edited case that is being repaired. So
//! whatever is generated, shrunk or mutated is legal by the same code that reads a file.
//!
//! | File or folder | Holds |
//! |---|---|
//! | `language` | The parser, expressions and their intervals, and in `forms` one file for each form of field |
//! | `walk` | The interpreter |
//! | `case`, `packed`, `slot` | A case in memory |
//! | `read`, `write`, `ambiguity` | A case as text |
//! | `generate`, `fit`, `dictionary` | Random cases, and how their values are made to meet conditions |
//! | `shapes`, `scale` | Hard shapes, and cases of exact sizes |
//! | `filler` | Cases that complete a file with a sum or a least number of cases |
//! | `shrink`, `mutate`, `repair` | Edits of a case, and the source that makes them legal again |
//! | `enumerate`, `census` | Listing and counting all the cases within some bounds |
//! | `space`, `structure` | A description as a `Space`, and as the structure of another space |
//! | `search` | The guided search, the search for the slowest input, and proofs |
//! | `arithmetic`, `components` | Number theory and union-find |

mod ambiguity;
mod arithmetic;
mod case;
mod census;
mod components;
mod dictionary;
mod enumerate;
mod filler;
mod fit;
mod generate;
mod language;
mod mutate;
mod packed;
mod read;
mod repair;
mod scale;
mod search;
mod shapes;
mod shrink;
mod slot;
mod space;
mod structure;
mod walk;
mod write;

use std::sync::{Arc, OnceLock};

pub use case::Case;
pub use dictionary::Dictionary;
pub use enumerate::{CaseBounds, Enumerator, Estimate, Layer, LayerPart};
pub use language::{Description, Edge, Expr, Known, Rule, Sort};
pub use mutate::Mutation;
pub use search::{
    Coverage, Enumerated, Feedback, Gap, Guided, PatternSearch, ProofStages, RequestedBounds, SeedCorpus,
    save_slowest,
};
pub use shapes::Pattern;
pub use structure::{ByText, Structure};

use dissent_engine::space::{Choices, Script};
use dissent_engine::text::{Place, ReadError};

/// The space of inputs that a description allows.
pub struct Described {
    description: Description,
    generator: CaseGenerator,
    dictionary: OnceLock<Dictionary>,
    fillers: Vec<Case>,
}

enum CaseGenerator {
    Own {
        /// A legal case, for when no other turns up.
        witness: Case,
    },
    /// The user's generator, which may well meet conditions that random values never would.
    Users(Arc<dyn Script>),
}

impl Described {
    /// Compiles the text of a description.
    pub fn parse(text: &str) -> Result<Self, ReadError> {
        Self::new(Description::parse(text, Place::START)?)
    }

    /// Fails if no input seems to fit the description.
    pub fn new(mut description: Description) -> Result<Self, ReadError> {
        let mut witness = generate::witness(&mut description)?;
        let fillers = filler::install(&mut description, &witness);
        if filler::are_needed(&description) {
            witness = filler::witness_among(&description, &fillers)?;
        }
        let warning = ambiguity::warning(&description);
        description.warnings.extend(warning);
        Ok(Self {
            description,
            generator: CaseGenerator::Own { witness },
            dictionary: OnceLock::new(),
            fillers,
        })
    }

    pub fn with_script(mut description: Description, script: Arc<dyn Script>) -> Self {
        let witness =
            filler::are_needed(&description).then(|| generate::witness(&mut description).ok()).flatten();
        let fillers = witness.map_or(Vec::new(), |witness| filler::install(&mut description, &witness));
        Self { description, generator: CaseGenerator::Users(script), dictionary: OnceLock::new(), fillers }
    }

    /// The name of a signed sum for which some legal cases may never be drawn or enumerated, for want of a filler.
    pub fn sum_that_may_hide_cases(&self) -> Option<&str> {
        filler::inexact_sum(&self.description)
    }

    /// What is legal, and may not be what its writer meant.
    pub fn warnings(&self) -> &[ReadError] {
        &self.description.warnings
    }

    pub fn description(&self) -> &Description {
        &self.description
    }

    pub fn enumerator(&self) -> Enumerator<'_> {
        Enumerator::new(&self.description)
    }

    /// A mutated case, unless the edit cannot be repaired or changes nothing.
    pub fn mutated(&self, mutation: &Mutation, choices: &mut Choices) -> Option<Case> {
        mutate::mutated(&self.description, mutation, choices)
    }

    /// Takes constants and words from the source code of the programs, for generating and for shrinking.
    pub fn read_dictionary(&self, sources: &[String]) {
        self.dictionary.get_or_init(|| Dictionary::in_sources(sources));
    }
}
