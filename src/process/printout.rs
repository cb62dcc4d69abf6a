//! A file for what the user's functions print.

use std::fs::File;
use std::io::{self, Write};
use std::os::unix::fs::FileExt;

use rustix::stdio::{dup2_stderr, dup2_stdout};

use super::child;

const LONGEST_PRINTOUT: u64 = 8_000;

/// Does `work`, and returns what it prints if this is a child, whose output nobody sees.
pub fn printed_by<T>(work: impl FnOnce() -> T) -> (T, String) {
    let Some(printout) = child::is_a_child().then(Printout::new).and_then(Result::ok) else {
        return (work(), String::new());
    };
    _ = (io::stdout().flush(), dup2_stdout(printout.file()), dup2_stderr(printout.file()));
    let result = work();
    _ = io::stdout().flush();
    (result, printout.excerpt())
}

pub struct Printout(File);

impl Printout {
    pub fn new() -> io::Result<Self> {
        tempfile::tempfile().map(Self)
    }

    pub fn file(&self) -> &File {
        &self.0
    }

    pub fn is_empty(&self) -> bool {
        self.length() == 0
    }

    /// As much of its start and its end as a report can show.
    pub fn excerpt(&self) -> String {
        let part = |start: u64, length: u64| {
            let mut bytes = vec![0; length as usize];
            _ = self.0.read_exact_at(&mut bytes, start);
            String::from_utf8_lossy(&bytes).trim_end().to_owned()
        };
        let half = LONGEST_PRINTOUT / 2;
        match self.length() {
            length @ ..=LONGEST_PRINTOUT => part(0, length),
            length => format!("{}\n…\n{}", part(0, half), part(length - half, half)),
        }
    }

    fn length(&self) -> u64 {
        self.0.metadata().map_or(0, |metadata| metadata.len())
    }
}
