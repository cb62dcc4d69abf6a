//! What a package adds to the JSON.

use dissent_packages::{Skipped, Standing};

use super::schema;
use crate::report::{Report, Section};

pub fn package(section: &Section) -> Option<schema::Package<'_>> {
    let standings = section.standings.as_ref()?;
    let skipped = |Skipped { path, reason }: &Skipped| schema::Skipped {
        path: path.display().to_string(),
        reason: reason.clone(),
    };
    Some(schema::Package {
        submissions: standings.rows.iter().map(submission).collect(),
        stored_tests: standings.tests,
        time_limit: standings.time_limit.as_secs_f64(),
        skipped: standings.skipped.iter().map(skipped).collect(),
        notes: &standings.notes,
    })
}

/// A finding with no input.
pub fn survivor<'a>(report: &Report, section: &'a Section, standing: &'a Standing) -> schema::Finding<'a> {
    schema::Finding {
        problem: &section.problem,
        solver: &standing.path,
        role: "solver",
        kind: Standing::SURVIVES,
        detail: standing.what_it_lacks(),
        repro: report.invocation.clone(),
        ..schema::Finding::default()
    }
}

fn submission(standing: &Standing) -> schema::Submission<'_> {
    schema::Submission {
        path: &standing.path,
        claims: &standing.claims,
        got: standing.got,
        mismatch: standing.is_mismatch,
        test: standing.test.as_deref(),
        seconds: standing.slowest.map(|cpu| cpu.as_secs_f64()),
    }
}
