//! The report for the screen.

use std::time::Duration;

use super::{Proof, Report, Section};
use crate::cli::terminal::{BAD, GOOD, HEADING, Page, quoted};
use crate::engine::tally::{Counts, Tally};
use crate::text::{counted, grouped, labelled};
use crate::work::{Shard, interrupted};

pub fn render(report: &Report) -> Page {
    let mut page = Page::default();
    for section in report.sections {
        for finding in &section.outcome.findings {
            page.styled(BAD, &format!("{}: {}", section.problem, finding.headline())).text("\n");
            for (label, text) in finding.sections() {
                page.text(&labelled(label, &text));
            }
            page.text(&labelled("repro", &quoted(&report.repro(section, finding)))).text("\n");
        }
        match &section.proof {
            Some(proof) => proof_summary(&mut page, section, proof),
            None => coverage_summary(&mut page, section),
        }
    }
    let findings: usize = report.sections.iter().map(|section| section.findings().count()).sum();
    let is_unfinished = report
        .sections
        .iter()
        .any(|section| section.proof.as_ref().is_some_and(|proof| !proof.record.is_complete()));
    match findings {
        0 if report.sections.iter().any(|section| section.troubles().next().is_some()) => {
            page.styled(BAD, "trouble")
        }
        0 if is_unfinished => page.styled(HEADING, "nothing found so far"),
        0 => page.styled(GOOD, "nothing found"),
        _ => page.styled(BAD, &counted(findings, "finding")),
    };
    let cases = counted(report.sections.iter().map(Section::cases).sum::<u64>(), "case");
    let seed = report.seed.map(|seed| format!(", seed {seed}")).unwrap_or_default();
    let ending = if interrupted() { ", interrupted" } else { "" };
    page.text(&format!(": {cases} judged in {:.2}s{seed}{ending}\n", report.seconds()));
    page
}

fn coverage_summary(page: &mut Page, section: &Section) {
    let results: Vec<_> = section.solvers.iter().zip(&section.outcome.coverage).collect();
    let kinds = |name: &str| {
        let own = section.findings().filter(|finding| finding.solver == name);
        own.map(|finding| finding.fault.kind.to_string()).collect::<Vec<_>>().join(", ")
    };
    let clean =
        results.iter().filter(|((name, _), coverage)| kinds(name).is_empty() && coverage.total().all() > 0);
    let fullest = clean.map(|&(_, coverage)| coverage).max_by_key(|coverage| coverage.total().all());
    if fullest.is_none() && results.len() < 2 {
        return;
    }
    page.styled(HEADING, &section.problem).text("\n");
    let has_programs = results.iter().any(|((_, limit), _)| limit.is_some());
    let mut rows = vec![["solver", "result", "judged", "from corpus"].map(String::from).to_vec()];
    rows[0].extend(has_programs.then(|| "slowest case".to_owned()));
    for ((name, limit), coverage) in results {
        let result = match kinds(name) {
            kinds if !kinds.is_empty() => kinds,
            _ if coverage.total().judged() == 0 || section.breakages().next().is_some() => {
                "unknown".to_owned()
            }
            _ => "pass".to_owned(),
        };
        let slowest = limit.filter(|_| result == "pass").and_then(|limit| slowest(coverage, limit));
        let mut row =
            vec![name.clone(), result, grouped(coverage.total().judged()), grouped(coverage.replayed)];
        row.extend(has_programs.then(|| slowest.unwrap_or_default()));
        rows.push(row);
    }
    page.table(&rows, 2);
    if let Some(coverage) = fullest {
        page.text("\n").table(&by_size(coverage), 0);
    }
    if section.outcome.rejected > 0 {
        page.text(&format!("  the validator rejected {}\n", counted(section.outcome.rejected, "more input")));
    }
    page.text("\n");
}

fn slowest(coverage: &Tally, limit: Duration) -> Option<String> {
    let slowest = coverage.slowest.as_ref()?;
    Some(format!(
        "{:.3}s of {limit:?}, size {}, {}",
        slowest.cpu.as_secs_f64(),
        grouped(slowest.size),
        slowest.source
    ))
}

/// The cases of each size by what judged them, without the columns that are empty.
fn by_size(coverage: &Tally) -> Vec<Vec<String>> {
    let cells = |counts: Counts| {
        [
            ("reference", counts.reference),
            ("certificate", counts.certificate),
            ("stored answer", counts.stored),
            ("only compared", counts.compared),
            ("not judged", counts.unjudged),
        ]
    };
    let totals = cells(coverage.total());
    let row = |label: String, counts: Counts| {
        let used = cells(counts).into_iter().zip(totals).filter(|(_, total)| total.1 > 0);
        std::iter::once(label).chain(used.map(|(cell, _)| grouped(cell.1))).collect()
    };
    let header =
        std::iter::once("size").chain(totals.iter().filter(|total| total.1 > 0).map(|total| total.0));
    let mut rows = vec![header.map(String::from).collect()];
    for band in coverage.bands() {
        let sizes = if band.from == band.to {
            grouped(band.to)
        } else {
            format!("{}-{}", grouped(band.from), grouped(band.to))
        };
        rows.push(row(sizes, band.counts));
    }
    rows.extend((rows.len() > 2).then(|| row("all".to_owned(), coverage.total())));
    rows
}

fn proof_summary(page: &mut Page, section: &Section, proof: &Proof) {
    let record = &proof.record;
    let shard =
        if record.shard == Shard::WHOLE { String::new() } else { format!("shard {} of ", record.shard) };
    let state = match proof.confirmed_from {
        Some(shards) => format!("complete, by the records of {}", counted(shards, "shard")),
        None if section.findings().next().is_some() => "refuted".to_owned(),
        None if record.is_complete() => "complete".to_owned(),
        None => "not complete; the same command resumes it".to_owned(),
    };
    page.styled(HEADING, &section.problem)
        .text(&format!(": {shard}the proof of {} is {state}\n", section.solvers[0].0));
    let mut rows = vec![["n", "checked", "inputs", "sum of answers", "done"].map(String::from).to_vec()];
    for (size, method) in record.sizes.iter().zip(&proof.methods) {
        // Rounded down, so that only all of it is 100%.
        let tenths = (u128::from(size.units_done) * 1000).checked_div(size.units.into()).unwrap_or(1000);
        let done = format!("{}.{}%", tenths / 10, tenths % 10);
        rows.push(vec![
            size.n.to_string(),
            (*method).to_owned(),
            grouped(size.inputs),
            grouped(size.answer_sum),
            done,
        ]);
    }
    page.table(&rows, 2).text("  not covered:\n");
    let other_shards =
        (record.shard != Shard::WHOLE).then_some("the other shards; `prove --confirm` adds them up");
    for gap in other_shards.into_iter().chain(proof.not_covered.iter().map(String::as_str)) {
        page.text(&format!("  - {gap}\n"));
    }
    if proof.earlier > 0 && proof.confirmed_from.is_none() {
        page.text(&format!("  resumed after {}\n", counted(proof.earlier, "input")));
    }
    page.text(&proof.path.as_ref().map(|path| format!("  recorded in {path}\n")).unwrap_or_default())
        .text("\n");
}
