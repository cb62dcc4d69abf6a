//! Building, starting and watching other people's programs. This is not a security sandbox.

mod build;
mod cache;
mod command;
mod compiler;
mod convention;
mod dialogue;
mod finished;
mod imports;
mod languages;
mod last_words;
mod named_files;
mod output_bounds;
mod precompiled;
mod process;
mod scratch;
mod spec;
mod streams;
mod supervise;
mod tools;
mod undertaker;
mod usage;
mod warm;

use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::time::Duration;

pub use cache::made as cached_folder;
pub use command::as_seen_from_here;
pub use convention::{Convention, Mark};
pub use dialogue::{Dialogue, Upshot, hold as hold_dialogue};
pub use finished::Finished;
pub use imports::local_modules;
pub use languages::{is_source, missing_tool};
pub use named_files::NamedFiles;
pub use output_bounds::OutputBounds;
pub use scratch::temporary_folder;
pub use spec::{Setup, Spec, command_line_in};
pub use tools::Tool;
pub use undertaker::Listing;
pub use warm::Traced;

use dissent_engine::runner::{Identity, Limits, Mode, Route, RunError};
use dissent_engine::work::Quickest;

use self::build::Built;
use self::scratch::Scratch;
use self::warm::{Recipe, Warm};

/// A command line that is ready to run from any folder.
pub struct Program {
    command: Vec<OsString>,
    /// The arguments that the user gave the program.
    pub arguments: Vec<OsString>,
    limits: Limits,
    files: NamedFiles,
    scratch: Scratch,
    /// The least time of its fresh runs, however they ended.
    quickest: Quickest,
    warm: Option<Warm>,
    /// The build, if the program is a source file.
    built: Option<Built>,
}

/// One run that is asked of a program.
#[derive(Clone, Copy)]
pub struct Order<'a> {
    pub arguments: &'a [OsString],
    pub input: &'a str,
    /// The limit on CPU time.
    pub time: Duration,
    pub bounds: OutputBounds,
    /// The seed of Python's hashes. Without it, Python draws one.
    pub hash_seed: Option<u32>,
}

impl Program {
    /// A source file is built first. Paths are relative to `base`.
    pub fn new(spec: &Spec, base: &Path, setup: Setup) -> Result<Self, String> {
        let (command::Start { command, built }, arguments) = command::of(spec, base, &setup)?;
        let is_sanitized =
            setup.sanitize && built.as_ref().is_some_and(|it| it.compiler.language.is_c_family);
        let limits = if is_sanitized { setup.limits.with_sanitizers() } else { setup.limits };
        let recipe = || Recipe::for_build(built.as_ref().ok_or("it is not named as a source file")?);
        Ok(Self {
            arguments: arguments.iter().map(OsString::from).collect(),
            warm: setup.may_run_warm.then(|| Warm::new(recipe())),
            files: setup.files,
            built,
            ..Self::from_command(command, limits)
        })
    }

    pub fn from_command(command: Vec<OsString>, limits: Limits) -> Self {
        usage::bequeath_limits(limits.memory);
        Self {
            command,
            arguments: Vec::new(),
            limits,
            files: NamedFiles::default(),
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

    pub fn set_time_limit(&mut self, time: Duration) {
        self.limits.time = time;
    }

    /// A request with the program's own arguments, and the limits of a checker, a validator or a generator.
    pub fn order<'a>(&'a self, input: &'a str) -> Order<'a> {
        let (arguments, time) = (&self.arguments, self.limits.time);
        Order { arguments, input, time, bounds: OutputBounds::HELPER, hash_seed: None }
    }

    /// Runs the program in a fresh process. Any exit status is a result.
    pub fn run(&self, order: &Order) -> Result<Finished, RunError> {
        let finished = self.run_fresh(order)?;
        if let Some(warm) = &self.warm {
            warm.witness(self, order, &finished);
        }
        Ok(finished)
    }

    /// Warm runs for the first few orders, and at least one. `None` leaves an order to a fresh process.
    pub fn run_warm(&self, orders: &[Order]) -> Vec<Option<Finished>> {
        self.warm.as_ref().map_or_else(|| vec![None], |warm| warm.run(self, orders))
    }

    /// One run. A speculative one is warm if it can be.
    pub fn run_in(&self, mode: Mode, order: &Order) -> Result<Finished, RunError> {
        let warm = (mode == Mode::Speculative).then(|| self.run_warm(&[*order]).pop().flatten());
        warm.flatten().map_or_else(|| self.run(order), Ok)
    }

    /// Whether the program can still be run warm.
    pub fn can_speculate(&self) -> bool {
        self.warm.as_ref().is_some_and(Warm::can_speculate)
    }

    /// How the program was run, if a warm run has been asked of it.
    pub fn route(&self) -> Option<Route> {
        self.warm.as_ref()?.route()
    }

    fn startup(&self) -> Option<Duration> {
        Some(self.quickest.get()).filter(|time| !time.is_zero())
    }

    fn run_fresh(&self, order: &Order) -> Result<Finished, RunError> {
        self.run_with_files(&self.files, order)
    }

    /// Runs the program in a fresh process, with other files than its usual ones.
    pub fn run_with_files(&self, files: &NamedFiles, order: &Order) -> Result<Finished, RunError> {
        let in_folder = |folder: &Path| {
            let input = files.lay_out(order.input, folder).map_err(scratch_trouble)?;
            let ran = supervise::run(&self.command, folder, &Order { input, ..*order }, self.limits.memory);
            files.output_of(ran, order, folder)
        };
        let finished = self.scratch.with(in_folder).map_err(scratch_trouble)??;
        self.quickest.note(finished.cpu.max(Duration::from_micros(1)));
        Ok(finished)
    }
}

fn scratch_trouble(error: io::Error) -> RunError {
    RunError::trouble(format!("cannot make a scratch folder: {error}"))
}
