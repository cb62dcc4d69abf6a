//! The options that several commands share.

use std::fs::DirEntry;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use clap::builder::RangedU64ValueParser;
use dissent_engine::runner::{parse_memory, parse_time, written_memory};
use dissent_engine::text::scaled;
use dissent_engine::work::all_cores;

use super::compiling::applied_flags;
use super::headings::{JUDGING, RESULTS, RUNNING};
use super::last_input::LAST_INPUT;
use crate::load::{Opening, SolverOptions};

/// How solvers are built and run.
#[derive(Args, Clone, Default)]
#[command(next_help_heading = RUNNING)]
pub struct Running {
    /// CPU time for a run, or for a case if a file may hold any number [default: 2s, or the problem file's]
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    pub time_limit: Option<Duration>,
    /// Memory for a program, and its stack [default: 1G, or the problem file's]
    #[arg(long, value_name = "SIZE", value_parser = parse_memory)]
    pub memory_limit: Option<u64>,
    /// Run C and C++ with sanitizers, and Rust with overflow checks, on every input or with =false on none [default: on some]
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true", hide_possible_values = true)]
    pub sanitize: Option<bool>,
    /// Run built-in solvers as separate processes, so that a hang or a stack overflow is a finding
    #[arg(long)]
    pub isolate: bool,
}

impl Running {
    pub fn options(&self) -> SolverOptions {
        let Self { time_limit, memory_limit, sanitize, isolate } = *self;
        SolverOptions { time_limit, memory_limit, sanitize, isolate, ..SolverOptions::COLD }
    }
}

/// The options of every command that reports findings.
#[derive(Args, Clone)]
pub struct Reporting {
    /// Where findings are kept, in a folder for each problem [default: ./corpus, or beside a problem file]
    #[arg(long, value_name = "DIR", help_heading = RESULTS)]
    pub corpus: Option<PathBuf>,
    /// Threads or processes [default: all cores]
    #[arg(long, short, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=1024), help_heading = RUNNING)]
    pub jobs: Option<usize>,
    /// Take `YES` and `Yes` for the same token
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true", hide_possible_values = true, help_heading = JUDGING)]
    ignore_case: Option<bool>,
    /// Print one JSON object instead of the report
    #[arg(long, help_heading = RESULTS)]
    pub json: bool,
    /// Show the cases of each size, and how each program was run
    #[arg(long, short, help_heading = RESULTS)]
    pub verbose: bool,
    /// Whether the user has been shown the description that was guessed or read.
    #[arg(skip)]
    pub is_announced: bool,
    #[command(flatten)]
    pub running: Running,
    /// Start a fresh process for every run of a program
    #[arg(long, help_heading = RUNNING)]
    pub cold: bool,
}

impl Reporting {
    pub fn options(&self) -> SolverOptions {
        SolverOptions {
            on_death: Some(super::restart::isolated),
            ignore_case: self.ignore_case,
            cold: self.cold,
            ..self.running.options()
        }
    }

    pub fn after_the_announcement(&self) -> Self {
        Self { is_announced: true, ..self.clone() }
    }

    /// The options for searching inputs on which the checked builds have run already.
    pub fn for_a_second_search(&self) -> Self {
        let running = Running { sanitize: self.running.sanitize.or(Some(false)), ..self.running };
        Self { running, ..self.after_the_announcement() }
    }

    pub fn opening(&self) -> Opening {
        Opening { may_run_warm: !self.cold, corpus: self.corpus.clone(), ..Opening::default() }
    }

    /// An error if the named corpus is a mistake, because it is not there or is that of one problem.
    pub fn corpus_error(&self) -> Option<String> {
        let folder = self.corpus.as_ref()?;
        let name = folder.display();
        let is_an_input = |file: DirEntry| {
            file.file_name() != LAST_INPUT
                && file.path().extension().is_some_and(|extension| extension == "in")
        };
        match folder.read_dir() {
            Ok(files) => files.flatten().any(is_an_input).then(|| {
                format!("the inputs directly in {name} are not replayed; --corpus takes the folder that has one for each problem")
            }),
            Err(_) if !folder.exists() => Some(format!("the corpus folder {name} does not exist; to start a new one, create it")),
            Err(error) => Some(format!("the corpus folder {name} cannot be read: {error}")),
        }
    }

    pub fn jobs(&self) -> usize {
        self.jobs.unwrap_or_else(all_cores)
    }

    /// The options that a finding needs in order to happen again.
    pub fn to_repeat(&self) -> Vec<String> {
        let Running { time_limit, memory_limit, sanitize, isolate } = self.running;
        let mut words = applied_flags();
        if let Some(folder) = &self.corpus {
            words.extend(["--corpus".to_owned(), folder.display().to_string()]);
        }
        if let Some(time) = time_limit {
            words.extend(["--time-limit".to_owned(), format!("{}s", time.as_secs_f64())]);
        }
        if let Some(bytes) = memory_limit {
            words.extend(["--memory-limit".to_owned(), written_memory(bytes)]);
        }
        words.extend(sanitize.map(|is_on| switch("--sanitize", is_on)));
        if isolate {
            words.push("--isolate".to_owned());
        }
        if self.cold {
            words.push("--cold".to_owned());
        }
        words.extend(self.ignore_case.map(|is_on| switch("--ignore-case", is_on)));
        words
    }
}

fn switch(flag: &str, is_on: bool) -> String {
    if is_on { flag.to_owned() } else { format!("{flag}=false") }
}

/// A count of at least 1, which may be written `200000`, `200_000` or `2e5`.
pub fn parse_count<T: TryFrom<i128>>(text: &str) -> Result<T, String> {
    let digits = text.replace(['_', ','], "");
    let count = scaled(&digits, 0).filter(|&count| count > 0);
    count.and_then(|count| count.try_into().ok()).ok_or_else(|| "expected a whole number from 1".to_owned())
}
