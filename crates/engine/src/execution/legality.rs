//! Whether a failing input is known to be legal. A guess may make an input smaller, and never makes a finding by itself.

use super::failure_set::UnconfirmedFailure;
use super::{Finding, Job};
use crate::diagnostic::{Advice, Diagnostic};
use crate::oracle::Basis;
use crate::space::{Input, Space};
use crate::strategy::Origin;
use crate::verdict::{Doubt, DoubtKind};

pub enum InputLegality {
    Legal,
    /// The input that failed first is legal, and its shrunk form may not be.
    OnlyUnshrunk,
    Doubtful(Box<Doubt>),
}

pub fn of<S: Space>(job: &Job<S>, unconfirmed: &UnconfirmedFailure<S>, finding: &Finding) -> InputLegality {
    let legality = job.oracle.legality();
    // Shrinking keeps to an incomplete description as well as generating does.
    let is_as_legal_as_it_was = legality.edited == Basis::Incomplete && unconfirmed.origin.is_made_here();
    if !finding.failure.is_solver_failure() || legality.edited == Basis::Stated || is_as_legal_as_it_was {
        return InputLegality::Legal;
    }
    let is_guessed =
        legality.generated == Basis::Guessed || basis_of(job, &unconfirmed.origin) == Basis::Guessed;
    let beyond = is_guessed.then(|| beyond_the_examples(job, &finding.input));
    match (is_unshrunk_legal(job, unconfirmed), beyond) {
        (_, Some(None)) => InputLegality::Legal,
        (false, Some(Some(beyond))) => InputLegality::Doubtful(doubt(finding, &beyond).into()),
        _ if finding.is_edited => InputLegality::OnlyUnshrunk,
        _ => InputLegality::Legal,
    }
}

pub fn is_unshrunk_legal<S: Space>(job: &Job<S>, unconfirmed: &UnconfirmedFailure<S>) -> bool {
    basis_of(job, &unconfirmed.origin) != Basis::Guessed
        || beyond_the_examples(job, Input::new(job.space, &unconfirmed.cases).text()).is_none()
}

/// What in an input goes beyond the examples that legality was guessed from, if anything does.
pub fn beyond_the_examples<S: Space>(job: &Job<S>, input: &str) -> Option<String> {
    match job.space.capabilities().seen_ranges {
        Some(seen) => seen.beyond(input),
        None => Some("their rules could not be learned".to_owned()),
    }
}

fn basis_of<S: Space>(job: &Job<S>, origin: &Origin) -> Basis {
    let legality = job.oracle.legality();
    match origin {
        Origin::Edited(_) => legality.edited,
        Origin::Generated(_) | Origin::LimitFile(_) | Origin::Stored { is_a_finding: true, .. } => {
            legality.generated
        }
        Origin::Stored { .. } | Origin::Given(_) => Basis::Stated,
    }
}

fn doubt(finding: &Finding, beyond: &str) -> Doubt {
    let Finding { solver, failure, .. } = finding;
    let fact = format!(
        "{solver} fails ({}) only on an input that goes beyond the examples ({beyond})",
        failure.kind
    );

    Doubt {
        example: Some(finding.as_example()),
        ..Doubt::new(DoubtKind::Legality, Diagnostic::Advised(fact, Advice::StateLimits))
    }
}
