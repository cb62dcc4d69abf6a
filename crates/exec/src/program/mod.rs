//! Building, starting and watching other people's programs. This is not a security sandbox.

mod build;
mod build_cost;
mod build_step;
mod cache;
mod cargo_project;
mod chance;
mod checked;
mod command;
mod compiler;
mod convention;
mod crash_reports;
mod dialogue;
mod environment;
mod finished;
mod imports;
mod languages;
mod named_files;
mod online_judge;
mod opened_files;
mod output_bounds;
mod precompiled;
mod preprocessor;
mod process;
mod reaper;
mod revision;
mod scratch;
mod spec;
mod stopped;
mod streams;
mod supervise;
mod tools;
mod usage;
mod warm;
mod windows_formats;
mod working_files;

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub use build_cost::BuildCost;
pub use build_step::{building_until, is_building};
pub use cache::{cache_text, cached_text, made as cached_folder};
pub use cargo_project::cargo_folder_of;
pub use checked::{CheckedProgram, Report, is_overflow};
pub use command::as_seen_from_here;
pub use convention::{CallFiles, Convention, Feedback, Judgement};
pub use dialogue::{Dialogue, DialogueEnd, run as run_dialogue};
pub use finished::{Finished, OUT_OF_STACK};
pub use imports::local_modules;
pub use languages::{integers_may_overflow, is_source, missing_tool, prints_six_digits, tool_version};
pub use named_files::NamedFiles;
pub use online_judge::{
    KATTIS, LetterCase, ONLINE_JUDGES, OnlineJudge, POLYGON, online_judge, set_online_judge,
};
pub use opened_files::may_open_files;
pub use output_bounds::OutputBounds;
pub use precompiled::{WORTH_PRECOMPILING, starts_with_precompiled_header};
pub use preprocessor::{preprocessor_flags, set_preprocessor_flags};
pub use reaper::ReaperEntry;
pub use revision::{at_revision, revision_in};
pub use scratch::{TemporaryFolder, temporary_folder};
pub use spec::{Setup, Spec, command_line_in};
pub use stopped::stopped_programs;
pub use tools::Tool;
pub use warm::{Traced, contradicted_programs};

use dissent_engine::runner::{Identity, Limits, Mode, RunError, WarmStatus};
use dissent_engine::work::{Quickest, both};

use self::build::Built;
use self::environment::SanitizerOptions;
use self::scratch::Scratch;
use self::warm::{Recipe, Warm};
use self::working_files::Contents;

/// A command line that is ready to run from any folder.
pub struct Program {
    command: Vec<OsString>,
    /// The arguments that the user gave the program.
    pub arguments: Vec<OsString>,
    limits: Limits,
    files: NamedFiles,
    /// The folders whose contents every run finds in its working folder.
    pub working_files: Vec<PathBuf>,
    sanitizer_options: SanitizerOptions,
    scratch: Scratch,
    /// The least time of its fresh runs, however they ended.
    quickest: Quickest,
    warm: Option<Warm>,
    /// The build, if the program is a source file.
    built: Option<Built>,
}

/// One run that is asked of a program.
#[derive(Clone, Copy)]
pub struct Invocation<'a> {
    pub arguments: &'a [OsString],
    pub input: &'a str,
    /// More folders whose contents this run finds in its working folder. Such a run is never warm.
    pub working_files: &'a [PathBuf],
    /// A folder that the program reports into. It is emptied before each run, since one request may take several.
    pub feedback_folder: Option<&'a Path>,
    /// The limit on CPU time.
    pub time: Duration,
    pub bounds: OutputBounds,
    /// The seed of Python's hashes. Without it, Python draws one.
    pub hash_seed: Option<u32>,
    pub sanitizer_options: SanitizerOptions,
}

impl Invocation<'_> {
    fn empty_feedback_folder(&self) -> io::Result<()> {
        self.feedback_folder.map_or(Ok(()), scratch::make_empty)
    }
}

impl Program {
    /// A source file is built first. Paths are relative to `base`.
    pub fn new(spec: &Spec, base: &Path, setup: Setup) -> Result<Self, String> {
        let warm_language = languages::of(Path::new(&spec.name)).filter(|_| setup.may_run_warm);
        let (started, ()) = both(
            || command::of(spec, base, &setup),
            || warm_language.into_iter().for_each(Recipe::build_runtime),
        );
        let (command::Start { command, built }, arguments) = started?;
        let is_sanitized =
            setup.sanitize && built.as_ref().is_some_and(|it| it.compiler.language.is_c_family);
        let limits = if is_sanitized { setup.limits.with_sanitizers() } else { setup.limits };
        let recipe = || {
            let built = built.as_ref().ok_or("it is not named as a source file")?;
            let language = setup.warm_language.and_then(languages::named);
            let for_warm_runs = language.and_then(|it| Built::new(it, &built.source, &setup).ok());
            Recipe::for_build(for_warm_runs.as_ref().unwrap_or(built))
        };
        Ok(Self {
            arguments: arguments.iter().map(OsString::from).collect(),
            warm: setup.may_run_warm.then(|| Warm::new(recipe())),
            files: setup.files,
            working_files: setup.working_files,
            built,
            ..Self::from_command(command, limits)
        })
    }

