//! What a package adds to the JSON.

use dissent_packages::{Skipped, SubmissionVerdict};

use super::schema;
use crate::report::{Report, Section};

pub fn package(section: &Section) -> Option<schema::Package<'_>> {
    let verdict_table = section.verdict_table.as_ref()?;
    let skipped = |Skipped { path, reason }: &Skipped| schema::Skipped {
        path: path.display().to_string(),
        reason: reason.clone(),
    };
    Some(schema::Package {
        submissions: verdict_table.rows.iter().map(submission).collect(),
        stored_tests: verdict_table.tests,
        time_limit: verdict_table.time_limit.as_secs_f64(),
        skipped: verdict_table.skipped.iter().map(skipped).collect(),
        notes: &verdict_table.notes,
    })
}

/// A finding with no input.
pub fn survivor<'a>(
    report: &Report,
    section: &'a Section,
    verdict: &'a SubmissionVerdict,
) -> schema::Finding<'a> {
    schema::Finding {
        problem: &section.problem,
        solver: &verdict.path,
        role: "solver",
        kind: SubmissionVerdict::SURVIVES,
        detail: verdict.what_it_lacks(),
        repro: report.invocation.clone(),
        ..schema::Finding::default()
    }
}

fn submission(verdict: &SubmissionVerdict) -> schema::Submission<'_> {
    schema::Submission {
        path: &verdict.path,
        claims: &verdict.claims,
        got: verdict.got,
        mismatch: verdict.is_mismatch,
        test: verdict.test.as_deref(),
        seconds: verdict.slowest.map(|cpu| cpu.as_secs_f64()),
    }
}
