//! All that a run found and covered.

use std::time::{Duration, Instant};

use super::{Finding, Job, Tally};
use crate::diagnostic::{Diagnostic, Unjudged};
use crate::space::Space;
use crate::strategy::Remarks;
use crate::verdict::{Doubt, Verdict};
use crate::work::interrupted;

/// A search that has run every case of its problem.
#[derive(Debug, Clone, Copy)]
pub struct Exhausted {
    pub cases: u64,
    /// The size to which the cases were held, if the user has set one below the problem's limit.
    pub up_to: Option<usize>,
}

#[derive(Debug, Default)]
pub struct Results {
    /// Failures of solvers, and of references, checkers and validators too.
    pub findings: Vec<Finding>,
    /// One tally for each solver.
    pub tallies: Vec<Tally>,
    /// Generated inputs that the validator rejected.
    pub rejected: u64,
    pub exhausted: Option<Exhausted>,
    /// What is worth knowing, and does not change what the verdict means.
    pub warnings: Vec<Diagnostic>,
    pub doubts: Vec<Doubt>,
    /// The errors that keep the run from being trusted.
    pub errors: Vec<Diagnostic>,
    pub first_failure: Option<Instant>,
    /// The time spent on confirming and shrinking.
    pub shrink_time: Duration,
}

impl Results {
    pub(super) fn new(solvers: usize) -> Self {
        Self { tallies: vec![Tally::default(); solvers], ..Self::default() }
    }

    pub fn verdict(&self) -> Verdict {
        let is_a_judge_broken = self.findings.iter().any(|finding| !finding.failure.is_solver_failure());
        if !self.errors.is_empty() || is_a_judge_broken {
            Verdict::Error
        } else if !self.findings.is_empty() {
            Verdict::Fail
        } else if !self.doubts.is_empty() {
            Verdict::Undecided
        } else {
            Verdict::Pass
        }
    }

    /// Whether there is neither a finding nor an error. There may be doubts.
    pub fn is_clean(&self) -> bool {
        self.findings.is_empty() && self.errors.is_empty()
    }

    /// The cases judged, each counted once however many solvers ran it.
    pub fn judged(&self) -> u64 {
        self.tallies.iter().map(|tally| tally.total().judged()).max().unwrap_or(0)
    }

    pub fn replayed(&self) -> u64 {
        self.tallies.iter().map(|tally| tally.replayed).max().unwrap_or(0)
    }

    pub fn unjudged(&self) -> u64 {
        self.tallies.iter().map(|tally| tally.total().unjudged).sum()
    }

    pub(super) fn add_counts(&mut self, tallies: Vec<Tally>, rejected: u64) {
        for (sum, part) in self.tallies.iter_mut().zip(tallies) {
            sum.merge(part);
        }
        self.rejected += rejected;
    }

    pub(super) fn has_one_like(&self, finding: &Finding) -> bool {
        self.findings.iter().any(|earlier| earlier.is_like(finding))
    }

    pub fn add_finding(&mut self, finding: Finding) {
        if !self.has_one_like(&finding) {
            self.findings.push(finding);
        }
    }

    pub fn add_remarks(&mut self, remarks: Remarks) {
        self.warnings.extend(remarks.warnings);
        self.errors.extend(remarks.errors);
        remarks.doubts.into_iter().for_each(|doubt| self.add_doubt(doubt));
    }

    pub fn add_doubt(&mut self, doubt: Doubt) {
        if !self.doubts.contains(&doubt) {
            self.doubts.push(doubt);
        }
    }

    /// Makes it a doubt if Ctrl-C has ended a task that has an end of its own.
    pub fn requiring_an_end(mut self) -> Self {
        if interrupted() && self.is_clean() {
            self.add_doubt(Doubt::interrupted());
        }
        self
    }

    /// Adds an error for each solver that would pass without a single case that counts.
    pub fn requiring_judged_cases<S: Space>(mut self, job: &Job<S>) -> Self {
        if self.errors.is_empty() {
            let mut tallied = job.solvers.iter().zip(&self.tallies);
            let error = tallied.find_map(|(solver, tally)| self.empty_pass(job, &solver.name, tally));
            match error {
                Some(_) if interrupted() => self.add_doubt(Doubt::interrupted()),
                // A failure on an input that may be illegal can end a search at its first case.
                Some(_) if self.doubts.iter().any(|doubt| doubt.example.is_some()) => {}
                error => self.errors.extend(error),
            }
        }
        self
    }

    /// A diagnostic for each solver that agreed with its judge only by printing nothing, as two programs do that use
    /// files.
    fn silent_solvers<S: Space>(&self, job: &Job<S>) -> Vec<Diagnostic> {
        let has_failed = |solver: &str| self.findings.iter().any(|finding| finding.solver == solver);
        let tallied = job.solvers.iter().map(|solver| &solver.name).zip(&self.tallies);
        tallied
            .filter(|(solver, tally)| !tally.has_printed && tally.total().all() > 0 && !has_failed(solver))
            .map(|(solver, _)| Diagnostic::Silent { solver: solver.clone() })
            .collect()
    }

    /// Makes it an error to pass only by printing nothing. The many inputs of a search can hardly all have an empty
    /// answer.
    pub fn requiring_output<S: Space>(mut self, job: &Job<S>) -> Self {
        if self.doubts.iter().all(|doubt| doubt.example.is_none()) {
            self.errors.extend(self.silent_solvers(job));
        }
        self
    }

    /// Warns of a pass by printing nothing. A few inputs may well all have an empty answer.
    pub fn warning_of_silence<S: Space>(mut self, job: &Job<S>) -> Self {
        self.warnings.extend(self.silent_solvers(job));
        self
    }

    fn empty_pass<S: Space>(&self, job: &Job<S>, solver: &str, tally: &Tally) -> Option<Diagnostic> {
        let explains = |finding: &Finding| finding.solver == solver || !finding.failure.is_solver_failure();
        if job.counted_cases(tally.total()) > 0 || self.findings.iter().any(explains) {
            return None;
        }
        let why = match tally.total().all() {
            0 if self.rejected > 0 => {
                Unjudged::AllRejected { rejecter: job.oracle.legality().rejecter_name() }
            }
            0 => Unjudged::NoCases,
            _ => Unjudged::OutOfReach,
        };
        Some(Diagnostic::NothingJudged { solver: solver.to_owned(), why })
    }
}
