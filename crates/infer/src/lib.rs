//! Infers a description from example inputs, for users who have written none.
//!
//! The result is the text of a description, which is parsed like any other and has to accept every example. So a user
//! can read and correct it.
//!
//! | Folder | Holds |
//! |---|---|
//! | `learn/outline` | The first step: the simplest structure of lines, repeats and arrays that fits the examples |
//! | `learn/tables` | The second step: the examples' values, sorted into a column for each field |
//! | `learn/draft` | The third step: each field's range and rules, as text |
//! | `opaque` | The space of a user's generator, which infers a description only in order to shrink |

mod learn;
mod opaque;

pub use learn::{Generalization, Learned, StrayLine, Unlearned, learn, widened};
pub use opaque::{Edits, Opaque};
