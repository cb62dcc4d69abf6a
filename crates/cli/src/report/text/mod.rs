//! The report for the screen: for each problem its findings and what was covered, then one last line.

mod coverage;
mod proof;
mod refresh;
mod slowest;
mod summary;
mod tallies;
mod verdict_table;
mod warm;

use std::slice;

use anstyle::Style;
use dissent_engine::text::{counted, labelled};
use dissent_engine::verdict::{Example, Verdict};

pub use verdict_table::table as verdict_table;

use super::page::{BAD, GOOD, Page, UNSURE};
use super::{Against, Evidence, Report, Section, quoted, repro};
use crate::last_input::{LAST_ANSWER, LAST_INPUT};
use crate::task::Guidance;

const GUESSED_LIMITS: &str = "only within the guessed limits";

pub fn render(report: &Report) -> Page {
    let mut page = Page::default();
    let is_only_a_summary = |section: &Section| {
        has_a_summary(report, section)
            && section.verdict() == Verdict::Pass
            && guidance_in_full(report, section).is_none()
    };
    let share_a_summary = |one: &Section, next: &Section| {
        [one, next].into_iter().all(|it| it.inputs_from.is_some() && is_only_a_summary(it))
    };
    for sections in report.sections.chunk_by(share_a_summary) {
        match sections {
            [section] => write_section(&mut page, report, section),
            _ => summary::write(&mut page, sections, !report.warnings().is_empty()),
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
    let fix = if is_fixed(report) { "what failed earlier is fixed, " } else { "" };
    page.styled(style_of(verdict), verdict.name());
    page.line(&format!(": {fix}{gist}{cases} in {:.2}s{seed}{ending}", report.seconds()));
    page
}

fn write_section(page: &mut Page, report: &Report, section: &Section) {
    let mut last_input = last_input(section);
    for finding in &section.results.findings {
        let repro = quoted(&repro::command(report, section, finding));
        page.styled(BAD, &format!("{}{}", section.title_prefix(), finding.headline())).text("\n");
        page.text(&finding.explanation(&report.wording_for(section)));
        page.text(&last_input.take().unwrap_or_default()).line(&labelled("repro", &repro));
    }
    verdict_table::after_the_search(page, section);
    if has_a_summary(report, section) {
        summary::write(page, slice::from_ref(section), !report.warnings().is_empty());
    } else {
        write_evidence(page, section, report.is_verbose);
    }
    if let Some(guidance) = guidance_in_full(report, section) {
        coverage::write(page, section, guidance);
    }
    if report.is_verbose {
        warm::write(page, section);
    }
    for doubt in &section.results.doubts {
        page.styled(UNSURE, "doubt")
            .line(&format!(": {}", doubt.diagnostic.worded(&report.wording_for(section))));
        let example = doubt.example.as_ref().map(Example::explanation);
        page.line(&example.map(|it| it + &last_input.take().unwrap_or_default()).unwrap_or_default());
    }
}

fn has_a_summary(report: &Report, section: &Section) -> bool {
    matches!(section.evidence, Evidence::Tallies | Evidence::Guidance(_))
        && !report.is_verbose
        && section.results.is_clean()
}

fn guidance_in_full<'s>(report: &Report, section: &'s Section) -> Option<&'s Guidance> {
    match &section.evidence {
        Evidence::Guidance(guidance) if guidance.is_asked_for || report.is_verbose => Some(guidance),
        _ => None,
    }
}

fn write_evidence(page: &mut Page, section: &Section, is_verbose: bool) {
    match &section.evidence {
        Evidence::Tallies | Evidence::Guidance(_) if is_verbose => tallies::write(page, section),
        Evidence::Tallies | Evidence::Guidance(_) => tallies::write_solvers(page, section),
        Evidence::SlowestSearch(slowest_search) => slowest::write(page, section, slowest_search),
        Evidence::Proof(summary) => proof::write(page, section, summary),
        Evidence::Refresh(entries) => refresh::write(page, section, entries),
        Evidence::FuzzRuns(_) | Evidence::StoredTests => {}
    }
    for line in section.against.iter().flat_map(Against::lines) {
        page.line(&format!("  {line}"));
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

/// A doubt that shows an input may be the earlier failure again, and an interrupted checked build has not tried it.
fn is_fixed(report: &Report) -> bool {
    let has_no_failure =
        |section: &Section| section.results.is_clean() && section.first_failing_input().is_none();
    !report.interrupted
        && report.sections.iter().all(has_no_failure)
        && report.sections.iter().any(|section| section.reports_a_fix)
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
