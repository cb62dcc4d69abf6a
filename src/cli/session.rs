//! What the commands that run the engine share: building a job, showing its progress, printing its report.

use std::env;
use std::time::Instant;

use super::options::Reporting;
use super::progress::{self, Goal};
use super::status::{Done, Status};
use super::{signals, terminal};
use crate::engine::{Job, Results};
use crate::load::{self, RunOptions, Subject};
use crate::oracle::Oracle;
use crate::report::{Report, Section, quoted};
use crate::runner::Solver;
use crate::space::Space;
use crate::store::Corpus;
use crate::work::{both, interrupted};

/// One problem with its programs built.
pub struct Session<'a, T: Subject> {
    /// The problem as it was named.
    name: &'a str,
    subject: &'a T,
    oracle: Box<dyn Oracle<T::Space> + Sync>,
    pub solvers: Vec<Solver<'static, T::Space>>,
    pub corpus: Corpus,
    pub keep_going: bool,
    may_break_rules: bool,
    pub warnings: Vec<String>,
}

impl<'a, T: Subject> Session<'a, T> {
    pub fn new(
        name: &'a str,
        subject: &'a T,
        solvers: &[String],
        reporting: &Reporting,
    ) -> Result<Self, String> {
        Self::with(name, subject, reporting, &reporting.options(), |options| {
            load::solvers(subject, solvers, options)
        })
    }

    /// For a command that makes too few runs to keep any program warm.
    pub fn cold(
        name: &'a str,
        subject: &'a T,
        solvers: &[String],
        reporting: &Reporting,
    ) -> Result<Self, String> {
        let options = RunOptions { cold: true, ..reporting.options() };
        Self::with(name, subject, reporting, &options, |options| load::solvers(subject, solvers, options))
    }

    pub fn without_solvers(name: &'a str, subject: &'a T, reporting: &Reporting) -> Result<Self, String> {
        Self::with(name, subject, reporting, &RunOptions { cold: true, ..reporting.options() }, |_| {
            Ok(Vec::new())
        })
    }

    fn with(
        name: &'a str,
        subject: &'a T,
        reporting: &Reporting,
        options: &RunOptions,
        build_solvers: impl FnOnce(&RunOptions) -> Result<Vec<Solver<'static, T::Space>>, String> + Send,
    ) -> Result<Self, String> {
        let (oracle, solvers) = both(|| subject.oracle(options), || build_solvers(options));
        let (solvers, oracle) = (solvers?, oracle?);
        let names: Vec<&str> = solvers.iter().map(|solver| solver.name.as_str()).collect();
        subject.space().take_hints(&subject.sources(&names));
        let mut corpus = subject.corpus(reporting.corpus.as_deref());
        corpus.if_stale = format!(
            "; if the problem or its reference has changed, run `{}`",
            refresh_command(name, reporting)
        );
        signals::catch();
        Ok(Self {
            name,
            subject,
            oracle,
            solvers,
            corpus,
            keep_going: false,
            may_break_rules: subject.may_have_unstated_rules(),
            warnings: subject.warnings(),
        })
    }

    /// Does `task` behind a progress bar.
    pub fn run(
        &self,
        goal: Goal,
        task: impl FnOnce(&Job<T::Space>) -> Result<Results, String>,
    ) -> Result<Section, String> {
        let Self { name, subject, ref oracle, ref solvers, ref corpus, keep_going, may_break_rules, .. } =
            *self;
        let (space, start) = (subject.space(), Instant::now());
        let mut results = progress::shown(name, goal, |monitor| {
            task(&Job { space, oracle: &**oracle, solvers, corpus, monitor, keep_going, may_break_rules })
        })?;
        results.warnings.splice(..0, self.warnings.clone());
        let mut section = Section::new(name, space, solvers, results, start);
        section.routes.extend(subject.routes());
        Ok(section)
    }
}

/// Prints the results, and gives the exit status that they call for.
pub fn publish(mut sections: Vec<Section>, seed: Option<u64>, reporting: &Reporting) -> Done {
    let has_findings = sections.iter().any(|section| !section.results.findings.is_empty());
    if !has_findings && let Some(last) = sections.last_mut() {
        last.results.troubles.extend(signals::termination());
    }
    let report = Report {
        sections,
        seed,
        options: reporting.to_repeat(),
        invocation: invocation(seed),
        interrupted: interrupted(),
    };
    if reporting.json {
        terminal::print_plain(report.to_json())?;
    } else {
        terminal::print(&report.to_text())?;
    }
    let troubles = report.troubles();
    report.warnings().iter().for_each(|warning| terminal::warning(warning));
    troubles.iter().for_each(|trouble| terminal::error(trouble));
    Ok(if !troubles.is_empty() {
        Status::Trouble
    } else if report.findings() > 0 {
        Status::Finding
    } else {
        Status::Clean
    })
}

fn refresh_command(problem: &str, reporting: &Reporting) -> String {
    let words = ["dissent", "replay", problem, "--refresh"].map(String::from);
    quoted(&[&words[..], &reporting.to_repeat()].concat())
}

/// This very command, with the seed that it drew.
fn invocation(seed: Option<u64>) -> Vec<String> {
    let arguments = env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
    let mut words: Vec<String> =
        ["dissent".to_owned()].into_iter().chain(arguments.filter(|word| word != "--json")).collect();
    let has_drawn_it = words[1] != "repro" && !words.iter().any(|word| word.starts_with("--seed"));
    if let Some(seed) = seed.filter(|_| has_drawn_it) {
        words.extend(["--seed".to_owned(), seed.to_string()]);
    }
    words
}
