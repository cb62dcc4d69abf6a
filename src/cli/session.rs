//! What the commands that run the engine share: building a job, showing its progress, printing its report.

use std::env;
use std::time::Instant;

use super::options::Reporting;
use super::progress::{self, Goal};
use super::status::{Done, Status};
use super::{signals, terminal};
use crate::engine::{Job, Results};
use crate::load::{self, Naming, RunOptions, Subject};
use crate::oracle::{Oracle, SharedOracle};
use crate::report::{Page, Report, Section, quoted};
use crate::runner::Solver;
use crate::space::Space;
use crate::store::Corpus;
use crate::work::{both, interrupted};

/// One problem with its programs built.
pub struct Session<'a, T: Subject> {
    naming: &'a Naming,
    subject: &'a T,
    oracle: Box<dyn Oracle<T::Space> + Sync>,
    pub solvers: Vec<Solver<'static, T::Space>>,
    pub corpus: Corpus,
    pub keep_going: bool,
    pub warnings: Vec<String>,
}

impl<'a, T: Subject> Session<'a, T> {
    pub fn new(
        naming: &'a Naming,
        subject: &'a T,
        solvers: &[String],
        reporting: &Reporting,
    ) -> Result<Self, String> {
        Self::with(naming, subject, reporting, &reporting.options(), |options| {
            load::solvers(subject, solvers, options)
        })
    }

    /// With no `solver`, it is the problem's solution. It comes after its peer.
    pub fn with_peer(
        naming: &'a Naming,
        subject: &'a T,
        solver: Option<String>,
        peer: Option<&str>,
        reporting: &Reporting,
    ) -> Result<Self, String> {
        let solver = solver.or_else(|| subject.solution_name());
        Self::new(
            naming,
            subject,
            &Vec::from_iter(peer.map(String::from).into_iter().chain(solver)),
            reporting,
        )
    }

    /// For a command that makes too few runs to keep any program warm.
    pub fn cold(
        naming: &'a Naming,
        subject: &'a T,
        solvers: &[String],
        reporting: &Reporting,
    ) -> Result<Self, String> {
        let options = RunOptions { cold: true, ..reporting.options() };
        Self::with(naming, subject, reporting, &options, |options| load::solvers(subject, solvers, options))
    }

    pub fn without_solvers(
        naming: &'a Naming,
        subject: &'a T,
        reporting: &Reporting,
    ) -> Result<Self, String> {
        Self::with(naming, subject, reporting, &RunOptions { cold: true, ..reporting.options() }, |_| {
            Ok(Vec::new())
        })
    }

    fn with(
        naming: &'a Naming,
        subject: &'a T,
        reporting: &Reporting,
        options: &RunOptions,
        build_solvers: impl FnOnce(&RunOptions) -> Result<Vec<Solver<'static, T::Space>>, String> + Send,
    ) -> Result<Self, String> {
        if let Some(guess) = subject.guess() {
            announce(guess, reporting)?;
        }
        let (oracle, solvers) = both(|| subject.oracle(options), || build_solvers(options));
        let (solvers, oracle) = (solvers?, oracle?);
        let names: Vec<&str> = solvers.iter().map(|solver| solver.name.as_str()).collect();
        subject.space().take_hints(&subject.sources(&names));
        let mut corpus = subject.corpus(reporting.corpus.as_deref());
        corpus.if_stale = format!(
            "; if the problem or its reference has changed, run `{}`",
            quoted(&naming.command("replay", &["--refresh"], &reporting.to_repeat()))
        );
        let warnings = [subject.warnings(), subject.blind_spots(&names)].concat();
        signals::catch();
        Ok(Self { naming, subject, oracle, solvers, corpus, keep_going: false, warnings })
    }

    pub fn oracle(&self) -> SharedOracle<'_, T::Space> {
        &*self.oracle
    }

    /// Does `task` behind a progress bar.
    pub fn run(
        &self,
        goal: Goal,
        task: impl FnOnce(&Job<T::Space>) -> Result<Results, String>,
    ) -> Result<Section, String> {
        let Self { naming, subject, ref oracle, ref solvers, ref corpus, keep_going, .. } = *self;
        let name = naming.problem.as_deref().unwrap_or(subject.corpus_name());
        let (space, start) = (subject.space(), Instant::now());
        let mut section = progress::shown(name, goal, |monitor| {
            let job = &Job { space, oracle: &**oracle, solvers, corpus, monitor, keep_going };
            task(job).map(|results| Section::new(name, naming, job, results, start))
        })?;
        section.results.warnings.splice(..0, self.warnings.clone());
        section.routes.extend(subject.routes());
        section.guess = subject.guess().map(String::from);
        Ok(section)
    }
}

/// Before anything runs, so that a wrong guess can be seen and stopped.
fn announce(guess: &str, reporting: &Reporting) -> Result<(), String> {
    let lines: String = guess.lines().map(|line| format!("\n  {line}")).collect();
    let message = format!("guessed this input from the samples; to correct it, give it as --input{lines}\n");
    if reporting.json {
        terminal::note(&message);
        return Ok(());
    }
    terminal::print(Page::default().line(&message))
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
