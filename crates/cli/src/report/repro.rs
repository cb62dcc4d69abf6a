//! The command that makes a finding happen again.

use dissent_engine::execution::Finding;

use super::{Report, Section};
use crate::load::Naming;

pub fn command(report: &Report, section: &Section, finding: &Finding) -> Vec<String> {
    let solver = finding.solver.as_str();
    let (command, mut words) =
        match (&finding.case_id, finding.original_path.as_ref().or(finding.path.as_ref())) {
            (Some(id), _) => ("repro", vec![solver, id]),
            (None, Some(path)) => ("shrink", vec![solver, path]),
            (None, None) if finding.is_replayed && finding.peer.is_none() => ("replay", vec![solver]),
            (None, None) => return report.invocation.clone(),
        };
    if let Some(peer) = &finding.peer {
        words.extend(["--peer", peer]);
    }
    section.naming.command(command, &words, &report.options)
}

/// The command line that brings a problem's corpus up to date.
pub fn refresh_command(naming: &Naming, options: &[String]) -> String {
    quoted(&naming.command("replay", &["--refresh"], options))
}

/// A command line that a shell reads back as these words.
pub fn quoted(words: &[impl AsRef<str>]) -> String {
    let quote = |word: &str| shlex::try_quote(word).map_or_else(|_| word.to_owned(), Into::into);
    words.iter().map(|word| quote(word.as_ref())).collect::<Vec<_>>().join(" ")
}
