//! The language that describes inputs, such as `n: 1..2e5; a[n]: 1..1e9`, and the space that a description makes.
//!
//! A case is one column of values for each variable. One interpreter, `walk`, follows a description and checks its
//! rules. It takes each value from a source: a random generator, a file, or an edited case that is being repaired. So
//! whatever is generated, shrunk or mutated is legal by the same code that reads a file.
//!
//! | File or folder | Holds |
//! |---|---|
//! | `described` | The main type, [`Described`] |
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
//! | `seen` | The narrower description that goes with a guessed one |
//! | `search` | The guided search, variations of examples, the search for the slowest input, and proofs |
//! | `arithmetic`, `components` | Number theory and union-find |

mod ambiguity;
mod arithmetic;
mod case;
mod census;
mod components;
mod described;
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
mod seen;
mod shapes;
mod shrink;
mod slot;
mod space;
mod structure;
mod walk;
mod write;

pub use case::Case;
pub use described::Described;
pub use dictionary::Dictionary;
pub use enumerate::{CaseBounds, Enumerator, Estimate, Layer, LayerPart};
pub use language::{Description, Edge, Expr, Known, Rule, Sort, loosened, numbers_in, on_one_line};
pub use mutate::Mutation;
pub use search::{
    Coverage, Enumerated, Guided, LineRange, PatternSearch, PatternTimes, ProofStages, RequestedBounds,
    SeedCorpus, SlowestInput, TooLarge, Variations, save_slowest,
};
pub use shapes::Pattern;
pub use structure::{ByText, Structure};
