//! The report for the screen: for each problem its findings and what was covered, then one last line.

mod coverage;
mod proof;
mod refresh;
mod slowest;
mod tallies;
mod verdict_table;
mod warm;

use anstyle::Style;
use dissent_engine::text::{counted, labelled};

pub use verdict_table::table as verdict_table;

use super::page::{BAD, GOOD, HEADING, Page};
use super::{Evidence, Report, Section, quoted, repro};

pub fn render(report: &Report) -> Page {
    let mut page = Page::default();
    for section in &report.sections {
        for finding in &section.results.findings {
            let repro = quoted(&repro::command(report, section, finding));
            page.styled(BAD, &format!("{}: {}", section.problem, finding.headline())).text("\n");
            page.text(&finding.explanation(&report.wording_for(section))).line(&labelled("repro", &repro));
        }
        verdict_table::survivors(&mut page, section);
        match &section.evidence {
            Evidence::Tallies => tallies::write(&mut page, section),
            Evidence::Guidance(guidance) => {
                tallies::write(&mut page, section);
                coverage::write(&mut page, section, guidance);
            }
            Evidence::SlowestSearch(slowest_search) => slowest::write(&mut page, section, slowest_search),
            Evidence::Proof(summary) => proof::write(&mut page, section, summary),
            Evidence::Refresh(entries) => refresh::write(&mut page, section, entries),
            Evidence::FuzzRuns(_) | Evidence::StoredTests => {}
        }
        warm::write(&mut page, section);
    }
    if report.sections.iter().all(|section| section.refreshed().is_some()) {
        return page;
    }
    let (style, verdict) = verdict(report);
    let cases = match report.sections.iter().find(|section| section.shortfall().is_some()) {
        Some(section) => format!("{} run", counted(section.cases_run(), "case")),
        None => format!("{} judged", counted(report.cases(), "case")),
    };
    let seed = report.seed.map(|seed| format!(", seed {seed}")).unwrap_or_default();
    let ending = if report.interrupted { ", interrupted" } else { "" };
    page.styled(style, &verdict).line(&format!(": {cases} in {:.2}s{seed}{ending}", report.seconds()));
    page
}

fn verdict(report: &Report) -> (Style, String) {
    let mut proofs = report.sections.iter().filter_map(Section::proof);
    if report.findings() > 0 {
        (BAD, counted(report.findings(), "finding"))
    } else if !report.errors().is_empty() {
        (BAD, "trouble".to_owned())
    } else if proofs.any(|proof| !proof.record.is_complete()) {
        (HEADING, "nothing found so far".to_owned())
    } else if let Some(shortfall) = report.sections.iter().find_map(Section::shortfall) {
        (HEADING, format!("nothing found, but {shortfall}"))
    } else {
        (GOOD, "nothing found".to_owned())
    }
}
