//! The results of a command, with one file for each form in which they are printed.

mod json;
mod text;

use std::time::Duration;

use super::args::Reporting;
use super::{Done, Status, terminal};
use crate::engine::Outcome;
use crate::engine::finding::Finding;
use crate::oracle::Role;
use crate::runner::{Kind, Solver};
use crate::space::Space;
use crate::store::ProofRecord;

/// What a command found out about one problem.
pub struct Section {
    /// As it was named on the command line.
    problem: String,
    /// Each solver's name, and its time limit if it is a program.
    solvers: Vec<(String, Option<Duration>)>,
    took: Duration,
    pub outcome: Outcome,
    pub proof: Option<Proof>,
    pub fuzz_runs: Option<u64>,
}

pub struct Proof {
    pub record: ProofRecord,
    /// One for each size.
    pub methods: Vec<&'static str>,
    pub not_covered: Vec<String>,
    /// Where the record is, if it was kept.
    pub path: Option<String>,
    /// The inputs that earlier runs had checked.
    pub earlier: u64,
    /// The number of shards whose records were added up.
    pub confirmed_from: Option<u64>,
}

struct Report<'a> {
    sections: &'a [Section],
    seed: Option<u64>,
    reporting: &'a Reporting,
}

impl Section {
    pub fn new<P: Space>(
        problem: &str,
        solvers: &[Solver<'static, P>],
        outcome: Outcome,
        took: Duration,
    ) -> Self {
        let solvers = solvers.iter().map(|solver| (solver.name.clone(), solver.runner.time_limit()));
        Self {
            problem: problem.to_owned(),
            solvers: solvers.collect(),
            took,
            outcome,
            proof: None,
            fuzz_runs: None,
        }
    }

    fn cases(&self) -> u64 {
        let proved = self.proof.as_ref().map(|proof| proof.record.sizes.iter().map(|size| size.inputs).sum());
        proved.or(self.fuzz_runs).unwrap_or_else(|| self.outcome.judged())
    }

    /// The failures of solvers.
    fn findings(&self) -> impl Iterator<Item = &Finding> {
        self.outcome.findings.iter().filter(|finding| finding.fault.role == Role::Solver)
    }

    /// The failures of references, checkers and validators.
    fn breakages(&self) -> impl Iterator<Item = &Finding> {
        self.outcome.findings.iter().filter(|finding| finding.fault.role != Role::Solver)
    }

    /// Everything that makes the exit status 2.
    fn troubles(&self) -> impl Iterator<Item = String> {
        let hint = |finding: &Finding| match finding.fault.role {
            Role::Reference if finding.shrunk.size > 8 || finding.fault.kind == Kind::Timeout => {
                "; if it is not meant for such inputs, set `small` lower"
            }
            _ => "",
        };
        let broken = self.breakages().map(move |finding| format!("{}{}", finding.headline(), hint(finding)));
        self.outcome.troubles.iter().cloned().chain(broken)
    }
}

impl Report<'_> {
    fn seconds(&self) -> f64 {
        self.sections.iter().map(|section| section.took.as_secs_f64()).sum()
    }

    /// The command that makes a finding happen again.
    fn repro(&self, section: &Section, finding: &Finding) -> Vec<String> {
        let (problem, solver, seed) = (&section.problem, &finding.solver, self.seed.unwrap_or(0).to_string());
        let words = match (&finding.peer, &finding.case_id, &finding.path) {
            (Some(peer), ..) => vec!["check", problem, peer, solver, "--seed", &seed],
            (_, Some(id), _) => vec!["repro", problem, solver, id],
            (_, _, Some(path)) => vec!["shrink", problem, solver, path],
            _ if section.proof.is_some() => vec!["prove", problem, solver],
            _ if self.seed.is_some() => vec!["check", problem, solver, "--seed", &seed],
            _ => vec!["replay", problem, solver],
        };
        ["dissent"].into_iter().chain(words).map(String::from).chain(self.reporting.to_repeat()).collect()
    }
}

/// Prints the results, and gives the exit status that they call for.
pub fn publish(sections: &[Section], seed: Option<u64>, reporting: &Reporting) -> Done {
    let report = Report { sections, seed, reporting };
    if reporting.json {
        terminal::print_json(&json::render(&report))?
    } else {
        text::render(&report).print()?
    }
    sections
        .iter()
        .flat_map(|section| &section.outcome.warnings)
        .for_each(|warning| terminal::warning(warning));
    let troubles: Vec<String> = sections.iter().flat_map(Section::troubles).collect();
    troubles.iter().for_each(|trouble| terminal::error(trouble));
    Ok(match sections.iter().any(|section| section.findings().next().is_some()) {
        _ if !troubles.is_empty() => Status::Trouble,
        true => Status::Finding,
        false => Status::Clean,
    })
}
