//! Finds threads and processes in `/proc`, and kills processes. A system without it has none to find.

use std::fs;

/// Kills a process, and all that it has started. It is stopped first, or it could start another meanwhile.
#[expect(unsafe_code, reason = "the standard library kills only the processes that it has started")]
pub fn kill_with_descendants(process: i32) {
    // SAFETY: `kill` takes no pointer.
    let send = |signal| _ = unsafe { libc::kill(process, signal) };
    send(libc::SIGSTOP);
    let threads = threads_of(&process.to_string());
    let children =
        Vec::from_iter(threads.flat_map(|thread| children_of(&format!("{process}/task/{thread}"))));
    send(libc::SIGKILL);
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
