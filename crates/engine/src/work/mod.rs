//! Sharing work between threads and machines, timing it, and calling it off.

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
pub use clock::{Clock, ManualClock, SystemClock, heartbeat};
pub use executable::own_executable;
pub use fatal::{FatalError, interrupt, interrupted};
pub use monitor::Monitor;
pub use panics::{Panic, catching_panic};
pub use quickest::Quickest;
pub use shard::Shard;
pub use threads::{STACK, all_cores, both, in_parallel, locked, on_large_stack, on_threads, parallel_map};
