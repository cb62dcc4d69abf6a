//! Whether an abandoned call has left the output locked.

use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

const TIME_FOR_A_LOCK: Duration = Duration::from_secs(3);

/// A thread that prints as the test's own threads do. It is started beforehand, since a call that is abandoned while it
/// prints leaves its thread without the test runner's buffer, and that buffer locked.
pub struct OutputLocks {
    asked: Sender<()>,
    answered: Receiver<()>,
}

impl OutputLocks {
    pub fn new() -> Self {
        let (asked, question) = mpsc::channel();
        let (answer, answered) = mpsc::channel();
        _ = thread::Builder::new().spawn(move || {
            for () in question {
                print!("");
                _ = (io::stdout().flush(), io::stderr().flush(), answer.send(()));
            }
        });
        Self { asked, answered }
    }

    /// Whether the test can still print its report.
    pub fn are_free(&self) -> bool {
        self.asked.send(()).is_err() || self.answered.recv_timeout(TIME_FOR_A_LOCK).is_ok()
    }
}
