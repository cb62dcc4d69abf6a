mod learn;
mod opaque;

pub use learn::{Learned, Stance, StrayLine, Unlearned, learn, widened};
pub use opaque::{Edits, Opaque};
