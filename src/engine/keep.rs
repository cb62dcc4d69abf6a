//! From a suspect to findings in the corpus. The input is saved before it is shrunk, so that no kill loses it.

use std::path::PathBuf;

use super::blame::{doubt_the_judge, investigate};
use super::board::Suspect;
use super::{Finding, Job, Results};
use crate::space::Space;
use crate::store::NewEntry;
use crate::work::interrupted;

pub fn shrink_and_save<S: Space>(job: &Job<S>, suspect: &Suspect<S>, results: &mut Results) {
    if let Some(breakage) = doubt_the_judge(job, suspect) {
        return results.add_finding(breakage);
    }
    let mut unshrunk = save_unshrunk(job, suspect);
    for mut finding in investigate(job, suspect) {
        // The blame may have moved to a solver that has a finding already.
        if finding.fault.is_solvers() && !results.has_one_like(&finding) {
            save(job, &mut finding, &mut unshrunk, results);
            if job.may_break_rules && suspect.origin.case_id().is_some() && finding.is_edited {
                finding.original_path = unshrunk.take().map(|saved| saved.path.display().to_string());
                results.warnings.push(unstated_rules(&finding));
            }
        }
        finding.cut_short |= interrupted();
        results.add_finding(finding);
    }
    if let Some(Unshrunk { path, is_new: true }) = unshrunk {
        job.corpus.withdraw(&path);
    }
}

struct Unshrunk {
    path: PathBuf,
    is_new: bool,
}

/// Without an answer, since the blame is not yet placed.
fn save_unshrunk<S: Space>(job: &Job<S>, suspect: &Suspect<S>) -> Option<Unshrunk> {
    if !suspect.fault.is_solvers() {
        return None;
    }
    let finding = Finding::of(job, suspect);
    let path = job.corpus.path_of(&finding.input);
    let is_new = !path.exists();
    job.corpus.save(&NewEntry { answer: None, ..finding.as_entry() }).ok()?;
    Some(Unshrunk { path, is_new })
}

/// A corpus that cannot be written loses no finding.
fn save<S: Space>(
    job: &Job<S>,
    finding: &mut Finding,
    unshrunk: &mut Option<Unshrunk>,
    results: &mut Results,
) {
    let corpus = job.corpus;
    if let Some(same) = unshrunk.take_if(|saved| saved.path == corpus.path_of(&finding.input))
        && same.is_new
    {
        corpus.withdraw(&same.path);
    }
    match corpus.save(&finding.as_entry()) {
        Ok(path) => finding.path = Some(path.display().to_string()),
        Err(error) => results.warnings.push(format!(
            "the finding could not be saved in {}: {error}; choose another folder with --corpus",
            corpus.folder.display()
        )),
    }
}

fn unstated_rules(finding: &Finding) -> String {
    let own = finding.original_path.as_ref().map(|path| format!(", so its own input is kept too, in {path}"));
    format!(
        "the shrunk input may break a rule that the generator keeps and `input` lacks{}; a `validator` would rule that out",
        own.unwrap_or_default()
    )
}
