//! The report as one JSON object. Fields may be added, and never changed or removed.

use serde_json::{Value, json};

use super::{Report, Section};
use crate::engine::finding::Finding;
use crate::work::interrupted;

pub fn render(report: &Report) -> Value {
    let (mut findings, mut broken, mut solvers) = (Vec::new(), Vec::new(), Vec::new());
    for section in report.sections {
        let entry = |finding: &Finding| {
            let mut entry = json!(finding);
            (entry["problem"], entry["repro"]) =
                (json!(section.problem), json!(report.repro(section, finding)));
            entry
        };
        findings.extend(section.findings().map(entry));
        broken.extend(section.breakages().map(entry));
        solvers.extend(coverage(section));
    }
    let sections = report.sections.iter();
    let mut object = json!({
        "schema": 1,
        "seed": report.seed.map(|seed| seed.to_string()),
        "cases": sections.clone().map(Section::cases).sum::<u64>(),
        "seconds": (report.seconds() * 1e4).round() / 1e4,
        "findings": findings,
        "broken": broken,
        "solvers": solvers,
        "rejected": sections.clone().map(|section| section.outcome.rejected).sum::<u64>(),
        "warnings": sections.clone().flat_map(|section| &section.outcome.warnings).collect::<Vec<_>>(),
        "troubles": sections.clone().flat_map(Section::troubles).collect::<Vec<_>>(),
        "interrupted": interrupted(),
    });
    if let Some(proof) = sections.filter_map(|section| section.proof.as_ref()).next() {
        let sizes = proof.record.sizes.iter().zip(&proof.methods);
        let size = |(progress, method)| {
            let mut size = json!(progress);
            size["method"] = json!(method);
            size
        };
        object["sizes"] = sizes.map(size).collect();
        object["complete"] = json!(proof.record.is_complete());
        object["shard"] = json!(proof.record.shard);
        object["resumed_inputs"] = json!(proof.earlier);
        object["not_covered"] = json!(proof.not_covered);
        object["record"] = json!(proof.path);
    }
    object
}

fn coverage(section: &Section) -> impl Iterator<Item = Value> {
    section.solvers.iter().zip(&section.outcome.coverage).map(|((solver, limit), coverage)| {
        let slowest = coverage.slowest.as_ref().zip(*limit).map(|(slowest, limit)| {
            json!({"case": slowest.source, "size": slowest.size, "seconds": slowest.cpu.as_secs_f64(), "limit": limit.as_secs_f64()})
        });
        json!({
            "problem": section.problem,
            "solver": solver,
            "cases": coverage.total().judged(),
            "replayed": coverage.replayed,
            "judged_by": coverage.total(),
            "by_size": coverage.bands().collect::<Vec<_>>(),
            "slowest": slowest,
        })
    })
}
