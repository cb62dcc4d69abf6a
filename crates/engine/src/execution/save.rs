//! Turns an unconfirmed failure into findings in the corpus. The input is saved before it is shrunk, so that no kill
//! loses it.

use std::path::PathBuf;

use super::blame::{investigate, recheck_the_judge_quickly};
use super::failure_set::UnconfirmedFailure;
use super::{Finding, Job, Results};
use crate::diagnostic::Diagnostic;
use crate::oracle::Basis;
use crate::space::Space;
use crate::store::NewEntry;
use crate::work::interrupted;

pub fn shrink_and_save<S: Space>(job: &Job<S>, unconfirmed: &UnconfirmedFailure<S>, results: &mut Results) {
    if let Some(judge_failure) = recheck_the_judge_quickly(job, unconfirmed) {
        return results.add_finding(judge_failure);
    }
    let unshrunk = save_unshrunk(job, unconfirmed);
    let mut is_unshrunk_needed = false;
    for mut finding in investigate(job, unconfirmed) {
        // The blame may have moved to a solver that has a finding already.
        if finding.failure.is_solver_failure() && !results.has_one_like(&finding) {
            match save(job, &finding.as_entry()) {
                Ok(path) => finding.path = Some(path.display().to_string()),
                Err(warning) => results.warnings.push(warning),
            }
            let unshrunk_path = unshrunk.as_ref().map(|saved| saved.path.display().to_string());
            let generators_own = unshrunk_path.clone().filter(|_| unconfirmed.origin.is_made_here());
            results.warnings.extend(note_legality(job, unconfirmed, &mut finding, generators_own));
            is_unshrunk_needed =
                finding.path.is_none() || finding.path == unshrunk_path || finding.original_path.is_some();
        }
        // After Ctrl-C, only a speculative run may have seen the shrunk input fail.
        is_unshrunk_needed |= interrupted() && job.can_speculate(&[unconfirmed.solver]);
        finding.cut_short |= interrupted();
        results.add_finding(finding);
    }
    if let Some(saved) = unshrunk.filter(|saved| saved.is_new && !is_unshrunk_needed) {
        job.corpus.withdraw(&saved.path);
    }
}

struct Unshrunk {
    path: PathBuf,
    is_new: bool,
}

/// Saves the input without an answer, since it is not yet known which program is wrong.
fn save_unshrunk<S: Space>(job: &Job<S>, unconfirmed: &UnconfirmedFailure<S>) -> Option<Unshrunk> {
    if !unconfirmed.failure.is_solver_failure() {
        return None;
    }
    let finding = Finding::of(job, unconfirmed);
    let free_place = Some(job.corpus.path_of(&finding.input)).filter(|place| !place.exists());
    let path = save(job, &NewEntry { answer: None, ..finding.as_entry() }).ok()?;
    Some(Unshrunk { is_new: free_place.as_ref() == Some(&path), path })
}

/// Notes on a finding how sure it is that its input is legal, and may add a warning.
fn note_legality<S: Space>(
    job: &Job<S>,
    unconfirmed: &UnconfirmedFailure<S>,
    finding: &mut Finding,
    generators_own: Option<String>,
) -> Option<Diagnostic> {
    let legality = job.oracle.legality();
    let is_made_here = unconfirmed.origin.is_made_here();
    // Several cases may come from several runs of the generator.
    let is_altered =
        finding.is_edited || unconfirmed.origin.may_be_edited() || (is_made_here && finding.shrunk.cases > 1);
    let learned = match job.space.capabilities().inference.and_then(|it| it.guessed_description()).transpose()
    {
        Ok(learned) => learned,
        Err(unavailable_reason) => return Some(unavailable_reason.into()),
    };
    let basis = match (is_altered, is_made_here) {
        (true, _) => legality.edited,
        (false, true) => legality.generated,
        (false, false) => Basis::Stated,
    };
    finding.is_legality_guessed = basis == Basis::Guessed;
    finding.learned = learned.filter(|_| finding.is_legality_guessed);
    if basis != legality.generated && finding.is_edited && finding.source.is_none() {
        finding.original_path = generators_own;
    }
    (basis == Basis::PartlyStated && is_made_here)
        .then(|| Diagnostic::UnstatedRules { original: finding.original_path.clone() })
}

/// Saves an entry. `Err` is only a warning, since a corpus that cannot be written loses no finding.
fn save<S: Space>(job: &Job<S>, entry: &NewEntry) -> Result<PathBuf, Diagnostic> {
    if let Some(flaw) = job.space.capabilities().round_trip.and_then(|it| it.flaw_in(entry.input)) {
        return Err(format!("the finding is not saved, since {flaw}").into());
    }
    let folder = job.corpus.folder.display().to_string();
    job.corpus.save(entry).map_err(|error| Diagnostic::NotSaved { folder, error: error.to_string() })
}
