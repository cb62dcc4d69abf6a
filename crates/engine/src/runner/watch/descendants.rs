//! Finds threads and processes in `/proc`, and kills processes. A system without it has none to find.

use std::fs;

/// Kills every process that this one has started, and theirs.
pub fn kill_descendants() {
    processes_started_by("self").into_iter().for_each(kill_with_descendants);
}

/// The descendants are listed first, since a killed process passes its children on to another.
#[cfg_attr(
    unix,
    expect(unsafe_code, reason = "the standard library kills only the processes that it has started")
)]
pub fn kill_with_descendants(process: i32) {
    let children = processes_started_by(&process.to_string());
    // SAFETY: `kill` takes no pointer.
    #[cfg(unix)]
    let _ = unsafe { libc::kill(process, libc::SIGKILL) };
    children.into_iter().for_each(kill_with_descendants);
}

/// The processes that a thread has started. `task` is its folder in `/proc`.
pub fn children_of(task: &str) -> Vec<i32> {
    let children = fs::read_to_string(format!("/proc/{task}/children")).unwrap_or_default();
    children.split_whitespace().filter_map(|id| id.parse().ok()).collect()
}

pub fn threads_of(process: &str) -> impl Iterator<Item = i32> + use<> {
    let folders = fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten();
    folders.filter_map(|folder| folder.file_name().to_str()?.parse().ok())
}

fn processes_started_by(process: &str) -> Vec<i32> {
    threads_of(process).flat_map(|thread| children_of(&format!("{process}/task/{thread}"))).collect()
}
