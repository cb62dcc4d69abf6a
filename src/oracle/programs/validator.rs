//! A program that knows rules on inputs which the description does not.

use rustix::process::Signal;

use crate::oracle::{Role, Stop};
use crate::runner::program::Program;

/// testlib's status, and Kattis's.
const ACCEPTING: [i32; 2] = [0, 42];

pub struct Validator(pub Program);

impl Validator {
    pub fn admit(&self, input: &str) -> Result<(), Stop> {
        let finished = self.0.call(&[], input).map_err(|error| Role::Validator.blame(error))?;
        match finished.status.code() {
            Some(status) if ACCEPTING.contains(&status) => Ok(()),
            Some(_) => Err(Stop::Rejected),
            // A failed `assert` is a usual way to reject.
            None if finished.died_of(Signal::ABORT) => Err(Stop::Rejected),
            None => Err(Role::Validator.blame(finished.into_mishap())),
        }
    }
}
