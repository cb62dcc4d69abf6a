//! A fresh run of a submission, as the package's judge would make it.

use std::time::Duration;

use dissent_engine::runner::{FailureKind, Outcome, RunError, RunFailure};
use dissent_engine::work::FatalError;
use dissent_exec::{DialogueRun, Feedback, Finished, Invocation, OutputBounds, Program};

use super::Judges;
use crate::OutputRules;

pub struct SubmissionRun<A> {
    pub outcome: Outcome<A>,
    /// The CPU time, unless the run was stopped.
    pub cpu: Option<Duration>,
    pub has_written_files: bool,
    /// What the interactor has reported.
    pub feedback: Feedback,
}

impl Judges {
    pub fn run<A>(&self, program: &Program, group: usize, input: &str, answer: &str) -> Outcome<A> {
        self.run_within(program.limits().time, program, group, input, answer)?.outcome
    }

    pub(crate) fn run_within<A>(
        &self,
        time: Duration,
        program: &Program,
        group: usize,
        input: &str,
        answer: &str,
    ) -> Result<SubmissionRun<A>, FatalError> {
        let group = self.judges_of(group)?;
        let invocation = Invocation {
            arguments: &[&program.arguments[..], &group.arguments].concat(),
            working_files: group.files.as_slice(),
            time,
            bounds: OutputBounds::exactly(self.output_rules.limit),
            ..program.invocation(input)
        };
        if let Some(interactor) = &group.interactor {
            let DialogueRun { outcome, feedback, solver } = interactor.run_in_dialogue(
                program,
                &Invocation { input: "", ..invocation },
                input,
                answer,
            )?;
            let solver = solver.as_ref();
            let outcome =
                solver.and_then(|it| self.output_rules.excess(it)).map_or(outcome, |it| Err(it.into()));
            let has_written_files = solver.is_some_and(|it| it.file_bytes.is_some());
            return Ok(SubmissionRun { outcome, cpu: solver.map(|it| it.cpu), has_written_files, feedback });
        }
        let (outcome, cpu, has_written_files) = match program.run(&invocation) {
            Ok(finished) => {
                let (cpu, has_written_files) = (finished.cpu, finished.file_bytes.is_some());
                let finished = self.output_rules.excess(&finished).map_or_else(|| finished.successful(), Err);
                (finished.map(Into::into).map_err(Into::into), Some(cpu), has_written_files)
            }
            Err(RunError::Fatal(fatal)) => return Err(fatal),
            Err(failed) => (Err(failed), None, false),
        };
        Ok(SubmissionRun { outcome, cpu, has_written_files, feedback: Feedback::default() })
    }
}

impl OutputRules {
    fn excess(self, finished: &Finished) -> Option<RunFailure> {
        let all = finished.stdout.len() as u64 + finished.stderr_bytes + finished.file_bytes.unwrap_or(0);
        (self.counts_all_output && all > self.limit as u64).then(|| {
            let detail = format!(
                "its standard output, standard error and files have more than {} MiB",
                self.limit >> 20
            );
            RunFailure::new(FailureKind::OutputLimit, detail)
        })
    }
}
