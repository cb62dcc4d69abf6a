//! Proof by exhaustion: every input up to a size, in units of work that can be split, resumed and added up.
//!
//! A [`Method`] says what the units are and checks one. A [`Proof`] is the strategy that goes through them.
//!
//! | File | Holds |
//! |---|---|
//! | `prove` | The task: going on from a record, and shrinking what fails |
//! | `strategy` | The `Method` trait, and the strategy |
//! | `repeated` | The same units once more, for another build or another hash seed |
//! | `queue` | Handing out units to threads, and counting those that are finished |
//! | `record`, `versioned` | The file in which progress is kept |
//! | `shards` | Adding up the records of several machines |
//! | `provable`, `tabled` | The method for a problem that lists its own inputs and answers |

mod provable;
mod prove;
mod queue;
mod record;
mod repeated;
mod shards;
mod strategy;
mod tabled;
mod versioned;

pub use provable::{Demand, Provable, Scope, Stage, Sums, Unproved, inputs_in_equal_units};
pub use prove::{Forecast, prove};
pub use record::{Bounds, ProofClaim, ProofRecord, SizeProgress};
pub use repeated::{RepeatedProof, repeat_each_size};
pub use shards::add_up_shards;
pub use strategy::{Assignment, Method, Proof, ProofPlan};
pub use tabled::Tabled;
