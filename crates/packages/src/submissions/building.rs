//! Building the submissions that a command needs, and no others.

use std::time::Duration;

use dissent_engine::oracle::Role;
use dissent_engine::runner::Limits;
use dissent_engine::work::{FatalError, both, interrupted, parallel_map};
use dissent_exec::{Setup, WORTH_PRECOMPILING};

use super::SubmissionOptions;
use crate::judging::{Candidate, Judging, TestSelection};
use crate::program_files::BuildError;
use crate::{ProgramFiles, Skipped, Submission};

pub struct BuiltSubmission {
    pub reason: BuildReason,
    pub built: Built,
}

/// Why a submission is built.
#[derive(Clone, Copy, PartialEq)]
pub enum BuildReason {
    Users,
    /// It is the package's, and its claim is checked.
    Checked,
    /// It answers new inputs, once it has passed these stored ones.
    Voter(TestSelection),
    TimeLimit,
}

pub enum Built {
    Candidate(Box<Candidate>),
    /// The submission, and the compiler's message.
    Broken(Box<Submission>, String),
    Skipped(Skipped),
}

impl BuiltSubmission {
    pub fn candidate(&self) -> Option<&Candidate> {
        if let Built::Candidate(candidate) = &self.built { Some(candidate) } else { None }
    }

    /// The candidate and the tests that it has to be judged on, if it has to be judged.
    pub fn to_judge(&self) -> Option<(&Candidate, TestSelection)> {
        let selection = match self.reason {
            BuildReason::Users | BuildReason::Checked => TestSelection::AllThatIsNeeded,
            BuildReason::Voter(selection) => selection,
            BuildReason::TimeLimit => return None,
        };
        Some((self.candidate()?, selection))
    }

    pub fn is_listed(&self) -> bool {
        matches!(self.reason, BuildReason::Users | BuildReason::Checked)
    }

    /// Why the submission does not compile, unless it may fail to.
    pub fn error(&self) -> Option<&str> {
        match &self.built {
            Built::Broken(submission, message) if !submission.claim.may_fail_to_compile => Some(message),
            _ => None,
        }
    }
}

/// The judges are built meanwhile. `is_timing` says whether the submissions that bound the time limit have to be run for that.
pub fn build(
    judging: &Judging,
    options: &SubmissionOptions,
    time: Duration,
    is_timing: bool,
) -> Result<Vec<BuiltSubmission>, FatalError> {
    options.monitor.begin("building");
    let reason_of = |Submission { claim, .. }: &Submission| {
        if options.checks_the_package {
            Some(BuildReason::Checked)
        } else if options.needs_voters && claim.is_right() {
            // Timing runs every test anyway, and its result is cached only if they are all passed.
            Some(BuildReason::Voter(if is_timing {
                TestSelection::AllThatIsNeeded
            } else {
                TestSelection::FirstTests
            }))
        } else {
            (is_timing && claim.rules.iter().any(|rule| rule.is_a_lower_bound()))
                .then_some(BuildReason::TimeLimit)
        }
    };
    let own = judging.package.submissions.iter().filter_map(|it| Some((it, reason_of(it)?)));
    let all = Vec::from_iter(own.chain(options.users_submissions.iter().map(|it| (it, BuildReason::Users))));
    let header_users = Vec::from_iter(
        all.iter().map(|(it, _)| &it.program_files).filter(|it| it.can_use_the_precompiled_header()),
    );
    let build_one = |&(submission, reason): &(&Submission, BuildReason)| {
        let Submission { program_files, claim } = submission;
        let may_run_warm = options.setup.may_run_warm
            && options.needs_voters
            && claim.is_right()
            && !judging.judges.has(Role::Interactor);
        let has_its_standard =
            |other: &&&ProgramFiles| other.context.cpp_standard == program_files.context.cpp_standard;
        let precompiles_first = header_users.iter().filter(has_its_standard).count() >= WORTH_PRECOMPILING;
        let setup = Setup {
            may_run_warm,
            precompiles_first,
            has_its_build_measured: program_files.context.limits_compiling(),
            limits: Limits { time, ..options.setup.limits },
            ..options.setup.clone()
        };
        let program = if reason == BuildReason::Users {
            Ok(program_files.build_anyway(setup)?)
        } else {
            program_files.build(setup)
        };
        let built = match program {
            Ok(program) => Built::Candidate(Candidate::new(judging, submission.clone(), program)?.into()),
            Err(BuildError::Broken(message)) => Built::Broken(submission.clone().into(), message),
            Err(BuildError::Skipped(skipped)) => Built::Skipped(skipped),
        };
        Ok(BuiltSubmission { reason, built })
    };
    let judges = judging.judges;
    let build_judges = || {
        let (validators, of_outputs) = both(
            || options.needs_validators().then(|| judges.validators()).transpose(),
            || (options.checks_the_package || !all.is_empty()).then(|| judges.of_outputs()).transpose(),
        );
        of_outputs.and(validators.map_err(FatalError::new))
    };
    let (entries, built_judges) = both(|| parallel_map(&all, build_one), build_judges);
    if interrupted() {
        return Err(FatalError::Interrupted);
    }
    built_judges?;
    entries.into_iter().collect::<Result<_, String>>().map_err(FatalError::new)
}
