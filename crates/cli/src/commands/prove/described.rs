//! The proof of a problem of the user's own.

use std::time::Duration;

use dissent_engine::text::{counted, grouped};
use dissent_engine::verdict::Verdict;
use dissent_engine::work::{Budget, Shard};
use dissent_format::{Described, Enumerated, ProofStages, RequestedBounds, TooLarge};
use dissent_proof::Forecast;

use super::Prove;
use super::attempt::Attempt;
use crate::load::{Naming, Subject};
use crate::progress::Goal;
use crate::report::{Evidence, ProofSummary, Section};
use crate::session::Session;
use crate::terminal;

/// The time for a proof that has no size.
const USUAL_TIME: Duration = Duration::from_secs(30);

pub fn prove(
    args: &Prove,
    naming: &Naming,
    solvers: &[String],
    subject: &dyn Subject<Described>,
) -> Result<Section, String> {
    if args.size.is_none() && (args.confirm || args.shard != Shard::WHOLE) {
        return Err("shards have to agree on the bounds; give a --size".to_owned());
    }
    let requested = RequestedBounds { size: args.size, max_value: args.max_value };
    let proof_stages = &ProofStages::new(subject.space(), requested).map_err(in_flags)?;
    let mut session = Session::new(naming, subject, solvers, &args.reporting)?;
    let time = args.time.or(proof_stages.is_open().then_some(USUAL_TIME));
    session.budget = Budget::new(time);
    if !session.oracle().has_reference() {
        return Err("a proof needs a --reference to hold each answer against".to_owned());
    }
    let method = &Enumerated { space: subject.space(), oracle: session.oracle(), proof_stages };
    let mut attempt = Attempt::not_started(args, &session, subject, method)?;
    attempt.has_an_end = !proof_stages.is_open();
    // A proof with no end always leaves a record, which must not stand in the way of the next edit.
    match attempt.take_up_records() {
        Err(refusal) if proof_stages.is_open() => terminal::note(&format!("starting again: {refusal}")),
        taken_up => taken_up.map_err(|refusal| attempt.with_advice(refusal))?,
    }
    let inputs = (!proof_stages.is_open() && !args.confirm).then(|| announce(proof_stages, args.shard));

    let goal = Goal { steps: inputs.map(|inputs| inputs as u64), time, unit: Some("input") };
    let forecast = inputs.map(|inputs| move |proved: u64, pace| show_forecast(inputs - proved as f64, pace));
    let mut section =
        attempt.advance(goal, attempt.record.inputs(), forecast.as_ref().map(|it| it as Forecast))?;

    let reached = proof_stages.reached(&attempt.record).filter(|_| proof_stages.is_open());
    // A proof without an end still has to finish its first bounds.
    attempt.has_an_end |= reached.is_none();
    let summary = ProofSummary { has_sums: false, reached, ..attempt.summary(&mut section.results) };
    if section.results.verdict() == Verdict::Pass
        && summary.record.inputs() == 0
        && args.shard == Shard::WHOLE
    {
        section.results.errors.push("nothing was proved: no legal input is within these bounds".into());
    }
    section.evidence = Evidence::Proof(summary.into());
    Ok(section)
}

/// Says what will be proved, and returns the number of inputs that are this shard's.
fn announce(proof_stages: &ProofStages, shard: Shard) -> f64 {
    let (inputs, is_exact) = proof_stages.inputs();
    let count = counted(if is_exact { inputs } else { rounded(inputs) }, "input");
    terminal::note(&format!("the proof has {}{count}", if is_exact { "" } else { "about " }));
    inputs / shard.count as f64
}

fn show_forecast(inputs_left: f64, per_second: f64) {
    if let Ok(left) = Duration::try_from_secs_f64(rounded(inputs_left.max(1.0) / per_second).ceil()) {
        let left = humantime::format_duration(left).to_string();
        let largest_units: Vec<&str> = left.split(' ').take(2).collect();
        let pace = counted(rounded(per_second).ceil(), "input");
        terminal::note(&format!("at {pace} a second, the rest will take about {}", largest_units.join(" ")));
    }
}

/// Rounds to two digits, and to a whole number.
fn rounded(number: f64) -> f64 {
    let unit = 10f64.powf((number.log10().floor() - 1.0).max(0.0));
    (number / unit).round() * unit
}

fn in_flags(too_large: TooLarge) -> String {
    match too_large {
        TooLarge::Size { most } => format!("--size may be at most {}", grouped(most)),
        TooLarge::Inputs { size, most } => {
            format!("with size {size} there are more than {most:e} inputs; lower --size or --max-value")
        }
    }
}
