mod learn;
mod opaque;

pub use learn::{Generalization, Learned, StrayLine, Unlearned, learn, widened};
pub use opaque::{Edits, Opaque};
