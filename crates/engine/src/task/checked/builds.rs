//! The checked builds of a job's solvers.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::execution::{CaseVerdict, Finding, Job, Run, judge_case};
use crate::runner::{CheckedBuild, ProgramRunner, Solver};
use crate::space::{Input, Space, read_all};
use crate::work::interrupted;

pub struct Builds<S: Space> {
    /// Each build, with the solver that it is a copy of.
    pub copies: Vec<(usize, Box<dyn CheckedBuild<S>>)>,
    /// The solvers of which no copy can be built, with the reason.
    pub unbuilt: Vec<(usize, String)>,
    /// The solvers that there was no time to build a copy of.
    pub left_out: Vec<usize>,
    excused: AtomicUsize,
}

/// The solvers that have checked builds.
pub fn owners<S: Space>(job: &Job<S>) -> Vec<usize> {
    let has_some =
        |&solver: &usize| job.solvers[solver].runner.program().is_some_and(ProgramRunner::has_checked_builds);
    job.all_solvers().into_iter().filter(has_some).collect()
}

/// The solver that a finding is against, unless it is against a judge.
pub fn owner_of<S: Space>(job: &Job<S>, finding: &Finding) -> Option<usize> {
    let owner = job.solvers.iter().position(|solver| solver.name == finding.solver);
    owner.filter(|_| finding.failure.is_solver_failure())
}

/// What the ordinary build of a solver comes to on a finding's input.
pub fn ordinary_verdict<S: Space>(job: &Job<S>, solver: usize, finding: &Finding) -> Option<CaseVerdict> {
    let cases = read_all(job.space, finding.input.as_bytes()).ok()?;
    judge_case(Input::new(job.space, &cases), "", job.oracle, &job.solvers[solver..=solver]).ok()
}

impl<S: Space> Builds<S> {
    pub fn of(job: &Job<S>, owners: &[usize]) -> Self {
        let mut builds =
            Self { copies: Vec::new(), unbuilt: Vec::new(), left_out: Vec::new(), excused: 0.into() };
        let deadline = job.budget.deadline(job.budget.longest_time());
        for &owner in owners {
            let has_time = !interrupted() && (builds.copies.is_empty() || !deadline.has_passed());
            match job.solvers[owner].runner.program().filter(|_| has_time).map(ProgramRunner::checked_builds)
            {
                Some(Ok(copies)) => builds.copies.extend(copies.into_iter().map(|copy| (owner, copy))),
                Some(Err(reason)) => builds.unbuilt.push((owner, reason)),
                None => builds.left_out.push(owner),
            }
        }
        builds
    }

    /// Each copy as a solver, under its original's name.
    pub fn solvers(&self, job: &Job<S>) -> Vec<Solver<'static, S>> {
        let solver = |(owner, copy): &(usize, Box<dyn CheckedBuild<S>>)| Solver {
            name: job.solvers[*owner].name.clone(),
            runner: copy.runner(),
        };
        self.copies.iter().map(solver).collect()
    }

    pub fn of_solver(&self, solver: usize) -> impl Iterator<Item = &dyn CheckedBuild<S>> {
        self.copies.iter().filter(move |(owner, _)| *owner == solver).map(|(_, copy)| &**copy)
    }

    /// The places of these solvers' copies among [`solvers`](Self::solvers).
    pub fn copies_of<'b>(&'b self, owners: &'b [usize]) -> impl Iterator<Item = usize> + 'b {
        (0..self.copies.len()).filter(|&copy| owners.contains(&self.copies[copy].0))
    }

    pub fn has_an_overflow_in(&self, run: &Run<S>) -> bool {
        let mut copies = self.copies.iter().enumerate();
        copies.any(|(at, (_, copy))| run.failure_of(at).is_some_and(|failure| copy.is_overflow(failure)))
    }

    /// The number of overflows that have been excused.
    pub fn excused(&self) -> usize {
        self.excused.load(Relaxed)
    }

    /// Excuses a finding if it is an overflow, and the solver's answer is right in spite of it.
    pub fn excuse_if_harmless(&self, job: &Job<S>, finding: &Finding) -> bool {
        let Some(owner) = owner_of(job, finding) else { return false };
        let is_harmless = self.of_solver(owner).any(|copy| copy.is_overflow(&finding.failure))
            && matches!(
                ordinary_verdict(job, owner, finding),
                Some(CaseVerdict::Passed { is_judged: true, .. })
            );
        if is_harmless {
            self.of_solver(owner).for_each(|copy| copy.excuse(&finding.failure));
            self.excused.fetch_add(1, Relaxed);
        }
        is_harmless
    }
}
