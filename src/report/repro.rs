//! The command that makes a finding happen again.

use super::{Report, Section};
use crate::engine::Finding;

pub fn command(report: &Report, section: &Section, finding: &Finding) -> Vec<String> {
    let (problem, solver) = (section.problem.as_str(), finding.solver.as_str());
    let seed = &report.seed.unwrap_or(0).to_string();
    let words: &[&str] = if let Some(peer) = &finding.peer {
        &["check", problem, peer, solver, "--seed", seed]
    } else if let Some(id) = &finding.case_id {
        &["repro", problem, solver, id]
    } else if let Some(path) = &finding.path {
        &["shrink", problem, solver, path]
    } else if section.proof().is_some() {
        &["prove", problem, solver]
    } else if report.seed.is_some() {
        &["check", problem, solver, "--seed", seed]
    } else {
        &["replay", problem, solver]
    };
    let mut command = vec!["dissent".to_owned()];
    command.extend(words.iter().copied().map(String::from));
    command.extend_from_slice(&report.options);
    command
}

/// A command line that a shell reads back as these words.
pub fn quoted(words: &[impl AsRef<str>]) -> String {
    let quote = |word: &str| shlex::try_quote(word).map_or_else(|_| word.to_owned(), Into::into);
    words.iter().map(|word| quote(word.as_ref())).collect::<Vec<_>>().join(" ")
}
