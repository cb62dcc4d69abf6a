//! What the commands that run the engine share: building a job, showing its progress, printing its report.

use std::time::Instant;

use super::options::Reporting;
use super::progress::{self, Goal};
use super::status::{Done, Status};
use super::{terminal, watchdog};
use crate::engine::{Job, Results};
use crate::load::{self, Subject};
use crate::oracle::Oracle;
use crate::report::{Report, Section};
use crate::runner::Solver;
use crate::store::Corpus;
use crate::work::interrupted;

/// One problem with its programs built.
pub struct Session<'a, T: Subject> {
    /// The problem as it was named.
    name: &'a str,
    space: &'a T::Space,
    oracle: Box<dyn Oracle<T::Space> + Sync>,
    pub solvers: Vec<Solver<'static, T::Space>>,
    pub corpus: Corpus,
    pub keep_going: bool,
}

impl<'a, T: Subject> Session<'a, T> {
    pub fn new(
        name: &'a str,
        subject: &'a T,
        solvers: &[String],
        reporting: &Reporting,
    ) -> Result<Self, String> {
        let solvers = load::solvers(subject, solvers, &reporting.running.options())?;
        let oracle = subject.oracle()?;
        let corpus = subject.corpus(reporting.corpus.as_deref());
        watchdog::catch_interrupts();
        Ok(Self { name, space: subject.space(), oracle, solvers, corpus, keep_going: false })
    }

    /// Does `task` behind a progress bar.
    pub fn run(
        &self,
        goal: Goal,
        task: impl FnOnce(&Job<T::Space>) -> Result<Results, String>,
    ) -> Result<Section, String> {
        let Self { name, space, ref oracle, ref solvers, ref corpus, keep_going } = *self;
        let start = Instant::now();
        let results = progress::shown(name, goal, |monitor| {
            task(&Job { space, oracle: &**oracle, solvers, corpus, monitor, keep_going })
        })?;
        Ok(Section::new(name, solvers, results, start.elapsed()))
    }
}

/// Prints the results, and gives the exit status that they call for.
pub fn publish(sections: Vec<Section>, seed: Option<u64>, reporting: &Reporting) -> Done {
    let report = Report { sections, seed, options: reporting.to_repeat(), interrupted: interrupted() };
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
