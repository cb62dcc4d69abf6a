//! The checked builds of a job's solvers, and what they have to say about its results.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::{is_for_lack_of_a_judge, is_settled};
use crate::execution::{CaseVerdict, Finding, Job, Results, judge_case};
use crate::runner::{CheckedBuild, FailureKind, ProgramRunner, Solver};
use crate::space::{Input, Space, read_all};
use crate::verdict::{Doubt, DoubtKind};
use crate::work::interrupted;

const ONLY_CHECKED: &str =
    "only a checked build shows this; in an ordinary one, what happens is up to the compiler";
const MOST_WARNINGS: usize = 3;

pub struct Builds<S: Space> {
    /// Each build, with the solver that it is a copy of.
    copies: Vec<(usize, Box<dyn CheckedBuild<S>>)>,
    /// The solvers of which no copy could be built, with the reason.
    unbuilt: Vec<(usize, String)>,
    excused: AtomicUsize,
}

/// The solvers that have checked builds.
pub fn owners<S: Space>(job: &Job<S>) -> Vec<usize> {
    let has_some =
        |&solver: &usize| job.solvers[solver].runner.program().is_some_and(ProgramRunner::has_checked_builds);
    job.all_solvers().into_iter().filter(has_some).collect()
}

impl<S: Space> Builds<S> {
    pub fn of(job: &Job<S>, owners: &[usize]) -> Self {
        let mut builds = Self { copies: Vec::new(), unbuilt: Vec::new(), excused: 0.into() };
        for &owner in owners.iter().take_while(|_| !interrupted()) {
            match job.solvers[owner].runner.program().map(ProgramRunner::checked_builds) {
                Some(Ok(copies)) => builds.copies.extend(copies.into_iter().map(|copy| (owner, copy))),
                Some(Err(reason)) => builds.unbuilt.push((owner, reason)),
                None => {}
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

    /// The places of these solvers' copies among [`solvers`](Self::solvers).
    pub fn copies_of<'b>(&'b self, owners: &'b [usize]) -> impl Iterator<Item = usize> + 'b {
        (0..self.copies.len()).filter(|&copy| owners.contains(&self.copies[copy].0))
    }

    /// The number of overflows that have been excused.
    pub fn excused(&self) -> usize {
        self.excused.load(Relaxed)
    }

    /// Excuses a finding if it is an overflow, and the solver's answer is right in spite of it.
    pub fn excuse_if_harmless(&self, job: &Job<S>, finding: &Finding) -> bool {
        let Some(owner) = owner_of(job, finding) else { return false };
        let is_answered_rightly = || {
            let Ok(cases) = read_all(job.space, finding.input.as_bytes()) else { return false };
            let verdict = judge_case(Input::new(job.space, &cases), "", job.oracle, &job.solvers[owner]);
            matches!(verdict, Ok(CaseVerdict::Passed { is_judged: true, .. }))
        };
        let is_harmless =
            self.of_solver(owner).any(|copy| copy.is_overflow(&finding.failure)) && is_answered_rightly();
        if is_harmless {
            self.of_solver(owner).for_each(|copy| copy.excuse(&finding.failure));
            self.excused.fetch_add(1, Relaxed);
        }
        is_harmless
    }

    /// Adds the results of the checked builds to those of the task.
    pub fn merge(&self, job: &Job<S>, checked: Results, results: &mut Results) {
        for (&(owner, _), tally) in self.copies.iter().zip(&checked.tallies).rev() {
            if let Some(own) = results.tallies.get_mut(owner) {
                own.checked = Some(tally.total().all() + tally.limit_files);
            }
        }
        for finding in &mut results.findings {
            if let Some(fault) = self.fault_behind(job, finding) {
                finding.add_remark(format!("undefined behaviour on this input: {fault}"));
            }
        }
        for mut finding in checked.findings {
            if owner_of(job, &finding).is_some_and(|owner| !is_settled(job, results, owner)) {
                if let Some(fault) =
                    self.fault_behind(job, &finding).filter(|_| finding.failure.kind == FailureKind::Crash)
                {
                    finding.failure.detail = fault;
                    finding.failure.stderr.clear();
                }
                finding.add_remark(ONLY_CHECKED.to_owned());
                results.first_failure = results.first_failure.or(checked.first_failure);
                results.add_finding(finding);
                results.errors.retain(|error| !is_for_lack_of_a_judge(error));
                results.doubts.retain(|doubt| doubt.example.is_some());
            }
        }
        results.findings.iter_mut().for_each(|finding| self.add_compiler_warnings(job, finding));
        if results.is_clean() {
            results.errors.extend(checked.errors);
            checked
                .doubts
                .into_iter()
                .chain(self.certain_uses(job))
                .for_each(|doubt| results.add_doubt(doubt));
        }
        for (owner, reason) in &self.unbuilt {
            let name = &job.solvers[*owner].name;
            results.warnings.push(
                format!("{name} has no checked build, so undefined behaviour was not looked for: {reason}")
                    .into(),
            );
        }
    }

    fn of_solver(&self, solver: usize) -> impl Iterator<Item = &dyn CheckedBuild<S>> {
        self.copies.iter().filter(move |(owner, _)| *owner == solver).map(|(_, copy)| &**copy)
    }

    /// The undefined behaviour on a finding's input, with the user's line.
    fn fault_behind(&self, job: &Job<S>, finding: &Finding) -> Option<String> {
        let may_be_undefined = matches!(finding.failure.kind, FailureKind::Crash | FailureKind::WrongAnswer);
        let copy = self.of_solver(owner_of(job, finding)?).next().filter(|_| may_be_undefined)?;
        let cases = read_all(job.space, finding.input.as_bytes()).ok()?;
        copy.explain(&Input::new(job.space, &cases), &finding.failure)
    }

    fn add_compiler_warnings(&self, job: &Job<S>, finding: &mut Finding) {
        let copy = owner_of(job, finding).and_then(|owner| self.of_solver(owner).next());
        for warning in copy.iter().flat_map(|copy| copy.warnings()).take(MOST_WARNINGS) {
            finding.add_remark(format!("the compiler warns: {}", warning.message));
        }
    }

    /// A doubt for each solver that is sure to read a variable with no value, although no input has failed for it.
    fn certain_uses(&self, job: &Job<S>) -> Vec<Doubt> {
        let doubt = |solver: usize| {
            let warning =
                self.of_solver(solver).next()?.warnings().iter().find(|warning| warning.is_certain)?;
            let message = format!("the compiler warns: {}; give it a first value", warning.message);
            Some(Doubt::new(DoubtKind::Uninitialized, message))
        };
        job.all_solvers().into_iter().filter_map(doubt).collect()
    }
}

fn owner_of<S: Space>(job: &Job<S>, finding: &Finding) -> Option<usize> {
    job.solvers
        .iter()
        .position(|solver| solver.name == finding.solver)
        .filter(|_| finding.failure.is_solver_failure())
}
