//! Turns an unconfirmed failure into findings in the corpus. The input is saved before it is shrunk, so that no kill
//! loses it.

use std::path::PathBuf;

use super::blame::{investigate, recheck_the_judge_quickly};
use super::failure_set::UnconfirmedFailure;
use super::legality::{self, InputLegality, is_unshrunk_legal};
use super::{Finding, Job, Results};
use crate::diagnostic::{Advice, Diagnostic};
use crate::oracle::Basis;
use crate::space::Space;
use crate::store::{Corpus, NewEntry};
use crate::verdict::{Doubt, DoubtKind};
use crate::work::{interrupted, is_out_of_time};

pub fn shrink_and_save<S: Space>(
    job: &Job<S>,
    unconfirmed: &UnconfirmedFailure<S>,
    is_excused: &dyn Fn(&Finding) -> bool,
    results: &mut Results,
) {
    if let Some(judge_failure) = recheck_the_judge_quickly(job, unconfirmed) {
        return results.add_finding(judge_failure);
    }
    if is_out_of_time() && unconfirmed.failure.is_wrong_answer() {
        return results.add_doubt(unconfirmed_in_time(&Finding::of(job, unconfirmed)));
    }
    let unshrunk = save_unshrunk(job, unconfirmed);
    let mut is_unshrunk_needed = false;
    for mut finding in investigate(job, unconfirmed).into_iter().filter(|finding| !is_excused(finding)) {
        let is_shrunk_by_a_guess = match legality::of(job, unconfirmed, &finding) {
            InputLegality::Legal => false,
            InputLegality::OnlyUnshrunk => true,
            InputLegality::Doubtful(doubt) => {
                results.add_doubt(*doubt);
                continue;
            }
        };
        // The blame may have moved to a solver that has a finding already.
        if finding.failure.is_solver_failure() && !results.has_one_like(&finding) {
            let corpus = if is_shrunk_by_a_guess { &job.corpus.guessed() } else { job.corpus };
            match save(job, corpus, &finding.as_entry()) {
                Ok(path) => finding.path = Some(path.display().to_string()),
                Err(warning) => results.warnings.push(warning),
            }
            let unshrunk_path = unshrunk.as_ref().map(|saved| saved.path.display().to_string());
            finding.original_path = unshrunk_path.clone().filter(|_| is_shrunk_by_a_guess);
            results.warnings.extend(note_legality(job, unconfirmed, &mut finding));
            is_unshrunk_needed =
                finding.path.is_none() || finding.path == unshrunk_path || is_shrunk_by_a_guess;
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

/// Saves a finding that a search would not, such as a reference's. `Err` is only a warning.
pub fn save_as_it_is<S: Space>(job: &Job<S>, finding: &mut Finding) -> Result<(), Diagnostic> {
    let path = save(job, job.corpus, &NewEntry { answer: None, ..finding.as_entry() })?;
    finding.path = Some(path.display().to_string());
    Ok(())
}

struct Unshrunk {
    path: PathBuf,
    is_new: bool,
}

/// Saves the input without an answer, since it is not yet known which program is wrong.
fn save_unshrunk<S: Space>(job: &Job<S>, unconfirmed: &UnconfirmedFailure<S>) -> Option<Unshrunk> {
    if !unconfirmed.failure.is_solver_failure() || !is_unshrunk_legal(job, unconfirmed) {
        return None;
    }
    let finding = Finding::of(job, unconfirmed);
    let free_place = Some(job.corpus.path_of(&finding.input)).filter(|place| !place.exists());
    let path = save(job, job.corpus, &NewEntry { answer: None, ..finding.as_entry() }).ok()?;
    Some(Unshrunk { is_new: free_place.as_ref() == Some(&path), path })
}

/// Notes on a finding how sure it is that its input is legal, and may add a warning.
fn note_legality<S: Space>(
    job: &Job<S>,
    unconfirmed: &UnconfirmedFailure<S>,
    finding: &mut Finding,
) -> Option<Diagnostic> {
    let legality = job.oracle.legality();
    let is_made_here = unconfirmed.origin.is_made_here();
    // Several cases may come from several runs of the generator.
    let is_altered =
        finding.is_edited || unconfirmed.origin.may_be_edited() || (is_made_here && finding.shrunk.cases > 1);
    let learned = match job.space.capabilities().inference.and_then(|it| it.guessed_description()).transpose()
    {
        Ok(learned) => learned,
        Err(unavailable_reason) => return Some(Diagnostic::Advised(unavailable_reason, Advice::StateFormat)),
    };
    let basis = match (is_altered, is_made_here) {
        (true, _) => legality.edited,
        (false, true) => legality.generated,
        (false, false) => Basis::Stated,
    };
    finding.is_legality_guessed = basis == Basis::Guessed || (basis == Basis::Incomplete && !is_made_here);
    finding.learned = learned.filter(|_| finding.is_legality_guessed);
    (basis == Basis::PartlyStated && is_made_here)
        .then(|| Diagnostic::UnstatedRules { original: finding.original_path.clone() })
}

/// Saves an entry. `Err` is only a warning, since a corpus that cannot be written loses no finding.
fn save<S: Space>(job: &Job<S>, corpus: &Corpus, entry: &NewEntry) -> Result<PathBuf, Diagnostic> {
    if let Some(flaw) = job.space.capabilities().round_trip.and_then(|it| it.flaw_in(entry.input)) {
        return Err(format!("the finding is not saved, since {flaw}").into());
    }
    let folder = corpus.folder.display().to_string();
    corpus.save(entry).map_err(|error| Diagnostic::NotSaved { folder, error: error.to_string() })
}

/// A judge that has answered only once may be the one that is wrong.
fn unconfirmed_in_time(finding: &Finding) -> Doubt {
    let fact = format!("the time ran out before a wrong answer of {} was confirmed", finding.solver);
    let doubt = Doubt::new(DoubtKind::Unfinished, Diagnostic::Advised(fact, Advice::MoreTimeToFinish));
    Doubt { example: Some(finding.as_example()), ..doubt }
}
