//! Sharing work between threads and machines, timing it, and cancelling it.

mod budget;
mod clock;
mod executable;
mod fatal;
mod monitor;
mod panics;
mod quickest;
mod shard;
mod threads;

pub use budget::{Budget, Deadline};
pub(crate) use clock::heartbeat;
#[cfg(test)]
pub use clock::{Clock, ManualClock};
pub use executable::own_executable;
pub use fatal::{FatalError, interrupt, interrupted};
pub use monitor::Monitor;
pub use panics::{Panic, catching_panic};
pub use quickest::Quickest;
pub use shard::Shard;
pub use threads::{STACK, all_cores, both, in_parallel, locked, on_large_stack, on_threads, parallel_map};
