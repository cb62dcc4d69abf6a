//! Some submissions, built and run on the stored tests, and the time limit that comes of that.

mod building;
mod margins;
mod time_limit;
mod verdict;

use std::sync::Arc;
use std::time::Duration;

pub use verdict::SubmissionVerdict;

use dissent_engine::runner::Limits;
use dissent_engine::work::{FatalError, Monitor, on_threads};
use dissent_exec::{Program, Setup};

use self::building::{BuildReason, Built, BuiltSubmission};
use self::time_limit::{SlowestRun, derived_limit};
use crate::judge_checks::{JudgeFinding, failed_judge_tests, lax_validators, objections_to_inputs};
use crate::judging::{Judging, TestResults};
use crate::{Judges, Package, Skipped, Submission, TestVerdict, TimeLimit};

/// The time limit of a run while the package's own is not known yet.
const LONGEST_RUN: Duration = Limits::HELPER.time;

/// Which submissions to run, and how.
pub struct SubmissionOptions<'a> {
    /// The user's submissions, which claim to be right.
    pub users_submissions: Vec<Submission>,
    /// Whether the package itself is checked: all its submissions, its tests and its judges.
    pub checks_the_package: bool,
    /// Whether the accepted submissions will have to answer new inputs.
    pub needs_voters: bool,
    /// A time limit of the user's, in the place of the package's.
    pub time_limit: Option<Duration>,
    /// How submissions are built and run, except the time limit, which may be derived later.
    pub setup: Setup,
    pub jobs: usize,
    pub monitor: &'a Monitor,
}

impl SubmissionOptions<'_> {
    fn needs_validators(&self) -> bool {
        self.checks_the_package || self.needs_voters
    }
}

#[derive(Default)]
pub struct SubmissionResults {
    /// The submissions in the package's order, and then the user's.
    pub judged_submissions: Vec<JudgedSubmission>,
    pub skipped: Vec<Skipped>,
    pub time_limit: Duration,
    /// What the time limit was derived from, if it was: the slowest time, and the factor.
    pub basis: Option<(Duration, f64)>,
    /// Where the validators or the checker are wrong on the tests that are meant for them.
    pub judge_findings: Vec<JudgeFinding>,
    pub warnings: Vec<String>,
    pub doubts: Vec<String>,
    pub errors: Vec<String>,
}

pub struct JudgedSubmission {
    pub submission: Submission,
    pub is_users: bool,
    /// Whether the submission is there for its own verdict, and not just for the time limit or the majority vote.
    pub is_listed: bool,
    /// The built program, unless it does not compile.
    pub program: Option<Arc<Program>>,
    pub verdict: SubmissionVerdict,
}

impl SubmissionResults {
    /// If the run is interrupted once the time limit is known, the results are those so far.
    pub fn run(package: &Package, judges: &Judges, options: &SubmissionOptions) -> Result<Self, FatalError> {
        let judging =
            &Judging::new(package, judges, options.jobs, options.monitor).map_err(FatalError::new)?;
        let mut results = Self::default();
        let entries = results.build_with_a_time_limit(judging, options)?;
        if options.needs_validators() {
            results.skipped.clone_from(&judges.validators().map_err(FatalError::new)?.skipped);
        }
        options.monitor.begin("judging");
        let test_results =
            judging.results(&Vec::from_iter(entries.iter().filter_map(BuiltSubmission::to_judge)))?;
        if options.checks_the_package {
            results.check_the_package(judging, &entries, options)?;
        }
        let mut test_results = test_results.into_iter();
        for entry in entries {
            let its_results = entry.to_judge().and_then(|_| test_results.next());
            results.add(package, entry, its_results).map_err(FatalError::new)?;
        }
        results.warnings.extend(results.doubted_answer().filter(|_| options.checks_the_package));
        if !results.errors.is_empty() || results.judged_submissions.iter().any(|it| it.verdict.is_mismatch) {
            results.warnings.extend(package.untidy_test());
        }
        Ok(results)
    }

    /// The package's accepted submissions that have not failed.
    pub fn voters(&self) -> impl Iterator<Item = (&JudgedSubmission, &Arc<Program>)> {
        let trusted = self.judged_submissions.iter().filter(|it| !it.is_users && it.is_right_so_far());
        trusted.filter_map(|judged| Some((judged, judged.program.as_ref()?)))
    }

    /// The submissions that claim to fail, and have not.
    pub fn survivors(&self) -> impl Iterator<Item = &Submission> {
        let survives = |it: &&JudgedSubmission| it.verdict.unmet.as_ref().is_some_and(|unmet| unmet.survives);
        self.judged_submissions.iter().filter(|it| it.is_listed).filter(survives).map(|it| &it.submission)
    }

    pub fn has_voter(&self, name: &str) -> bool {
        self.voters().any(|(voter, _)| voter.is_called(name))
    }

    pub fn has_failed_users_submission(&self, name: &str) -> bool {
        self.judged_submissions.iter().any(|it| it.is_users && it.is_called(name) && !it.verdict.has_passed())
    }

