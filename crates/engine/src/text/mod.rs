//! Text in and out: tokens from a user's file, and strings that are safe to show.

mod bytes;
mod debug_tokens;
mod decode;
mod difference;
mod error;
mod printable;
mod reader;
mod tokens;
mod wording;

pub use bytes::{from_bytes, to_bytes};
pub use debug_tokens::debug_tokens;
pub use decode::{decode, decode_any};
pub use difference::{Difference, around};
pub use error::{Place, ReadError};
pub use printable::{clipped, escaped, first_tokens, is_unprintable, printable};
pub use reader::{Bookmark, Reader, is_gap};
pub use tokens::{same_tokens, scaled, tokens, write_line};
pub use wording::{about, closest, counted, grouped, labelled, suggestion};
