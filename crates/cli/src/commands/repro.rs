//! `dissent repro`

use clap::Args;
use dissent_engine::space::CaseId;
use dissent_engine::strategy::Given;

use crate::keys::KeyFlags;
use crate::load::{AnySubject, with_subject};
use crate::options::Reporting;
use crate::publish::publish;
use crate::session::Session;
use crate::status::Done;

/// Run one generated case again, and shrink it if it fails
#[derive(Args)]
#[command(
    override_usage = "dissent repro [OPTIONS] [PROBLEM] <SOLVER> <CASE_ID>",
    after_help = "\
Examples:
  dissent repro fatmouse mutant:never-up v1-42-17n5
  dissent repro square-destroyer sticks.cpp v1-42-17n4+20n2    two cases in one input"
)]
pub struct Repro {
    /// The problem, unless flags stand for it; the solver; and the id from a finding
    #[arg(value_name = "OPERAND", required = true)]
    operands: Vec<String>,
    /// Another solver to compare with, where the reference cannot judge
    #[arg(long, value_name = "SOLVER")]
    peer: Option<String>,
    #[command(flatten)]
    pub(super) keys: KeyFlags,
    #[command(flatten)]
    pub(super) reporting: Reporting,
}

pub fn run(args: &Repro) -> Done {
    let (naming, solver, id) = args.keys.split_with_solver(&args.operands, "CASE_ID")?;
    let id: CaseId = id.parse().map_err(|why| format!("invalid case id `{id}`: {why}"))?;
    let section = with_subject!(&AnySubject::open(&naming, &args.reporting.opening())?, |subject| {
        let session = Session::with_peer(&naming, subject, solver, args.peer.as_deref(), &args.reporting)?;
        session
            .shrink(&Given::from_id(subject.space(), &id).map_err(|error| session.worded(&error.into()))?)?
    });
    publish(vec![section], Some(id.seed), &args.reporting)
}