    pub fn from_command(command: Vec<OsString>, limits: Limits) -> Self {
        usage::set_inherited_limits(limits.memory);
        Self {
            command,
            arguments: Vec::new(),
            limits,
            files: NamedFiles::default(),
            working_files: Vec::new(),
            sanitizer_options: SanitizerOptions::USUAL,
            scratch: Scratch::default(),
            quickest: Quickest::default(),
            warm: None,
            built: None,
        }
    }

    pub fn command_line(&self) -> Vec<OsString> {
        [&self.command[..], &self.arguments].concat()
    }

    pub fn identity(&self) -> Identity {
        let command = self.command_line();
        Identity { modules: local_modules(&command), command }
    }

    pub fn limits(&self) -> Limits {
        self.limits
    }

    pub fn build_cost(&self) -> Option<BuildCost> {
        self.built.as_ref()?.cost
    }

    pub fn set_time_limit(&mut self, time: Duration) {
        self.limits.time = time;
    }

    /// A request with the program's own arguments, and the limits of a checker, a validator or a generator.
    pub fn invocation<'a>(&'a self, input: &'a str) -> Invocation<'a> {
        let arguments = &self.arguments;
        let time = self.limits.time;
        let sanitizer_options = self.sanitizer_options;
        Invocation {
            arguments,
            input,
            working_files: &[],
            feedback_folder: None,
            time,
            bounds: OutputBounds::HELPER,
            hash_seed: None,
            sanitizer_options,
        }
    }

    /// Runs the program in a fresh process. Any exit status is a result.
    pub fn run(&self, invocation: &Invocation) -> Result<Finished, RunError> {
        let finished = self.run_fresh(invocation)?;
        if let Some(warm) = &self.warm {
            warm.compare_with_fresh(self, invocation, &finished);
        }
        Ok(finished)
    }

    /// Warm runs for the first few invocations, and at least one. `None` leaves an invocation to a fresh process.
    pub fn run_warm(&self, invocations: &[Invocation]) -> Vec<Option<Finished>> {
        self.warm
            .as_ref()
            .filter(|_| invocations.iter().all(|invocation| invocation.working_files.is_empty()))
            .map_or_else(|| vec![None], |warm| self.noting_if_stopped(|| warm.run(self, invocations)))
    }

    /// One run. A speculative one is warm if it can be.
    pub fn run_in(&self, mode: Mode, invocation: &Invocation) -> Result<Finished, RunError> {
        let warm = (mode == Mode::Speculative).then(|| self.run_warm(&[*invocation]).pop().flatten());
        warm.flatten().map_or_else(|| self.run(invocation), Ok)
    }

    /// Whether the program can still be run warm.
    pub fn can_speculate(&self) -> bool {
        self.warm.as_ref().is_some_and(Warm::can_speculate)
    }

    /// Ends its idle warm processes, so that the next warm run has new seeds and addresses.
    pub fn restart(&self) {
        self.warm.iter().for_each(Warm::restart);
    }

    /// How the program was run, if a warm run has been asked of it.
    pub fn warm_status(&self) -> Option<WarmStatus> {
        self.warm.as_ref()?.warm_status()
    }

    fn startup(&self) -> Option<Duration> {
        Some(self.quickest.get()).filter(|time| !time.is_zero())
    }

    fn run_fresh(&self, invocation: &Invocation) -> Result<Finished, RunError> {
        self.run_with_files(&self.files, invocation)
    }

    /// Runs the program in a fresh process, with other files than its usual ones.
    pub fn run_with_files(&self, files: &NamedFiles, invocation: &Invocation) -> Result<Finished, RunError> {
        let in_folder = |folder: &Path| self.run_in_folder(folder, files, invocation);
        let finished = self.noting_if_stopped(|| self.scratch.with(in_folder)).map_err(scratch_error)??;
        self.quickest.note(finished.cpu.max(Duration::from_micros(1)));
        Ok(finished)
    }

    /// Runs the program in a fresh process in an empty folder, where the files that it writes are left.
    pub fn run_in_folder(
        &self,
        folder: &Path,
        files: &NamedFiles,
        invocation: &Invocation,
    ) -> Result<Finished, RunError> {
        invocation.empty_feedback_folder().map_err(scratch_error)?;
        let given = self.copy_working_files(invocation, folder).map_err(scratch_error)?;
        let input = files.lay_out(invocation.input, folder).map_err(scratch_error)?;
        let ran =
            supervise::run(&self.command, folder, &Invocation { input, ..*invocation }, self.limits.memory);
        let finished = files.output_of(ran, invocation, folder)?;
        Ok(Finished { file_bytes: Contents::of(folder).bytes_written_since(&given), ..finished })
    }

    fn copy_working_files(&self, invocation: &Invocation, folder: &Path) -> io::Result<Contents> {
        Contents::copied(self.working_files.iter().chain(invocation.working_files), folder)
    }
}

fn scratch_error(error: io::Error) -> RunError {
    RunError::fatal(format!("cannot set up a scratch folder: {error}"))
}
