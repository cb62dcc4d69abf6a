//! Some submissions, built and run on the stored tests, and the time limit that comes of that.

mod verdict;

use std::sync::Arc;
use std::time::Duration;

pub use verdict::SubmissionVerdict;

use dissent_engine::oracle::Role;
use dissent_engine::runner::Limits;
use dissent_engine::work::{FatalError, Monitor, interrupted, parallel_map};
use dissent_exec::{Program, Setup};

use super::judging::{Candidate, Judging};
use super::program_files::BuildError;
use crate::{Judges, Package, Skipped, Submission, TimeLimit, Verdict};
use dissent_engine::diagnostic::{Advice, Diagnostic};

/// The time limit of a run while the package's own is not known yet.
const LONGEST_RUN: Duration = Limits::HELPER.time;
/// An accepted submission is tried on this many tests, where nothing calls for all.
const FIRST_TESTS: usize = 10;
/// No derived limit is longer than this, whatever the multiplier.
const LONGEST_LIMIT: Duration = Duration::from_secs(3600);

/// Which submissions to run, and how.
pub struct SubmissionOptions<'a> {
    /// The package's own submissions.
    pub submissions: Vec<Submission>,
    /// The user's submissions, which claim to be right.
    pub users_submissions: Vec<Submission>,
    /// Whether all tests are run. If not, the package's own submissions are run on every test only where the time limit
    /// needs that.
    pub is_thorough: bool,
    pub time_limit: TimeLimit,
    /// How submissions are built and run, except the time limit, which is derived later.
    pub setup: Setup,
    pub jobs: usize,
    pub monitor: &'a Monitor,
}

pub struct SubmissionResults {
    /// The submissions in the package's order, and then the user's.
    pub judged_submissions: Vec<JudgedSubmission>,
    pub skipped: Vec<Skipped>,
    pub time_limit: Duration,
    /// What the time limit was derived from, if it was: the slowest time, and the factor.
    pub basis: Option<(Duration, f64)>,
    pub warnings: Vec<String>,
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
    /// If the run is interrupted once the programs are built, the results are those so far.
    pub fn run(
        package: &Package,
        judges: &Judges,
        submission_options: &SubmissionOptions,
    ) -> Result<Self, FatalError> {
        let mut submission_results = Self {
            judged_submissions: Vec::new(),
            skipped: Vec::new(),
            time_limit: if let TimeLimit::Stated(time) = submission_options.time_limit {
                time
            } else {
                LONGEST_RUN
            },
            basis: None,
            warnings: Vec::new(),
            errors: Vec::new(),
        };
        submission_options.monitor.begin("building");
        submission_results.build(judges, submission_options)?;

        submission_options.monitor.begin("judging");
        let judging =
            |tests| Judging::new(package, judges, tests, submission_options.jobs, submission_options.monitor);
        let on_all = judging(&package.tests);
        let is_unmarked = |it: &JudgedSubmission| it.verdict.tests_run == 0;
        if let TimeLimit::Derived { factor, step } = submission_options.time_limit {
            submission_results
                .result(package, &on_all, |it| it.submission.claim.sets_the_limit && !it.is_users)?;
            if !interrupted() {
                submission_results.derive_time_limit(factor, step)?;
            }
        }
        submission_results.result(package, &on_all, |it| is_unmarked(it) && it.is_listed)?;
        submission_results.result(
            package,
            &judging(&package.tests[..package.tests.len().min(FIRST_TESTS)]),
            is_unmarked,
        )?;
        if submission_options.is_thorough {
            submission_results.errors.extend(few_of(on_all.objections_to_inputs()?));
            submission_results.warnings.extend(package.untidy_test());
            submission_results.warnings.extend(submission_results.doubted_answer());
        }
        Ok(submission_results)
    }

    /// The package's accepted submissions that have not failed.
    pub fn voters(&self) -> impl Iterator<Item = (&JudgedSubmission, &Arc<Program>)> {
        let trusted = self.judged_submissions.iter().filter(|it| !it.is_users && it.is_right_so_far());
        trusted.filter_map(|judged| Some((judged, judged.program.as_ref()?)))
    }

    /// The submissions that claim to fail, and have not.
    pub fn survivors(&self) -> impl Iterator<Item = &Submission> {
        self.judged_submissions
            .iter()
            .filter(|it| it.is_listed && it.verdict.lacks_its_failure())
            .map(|it| &it.submission)
    }

    pub fn has_voter(&self, name: &str) -> bool {
        self.voters().any(|(voter, _)| voter.is_called(name))
    }

    pub fn has_failed_users_submission(&self, name: &str) -> bool {
        self.judged_submissions.iter().any(|it| it.is_users && it.is_called(name) && !it.verdict.has_passed())
    }

