//! Runs a Rust function, in this process. Its panic is a crash; its hang is for others to notice.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::{Answers, Identity, Mishap, Outcome, Output, Runner, Terms};
use crate::space::{Input, Space};
use crate::work::{catching_panic, locked, now, since};

pub struct Function<F>(pub F);

impl<S: Space, F: Fn(&S::Case) -> S::Answer + Send + Sync> Runner<S> for Function<F> {
    fn run(&self, input: &Input<S>, _: Terms) -> Outcome<S::Answer> {
        let _call = Call::begin();
        let values = catching_panic(|| input.cases.iter().map(&self.0).collect()).map_err(Mishap::from)?;
        Ok(Output::of(Answers::Values(values)))
    }

    fn reads_files(&self) -> bool {
        false
    }

    fn identity(&self) -> Result<Identity, String> {
        Identity::of_this_program()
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
