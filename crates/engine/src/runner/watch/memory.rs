//! Whether a call has taken too much memory. Threads share theirs, so page faults have to tell whose it is.

use std::fs;

use super::TaskStatus;
use crate::runner::{FailureKind, RunFailure};

/// An endless loop that allocates would fill the machine long before its time is up.
pub const MOST_GROWTH: u64 = 2 << 30;
/// Growth beyond this is suspect on any thread, since a call may have started threads of its own.
const MOST_GROWTH_ELSEWHERE: u64 = 4 * MOST_GROWTH;

/// The memory of the process at some moment.
pub struct Usage {
    resident: u64,
    all_faults: u64,
    own_faults: u64,
}

impl Usage {
    /// `thread` is a folder of `/proc`.
    pub fn now(thread: &str) -> Self {
        Self { resident: resident_memory("self"), all_faults: faults("self"), own_faults: faults(thread) }
    }

    pub fn is_too_much_since(&self, earlier: &Self) -> bool {
        let own_faults = self.own_faults.saturating_sub(earlier.own_faults);
        let is_own = 2 * own_faults >= self.all_faults.saturating_sub(earlier.all_faults);
        self.resident > earlier.resident + if is_own { MOST_GROWTH } else { MOST_GROWTH_ELSEWHERE }
    }
}

pub fn too_much_memory(kind: FailureKind) -> RunFailure {
    RunFailure::new(kind, format!("no answer by the time it had taken {} GiB of memory", MOST_GROWTH >> 30))
}

/// The resident memory of a process in bytes, or 0 where there is no `/proc`.
pub fn resident_memory(process: &str) -> u64 {
    let status = fs::read_to_string(format!("/proc/{process}/status")).unwrap_or_default();
    let kibibytes = status.split_whitespace().skip_while(|&word| word != "VmRSS:").nth(1);
    kibibytes.and_then(|number| number.parse::<u64>().ok()).unwrap_or(0) << 10
}

fn faults(task: &str) -> u64 {
    TaskStatus::of(task).map_or(0, |status| status.minor_faults)
}
