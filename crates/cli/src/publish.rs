//! How a command that has run the engine ends.

use std::env;

use dissent_engine::work::interrupted;

use super::options::Reporting;
use super::status::{Done, Status};
use super::{signals, terminal};
use crate::report::{Report, Section};

/// Prints the results, and gives the exit status that they call for.
pub fn publish(mut sections: Vec<Section>, seed: Option<u64>, reporting: &Reporting) -> Done {
    let has_findings = sections.iter().any(Section::has_findings);
    if !has_findings && let Some(last) = sections.last_mut() {
        last.results.errors.extend(signals::termination().map(Into::into));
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
    let errors = report.errors();
    report.warnings().iter().for_each(|warning| terminal::warning(warning));
    errors.iter().for_each(|error| terminal::error(error));
    Ok(if !errors.is_empty() {
        Status::Error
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
    // `repro` has its seed in the case id.
    let takes_a_seed = words[1] != "repro";
    let has_drawn_it = takes_a_seed && !words.iter().any(|word| word.starts_with("--seed"));
    if let Some(seed) = seed.filter(|_| has_drawn_it) {
        words.extend(["--seed".to_owned(), seed.to_string()]);
    }
    words
}
