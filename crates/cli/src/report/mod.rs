//! What a command has to say, as one value that is written as text or as JSON. Nothing here prints.

mod advice;
mod against;
pub mod catalog;
mod guess;
mod json;
mod page;
mod proof;
mod remarks;
mod repro;
mod rust_test;
mod section;
mod text;
mod verdict_table;

use std::time::Duration;

pub use advice::for_a_command;
pub use against::Against;
pub use guess::{announcement_of, indented, of_unread};
pub use page::{BAD, GOOD, HEADING, Page};
pub use proof::ProofSummary;
pub use repro::{quoted, refresh_command};
pub use rust_test::{TestOutcome, TestReport};
pub use section::{Evidence, InputsFrom, Section};
pub use verdict_table::VerdictTable;

use dissent_engine::diagnostic::Advice;
use dissent_engine::verdict::Verdict;

/// What parts remarks that share a line. They may have commas and semicolons of their own.
const BETWEEN_ITEMS: &str = " | ";

#[derive(Default)]
pub struct Report {
    /// One section for each search.
    pub sections: Vec<Section>,
    pub seed: Option<u64>,
    /// The options that a finding needs in order to happen again.
    pub options: Vec<String>,
    /// The whole command line, for a finding that neither an id nor a file names.
    pub invocation: Vec<String>,
    pub interrupted: bool,
    pub is_verbose: bool,
    /// The error that stopped the command before it had any section.
    pub early_error: Option<String>,
}

impl Report {
    pub fn to_text(&self) -> Page {
        text::render(self)
    }

    pub fn to_json(&self) -> String {
        json::render(self)
    }

    pub fn verdict(&self) -> Verdict {
        self.sections.iter().map(Section::verdict).max().unwrap_or(Verdict::Error)
    }

    /// The number of findings, against solvers and against packages.
    pub fn findings(&self) -> usize {
        self.sections.iter().map(|section| section.findings().count() + section.package_findings()).sum()
    }

    /// One problem is checked after another.
    fn time_to_first_failure(&self) -> Option<Duration> {
        let at = self.sections.iter().position(|section| section.results.first_failure.is_some())?;
        let before = &self.sections[..at];
        let section = &self.sections[at];
        let within = section.results.first_failure?.duration_since(section.start);
        Some(before.iter().map(|earlier| earlier.took).sum::<Duration>() + within)
    }

    fn warnings(&self) -> Vec<String> {
        let mut warnings: Vec<String> = Vec::new();
        for section in &self.sections {
            // Two searches of one problem warn of the same things.
            let mut further = section.warnings(&self.wording_for(section));
            further.retain(|warning| !warnings.contains(warning));
            warnings.extend(further);
        }
        warnings
    }

    /// The warnings as they are printed. Those of a pass share one line.
    pub fn warning_lines(&self) -> Vec<String> {
        let warnings = self.warnings();
        let is_brief = self.verdict() == Verdict::Pass && !self.is_verbose && !warnings.is_empty();
        if is_brief { vec![warnings.join(BETWEEN_ITEMS)] } else { warnings }
    }

    /// The errors that keep the run from being trusted.
    pub fn errors(&self) -> Vec<String> {
        let of_sections = self.sections.iter().flat_map(|section| section.errors(&self.wording_for(section)));
        self.early_error.clone().into_iter().chain(of_sections).collect()
    }

    fn wording_for(&self, section: &Section) -> impl Fn(Advice) -> Option<String> {
        let refresh = refresh_command(&section.naming, &self.options);
        move |advice| for_a_command(advice, &section.naming, Some(&refresh))
    }

    fn cases(&self) -> u64 {
        self.sections.iter().map(Section::cases).sum()
    }

    fn seconds(&self) -> f64 {
        self.sections.iter().map(|section| section.took.as_secs_f64()).sum()
    }
}
