//! A package's table: what each submission claims, and what it has got.

use std::path::Path;

use dissent_engine::text::{counted, labelled};
use dissent_packages::SubmissionVerdict;

use crate::report::{BAD, HEADING, Page, Section, VerdictTable};

pub fn table(problem: &str, verdict_table: &VerdictTable) -> Page {
    let basis = verdict_table.basis.map(|(slowest, factor)| {
        format!(", from {factor} times the slowest run, {:.2}s", slowest.as_secs_f64())
    });
    let tests = counted(verdict_table.tests, "stored test");
    let limit = verdict_table.time_limit;
    let header = ["submission", "claims", "got", "first failing test", "slowest"].map(String::from);
    let rows = verdict_table.rows.iter().map(|it| row(problem, it));
    let mut page = Page::default();
    page.styled(HEADING, problem)
        .line(&format!(": {tests}, time limit {limit:?}{}", basis.unwrap_or_default()));
    page.table(&Vec::from_iter([header.to_vec()].into_iter().chain(rows)), header.len() - 1);
    for skipped in &verdict_table.skipped {
        page.text(&labelled("skipped", &format!("{}: {}", within(problem, &skipped.path), skipped.reason)));
    }
    verdict_table.notes.iter().for_each(|note| _ = page.text(&labelled("note", note)));
    page.text("\n");
    page
}

/// The mismatches that no input shows.
pub fn survivors(page: &mut Page, section: &Section) {
    for survivor in section.survivors() {
        page.styled(BAD, &format!("{}: {}: {}", section.problem, survivor.path, SubmissionVerdict::SURVIVES))
            .text("\n");
        page.line(&labelled("detail", &survivor.what_it_lacks()));
    }
}

fn row(problem: &str, verdict: &SubmissionVerdict) -> Vec<String> {
    vec![
        within(problem, Path::new(&verdict.path)),
        verdict.claims.clone(),
        format!("{}{}", verdict.got, if verdict.is_mismatch { " (!)" } else { "" }),
        verdict.test.clone().unwrap_or_default(),
        verdict.slowest.map(|cpu| format!("{:.2}s", cpu.as_secs_f64())).unwrap_or_default(),
    ]
}

fn within(problem: &str, path: &Path) -> String {
    let path = path.strip_prefix(problem).unwrap_or(path);
    path.strip_prefix("submissions").unwrap_or(path).display().to_string()
}
