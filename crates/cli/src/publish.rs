//! How a command that has run the engine ends.

use std::env;

use dissent_engine::verdict::{Doubt, Verdict};
use dissent_engine::work::{interrupted, is_out_of_time};
use dissent_exec::stopped_programs;

use super::last_input::LAST_INPUT;
use super::options::Reporting;
use super::status::Done;
use super::{last_input, progress, signals, terminal};
use crate::report::{Report, Section};

/// Like [`print_report`], but also keeps the input of the first finding, or else of a doubt, as `last.in`.
pub fn publish(mut sections: Vec<Section>, seed: Option<u64>, reporting: &Reporting) -> Done {
    let failing = sections.iter_mut().filter(|section| section.first_failing_input().is_some());
    if let Some(section) = failing.min_by_key(|section| section.results.findings.is_empty())
        && let (Some(folder), Some((input, answer))) = (&section.corpus_root, section.first_failing_input())
    {
        match last_input::write(folder, input, answer) {
            Ok(()) => section.has_last_input = true,
            Err(error) => {
                let warning = format!("{} was not written: {error}", folder.join(LAST_INPUT).display());
                section.results.warnings.push(warning.into());
            }
        }
    }
    print_report(sections, seed, reporting)
}

/// Prints the results, and gives the exit status that they call for.
pub fn print_report(mut sections: Vec<Section>, seed: Option<u64>, reporting: &Reporting) -> Done {
    progress::clear();
    add_unless_found(&mut sections, signals::termination());
    // The run that was stopped may have been the one to fail.
    if is_out_of_time()
        && let Some(last) = sections.last_mut().filter(|last| last.verdict() <= Verdict::Undecided)
    {
        last.results.add_doubt(Doubt::interrupted());
        let stopped = stopped_programs().join(", ");
        last.results.warnings.extend(
            (!stopped.is_empty())
                .then(|| format!("these were still running when the time was up: {stopped}").into()),
        );
    }
    let report = Report {
        sections,
        seed,
        options: reporting.to_repeat(),
        invocation: invocation(seed),
        interrupted: interrupted() && !is_out_of_time(),
        is_verbose: reporting.verbose,
        early_error: None,
    };
    if reporting.json {
        terminal::print_plain(report.to_json())?;
    } else {
        terminal::print(&report.to_text())?;
    }
    report.warning_lines().iter().for_each(|warning| terminal::warning(warning));
    report.errors().iter().for_each(|error| terminal::error(error));
    Ok(report.verdict().into())
}

/// Gives a script its JSON even if the command has stopped before it had any results.
pub fn publish_early_error(error: &str) {
    progress::clear();
    let report =
        Report { early_error: Some(error.to_owned()), interrupted: interrupted(), ..Report::default() };
    // The error itself goes to standard error in any case.
    _ = terminal::print_plain(report.to_json());
}

/// Adds an error to a run that has found nothing. A finding stands whatever was not replayed.
pub fn add_unless_found(sections: &mut [Section], error: Option<String>) {
    if !sections.iter().any(Section::has_findings)
        && let Some(last) = sections.last_mut()
    {
        last.results.errors.extend(error.map(Into::into));
    }
}

/// This very command, with the seed that it drew.
fn invocation(seed: Option<u64>) -> Vec<String> {
    let arguments = env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
    let mut words: Vec<String> =
        ["dissent".to_owned()].into_iter().chain(arguments.filter(|word| word != "--json")).collect();
    // `repro` has its seed in the case id.
    let takes_a_seed = words.get(1).is_none_or(|command| command != "repro");
    let has_drawn_it = takes_a_seed && !words.iter().any(|word| word.starts_with("--seed"));
    if let Some(seed) = seed.filter(|_| has_drawn_it) {
        words.extend(["--seed".to_owned(), seed.to_string()]);
    }
    words
}
