//! What is kept on disk between runs. It is all text here: no case is ever parsed.

mod corpus;
mod entry;
mod files;
mod format;
#[cfg(feature = "programs")]
mod keepers;
mod record;
mod retired;
mod shards;

pub use corpus::{Corpus, NewEntry};
pub use entry::{Entry, ShippedFile, is_answer};
pub use files::{LARGEST_FILE, draft, fingerprint, hash, hash_of_tokens, open_bounded, too_large};
#[cfg(feature = "programs")]
pub use keepers::Keepers;
pub use record::{Bounds, ProofClaim, ProofRecord, SizeProgress};
pub use shards::add_up_shards;
