//! What is kept on disk between runs. It is all text here: no case is ever parsed.

mod answer_names;
mod corpus;
mod entry;
mod files;
mod retired;
mod side_file;

pub use answer_names::{has_a_sure_answer, is_answer, is_test_input};
pub use corpus::{Corpus, NewEntry, has_tokens};
pub use entry::{Entry, ShippedFile};
pub use files::{
    LARGEST_FILE, draft, fingerprint, hash, hash_of_tokens, is_absent, is_hash, listing, open_bounded,
    too_large,
};
pub use side_file::SideFile;
