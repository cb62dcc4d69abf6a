//! Which submissions agree with each other, for an input that has made a finding.

use std::convert::Infallible;
use std::sync::Arc;

use dissent_engine::execution::{AgreeingSolvers, Finding};
use dissent_engine::oracle::{Judge, Role};
use dissent_engine::runner::{FailureKind, Mode, RunError};
use dissent_engine::work::FatalError;
use dissent_exec::Vote;
use dissent_packages::{Judges, SubmissionResults};

/// The submissions grouped by their outputs. There are no groups if the accepted ones all agree and the finding is
/// another's.
pub fn agreeing_groups(
    finding: &Finding,
    judges: &Arc<Judges>,
    submission_results: &SubmissionResults,
) -> Vec<AgreeingSolvers> {
    let is_a_voters = submission_results.has_voter(&finding.solver);
    let sides = if finding.failure.is_solver_failure() {
        of_voters(finding, judges, submission_results).unwrap_or_default()
    } else {
        Vec::new()
    };
    if sides.len() > 1 || (is_a_voters && submission_results.voters().count() > 1) {
        sides
    } else {
        Vec::new()
    }
}

fn of_voters(
    finding: &Finding,
    judges: &Arc<Judges>,
    submission_results: &SubmissionResults,
) -> Result<Vec<AgreeingSolvers>, FatalError> {
    let input = &finding.input;
    let group = judges.group_of(&finding.input)?;
    let mut vote = Vote::new(judges, input, Mode::Isolated);
    let mut failed = Vec::new();
    let names: Vec<String> = submission_results.voters().map(|(voter, _)| voter.submission.name()).collect();
    for (at, (voter, program)) in submission_results.voters().enumerate() {
        // The failing submission is not run again, since it need not fail the same way twice.
        let outcome = match (voter.is_called(&finding.solver), &finding.failure.actual) {
            (true, Some(actual)) if finding.failure.is_wrong_answer() => Ok(actual.clone()),
            (true, _) => Err(finding.failure.kind),
            (false, _) => match judges.run::<Infallible>(program, group, input, "") {
                Ok(output) => Ok(output.answers.into_text()),
                Err(RunError::Failed(run_failure)) => Err(run_failure.kind),
                Err(RunError::Fatal(fatal)) => return Err(fatal),
            },
        };
        match outcome {
            Ok(output) => vote.add(at, output),
            Err(kind) => failed.push((at, kind)),
        }
    }
    let shown = |output: String| {
        if output.is_empty() && judges.has(Role::Interactor) { "(accepted)".to_owned() } else { output }
    };
    let answering = vote.groups()?.into_iter().map(|side| (side.voters, shown(side.output)));
    let failing = FailureKind::ALL.map(|kind| {
        (
            failed.iter().filter(|&&(_, its)| its == kind).map(|&(at, _)| at).collect::<Vec<_>>(),
            format!("({kind})"),
        )
    });
    let side = |(voters, output): (Vec<usize>, String)| AgreeingSolvers {
        solvers: voters.iter().map(|&at| names[at].clone()).collect(),
        output,
    };
    Ok(answering.chain(failing).filter(|(voters, _)| !voters.is_empty()).map(side).collect())
}

/// A remark for when the accepted submissions may be the wrong ones.
pub fn remark_on(finding: &Finding, submission_results: &SubmissionResults) -> Option<String> {
    let is_a_lone_word = finding.failure.is_wrong_answer() && finding.failure.judge == Some(Judge::Reference);
    match Vec::from_iter(submission_results.voters())[..] {
        _ if finding.failure.role == Role::Checker => {
            Some(format!("a checker also gives up if {} has beaten the accepted submissions", finding.solver))
        }
        [(voter, _)] if is_a_lone_word => {
            Some(format!("`expected` is only the word of {}", voter.submission.name()))
        }
        _ => None,
    }
}
