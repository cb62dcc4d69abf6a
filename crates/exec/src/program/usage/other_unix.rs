//! Without `/proc`, a running program cannot be measured. The program seems idle, so the wall clock ends a slow one.

use std::time::Duration;

use rustix::process::Pid;

use super::Usage;

pub fn set_backstops(_: Pid, _: Duration) {}

pub fn of_group(_: Pid) -> Usage {
    Usage::default()
}

pub fn reads_a_pipe(_: Pid) -> bool {
    false
}

pub fn sleeps(_: Pid) -> bool {
    false
}

pub fn peak_memory(_: Pid) -> u64 {
    0
}

pub fn may_be_inherited(_peak: u64) -> bool {
    false
}

pub fn physical_memory() -> u64 {
    u64::MAX
}
