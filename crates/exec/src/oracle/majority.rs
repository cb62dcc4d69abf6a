//! The right output for a package: what most of its accepted submissions say.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use dissent_engine::oracle::compare::Comparer;
use dissent_engine::oracle::{Expectation, Expected, Judge, JudgingLevel, NotPassed, Role};
use dissent_engine::runner::{
    FailureKind, Mode, Outcome, RunError, RunOptions, RunRequest, Runner, TimeoutPolicy, run_isolated,
};
use dissent_engine::space::{Input, Space};

use super::vote::VoterGroup;
use super::{InputFilter, Vote};

pub struct Majority<S: Space> {
    /// The quickest voter comes first.
    pub voters: Vec<Voter<S>>,
    /// With a checker one voter may know better than all the others, so all of them are asked.
    pub has_checker: bool,
    /// Whether the voters are taken to be right, which they are unless one of them is being checked.
    pub is_trusted: bool,
    /// This is set when voters disagree.
    pub has_been_divided: Arc<AtomicBool>,
}

pub struct Voter<S: Space> {
    pub runner: Box<dyn Runner<S>>,
    /// In a tie, the lowest rank wins.
    pub rank: usize,
    /// Whether the voter also takes part in speculative votes.
    pub speculates: bool,
}

/// The outcomes on one input, each with the rank of its voter.
type Votes<S> = Vec<(usize, Option<Outcome<<S as Space>::Answer>>)>;

impl<S: Space> Majority<S> {
    /// What is expected of the first few inputs. A subset of the voters decides only where it is unanimous.
    pub(super) fn expect(
        &self,
        inputs: &[&Input<S>],
        level: JudgingLevel,
        mode: Mode,
        filter: &InputFilter<S>,
        comparer: &dyn Comparer,
    ) -> Vec<Expectation<S>> {
        let by_all = |input| self.isolated_vote(input, comparer, filter.legality.crash_means_illegal(level));
        if mode == Mode::Isolated {
            return vec![by_all(inputs[0])];
        }
        let by_some = |(&input, votes): (&&'_ Input<S>, Votes<S>)| {
            let heard = votes.len();
            let mut vote = Vote::new(comparer, input.text(), mode);
            for (rank, outcome) in votes {
                if let Some(Ok(output)) = outcome {
                    vote.add(rank, output.answers.into_text());
                }
            }
            match vote.winner()? {
                Some(winner) if winner.voters.len() == heard || heard == self.voters.len() => {
                    Ok(self.result(winner, &vote))
                }
                _ => filter.require_a_trusted_pass(input).and_then(|()| {
                    self.isolated_vote(input, comparer, filter.legality.crash_means_illegal(level))
                }),
            }
        };
        inputs.iter().zip(self.speculative_votes(inputs)).map(by_some).collect()
    }

    fn isolated_vote(
        &self,
        input: &Input<S>,
        comparer: &dyn Comparer,
        do_crashes_reject: bool,
    ) -> Expectation<S> {
        let mut vote = Vote::new(comparer, input.text(), Mode::Isolated);
        let mut have_all_crashed = true;
        for Voter { runner, rank, .. } in &self.voters {
            match run_isolated(&**runner, input, run_options()) {
                Ok(output) => vote.add(*rank, output.answers.into_text()),
                Err(RunError::Failed(run_failure)) if run_failure.is_interactors => {
                    return Err(Role::Interactor.blame(run_failure));
                }
                Err(RunError::Failed(run_failure)) => {
                    have_all_crashed &= run_failure.kind == FailureKind::Crash
                }
                Err(RunError::Fatal(fatal)) => return Err(fatal.into()),
            }
            if !self.has_checker && 2 * vote.most_votes() > self.voters.len() {
                break;
            }
        }
        match vote.winner()? {
            Some(winner) => Ok(self.result(winner, &vote)),
            None if have_all_crashed && self.voters.len() > 1 && do_crashes_reject => {
                Err(NotPassed::Rejected)
            }
            None => Ok(Expected::Unknown),
        }
    }

    /// The votes on the first few inputs. The slowest voter is asked first, since it will take the fewest.
    fn speculative_votes(&self, inputs: &[&Input<S>]) -> Vec<Votes<S>> {
        let mut votes: Vec<Votes<S>> = inputs.iter().map(|_| Vec::new()).collect();
        for Voter { runner, rank, .. } in self.voters.iter().rev().filter(|it| it.speculates) {
            let requests: Vec<RunRequest<S>> =
                inputs[..votes.len()].iter().map(|&input| (input, run_options())).collect();
            let mut outcomes = runner.run(&requests, Mode::Speculative);
            if let Some(at) = outcomes.iter().position(Option::is_none) {
                outcomes.truncate(at);
                outcomes.push(Some(run_isolated(&**runner, inputs[at], run_options())));
            }
            votes.truncate(outcomes.len());
            votes.iter_mut().zip(outcomes).for_each(|(votes, outcome)| votes.push((*rank, outcome)));
        }
        votes
    }

    fn result(&self, winner: VoterGroup, vote: &Vote) -> Expected<S::Answer> {
        self.has_been_divided.fetch_or(winner.voters.len() < vote.votes(), Relaxed);
        Expected::Text(winner.output, Judge::Reference)
    }
}

/// The options of a voter's run. A package's time limit is for a whole file.
fn run_options() -> RunOptions<'static> {
    RunOptions::without_expected_output(TimeoutPolicy::PerFile)
}