    /// Builds the submissions that are needed, and gives them the time limit, which it derives if it has to.
    fn build_with_a_time_limit(
        &mut self,
        judging: &Judging,
        options: &SubmissionOptions,
    ) -> Result<Vec<BuiltSubmission>, FatalError> {
        let (factor, step) = match options.time_limit.map_or(judging.package.time_limit, TimeLimit::Stated) {
            TimeLimit::Derived { factor, step } => (factor, step),
            TimeLimit::Stated(time) => {
                self.time_limit = time;
                return building::build(judging, options, time, false);
            }
        };
        let slowest_run = SlowestRun::of(judging);
        // Runs with sanitizers say nothing of those without.
        let is_usual = !options.setup.sanitize;
        let cached = slowest_run.cached().filter(|_| is_usual);
        let mut entries = building::build(judging, options, LONGEST_RUN, cached.is_none())?;
        let slowest = match cached {
            Some(slowest) => slowest,
            None => {
                options.monitor.begin("timing");
                let own = entries
                    .iter()
                    .filter(|it| it.reason != BuildReason::Users)
                    .filter_map(BuiltSubmission::candidate);
                let errors = entries.iter().filter_map(BuiltSubmission::error);
                let measured = slowest_run.measure(
                    judging,
                    &Vec::from_iter(own),
                    is_usual && errors.clone().next().is_none(),
                );
                measured.map_err(|error| {
                    errors.map(|it| FatalError::new(it.to_owned())).next().unwrap_or(error)
                })?
            }
        };
        self.time_limit = derived_limit(slowest, factor, step);
        self.basis = Some((slowest, factor));
        for entry in &mut entries {
            if let Built::Candidate(candidate) = &mut entry.built {
                candidate.program.set_time_limit(self.time_limit);
            }
        }
        Ok(entries)
    }

    fn check_the_package(
        &mut self,
        judging: &Judging,
        entries: &[BuiltSubmission],
        options: &SubmissionOptions,
    ) -> Result<(), FatalError> {
        options.monitor.begin("validating");
        self.errors.extend(few_of(objections_to_inputs(judging)?));
        self.warnings.extend(lax_validators(judging.judges));
        self.judge_findings = failed_judge_tests(judging)?;
        let Some(margins) = judging.package.time_margins.filter(|_| options.time_limit.is_none()) else {
            return Ok(());
        };
        let candidates = Vec::from_iter(entries.iter().filter_map(BuiltSubmission::candidate));
        for objection in
            on_threads(judging.jobs, &candidates, |candidate| margins.objection(judging, candidate))
        {
            match objection {
                Err(FatalError::Interrupted) => {}
                objection if margins.are_required => self.doubts.extend(objection?),
                objection => self.warnings.extend(objection?),
            }
        }
        Ok(())
    }

    fn add(
        &mut self,
        package: &Package,
        entry: BuiltSubmission,
        results: Option<TestResults>,
    ) -> Result<(), String> {
        let is_listed = entry.is_listed();
        self.errors.extend(entry.error().map(String::from));
        let (submission, program) = match entry.built {
            Built::Skipped(skipped) => {
                self.skipped.push(skipped);
                return Ok(());
            }
            Built::Broken(submission, _) => (*submission, None),
            Built::Candidate(candidate) => (candidate.submission, Some(Arc::new(candidate.program))),
        };
        let verdict = match &results {
            Some(results) => SubmissionVerdict::of(package, &submission, results)?,
            None if program.is_some() => return Ok(()),
            None => SubmissionVerdict::unbuilt(&submission),
        };
        let has_written_files =
            results.is_some_and(|it| it.by_test.values().any(|result| result.has_written_files));
        if has_written_files && is_listed && !package.output_rules.allows_files {
            let name = submission.name();
            self.doubts.push(format!(
                "{name} writes files, which fails on the judge unless `allow_file_writing` is true"
            ));
        }
        let cost = program.as_ref().filter(|_| is_listed).and_then(|it| it.build_cost());
        let excess = cost.and_then(|cost| submission.program_files.context.excess(cost));
        self.doubts.extend(excess.map(|excess| format!("{} {excess}", submission.name())));
        let is_users = entry.reason == BuildReason::Users;
        self.judged_submissions.push(JudgedSubmission { submission, is_users, is_listed, program, verdict });
        Ok(())
    }

    fn doubted_answer(&self) -> Option<String> {
        let mut accepted =
            self.judged_submissions.iter().filter(|it| it.submission.claim.is_right()).map(|it| &it.verdict);
        let first = accepted.next().filter(|it| it.got == TestVerdict::WrongAnswer.name())?;
        let test = first
            .test
            .as_ref()
            .filter(|_| accepted.all(|it| (it.got, &it.test) == (first.got, &first.test)))?;
        Some(format!("no accepted submission passes {test}, so the test itself may be wrong"))
    }
}

impl JudgedSubmission {
    pub fn is_called(&self, name: &str) -> bool {
        self.submission.is_called(name)
    }

    pub fn is_right_so_far(&self) -> bool {
        self.submission.claim.is_right() && self.verdict.has_passed()
    }
}

/// Keeps only the first few, since a broken validator rejects every test.
fn few_of(mut objections: Vec<String>) -> Vec<String> {
    const SHOWN: usize = 3;
    if objections.len() > SHOWN + 1 {
        let more = format!("the same holds for {} more tests", objections.len() - SHOWN);
        objections.splice(SHOWN.., [more]);
    }
    objections
}
