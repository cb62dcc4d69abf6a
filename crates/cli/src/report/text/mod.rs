//! The report for the screen: for each problem its findings and what was covered, then one last line.

mod coverage;
mod proof;
mod refresh;
mod slowest;
mod summary;
mod tallies;
mod verdict_table;
mod warm;

use anstyle::Style;
use dissent_engine::text::{counted, labelled};
use dissent_engine::verdict::{Example, Verdict};

pub use verdict_table::table as verdict_table;

use super::page::{BAD, GOOD, Page, UNSURE};
use super::{Against, Evidence, Report, Section, quoted, repro};
use crate::last_input::{LAST_ANSWER, LAST_INPUT};

const GUESSED_LIMITS: &str = "only within the guessed limits";

pub fn render(report: &Report) -> Page {
    let mut page = Page::default();
    for section in &report.sections {
        let mut last_input = last_input(section);
        for finding in &section.results.findings {
            let repro = quoted(&repro::command(report, section, finding));
            page.styled(BAD, &format!("{}{}", section.title_prefix(), finding.headline())).text("\n");
            page.text(&finding.explanation(&report.wording_for(section)));
            page.text(&last_input.take().unwrap_or_default()).line(&labelled("repro", &repro));
        }
        verdict_table::after_the_search(&mut page, section);
        match &section.evidence {
            Evidence::Tallies => write_what_was_covered(&mut page, section, report.is_verbose),
            Evidence::Guidance(guidance) => {
                write_what_was_covered(&mut page, section, report.is_verbose);
                let is_in_full = guidance.is_asked_for || report.is_verbose;
                let write = if is_in_full { coverage::write } else { coverage::write_briefly };
                write(&mut page, section, guidance);
            }
            Evidence::SlowestSearch(slowest_search) => slowest::write(&mut page, section, slowest_search),
            Evidence::Proof(summary) => proof::write(&mut page, section, summary),
            Evidence::Refresh(entries) => refresh::write(&mut page, section, entries),
            Evidence::FuzzRuns(_) | Evidence::StoredTests => {}
        }
        for line in section.against.iter().flat_map(Against::lines) {
            page.line(&format!("  {line}"));
        }
        if report.is_verbose {
            warm::write(&mut page, section);
        }
        for doubt in &section.results.doubts {
            page.styled(UNSURE, "doubt")
                .line(&format!(": {}", doubt.diagnostic.worded(&report.wording_for(section))));
            let example = doubt.example.as_ref().map(Example::explanation);
            page.line(&example.map(|it| it + &last_input.take().unwrap_or_default()).unwrap_or_default());
        }
    }
    if report.sections.iter().all(|section| section.refreshed().is_some()) {
        return page;
    }
    let cases = match report.sections.iter().find(|section| section.shortfall().is_some()) {
        Some(section) => format!("{} run", counted(section.cases_run(), "case")),
        None => format!("{} judged", counted(report.cases(), "case")),
    };
    let seed = report.seed.map(|seed| format!(", seed {seed}")).unwrap_or_default();
    let ending = if report.interrupted { ", interrupted" } else { "" };
    let verdict = report.verdict();
    let gist = gist(report).map(|gist| format!("{gist}, ")).unwrap_or_default();
    page.styled(style_of(verdict), verdict.name());
    page.line(&format!(": {gist}{cases} in {:.2}s{seed}{ending}", report.seconds()));
    page
}

fn write_what_was_covered(page: &mut Page, section: &Section, is_verbose: bool) {
    if is_verbose {
        tallies::write(page, section);
    } else if section.results.is_clean() {
        summary::write(page, section);
    } else {
        tallies::write_solvers(page, section);
    }
}

/// The paragraph that names `last.in`, if it holds this section's first failing input.
fn last_input(section: &Section) -> Option<String> {
    let path = section.corpus_root.as_ref().filter(|_| section.has_last_input)?.join(LAST_INPUT);
    let answer =
        section.first_failing_input()?.1.map(|_| format!(", with the expected output in {LAST_ANSWER}"));
    Some(labelled("also in", &format!("{}{}", path.display(), answer.unwrap_or_default())))
}

pub fn style_of(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Pass => GOOD,
        Verdict::Undecided => UNSURE,
        Verdict::Fail | Verdict::Error => BAD,
    }
}

/// What the last line says between the verdict and the count of cases.
fn gist(report: &Report) -> Option<String> {
    let doubts: usize = report.sections.iter().map(|section| section.results.doubts.len()).sum();
    match report.verdict() {
        Verdict::Pass => (report.sections.iter().find_map(Section::shortfall).map(String::from))
            .or_else(|| report.sections.iter().find_map(|section| section.against.as_ref()?.slowdown()))
            .or_else(|| {
                report.sections.iter().any(Section::has_guessed_limits).then(|| GUESSED_LIMITS.to_owned())
            }),
        Verdict::Undecided => Some(counted(doubts, "doubt")),
        Verdict::Fail | Verdict::Error => {
            (report.findings() > 0).then(|| counted(report.findings(), "finding"))
        }
    }
}
