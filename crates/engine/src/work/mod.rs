//! Sharing work between threads and machines, timing it, and cancelling it.

mod backtrace;
mod budget;
mod clock;
mod cpu_clock;
mod executable;
mod fatal;
mod monitor;
mod panics;
mod quickest;
mod shard;
mod threads;

pub use budget::{Budget, Deadline};
#[cfg(test)]
pub use clock::ManualClock;
pub(crate) use clock::heartbeat;
pub use clock::{Clock, SystemClock};
pub use cpu_clock::{CpuClock, time_in_queue};
pub use executable::own_executable;
pub use fatal::{FatalError, interrupt, interrupted, is_out_of_time, run_out_of_time};
pub use monitor::Monitor;
pub(crate) use panics::restoring_the_catch;
pub use panics::{Panic, catching_panic, with_backtraces};
pub use quickest::Quickest;
pub use shard::Shard;
pub use threads::{STACK, all_cores, both, in_parallel, locked, on_stack, on_threads, parallel_map};
