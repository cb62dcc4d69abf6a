//! Judges the inputs of a comparison or a model.
//!
//! The reference and all solvers are called on one input after the other, so no answer outlives its input, and only code
//! that knows its type ever holds one. What comes out is a [`Judgement`]. The engine asks its oracle first and each
//! runner afterwards, and they all read the same judgement.

mod batch;
mod calls;
mod judgement;
mod oracle;
mod out_of_reach;
pub mod panic_text;
mod reach;
mod rules;
mod size;

pub use batch::BatchJudge;
pub use calls::{Calls, Reply};
pub use judgement::Judgement;
pub use oracle::{Answer, SolverRunner, without_hashes};
pub use out_of_reach::out_of_reach;
pub use rules::{Difference, Equality, Rules};
