//! What the user's functions print, which is to be shown for the final input only.
//!
//! The test runner captures all that a test's threads print, and stable Rust has no way to discard it. So some inputs are
//! first run in a fork, only to see whether anything is printed. If so, a child searches first. The first input that
//! fails is tried in the same way, and a child shrinks it if it prints.

use std::cell::Cell;
use std::fmt::{self, Display};
use std::io::{self, Write};
use std::time::{Duration, Instant};

use dissent_engine::space::{Input, Space};
use dissent_engine::work::{STACK, catching_panic, on_stack};
use rustix::fs::{SeekFrom, seek};
use rustix::stdio::{dup2_stderr, dup2_stdout, stdout};

use super::first_cases::{first_cases, later_cases};
use crate::process::Callee;
use crate::process::forked::{self, Printout};
use crate::process::{Call, Functions, child, fail_at_once, test_program};

const TIME_TO_LOOK: Duration = Duration::from_millis(200);
const TIME_FOR_LATER_CASES: Duration = Duration::from_millis(10);

/// Whether the functions print on some of the inputs that a search begins with.
pub fn is_likely<S: Space>(functions: &Functions<S>) -> bool {
    prints(functions.guard.call(), &|| {
        let start = Instant::now();
        let later = later_cases(functions.space).take_while(|_| start.elapsed() < TIME_FOR_LATER_CASES);
        for case in first_cases(functions).into_iter().chain(later) {
            let input = &Input::single(functions.space, &case);
            let solvers = (0..functions.solvers.len()).map(Callee::Solver);
            for callee in solvers.chain([Callee::Reference]) {
                _ = catching_panic(|| functions.frontend.call_alone(input, callee));
                _ = io::stdout().flush();
                if seek(stdout(), SeekFrom::Current(0)).is_ok_and(|written| written > 0) {
                    fail_at_once();
                }
            }
        }
    })
}

/// Whether `work` prints, in a test that a child could run. It is done in a fork.
pub fn prints(call: &Call, work: &dyn Fn()) -> bool {
    if child::is_a_child() || test_program::test_of(&call.thread).is_none() {
        return false;
    }
    let Ok(printout) = Printout::new() else { return false };
    // The fork must find these locks free, and nothing of the test runner's in the buffer.
    let mut locks = (io::stdout().lock(), io::stderr().lock());
    _ = locks.0.flush();
    let look = || {
        drop(locks);
        forked::cut_off_from_files();
        without_capture(|| on_stack(STACK, work));
        _ = io::stdout().flush();
    };
    _ = forked::failure_of(look, TIME_TO_LOOK, &printout);
    !printout.is_empty()
}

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

/// While `print!` formats a value, the thread's output is not captured.
fn without_capture(work: impl FnOnce()) {
    struct WhileFormatting<F>(Cell<Option<F>>);
    impl<F: FnOnce()> Display for WhileFormatting<F> {
        fn fmt(&self, _: &mut fmt::Formatter) -> fmt::Result {
            self.0.take().into_iter().for_each(|work| work());
            Ok(())
        }
    }
    print!("{}", WhileFormatting(Cell::new(Some(work))));
}
