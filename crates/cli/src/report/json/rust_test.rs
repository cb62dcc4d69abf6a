//! The JSON for `fuzz --test`, which has those fields of the usual report that a test can fill.

use dissent_engine::verdict::{DoubtKind, Verdict};

use super::{SCHEMA, one_line, rounded, schema};
use crate::report::TestReport;
use crate::report::rust_test::TestFinding;

pub fn of_a_test(report: &TestReport) -> String {
    let problem = report.test.name.as_str();
    let found = report.outcomes.iter().filter_map(|outcome| outcome.finding.as_ref());
    let (findings, broken) = found.map(|it| finding(report, it)).partition(|it| it.role == "solver");
    let kind = if report.interrupted { DoubtKind::Unfinished } else { DoubtKind::Evidence }.name();
    let doubt = |message| schema::Doubt { problem, kind, message, input: None, expected: None, actual: None };
    one_line(&schema::Report {
        schema: SCHEMA,
        verdict: report.verdict().name(),
        doubts: report.messages(Verdict::Undecided).into_iter().map(doubt).collect(),
        seed: Some(report.seed.to_string()),
        cases: report.cases(),
        seconds: rounded(report.took.as_secs_f64()),
        findings,
        broken,
        warnings: report.warnings(),
        troubles: report.messages(Verdict::Error),
        interrupted: report.interrupted,
        ..schema::Report::default()
    })
}

fn finding<'a>(report: &'a TestReport, found: &'a TestFinding) -> schema::Finding<'a> {
    let repro = |case| [&["env".to_owned(), format!("DISSENT_CASE={case}")], &report.command[..]].concat();
    schema::Finding {
        problem: &report.test.name,
        solver: &found.solver,
        role: &found.role,
        kind: &found.kind,
        input: &found.input,
        expected: found.expected.as_deref(),
        actual: found.actual.as_deref(),
        detail: found.detail.clone(),
        path: found.path.as_deref(),
        case_id: found.case_id.as_deref(),
        repro: found.case_id.as_ref().map(repro).unwrap_or_default(),
        ..schema::Finding::default()
    }
}
