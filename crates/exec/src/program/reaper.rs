//! Ends the programs that are running when the harness is killed outright.
//!
//! A small process of its own waits on a pipe that only the harness holds open. When that closes, it
//! kills each process group that is listed in a file which the two share.

use std::fs::File;
use std::io;
use std::os::unix::fs::FileExt;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::sync::{LazyLock, Mutex};

use dissent_engine::work::locked;
use rustix::process::Pid;

use super::scratch::anonymous_file;

/// The reaper is a shell script, so that killing every `dissent` by name spares it. The list is its standard output.
const SCRIPT: &str =
    r#"read -r _; while read -r group; do [ -z "$group" ] || kill -s KILL -- "-$group"; done <&1"#;
/// The width of a line of the list, which is enough for any process id.
const WIDTH: usize = 11;

/// If the reaper cannot be started, a program's own limit on CPU time still ends it.
static REAPER: LazyLock<Option<Reaper>> = LazyLock::new(|| Reaper::start().ok());

struct Reaper {
    _process: Child,
    list: File,
    is_line_taken: Mutex<Vec<bool>>,
}

impl Reaper {
    fn start() -> io::Result<Self> {
        let list = anonymous_file()?;
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", SCRIPT]).current_dir("/").process_group(0);
        let _process = shell.stdin(Stdio::piped()).stdout(list.try_clone()?).stderr(Stdio::null()).spawn()?;
        Ok(Self { _process, list, is_line_taken: Mutex::default() })
    }

    fn take_line(&self) -> usize {
        let mut is_taken = locked(&self.is_line_taken);
        let line = is_taken.iter().position(|&is_taken| !is_taken).unwrap_or(is_taken.len());
        if line == is_taken.len() {
            is_taken.push(true);
            self.write(line, "");
        }
        is_taken[line] = true;
        line
    }

    fn write(&self, line: usize, group: &str) {
        let text = format!("{group:WIDTH$}\n");
        _ = self.list.write_all_at(text.as_bytes(), (line * text.len()) as u64);
    }
}

/// A line of the list, which is held for as long as this value lives. It is taken before a program starts, so that
/// little is left to do once it runs.
pub struct ReaperEntry(Option<(&'static Reaper, usize)>);

impl ReaperEntry {
    pub fn reserve() -> Self {
        Self(REAPER.as_ref().map(|reaper| (reaper, reaper.take_line())))
    }

    pub fn enter(&self, group: Pid) {
        if let Some((reaper, line)) = self.0 {
            reaper.write(line, &group.as_raw_pid().to_string());
        }
    }
}

impl Drop for ReaperEntry {
    fn drop(&mut self) {
        if let Some((reaper, line)) = self.0 {
            reaper.write(line, "");
            locked(&reaper.is_line_taken)[line] = false;
        }
    }
}
