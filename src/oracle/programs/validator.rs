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
        ruling(self.run(input)?)
    }

    /// Its last words, if it rejects the input.
    pub fn objection(&self, input: &str) -> Result<Objection, Stop> {
        let finished = self.run(input)?;
        let last_words = last_words(&finished);
        match ruling(finished) {
            Err(Stop::Rejected) => Ok(Some(last_words)),
            ruling => ruling.map(|()| None),
        }
    }

    fn run(&self, input: &str) -> Result<Finished, Stop> {
        self.0.run(&self.0.order(input)).map_err(|error| Role::Validator.blame(error))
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

fn last_words(finished: &Finished) -> String {
    let message = finished.message();
    let line = [&message, &finished.stdout].into_iter().find_map(|text| text.trim().lines().last());
    line.map_or_else(|| finished.status.to_string(), |line| clipped(line, LONGEST_WORDS))
}
