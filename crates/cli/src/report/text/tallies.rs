//! What a search or a replay covered: a table of solvers, and one of sizes.

use dissent_engine::execution::{Band, Counts, Finding, Tally};
use dissent_engine::text::{counted, grouped};
use dissent_engine::verdict::Verdict;

use crate::report::section::SolverInfo;
use crate::report::{HEADING, Page, Section};

const PASS: &str = "pass";
/// The word for a pass without a reference.
const SURVIVED: &str = "survived";

/// Only the table of solvers, where there are several.
pub fn write_solvers(page: &mut Page, section: &Section) {
    if section.solvers.len() > 1 {
        write_heading(page, section).table(&by_solver(section), 2).text("\n");
    }
}

fn write_heading<'p>(page: &'p mut Page, section: &Section) -> &'p mut Page {
    let problem = section.naming.problem.as_ref().map(|_| section.problem.clone());
    let source = section.inputs_from.map(|source| format!("inputs from the {}", source.name()));
    match Vec::from_iter(problem.into_iter().chain(source)).join(": ") {
        heading if heading.is_empty() => page,
        heading => page.styled(HEADING, &heading).text("\n"),
    }
}

pub fn write(page: &mut Page, section: &Section) {
    let fullest = fullest_clean_tally(section);
    // For a single solver that failed, its finding has said all.
    if fullest.is_none() && section.solvers.len() < 2 {
        return;
    }
    write_heading(page, section).table(&by_solver(section), 2);
    if let Some(tally) = fullest {
        page.text("\n").table(&by_size(tally, section.has_sizes()), 0);
        for line in against_the_limits(section, tally) {
            page.line(&format!("  {line}"));
        }
    }
    if section.results.rejected > 0 {
        page.line(&format!(
            "  the {} rejected {}",
            section.rejecter_name,
            counted(section.results.rejected, "more input")
        ));
    }
    page.text("\n");
}

pub fn fullest_clean_tally(section: &Section) -> Option<&Tally> {
    let clean = section.tallied().into_iter().filter(|(solver, _)| kinds_found(section, solver).is_empty());
    let fullest = clean.map(|(_, tally)| tally).max_by_key(|tally| tally.total().all())?;
    (fullest.total().all() > 0).then_some(fullest)
}

fn kinds_found(section: &Section, solver: &SolverInfo) -> Vec<&'static str> {
    let own = section.findings().filter(|finding| finding.solver == solver.name);
    own.map(|finding| finding.failure.kind.name()).collect()
}

fn by_solver(section: &Section) -> Vec<Vec<String>> {
    let header = ["solver", "result", "judged", "from corpus", "slowest case"].map(String::from);
    let mut rows = vec![header.to_vec()];
    for (solver, tally) in section.tallied() {
        let result = result(section, solver, tally);
        let slowest = slowest(section, solver, tally)
            .filter(|_| [PASS, SURVIVED].contains(&result.as_str()))
            .unwrap_or_default();
        rows.push(vec![
            solver.name.clone(),
            result,
            grouped(tally.total().judged()),
            grouped(tally.replayed),
            slowest,
        ]);
    }
    let is_any_timed = section.solvers.iter().any(|solver| solver.time_limit.is_some());
    if !is_any_timed {
        rows.iter_mut().for_each(|row| row.truncate(header.len() - 1));
    }
    rows
}

fn result(section: &Section, solver: &SolverInfo, tally: &Tally) -> String {
    let kinds = kinds_found(section, solver);
    if !kinds.is_empty() {
        kinds.join(", ")
    } else if section.findings().any(|finding| is_in_a_tie(finding, solver)) {
        "disputed".to_owned()
    } else if section.verdict() == Verdict::Undecided {
        Verdict::Undecided.name().to_owned()
    } else if section.shortfall().is_some() && section.judge_failures().next().is_none() {
        SURVIVED.to_owned()
    } else if tally.total().judged() == 0 || section.verdict() == Verdict::Error {
        "unknown".to_owned()
    } else {
        PASS.to_owned()
    }
}

