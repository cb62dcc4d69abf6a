//! Several outputs for one input, and which of them is the best answer.
//!
//! Accepting is not transitive, with a tolerance for one. So a group is an output and all that it would accept.

use std::cmp::Reverse;

use dissent_engine::oracle::compare::{Comparer, Outputs};
use dissent_engine::oracle::{Judge, NotPassed};
use dissent_engine::runner::Mode;
use dissent_engine::work::FatalError;

pub struct Vote<'a> {
    comparer: &'a dyn Comparer,
    mode: Mode,
    input: &'a str,
    /// Each distinct output with its voters: the commonest first, and then by the lowest rank.
    outputs: Vec<VoterGroup>,
}

#[derive(Clone)]
pub struct VoterGroup {
    pub output: String,
    /// The ranks of the voters. A lower rank wins a tie.
    pub voters: Vec<usize>,
}

#[derive(PartialEq)]
enum Comparison {
    Accepted,
    Rejected,
    /// A checker gives up on an output that is better than the answer, and on an answer that makes no sense.
    Undecidable,
}

impl<'a> Vote<'a> {
    pub fn new(comparer: &'a dyn Comparer, input: &'a str, mode: Mode) -> Self {
        Self { comparer, mode, input, outputs: Vec::new() }
    }

    pub fn add(&mut self, voter: usize, output: String) {
        match self.outputs.iter_mut().find(|candidate| candidate.output == output) {
            Some(candidate) => candidate.voters.push(voter),
            None => self.outputs.push(VoterGroup { output, voters: vec![voter] }),
        }
        self.outputs.sort_by_key(|candidate| {
            (Reverse(candidate.voters.len()), candidate.voters.iter().min().copied())
        });
    }

    pub fn votes(&self) -> usize {
        self.outputs.iter().map(|candidate| candidate.voters.len()).sum()
    }

    /// The most votes that one exact output has.
    pub fn most_votes(&self) -> usize {
        self.outputs.first().map_or(0, |candidate| candidate.voters.len())
    }

    /// The largest group whose output the comparison has nothing against, or else the commonest output.
    pub fn winner(&self) -> Result<Option<VoterGroup>, FatalError> {
        if self.outputs.len() < 2 {
            return Ok(self.outputs.first().cloned());
        }
        let mut best: Option<VoterGroup> = None;
        for VoterGroup { output, .. } in &self.outputs {
            let Some(group) = self.group_of(output)? else { continue };
            if group.voters.len() == self.votes() {
                return Ok(Some(group));
            }
            best = best.filter(|best| best.voters.len() >= group.voters.len()).or(Some(group));
        }
        Ok(best.or_else(|| self.outputs.first().cloned()))
    }

    /// The winner, then the winner among the rest, and so on.
    pub fn groups(mut self) -> Result<Vec<VoterGroup>, FatalError> {
        let mut groups = Vec::new();
        while let Some(mut group) = self.winner()? {
            self.outputs.retain(|candidate| !group.voters.contains(&candidate.voters[0]));
            group.voters.sort();
            groups.push(group);
        }
        Ok(groups)
    }

    /// The group that agrees with an answer. There is none if the answer does not pass against itself, or another
    /// output beats it.
    fn group_of(&self, answer: &str) -> Result<Option<VoterGroup>, FatalError> {
        let mut voters = Vec::new();
        for VoterGroup { output, voters: its } in &self.outputs {
            match self.compare(answer, output)? {
                Comparison::Accepted => voters.extend(its),
                _ if output == answer => return Ok(None),
                Comparison::Undecidable if self.compare(output, answer)? == Comparison::Rejected => {
                    return Ok(None);
                }
                _ => {}
            }
        }
        Ok(Some(VoterGroup { output: answer.to_owned(), voters }))
    }

    fn compare(&self, expected: &str, actual: &str) -> Result<Comparison, FatalError> {
        match self
            .comparer
            .objection(&Outputs { input: self.input, expected, judge: Judge::Reference, actual }, self.mode)
        {
            Ok(None) => Ok(Comparison::Accepted),
            Ok(Some(_)) => Ok(Comparison::Rejected),
            Err(NotPassed::Fatal(fatal)) => Err(fatal),
            Err(_) => Ok(Comparison::Undecidable),
        }
    }
}
