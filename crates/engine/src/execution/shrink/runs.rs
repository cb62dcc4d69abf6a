//! Runs one solver on a shrinker's candidates: one at a time, side by side, or many to a speculative round.

use crate::execution::Job;
use crate::execution::trial::Trial;
use crate::oracle::{JudgingLevel, NotPassed};
use crate::runner::{Mode, RunOptions, RunRequest, TimeoutPolicy};
use crate::space::{Input, Space};

pub type Verdict = Result<(), NotPassed>;

pub struct CandidateRuns<'a, S: Space> {
    pub job: &'a Job<'a, S>,
    pub solver: usize,
    pub peer: Option<usize>,
    pub timeout: TimeoutPolicy,
    pub mode: Mode,
    /// Whether the failure shows only beside the right output.
    pub needs_judging: bool,
}

impl<S: Space> CandidateRuns<'_, S> {
    pub fn verdict(&self, cases: &[S::Case]) -> Verdict {
        let peer = self.peer.filter(|_| self.needs_judging);
        let trial = self.job.trial_with_peer(cases, self.level(), self.mode, peer)?;
        trial.verdict(self.job.runner(self.solver), self.timeout, self.mode).map(drop)
    }

    /// The verdict on each input. `None` leaves an input to be run when it is asked for.
    pub fn verdicts(&self, inputs: &[&[S::Case]]) -> Vec<Option<Verdict>> {
        if inputs.len() <= self.job.runs_at_once {
            return self.job.side_by_side(inputs, |cases| Some(self.verdict(cases)));
        }
        let rounds = Vec::from_iter(inputs.chunks(inputs.len().div_ceil(self.job.runs_at_once)));
        self.job.side_by_side(&rounds, |round| self.passes_in(round)).into_iter().flatten().collect()
    }

    /// One speculative round, which may end early. It gives only the passes.
    fn passes_in(&self, round: &[&[S::Case]]) -> Vec<Option<Verdict>> {
        let job = self.job;
        let inputs = round.iter().map(|cases| Input::new(job.space, cases)).collect();
        let trials = Trial::several(job.oracle, inputs, self.level(), Mode::Speculative);
        let legal = || trials.iter().enumerate().filter_map(|(at, trial)| Some((at, trial.as_ref().ok()?)));
        let run_options = RunOptions::without_expected_output(self.timeout);
        let requests: Vec<RunRequest<S>> = legal().map(|(_, trial)| (&trial.input, run_options)).collect();
        let mut verdicts = Vec::from_iter(round.iter().map(|_| None));
        for ((at, trial), outcome) in legal().zip(job.runner(self.solver).run(&requests, Mode::Speculative)) {
            verdicts[at] = outcome.and_then(|outcome| trial.verdict_on(outcome).ok()).map(|_| Ok(()));
        }
        verdicts
    }

    fn level(&self) -> JudgingLevel {
        match (self.needs_judging, self.peer) {
            (false, _) => JudgingLevel::Unjudged,
            (true, Some(_)) => JudgingLevel::Quick,
            (true, None) => JudgingLevel::Thorough,
        }
    }
}
