//! Several outputs for one input, and which of them is the best answer.
//!
//! Accepting is not transitive, with a tolerance for one. So a group is an output and all that it would accept.

use std::cmp::Reverse;

use dissent_engine::oracle::compare::{Comparer, Outputs};
use dissent_engine::oracle::{Judge, Stop};
use dissent_engine::runner::Mode;
use dissent_engine::work::Halt;

pub struct Poll<'a> {
    comparison: &'a dyn Comparer,
    mode: Mode,
    input: &'a str,
    /// Each distinct output with its voters: the commonest first, and then by the lowest rank.
    ballots: Vec<Side>,
}

#[derive(Clone)]
pub struct Side {
    pub output: String,
    /// The ranks of the voters. A lower rank wins a tie.
    pub voters: Vec<usize>,
}

#[derive(PartialEq)]
enum Reception {
    Accepted,
    Rejected,
    /// A checker gives up on an output that is better than the answer, and on an answer that makes no sense.
    Baffling,
}

impl<'a> Poll<'a> {
    pub fn new(comparison: &'a dyn Comparer, input: &'a str, mode: Mode) -> Self {
        Self { comparison, mode, input, ballots: Vec::new() }
    }

    pub fn add(&mut self, voter: usize, output: String) {
        match self.ballots.iter_mut().find(|ballot| ballot.output == output) {
            Some(ballot) => ballot.voters.push(voter),
            None => self.ballots.push(Side { output, voters: vec![voter] }),
        }
        self.ballots
            .sort_by_key(|ballot| (Reverse(ballot.voters.len()), ballot.voters.iter().min().copied()));
    }

    pub fn votes(&self) -> usize {
        self.ballots.iter().map(|ballot| ballot.voters.len()).sum()
    }

    /// The most votes that one exact output has.
    pub fn most_votes(&self) -> usize {
        self.ballots.first().map_or(0, |ballot| ballot.voters.len())
    }

    /// The largest group whose output the comparison has nothing against, or else the commonest output.
    pub fn winner(&self) -> Result<Option<Side>, Halt> {
        if self.ballots.len() < 2 {
            return Ok(self.ballots.first().cloned());
        }
        let mut best: Option<Side> = None;
        for Side { output, .. } in &self.ballots {
            let Some(side) = self.side_of(output)? else { continue };
            if side.voters.len() == self.votes() {
                return Ok(Some(side));
            }
            best = best.filter(|best| best.voters.len() >= side.voters.len()).or(Some(side));
        }
        Ok(best.or_else(|| self.ballots.first().cloned()))
    }

    /// The winner, then the winner among the rest, and so on.
    pub fn sides(mut self) -> Result<Vec<Side>, Halt> {
        let mut sides = Vec::new();
        while let Some(mut side) = self.winner()? {
            self.ballots.retain(|ballot| !side.voters.contains(&ballot.voters[0]));
            side.voters.sort();
            sides.push(side);
        }
        Ok(sides)
    }

    /// The group that agrees with an answer. There is none if the answer does not pass against itself, or another
    /// output beats it.
    fn side_of(&self, answer: &str) -> Result<Option<Side>, Halt> {
        let mut voters = Vec::new();
        for Side { output, voters: its } in &self.ballots {
            match self.reception(answer, output)? {
                Reception::Accepted => voters.extend(its),
                _ if output == answer => return Ok(None),
                Reception::Baffling if self.reception(output, answer)? == Reception::Rejected => {
                    return Ok(None);
                }
                _ => {}
            }
        }
        Ok(Some(Side { output: answer.to_owned(), voters }))
    }

    fn reception(&self, expected: &str, actual: &str) -> Result<Reception, Halt> {
        match self
            .comparison
            .objection(&Outputs { input: self.input, expected, judge: Judge::Reference, actual }, self.mode)
        {
            Ok(None) => Ok(Reception::Accepted),
            Ok(Some(_)) => Ok(Reception::Rejected),
            Err(Stop::Halt(halt)) => Err(halt),
            Err(_) => Ok(Reception::Baffling),
        }
    }
}
