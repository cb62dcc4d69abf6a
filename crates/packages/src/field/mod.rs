//! Some submissions, built and run on the stored tests, and the time limit that comes of that.

mod standing;

use std::sync::Arc;
use std::time::Duration;

pub use standing::Standing;

use dissent_engine::oracle::Role;
use dissent_engine::runner::Limits;
use dissent_engine::work::{Halt, Monitor, side_by_side};
use dissent_exec::{Program, Setup};

use super::bundle::Unbuilt;
use super::marking::{Candidate, Marking};
use crate::{Judges, Package, Skipped, Submission, TimeLimit, Verdict};

/// The time limit of a run while the package's own is not known yet.
const LONGEST_RUN: Duration = Limits::HELPER.time;
/// An accepted submission is tried on this many tests, where nothing calls for all.
const FIRST_TESTS: usize = 10;
/// No derived limit is longer than this, whatever the multiplier.
const LONGEST_LIMIT: Duration = Duration::from_secs(3600);

/// Which submissions to run, and how.
pub struct Tryout<'a> {
    /// The package's own submissions.
    pub submissions: Vec<Submission>,
    /// The user's submissions, which claim to be right.
    pub guests: Vec<Submission>,
    /// Whether all tests are run. If not, the package's own submissions are run on every test only where the time limit
    /// needs that.
    pub is_thorough: bool,
    pub time_limit: TimeLimit,
    /// How submissions are built and run, except the time limit, which is derived later.
    pub setup: Setup,
    pub jobs: usize,
    pub monitor: &'a Monitor,
}

pub struct Field {
    /// The submissions in the package's order, and then the user's.
    pub entrants: Vec<Entrant>,
    pub skipped: Vec<Skipped>,
    pub time_limit: Duration,
    /// What the time limit was derived from, if it was: the slowest time, and the factor.
    pub basis: Option<(Duration, f64)>,
    pub warnings: Vec<String>,
    pub troubles: Vec<String>,
}

pub struct Entrant {
    pub submission: Submission,
    pub is_guest: bool,
    /// Whether the submission is there for its own verdict, and not just for the time limit or the majority vote.
    pub is_listed: bool,
    /// The built program, unless it does not compile.
    pub program: Option<Arc<Program>>,
    pub standing: Standing,
}

impl Field {
    pub fn run(package: &Package, judges: &Judges, tryout: &Tryout) -> Result<Self, Halt> {
        let mut field = Self {
            entrants: Vec::new(),
            skipped: Vec::new(),
            time_limit: if let TimeLimit::Stated(time) = tryout.time_limit { time } else { LONGEST_RUN },
            basis: None,
            warnings: Vec::new(),
            troubles: Vec::new(),
        };
        tryout.monitor.begin("building");
        field.build(judges, tryout)?;

        tryout.monitor.begin("judging");
        let marking = |tests| Marking::new(package, judges, tests, tryout.jobs, tryout.monitor);
        let (on_all, is_unmarked) = (marking(&package.tests), |it: &Entrant| it.standing.tests_run == 0);
        if let TimeLimit::Derived { factor, step } = tryout.time_limit {
            field.mark(package, &on_all, |it| it.submission.claim.sets_the_limit && !it.is_guest)?;
            field.derive_time_limit(factor, step)?;
        }
        field.mark(package, &on_all, |it| is_unmarked(it) && it.is_listed)?;
        field.mark(package, &marking(&package.tests[..package.tests.len().min(FIRST_TESTS)]), is_unmarked)?;
        if tryout.is_thorough {
            field.troubles.extend(few_of(on_all.objections_to_inputs()?));
            field.warnings.extend(package.untidy_test());
            field.warnings.extend(field.doubted_answer());
        }
        Ok(field)
    }

    /// The package's accepted submissions that have not failed.
    pub fn jurors(&self) -> impl Iterator<Item = (&Entrant, &Arc<Program>)> {
        let trusted = self.entrants.iter().filter(|it| !it.is_guest && it.is_right_so_far());
        trusted.filter_map(|entrant| Some((entrant, entrant.program.as_ref()?)))
    }

    /// The submissions that claim to fail, and have not.
    pub fn survivors(&self) -> impl Iterator<Item = &Submission> {
        self.entrants
            .iter()
            .filter(|it| it.is_listed && it.standing.lacks_its_failure())
            .map(|it| &it.submission)
    }

    pub fn has_juror(&self, name: &str) -> bool {
        self.jurors().any(|(juror, _)| juror.is_called(name))
    }

