//! What Linux says of a process or a thread.

use std::fs;
use std::time::Duration;

/// Linux reports CPU time in units of this, whatever its own clock.
const TICK: Duration = Duration::from_millis(10);

pub struct TaskStatus {
    pub id: i32,
    pub name: String,
    pub is_running: bool,
    pub minor_faults: u64,
    pub cpu: Duration,
}

impl TaskStatus {
    /// `task` is a folder of `/proc`, whose file `stat` is laid out as proc(5) says.
    pub fn of(task: &str) -> Option<Self> {
        let stat = fs::read(format!("/proc/{task}/stat")).ok()?;
        let stat = String::from_utf8_lossy(&stat);
        let (id, rest) = stat.split_once(" (")?;
        // The name may have any character in it.
        let (name, fields) = rest.rsplit_once(')')?;
        let fields: Vec<&str> = fields.split_whitespace().collect();
        let number = |at: usize| fields.get(at)?.parse::<u64>().ok();
        Some(Self {
            id: id.parse().ok()?,
            name: name.to_owned(),
            is_running: fields.first() == Some(&"R"),
            minor_faults: number(7)?,
            cpu: TICK * u32::try_from(number(11)? + number(12)?).ok()?,
        })
    }
}
