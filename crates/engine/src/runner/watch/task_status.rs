//! What Linux says of a process or a thread.

use std::fs;
use std::time::Duration;

/// Linux reports CPU time in units of this, whatever its own clock.
const TICK: Duration = Duration::from_millis(10);

pub struct TaskStatus {
    /// Whether it waits for something other than a core, the disk or memory.
    pub is_asleep: bool,
    pub minor_faults: u64,
    /// How long the machine had been running when the task started, rounded down to a tick.
    started: Duration,
}

impl TaskStatus {
    /// `task` is a folder of `/proc`, whose file `stat` is laid out as proc(5) says.
    pub fn of(task: &str) -> Option<Self> {
        let stat = fs::read(format!("/proc/{task}/stat")).ok()?;
        let stat = String::from_utf8_lossy(&stat);
        // The name before the fields may have any character in it.
        let (_, fields) = stat.rsplit_once(')')?;
        let fields: Vec<&str> = fields.split_whitespace().collect();
        let number = |at: usize| fields.get(at)?.parse::<u64>().ok();
        Some(Self {
            is_asleep: fields.first() == Some(&"S"),
            minor_faults: number(7)?,
            started: Duration::from_millis(number(19)? * TICK.as_millis() as u64),
        })
    }

    pub fn has_started_after(&self, uptime: Duration) -> bool {
        self.started + TICK > uptime
    }
}