    pub fn has_failed_guest(&self, name: &str) -> bool {
        self.entrants.iter().any(|it| it.is_guest && it.is_called(name) && !it.standing.has_passed())
    }

    fn doubted_answer(&self) -> Option<String> {
        let mut accepted =
            self.entrants.iter().filter(|it| it.submission.claim.is_right()).map(|it| &it.standing);
        let first = accepted.next().filter(|it| it.got == Verdict::WrongAnswer.name())?;
        let test = first
            .test
            .as_ref()
            .filter(|_| accepted.all(|it| (it.got, &it.test) == (first.got, &first.test)))?;
        Some(format!("no accepted submission passes {test}, so the test itself may be wrong"))
    }

    fn build(&mut self, judges: &Judges, tryout: &Tryout) -> Result<(), Halt> {
        let own = tryout.submissions.iter().map(|it| (it, false));
        let all: Vec<(&Submission, bool)> = own.chain(tryout.guests.iter().map(|it| (it, true))).collect();
        let built = side_by_side(&all, |&(Submission { bundle, claim }, is_guest)| {
            let may_run_warm = tryout.setup.may_run_warm && claim.is_right() && !judges.has(Role::Interactor);
            let limits = Limits { time: self.time_limit, ..tryout.setup.limits };
            let setup = Setup { may_run_warm, limits, ..tryout.setup.clone() };
            if is_guest { Ok(bundle.build_anyway(setup)?) } else { bundle.build(setup) }
        });
        for ((submission, is_guest), built) in all.into_iter().zip(built) {
            let (program, submission) = (built.map(Arc::new), submission.clone());
            let standing = Standing::unbuilt(&submission);
            match &program {
                Err(Unbuilt::Skipped(reason)) => {
                    self.skipped.push(Skipped::new(&submission.bundle.path, reason));
                    continue;
                }
                Err(Unbuilt::Broken(message)) if is_guest => return Err(Halt::error(message.clone())),
                Err(Unbuilt::Broken(message)) if standing.is_mismatch => self.troubles.push(message.clone()),
                _ => {}
            }
            let is_listed = is_guest || tryout.is_thorough;
            self.entrants.push(Entrant { submission, is_guest, is_listed, program: program.ok(), standing });
        }
        Ok(())
    }

    fn mark(
        &mut self,
        package: &Package,
        marking: &Marking,
        is_due: impl Fn(&Entrant) -> bool,
    ) -> Result<(), Halt> {
        let mut due: Vec<&mut Entrant> =
            self.entrants.iter_mut().filter(|it| it.program.is_some() && is_due(it)).collect();
        let candidates: Vec<Candidate> = (due.iter())
            .filter_map(|it| {
                Some(Candidate {
                    name: it.submission.name(),
                    program: it.program.as_ref()?,
                    claim: &it.submission.claim,
                })
            })
            .collect();
        let marks = marking.marks(&candidates)?;
        for (entrant, marks) in due.iter_mut().zip(marks) {
            entrant.standing = Standing::of(package, &entrant.submission, marks);
        }
        Ok(())
    }

    fn derive_time_limit(&mut self, factor: f64, step: Duration) -> Result<(), Halt> {
        let times = self.entrants.iter().filter_map(|entrant| entrant.standing.slowest);
        let Some(slowest) = times.max() else {
            let mut findings = self.entrants.iter().filter_map(|entrant| entrant.standing.finding.as_ref());
            if let Some(broken) = findings.find(|finding| !finding.fault.is_solvers()) {
                return Err(Halt::error(format!("{}\n{}", broken.headline(), broken.fault.detail)));
            }
            let why = self.troubles.first().map(|trouble| format!("\n{trouble}")).unwrap_or_default();
            return Err(Halt::error(format!(
                "no accepted submission passes a test, so there is no time to derive the limit from; give a --time-limit{why}"
            )));
        };
        let steps = (slowest.div_duration_f64(step) * factor).ceil().max(1.0);
        self.time_limit = step.saturating_mul(steps as u32).min(LONGEST_LIMIT);
        self.basis = Some((slowest, factor));
        let programs = self.entrants.iter_mut().filter_map(|it| Arc::get_mut(it.program.as_mut()?));
        programs.for_each(|program| program.set_time_limit(self.time_limit));
        Ok(())
    }
}

impl Entrant {
    pub fn is_called(&self, name: &str) -> bool {
        self.submission.is_called(name)
    }

    pub fn is_right_so_far(&self) -> bool {
        self.submission.claim.is_right() && self.standing.has_passed()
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
