//! Runs a checked build of a program, and decides which of its reports are failures.
//!
//! A memory error always is one. An overflow is one if its line first overflows where the answer cannot be judged. It
//! then stays one while it is shrunk, until it is excused by a right answer, as a hash's is.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use dissent_engine::oracle::Failure;
use dissent_engine::runner::{
    CheckedBuild, ExcusedOverflow, FailureKind, Identity, Mode, Outcome, Output, RunError, RunFailure,
    RunOptions, RunRequest, Runner, Runs, TimeoutPolicy, UninitializedUse, isolated_only,
};
use dissent_engine::space::{Input, Space};
use dissent_engine::work::locked;

use super::Process;
use crate::program::{CheckedProgram, Report, is_overflow};

#[derive(Clone)]
pub struct Checked(Arc<Builds>);

struct Builds {
    original: Process,
    quiet: Process,
    verbose: Process,
    warnings: Vec<UninitializedUse>,
    source_folder: PathBuf,
    /// A slower copy of a program that works against the clock may answer worse, so its original's answers are used.
    has_own_answers: bool,
    /// For each cause of an overflow so far, whether it is let pass.
    excused: Mutex<BTreeMap<String, bool>>,
    /// Those that are let pass, and have stopped a run whose answer nothing judged.
    hiding: Mutex<BTreeSet<String>>,
}

impl Checked {
    pub fn new(
        original: &Process,
        CheckedProgram { quiet, verbose, warnings, source_folder }: CheckedProgram,
    ) -> Self {
        Self(Arc::new(Builds {
            original: original.of_copy(original.program.clone()),
            quiet: original.of_copy(quiet.into()),
            verbose: original.of_copy(verbose.into()),
            has_own_answers: !warnings.is_empty() || !original.program.may_read_the_clock(),
            warnings,
            source_folder,
            excused: Mutex::default(),
            hiding: Mutex::default(),
        }))
    }
}

impl Builds {
    /// The limits are the original's to keep, so the original runs wherever the copy only runs out of time or memory.
    fn run<S: Space>(&self, input: &Input<S>, run_options: RunOptions) -> Outcome<S::Answer> {
        let original = || self.original.run_fresh(input, run_options);
        let is_judged = || self.quiet.interactors.is_some() || (run_options.expected_bytes)().is_some();
        let outcome = self.quiet.run_fresh(input, run_options);
        let report = Report(match &outcome {
            Ok(output) => &output.stderr,
            Err(RunError::Failed(run_failure)) => &run_failure.detail,
            Err(RunError::Fatal(_)) => "",
        });
        // A thread that stops at an overflow need not make its program fail.
        if report.ends_at_an_overflow() {
            self.refuse_new_overflows(report, is_judged())?;
            locked(&self.hiding).extend(report.overflows().map(|(_, cause)| cause).filter(|_| !is_judged()));
            return original();
        }
        match outcome {
            Ok(output) => {
                self.refuse_new_overflows(Report(&output.stderr), is_judged())?;
                if self.has_own_answers { Ok(Output { cpu: None, ..output }) } else { original() }
            }
            Err(RunError::Failed(run_failure)) => match run_failure.kind {
                FailureKind::Crash if !Report(&run_failure.detail).is_exhaustion() => Err(run_failure.into()),
                FailureKind::WrongAnswer if self.has_own_answers => Err(run_failure.into()),
                _ => original(),
            },
            Err(fatal) => Err(fatal),
        }
    }

    /// A judged answer that is wrong is a failure in any case, so its overflows need not be told from a right one's.
    fn refuse_new_overflows(&self, report: Report, is_judged: bool) -> Result<(), RunFailure> {
        let mut excused = locked(&self.excused);
        for (_, cause) in report.overflows() {
            excused.entry(cause).or_insert(is_judged);
        }
        match report.overflows().find(|(_, cause)| !excused[cause]) {
            Some((line, cause)) => {
                let detail = report.summary(line, &self.source_folder);
                Err(RunFailure { cause, ..RunFailure::new(FailureKind::Crash, detail) })
            }
            None => Ok(()),
        }
    }
}

impl<S: Space> CheckedBuild<S> for Checked {
    fn runner(&self) -> Box<dyn Runner<S>> {
        Box::new(self.clone())
    }

    fn explain(&self, input: &Input<S>, failure: &Failure) -> Option<String> {
        // A memory error can make a program hang, and shows early. A program that is only slow is not waited for again.
        let timeout =
            if failure.kind == FailureKind::Timeout { TimeoutPolicy::Brief } else { TimeoutPolicy::PerFile };
        let stderr = match self.0.verbose.run_fresh(input, RunOptions::without_expected_output(timeout)) {
            Ok(output) => output.stderr,
            Err(RunError::Failed(run_failure)) => run_failure.detail,
            Err(RunError::Fatal(_)) => return None,
        };
        let report = Report(&stderr);
        let excused = locked(&self.0.excused);
        // On a wrong answer's input, any overflow may be the reason, even one that has done no harm elsewhere.
        let is_relevant =
            |(_, cause): &(&str, String)| failure.is_wrong_answer() || excused.get(cause) != Some(&true);
        let overflow = report
            .overflows()
            .filter(is_relevant)
            .min_by_key(|(_, cause)| *cause != failure.cause)
            .map(|(line, _)| line);
        Some(report.summary(report.fatal_line().or(overflow)?, &self.0.source_folder))
    }

    fn is_overflow(&self, failure: &Failure) -> bool {
        is_overflow(&failure.cause)
    }

    fn excuse(&self, failure: &Failure) {
        locked(&self.0.excused).insert(failure.cause.clone(), true);
    }

    fn excused_overflows(&self) -> Vec<ExcusedOverflow> {
        let hiding = locked(&self.0.hiding).clone();
        locked(&self.0.excused)
            .iter()
            .filter(|&(_, &is_excused)| is_excused)
            .map(|(cause, _)| ExcusedOverflow {
                cause: cause.clone(),
                hides_later_code: hiding.contains(cause),
            })
            .collect()
    }

    fn warnings(&self) -> &[UninitializedUse] {
        &self.0.warnings
    }
}

impl<S: Space> Runner<S> for Checked {
    fn run(&self, requests: &[RunRequest<S>], mode: Mode) -> Runs<S::Answer> {
        isolated_only(requests, mode, |input, run_options| self.0.run(input, run_options))
    }

    fn reads_files(&self) -> bool {
        true
    }

    fn time_limit(&self) -> Option<Duration> {
        Runner::<S>::time_limit(&self.0.original)
    }

    fn startup(&self) -> Duration {
        Runner::<S>::startup(&self.0.quiet)
    }

    fn runs_to_confirm(&self) -> usize {
        Runner::<S>::runs_to_confirm(&self.0.original)
    }

    fn identity(&self) -> Result<Identity, String> {
        Runner::<S>::identity(&self.0.original)
    }
}
