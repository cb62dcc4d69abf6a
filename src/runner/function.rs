//! Runs a Rust function, in this process. Its panic is a crash; its hang is for others to notice.

use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Mutex, Once};
use std::time::{Duration, Instant};

use super::{Answers, Identity, Kind, Mishap, Outcome, Output, Runner, Terms};
use crate::space::{Input, Space};
use crate::work::{locked, now, own_executable, since};

pub struct Function<F>(pub F);

impl<S: Space, F: Fn(&S::Case) -> S::Answer + Send + Sync> Runner<S> for Function<F> {
    fn run(&self, input: &Input<S>, _: Terms) -> Outcome<S::Answer> {
        let _call = Call::begin();
        let values = catching_panic(|| input.cases.iter().map(&self.0).collect())?;
        Ok(Output { answers: Answers::Values(values), cpu: None, stderr: String::new() })
    }

    fn reads_files(&self) -> bool {
        false
    }

    fn time_limit(&self) -> Option<Duration> {
        None
    }

    fn startup(&self) -> Duration {
        Duration::ZERO
    }

    fn runs_to_confirm(&self) -> usize {
        1
    }

    fn identity(&self) -> Result<Identity, String> {
        Ok(Identity { command: vec![own_executable()?.into()], modules: Vec::new() })
    }
}

/// When each call that is still under way began, the oldest first.
static CALLS: Mutex<Vec<Instant>> = Mutex::new(Vec::new());

/// How long the oldest call of a function has been running. A thread cannot be stopped, so it is up
/// to the caller to deal with a hang.
pub fn longest_call() -> Duration {
    locked(&CALLS).first().map_or(Duration::ZERO, |&start| since(start))
}

/// A place in [`CALLS`], for as long as it lives.
struct Call(Instant);

impl Call {
    fn begin() -> Self {
        let start = now();
        locked(&CALLS).push(start);
        Self(start)
    }
}

impl Drop for Call {
    fn drop(&mut self) {
        let mut calls = locked(&CALLS);
        if let Some(at) = calls.iter().position(|&start| start == self.0) {
            calls.remove(at);
        }
    }
}

thread_local! {
    static IN_SOLVER: Cell<bool> = const { Cell::new(false) };
    static PANIC_MESSAGE: RefCell<String> = const { RefCell::new(String::new()) };
}

fn catching_panic<T>(call: impl FnOnce() -> T) -> Result<T, Mishap> {
    static HOOK: Once = Once::new();
    HOOK.call_once(keep_solvers_panics_quiet);
    IN_SOLVER.set(true);
    let result = panic::catch_unwind(AssertUnwindSafe(call));
    IN_SOLVER.set(false);
    result.map_err(|_| {
        let message = PANIC_MESSAGE.take();
        let place = message.lines().next().unwrap_or_default().to_owned();
        Mishap { cause: place, ..Mishap::new(Kind::Crash, message) }
    })
}

/// A solver's message is kept for the report. Any other panic is printed as usual.
fn keep_solvers_panics_quiet() {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if IN_SOLVER.get() { PANIC_MESSAGE.set(info.to_string()) } else { usual(info) }
    }));
}
