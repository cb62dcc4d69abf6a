//! A program that knows rules on inputs which the description does not.

use std::sync::Arc;

use crate::oracle::{Objection, Role, Stop};
use crate::runner::program::{Finished, Order, Program};
use crate::text::clipped;

/// testlib's status, and Kattis's.
const ACCEPTING: [i32; 2] = [0, 42];
const LONGEST_WORDS: usize = 300;

pub struct Validator(pub Arc<Program>);

impl Validator {
    pub fn admit(&self, input: &str) -> Result<(), Stop> {
        self.objection(input)?.map_or(Ok(()), |_| Err(Stop::Rejected))
    }

    /// Its last words, if it rejects the input.
    pub fn objection(&self, input: &str) -> Result<Objection, Stop> {
        let finished = self.0.run(&self.0.order(input)).map_err(|error| Role::Validator.blame(error))?;
        let words = [finished.message(), finished.stdout.clone(), finished.status.to_string()];
        match ruling(finished) {
            Err(Stop::Rejected) => Ok(words
                .iter()
                .find_map(|text| text.trim().lines().last())
                .map(|line| clipped(line, LONGEST_WORDS))),
            ruling => ruling.map(|()| None),
        }
    }

    /// For the first few, by warm runs. Only a fresh one can show it to be broken.
    pub fn propose(&self, inputs: &[&str]) -> Vec<Result<(), Stop>> {
        let orders: Vec<Order> = inputs.iter().map(|input| self.0.order(input)).collect();
        let mut rulings = Vec::new();
        for (proposal, input) in self.0.propose(&orders).into_iter().zip(inputs) {
            let Some(ruling @ (Ok(()) | Err(Stop::Rejected))) = proposal.map(ruling) else {
                rulings.push(self.admit(input));
                break;
            };
            rulings.push(ruling);
        }
        rulings
    }
}

fn ruling(finished: Finished) -> Result<(), Stop> {
    if finished.status.code().is_some_and(|status| ACCEPTING.contains(&status)) {
        Ok(())
    } else if finished.died_of_a_slip() {
        Err(Role::Validator.blame(finished.into_mishap()))
    } else {
        Err(Stop::Rejected)
    }
}
