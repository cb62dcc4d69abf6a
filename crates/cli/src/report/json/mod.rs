//! The report as one JSON object.

mod package;
mod rust_test;
mod schema;
mod searches;

use dissent_engine::execution::{AgreeingSolvers, Band, Counts, Extent, Finding, Tally};
use dissent_engine::oracle::Judge;
use dissent_engine::text::is_unprintable;
use dissent_engine::verdict::Doubt;
use dissent_proof::{Bounds, SizeProgress, Stage};
use serde::Serialize;

pub use rust_test::of_a_test;
pub use schema::SCHEMA;

use super::section::SolverInfo;
use super::{Against, ProofSummary, Report, Section, repro};
use crate::load::ProgramStatus;
use crate::task::{Action, Refreshed};

pub fn render(report: &Report) -> String {
    let mut findings = Vec::new();
    let mut broken = Vec::new();
    let mut solvers = Vec::new();
    for section in &report.sections {
        findings.extend(section.findings().map(|found| finding(report, section, found)));
        findings.extend(section.unmet_claims().map(|unmet| package::unmet_claim(report, section, unmet)));
        findings.extend(section.judge_findings().map(|found| package::judge_finding(report, section, found)));
        broken.extend(section.judge_failures().map(|found| finding(report, section, found)));
        solvers.extend(section.tallied().into_iter().map(|(judged, tally)| solver(section, judged, tally)));
    }
    one_line(&schema::Report {
        schema: SCHEMA,
        verdict: report.verdict().name(),
        doubts: report.sections.iter().flat_map(|section| doubts(report, section)).collect(),
        exhausted: report.sections.iter().find_map(|section| Some(section.results.exhausted?.cases)),
        seed: report.seed.map(|seed| seed.to_string()),
        cases: report.cases(),
        seconds: rounded(report.seconds()),
        seconds_to_first_failure: report.time_to_first_failure().map(|time| rounded(time.as_secs_f64())),
        seconds_shrinking: rounded(
            report.sections.iter().map(|section| section.results.shrink_time.as_secs_f64()).sum(),
        ),
        findings,
        broken,
        solvers,
        programs: report.sections.iter().flat_map(programs).collect(),
        rejected: report.sections.iter().map(|section| section.results.rejected).sum(),
        guessed_description: report.sections.iter().find_map(guess),
        warnings: report.warnings(),
        troubles: report.errors(),
        interrupted: report.interrupted,
        proof: report.sections.iter().find_map(Section::proof).map(proof),
        refreshed: refreshed(report),
        package: report.sections.iter().find_map(package::package),
        coverage: report.sections.iter().find_map(searches::coverage),
        slowest_input: report.sections.iter().find_map(searches::slowest_input),
        against: report.sections.iter().find_map(|section| section.against.as_ref()).map(against),
    })
}

/// JSON on one line, with its keys sorted, and even the control codes that JSON allows escaped.
pub fn one_line(value: &impl Serialize) -> String {
    let mut line = String::new();
    for c in serde_json::json!(value).to_string().chars() {
        if is_unprintable(c) { line += &format!("\\u{:04x}", u32::from(c)) } else { line.push(c) }
    }
    line + "\n"
}

fn finding<'a>(report: &Report, section: &'a Section, finding: &'a Finding) -> schema::Finding<'a> {
    let failure = &finding.failure;
    schema::Finding {
        problem: &section.problem,
        solver: &finding.solver,
        role: failure.role.name(),
        kind: failure.kind.name(),
        input: &finding.input,
        expected: failure.expected.as_deref(),
        actual: failure.actual.as_deref(),
        judge: failure.judge.map(judge),
        detail: failure.detail.clone(),
        note: finding.remark.as_deref(),
        stderr: &failure.stderr,
        dialogue: &failure.dialogue,
        path: finding.path.as_deref(),
        original_path: finding.original_path.as_deref(),
        case_id: finding.case_id.as_deref(),
        source: finding.source.as_deref(),
        peer: finding.peer.as_deref(),
        split: finding
            .split
            .iter()
            .map(|AgreeingSolvers { solvers, output }| schema::Side { solvers, output })
            .collect(),
        guessed_description: (finding.learned.as_deref().or(guess(section)))
            .filter(|_| finding.is_legality_guessed),
        flaky: finding.flaky,
        state_leak: finding.state_leak,
        cut_short: finding.cut_short,
        shrink_runs: finding.shrink_runs,
        original: extent(finding.original),
        shrunk: extent(finding.shrunk),
        repro: repro::command(report, section, finding),
    }
}

fn doubts<'a>(report: &Report, section: &'a Section) -> Vec<schema::Doubt<'a>> {
    let doubt = |Doubt { kind, diagnostic, example }: &'a Doubt| schema::Doubt {
        problem: &section.problem,
        kind: kind.name(),
        message: diagnostic.worded(&report.wording_for(section)),
        input: example.as_ref().map(|example| example.input.as_str()),
        expected: example.as_ref().and_then(|example| example.expected.as_deref()),
        actual: example.as_ref().and_then(|example| example.actual.as_deref()),
    };
    section.results.doubts.iter().map(doubt).collect()
}

