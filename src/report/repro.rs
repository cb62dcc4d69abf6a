//! The command that makes a finding happen again.

use super::{Report, Section};
use crate::engine::Finding;

pub fn command(report: &Report, section: &Section, finding: &Finding) -> Vec<String> {
    let (problem, solver) = (section.problem.as_str(), finding.solver.as_str());
    let mut words = match (&finding.case_id, &finding.path) {
        (Some(id), _) => vec!["dissent", "repro", problem, solver, id],
        (None, Some(path)) => vec!["dissent", "shrink", problem, solver, path],
        (None, None) if finding.is_replayed && finding.peer.is_none() => {
            vec!["dissent", "replay", problem, solver]
        }
        (None, None) => return report.invocation.clone(),
    };
    if let Some(peer) = &finding.peer {
        words.extend(["--peer", peer]);
    }
    words.into_iter().map(String::from).chain(report.options.clone()).collect()
}

/// A command line that a shell reads back as these words.
pub fn quoted(words: &[impl AsRef<str>]) -> String {
    let quote = |word: &str| shlex::try_quote(word).map_or_else(|_| word.to_owned(), Into::into);
    words.iter().map(|word| quote(word.as_ref())).collect::<Vec<_>>().join(" ")
}
