//! Infers a description from example inputs or from a statement, for users who have written none.
//!
//! The result is the text of a description, which is parsed like any other and has to accept every example. So a user
//! can read and correct it.
//!
//! | Folder | Holds |
//! |---|---|
//! | `learn/outline` | From examples, first: the simplest structure of lines, repeats and arrays that fits them |
//! | `learn/tables` | Second: the examples' values, sorted into a column for each field |
//! | `learn/draft` | Third: each field's range and rules, as text |
//! | `statement/text`, `statement/sentence` | From a statement, first: its sections, as sentences of words and formulas |
//! | `statement/facts` | Second: what each sentence says of the input, by tables of phrases |
//! | `statement/layout`, `statement/description` | Third: the input's lines, and the facts as rules of their fields |
//! | `opaque` | The space of a user's generator, which infers a description only in order to shrink |

mod learn;
mod opaque;
mod statement;

pub use learn::{Generalization, Learned, StrayLine, Unlearned, learn, narrowed, widened};
pub use opaque::{Edits, Opaque};
pub use statement::{Judging, Markup, ReadDescription, Sample, Statement, TooLarge, Undescribed};

/// The start of the comment on a line of a description that has a guessed limit.
pub const GUESS_MARK: &str = "# guess";
