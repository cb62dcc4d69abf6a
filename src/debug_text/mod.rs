//! What can be done with the `Debug` text of a value, which is all that the library knows of most types.

mod difference;
mod equality;
mod source;
mod type_names;

use std::fmt::{self, Debug, Write};

use dissent_engine::space::scramble;
use dissent_engine::text::debug_tokens;

pub use difference::Difference;
pub use equality::agree;
pub use source::as_source;
pub use type_names::written_type;

pub const LEAVES_SOMETHING_OUT: &str = "the answers can be compared only by their `Debug` texts, which leave something \
                                        out; collect an iterator, return the contents, or use `agree`";

/// Whether a text has an ellipsis, hides fields, or shows a lazy iterator in place of its items.
pub fn leaves_something_out(text: &str) -> bool {
    const SIGNS: [[&str; 3]; 3] = [[".", ".", "."], [".", ".", "}"], ["{", "iter", ":"]];
    let may_have_one = text.contains("..") || text.contains("iter:");
    may_have_one && tokens_of(text).windows(3).any(|tokens| SIGNS.iter().any(|sign| sign == tokens))
}

/// A hash of a value's text, which is the same on every machine.
pub fn hash_of(value: &dyn Debug) -> u64 {
    struct Hasher(u64);
    impl Write for Hasher {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            text.bytes().for_each(|byte| self.0 = scramble(self.0 ^ u64::from(byte)));
            Ok(())
        }
    }
    let mut hasher = Hasher(0);
    _ = write!(hasher, "{value:?}");
    hasher.0
}

/// The text of a value as the arguments of a call, to which a tuple gives its elements.
pub fn as_arguments(text: &str) -> String {
    if text.starts_with('(') && text.ends_with(')') { text.to_owned() } else { format!("({text})") }
}

fn is_opening(token: &str) -> bool {
    matches!(token, "(" | "[" | "{")
}

fn is_closing(token: &str) -> bool {
    matches!(token, ")" | "]" | "}")
}

fn is_a_name(token: &str) -> bool {
    token.starts_with(char::is_alphabetic)
}

/// Whether the brace at some place opens a set or a map. After a name it opens the fields of a struct.
fn opens_a_collection(tokens: &[&str], at: usize) -> bool {
    tokens[at] == "{" && !at.checked_sub(1).is_some_and(|before| is_a_name(tokens[before]))
}

fn tokens_of(text: &str) -> Vec<&str> {
    debug_tokens(text).collect()
}
