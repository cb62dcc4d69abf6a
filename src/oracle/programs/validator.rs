//! A program that knows rules on inputs which the description does not.

use crate::oracle::{Role, Stop};
use crate::runner::program::Program;

/// testlib's status, and Kattis's.
const ACCEPTING: [i32; 2] = [0, 42];

pub struct Validator(pub Program);

impl Validator {
    pub fn admit(&self, input: &str) -> Result<(), Stop> {
        let finished = self.0.call(&self.0.arguments, input).map_err(|error| Role::Validator.blame(error))?;
        if finished.status.code().is_some_and(|status| ACCEPTING.contains(&status)) {
            Ok(())
        } else if finished.died_of_a_slip() {
            Err(Role::Validator.blame(finished.into_mishap()))
        } else {
            Err(Stop::Rejected)
        }
    }
}