    fn doubted_answer(&self) -> Option<String> {
        let mut accepted =
            self.judged_submissions.iter().filter(|it| it.submission.claim.is_right()).map(|it| &it.verdict);
        let first = accepted.next().filter(|it| it.got == Verdict::WrongAnswer.name())?;
        let test = first
            .test
            .as_ref()
            .filter(|_| accepted.all(|it| (it.got, &it.test) == (first.got, &first.test)))?;
        Some(format!("no accepted submission passes {test}, so the test itself may be wrong"))
    }

    fn build(&mut self, judges: &Judges, submission_options: &SubmissionOptions) -> Result<(), FatalError> {
        let own = submission_options.submissions.iter().map(|it| (it, false));
        let all: Vec<(&Submission, bool)> =
            own.chain(submission_options.users_submissions.iter().map(|it| (it, true))).collect();
        let built = parallel_map(&all, |&(Submission { program_files, claim }, is_users)| {
            let may_run_warm =
                submission_options.setup.may_run_warm && claim.is_right() && !judges.has(Role::Interactor);
            let limits = Limits { time: self.time_limit, ..submission_options.setup.limits };
            let setup = Setup { may_run_warm, limits, ..submission_options.setup.clone() };
            if is_users { Ok(program_files.build_anyway(setup)?) } else { program_files.build(setup) }
        });
        if interrupted() {
            return Err(FatalError::Interrupted);
        }
        for ((submission, is_users), built) in all.into_iter().zip(built) {
            let program = built.map(Arc::new);
            let submission = submission.clone();
            let verdict = SubmissionVerdict::unbuilt(&submission);
            match &program {
                Err(BuildError::Skipped(reason)) => {
                    self.skipped.push(Skipped::new(&submission.program_files.path, reason));
                    continue;
                }
                Err(BuildError::Broken(message)) if is_users => {
                    return Err(FatalError::new(message.clone()));
                }
                Err(BuildError::Broken(message)) if verdict.is_mismatch => self.errors.push(message.clone()),
                _ => {}
            }
            let is_listed = is_users || submission_options.is_thorough;
            self.judged_submissions.push(JudgedSubmission {
                submission,
                is_users,
                is_listed,
                program: program.ok(),
                verdict,
            });
        }
        Ok(())
    }

    fn result(
        &mut self,
        package: &Package,
        judging: &Judging,
        is_due: impl Fn(&JudgedSubmission) -> bool,
    ) -> Result<(), FatalError> {
        let mut due: Vec<&mut JudgedSubmission> =
            self.judged_submissions.iter_mut().filter(|it| it.program.is_some() && is_due(it)).collect();
        let candidates: Vec<Candidate> = (due.iter())
            .filter_map(|it| {
                Some(Candidate {
                    name: it.submission.name(),
                    program: it.program.as_ref()?,
                    claim: &it.submission.claim,
                })
            })
            .collect();
        let results = judging.results(&candidates)?;
        for (judged, results) in due.iter_mut().zip(results) {
            judged.verdict = SubmissionVerdict::of(package, &judged.submission, results);
        }
        Ok(())
    }

    fn derive_time_limit(&mut self, factor: f64, step: Duration) -> Result<(), FatalError> {
        let times = self.judged_submissions.iter().filter_map(|judged| judged.verdict.slowest);
        let Some(slowest) = times.max() else {
            let mut findings =
                self.judged_submissions.iter().filter_map(|judged| judged.verdict.finding.as_ref());
            if let Some(broken) = findings.find(|finding| !finding.failure.is_solver_failure()) {
                return Err(FatalError::new(format!("{}\n{}", broken.headline(), broken.failure.detail)));
            }
            let why = self.errors.first().map(|error| format!("{error}\n")).unwrap_or_default();
            let fact = format!(
                "{why}no accepted submission passes a test, so there is no time to derive the limit from"
            );
            return Err(FatalError::new(Diagnostic::Advised(fact, Advice::SetTimeLimit)));
        };
        let steps = (slowest.div_duration_f64(step) * factor).ceil().max(1.0);
        self.time_limit = step.saturating_mul(steps as u32).min(LONGEST_LIMIT);
        self.basis = Some((slowest, factor));
        let programs = self.judged_submissions.iter_mut().filter_map(|it| Arc::get_mut(it.program.as_mut()?));
        programs.for_each(|program| program.set_time_limit(self.time_limit));
        Ok(())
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
        let more = format!("and so for {} more tests", objections.len() - SHOWN);
        objections.splice(SHOWN.., [more]);
    }
    objections
}
