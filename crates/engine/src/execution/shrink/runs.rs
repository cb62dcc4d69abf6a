//! Runs one solver on a shrinker's candidates: one at a time, side by side, or many to a speculative round.

use crate::execution::Job;
use crate::execution::trial::Trial;
use crate::oracle::{JudgingLevel, NotPassed};
use crate::runner::{Answers, Mode, Output, RunOptions, RunRequest, TimeoutPolicy, run_isolated};
use crate::space::{Input, Space};
use crate::work::both;

pub type RunResult = Result<(), NotPassed>;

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
    pub fn verdict(&self, cases: &[S::Case]) -> RunResult {
        let peer = self.peer.filter(|_| self.needs_judging);
        let trial = self.job.trial_with_peer(cases, self.level(), self.mode, peer)?;
        trial.verdict(self.job.runner(self.solver), self.timeout, self.mode).map(drop)
    }

    /// The verdict on a program's isolated run, which is made while the judge answers the same input.
    pub fn verdict_beside_the_judge(&self, cases: &[S::Case]) -> RunResult {
        let job = self.job;
        let run = || {
            let run_options = RunOptions::without_expected_output(self.timeout);
            let output = run_isolated(job.runner(self.solver), &Input::new(job.space, cases), run_options)?;
            Ok((output.answers.into_text(), output.stderr))
        };
        let (trial, printed) = both(|| job.trial(cases, self.level(), Mode::Isolated), run);
        let outcome = printed.map(|(stdout, stderr)| Output { stderr, ..Output::of(Answers::Text(stdout)) });
        trial?.verdict_on(outcome).map(drop)
    }

    pub fn side_by_side(&self, inputs: &[&[S::Case]]) -> Vec<Option<RunResult>> {
        self.job.side_by_side(inputs, |cases| Some(self.verdict(cases)))
    }

    /// Runs the inputs in one speculative round on each thread. Only a pass has a result.
    pub fn passes_in_rounds(&self, inputs: &[&[S::Case]]) -> Vec<Option<RunResult>> {
        let rounds = Vec::from_iter(inputs.chunks(inputs.len().div_ceil(self.job.runs_at_once).max(1)));
        self.job.side_by_side(&rounds, |round| self.passes_in(round)).into_iter().flatten().collect()
    }

    /// A round may end early.
    fn passes_in(&self, round: &[&[S::Case]]) -> Vec<Option<RunResult>> {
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