/// Whether the finding might as well have been this solver's.
fn is_in_a_tie(finding: &Finding, solver: &SolverInfo) -> bool {
    let votes =
        |name| finding.split.iter().find(|side| side.solvers.contains(name)).map(|side| side.solvers.len());
    votes(&solver.name).is_some() && votes(&solver.name) == votes(&finding.solver)
}

fn slowest(section: &Section, solver: &SolverInfo, tally: &Tally) -> Option<String> {
    let slowest = tally.slowest.as_ref()?;
    let limit = solver.time_limit?;
    let seconds = slowest.cpu.as_secs_f64();
    let size = section.has_sizes().then(|| format!("size {}, ", grouped(slowest.size)));
    Some(format!("{seconds:.3}s of {limit:?}, {}{}", size.unwrap_or_default(), slowest.source))
}

/// What was compared and what was only run, beside what the problem allows.
fn against_the_limits(section: &Section, tally: &Tally) -> Vec<String> {
    let mut lines = Vec::new();
    let limit = grouped(section.largest_size);
    lines.extend(
        section
            .results
            .exhausted
            .map(|it| format!("ran {}, {} in all", section.every_case(), grouped(it.cases))),
    );
    if section.has_sizes() && tally.largest_judged > 0 {
        lines.push(format!(
            "compared up to size {}, where the limit is {limit}",
            grouped(tally.largest_judged)
        ));
    }
    if tally.limit_files > 0 {
        let size = section.has_sizes().then(|| format!("size {} of {limit}", grouped(tally.largest_run)));
        let cases = section
            .most_cases
            .map(|most| format!("{} of {}", grouped(tally.most_cases_run), counted(most, "case")));
        let reached: Vec<String> = size.into_iter().chain(cases).collect();
        let reached =
            if reached.is_empty() { String::new() } else { format!(", up to {}", reached.join(" and ")) };
        lines.push(format!("ran {} at the limits{reached}", counted(tally.limit_files, "input")));
    }
    for (solver, tally) in
        section.tallied().into_iter().filter(|(solver, _)| kinds_found(section, solver).is_empty())
    {
        if let Some(inputs) = tally.checked.filter(|&inputs| inputs > 0) {
            lines.push(format!(
                "a build of {} with run-time checks ran {}",
                solver.name,
                counted(inputs, "case")
            ));
        }
        if let (Some(file), Some(limit)) = (&tally.slowest_file, solver.time_limit) {
            let seconds = file.cpu.as_secs_f64();
            lines.push(format!(
                "slowest input at the limits for {}: {seconds:.3}s of {limit:?}, with {}",
                solver.name, file.source
            ));
        }
    }
    lines
}

/// A heading, and the count that stands below it.
type Column = (&'static str, fn(Counts) -> u64);

const COLUMNS: [Column; 6] = [
    ("reference", |counts| counts.reference),
    ("certificate", |counts| counts.certificate),
    ("stored answer", |counts| counts.stored),
    ("interactor", |counts| counts.interactor),
    ("only compared", |counts| counts.compared),
    ("not judged", |counts| counts.unjudged),
];

/// The cases of each size by what judged them, without the columns that are empty. Cases without sizes share one row.
fn by_size(tally: &Tally, has_sizes: bool) -> Vec<Vec<String>> {
    let used: Vec<Column> = COLUMNS.into_iter().filter(|(_, count)| count(tally.total()) > 0).collect();
    let row = |label: String, counts: Counts| {
        let cells = used.iter().map(|(_, count)| grouped(count(counts)));
        [label].into_iter().chain(cells).collect()
    };
    let headings = used.iter().map(|&(heading, _)| heading);
    let mut rows =
        vec![[if has_sizes { "size" } else { "" }].into_iter().chain(headings).map(String::from).collect()];
    rows.extend(tally.bands().filter(|_| has_sizes).map(|band| row(sizes(band), band.counts)));
    if rows.len() != 2 {
        rows.push(row("all".to_owned(), tally.total()));
    }
    rows
}

fn sizes(band: &Band) -> String {
    if band.from == band.to {
        grouped(band.to)
    } else {
        format!("{}-{}", grouped(band.from), grouped(band.to))
    }
}