fn against(Against { revision, time_ratio, agreed, fixed_input }: &Against) -> schema::Against<'_> {
    schema::Against {
        revision,
        time_ratio: time_ratio.as_ref().map(|it| rounded(it.median)),
        time_ratio_range: time_ratio.as_ref().map(|it| [it.low, it.high].map(rounded)),
        rounds: time_ratio.as_ref().map(|it| it.rounds),
        agreed: *agreed,
        fixed_input: fixed_input.as_deref(),
    }
}

fn guess(section: &Section) -> Option<&str> {
    section.guess.as_ref().map(|guess| guess.text.as_str()).filter(|text| !text.is_empty())
}

fn rounded(seconds: f64) -> f64 {
    // A sum of no floats is -0.0, which adding a zero makes positive.
    (seconds * 1e4).round() / 1e4 + 0.0
}

fn judge(judge: Judge) -> &'static str {
    match judge {
        Judge::Reference => "reference",
        Judge::Certificate => "certificate",
        Judge::Stored => "stored",
        Judge::Peer => "peer",
        Judge::Interactor => "interactor",
    }
}

fn extent(Extent { cases, size, bytes }: Extent) -> schema::Extent {
    schema::Extent { cases, size, bytes }
}

fn solver<'a>(section: &'a Section, judged: &'a SolverInfo, tally: &'a Tally) -> schema::Solver<'a> {
    let band = |band: &Band| schema::Band { from: band.from, to: band.to, counts: counts(band.counts) };
    let slowest = tally.slowest.as_ref().zip(judged.time_limit).map(|(slowest, limit)| schema::Slowest {
        case: &slowest.source,
        size: slowest.size,
        seconds: slowest.cpu.as_secs_f64(),
        limit: limit.as_secs_f64(),
    });
    let slowest_file =
        tally.slowest_file.as_ref().zip(judged.time_limit).map(|(file, limit)| schema::SlowestFile {
            name: &file.source,
            cases: file.cases,
            size: file.size,
            seconds: file.cpu.as_secs_f64(),
            limit: limit.as_secs_f64(),
        });
    schema::Solver {
        problem: &section.problem,
        inputs_from: section.inputs_from.map(|source| source.name()),
        solver: &judged.name,
        cases: tally.total().judged(),
        replayed: tally.replayed,
        judged_by: counts(tally.total()),
        by_size: tally.bands().map(band).collect(),
        slowest,
        largest_judged: tally.largest_judged,
        size_limit: section.largest_size,
        limit_files: tally.limit_files,
        checked: tally.checked,
        slowest_file,
    }
}

fn programs(section: &Section) -> impl Iterator<Item = schema::Program<'_>> {
    section.warm_statuses.iter().map(|ProgramStatus { role, program, warm_status }| schema::Program {
        problem: &section.problem,
        program,
        role,
        ran: warm_status.level.name(),
        reason: warm_status.reason.as_deref(),
        warm_runs: warm_status.warm_runs,
    })
}

fn counts(
    Counts { reference, certificate, stored, interactor, compared, unjudged }: Counts,
) -> schema::Counts {
    schema::Counts { reference, certificate, stored, interactor, compared, unjudged }
}

fn proof<'a>(proof: &'a ProofSummary) -> schema::Proof<'a> {
    let size = |(size, stage): (&SizeProgress, &'a Stage)| schema::ProvedSize {
        n: size.n,
        method: &stage.method,
        inputs: size.inputs,
        answer_sum: proof.has_sums.then_some(size.answer_sum),
        units: size.units,
        units_done: size.units_done,
    };
    schema::Proof {
        sizes: proof.sizes().map(size).collect(),
        reached: proof.reached.map(|Bounds { size, max_value }| schema::Reached { size, max_value }),
        complete: proof.record.is_complete(),
        shard: proof.record.shard.to_string(),
        resumed_inputs: proof.earlier_inputs,
        not_covered: &proof.not_covered,
        record: proof.path.as_deref(),
    }
}

fn refreshed(report: &Report) -> Option<Vec<schema::Refreshed<'_>>> {
    let lists: Vec<&[Refreshed]> = report.sections.iter().map(Section::refreshed).collect::<Option<_>>()?;
    (!lists.is_empty()).then(|| lists.into_iter().flatten().map(refreshed_entry).collect())
}

fn refreshed_entry(entry: &Refreshed) -> schema::Refreshed<'_> {
    let (action, moved_to) = match &entry.action {
        Action::Kept => ("kept", None),
        Action::OutOfReach => ("out-of-reach", None),
        Action::Rewritten(old) => ("rewritten", old.as_deref()),
        Action::Retired { to, .. } => ("retired", Some(to.as_str())),
    };
    schema::Refreshed { path: &entry.path, action, moved_to }
}
