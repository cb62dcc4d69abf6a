//! How far a proof is, and what it leaves open.

use dissent_engine::text::{counted, grouped};
use dissent_engine::verdict::DoubtKind;
use dissent_engine::work::Shard;
use dissent_proof::{Bounds, SizeProgress};

use crate::report::{HEADING, Page, ProofSummary, Section};

pub fn write(page: &mut Page, section: &Section, proof: &ProofSummary) {
    let is_shard = proof.record.shard != Shard::WHOLE;
    let share = if is_shard { format!("shard {} of ", proof.record.shard) } else { String::new() };
    let solver = &section.solvers[0].name;
    let state = state(section, proof);
    page.styled(HEADING, &section.problem).line(&format!(": {share}the proof of {solver} is {state}"));
    let has_gaps = is_shard || !proof.not_covered.is_empty();
    page.table(&by_size(proof), 2).line(if has_gaps {
        "  not covered:"
    } else {
        "  no legal input is beyond these bounds"
    });
    if is_shard {
        page.line("  - the other shards; `prove --confirm` adds them up");
    }
    for gap in &proof.not_covered {
        page.line(&format!("  - {gap}"));
    }
    if proof.earlier_inputs > 0 && proof.confirmed_from.is_none() {
        page.line(&format!("  resumed after {}", counted(proof.earlier_inputs, "input")));
    }
    if let Some(path) = &proof.path {
        page.line(&format!("  recorded in {path}"));
    }
    page.text("\n");
}

fn state(section: &Section, proof: &ProofSummary) -> String {
    match proof.confirmed_from {
        Some(shards) => format!("complete, by the records of {}", counted(shards, "shard")),
        None if section.findings().next().is_some() => "refuted".to_owned(),
        None if section.results.doubts.iter().any(|doubt| doubt.kind != DoubtKind::Unfinished) => {
            "in doubt".to_owned()
        }
        None if proof.record.is_complete() => "complete".to_owned(),
        None => match proof.reached {
            Some(Bounds { size, max_value }) => {
                let values = max_value.map(|value| format!(" --max-value {value}")).unwrap_or_default();
                format!("complete up to --size {size}{values}; the same command goes further")
            }
            None => "not complete; the same command resumes it".to_owned(),
        },
    }
}

fn by_size(proof: &ProofSummary) -> Vec<Vec<String>> {
    let mut rows = vec![["n", "checked", "inputs", "sum of answers", "done"].map(String::from).to_vec()];
    for (size, stage) in proof.sizes() {
        let share = stage.estimate.map(|inputs| inputs / proof.record.shard.count as f64);
        let inputs = grouped(size.inputs);
        let answer_sum = grouped(size.answer_sum);
        rows.push(vec![
            size.n.to_string(),
            stage.method.to_string(),
            inputs,
            answer_sum,
            percent_done(size, share),
        ]);
    }
    if !proof.has_sums {
        const SUMS: usize = 3;
        rows.iter_mut().for_each(|row| _ = row.remove(SUMS));
    }
    rows
}

/// The percentage is rounded down, so that only all of it is 100%.
fn percent_done(size: &SizeProgress, estimate: Option<f64>) -> String {
    let tenths = match estimate {
        _ if size.units_done == size.units => 1000,
        Some(inputs) => ((1000.0 * size.inputs as f64 / inputs.max(1.0)) as u128).min(999),
        None => u128::from(size.units_done) * 1000 / u128::from(size.units),
    };
    format!("{}.{}%", tenths / 10, tenths % 10)
}
