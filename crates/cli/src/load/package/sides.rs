//! Which submissions agree with each other, for an input that has made a finding.

use std::convert::Infallible;
use std::sync::Arc;

use dissent_engine::execution::{Finding, Side};
use dissent_engine::oracle::{Judge, Role};
use dissent_engine::runner::{Kind, Mode, RunError};
use dissent_engine::work::Halt;
use dissent_exec::Poll;
use dissent_packages::{Field, Judges};

/// The submissions grouped by their outputs. There are no groups if the accepted ones all agree and the finding is
/// another's.
pub fn taken_on(finding: &Finding, judges: &Arc<Judges>, field: &Field) -> Vec<Side> {
    let is_a_jurors = field.has_juror(&finding.solver);
    let sides = if finding.fault.is_solvers() {
        of_jurors(finding, judges, field).unwrap_or_default()
    } else {
        Vec::new()
    };
    if sides.len() > 1 || (is_a_jurors && field.jurors().count() > 1) { sides } else { Vec::new() }
}

fn of_jurors(finding: &Finding, judges: &Arc<Judges>, field: &Field) -> Result<Vec<Side>, Halt> {
    let (input, group) = (&finding.input, judges.group_of(&finding.input)?);
    let (mut poll, mut failed) = (Poll::new(judges, input, Mode::Isolated), Vec::new());
    let names: Vec<String> = field.jurors().map(|(juror, _)| juror.submission.name()).collect();
    for (at, (juror, program)) in field.jurors().enumerate() {
        // The failing submission is not run again, since it need not fail the same way twice.
        let outcome = match (juror.is_called(&finding.solver), &finding.fault.actual) {
            (true, Some(actual)) if finding.fault.is_wrong_answer() => Ok(actual.clone()),
            (true, _) => Err(finding.fault.kind),
            (false, _) => match judges.run::<Infallible>(program, group, input, "") {
                Ok(output) => Ok(output.answers.into_text()),
                Err(RunError::Mishap(mishap)) => Err(mishap.kind),
                Err(RunError::Halt(halt)) => return Err(halt),
            },
        };
        match outcome {
            Ok(output) => poll.add(at, output),
            Err(kind) => failed.push((at, kind)),
        }
    }
    let shown = |output: String| {
        if output.is_empty() && judges.has(Role::Interactor) { "(accepted)".to_owned() } else { output }
    };
    let answering = poll.sides()?.into_iter().map(|side| (side.voters, shown(side.output)));
    let failing = Kind::ALL.map(|kind| {
        (
            failed.iter().filter(|&&(_, its)| its == kind).map(|&(at, _)| at).collect::<Vec<_>>(),
            format!("({kind})"),
        )
    });
    let side = |(voters, output): (Vec<usize>, String)| Side {
        solvers: voters.iter().map(|&at| names[at].clone()).collect(),
        output,
    };
    Ok(answering.chain(failing).filter(|(voters, _)| !voters.is_empty()).map(side).collect())
}

/// A remark for when the accepted submissions may be the wrong ones.
pub fn doubt_about(finding: &Finding, field: &Field) -> Option<String> {
    let is_a_lone_word = finding.fault.is_wrong_answer() && finding.fault.judge == Some(Judge::Reference);
    match Vec::from_iter(field.jurors())[..] {
        _ if finding.fault.role == Role::Checker => {
            Some(format!("a checker also gives up if {} has beaten the accepted submissions", finding.solver))
        }
        [(juror, _)] if is_a_lone_word => {
            Some(format!("`expected` is only the word of {}", juror.submission.name()))
        }
        _ => None,
    }
}
