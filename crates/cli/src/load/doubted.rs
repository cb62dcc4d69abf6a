//! Findings that turn out to be only doubts, once all of a run is known.

use dissent_engine::execution::{Finding, Results};
use dissent_engine::store::Entry;
use dissent_engine::verdict::Doubt;

/// Puts a doubt in the place of some findings, and takes their inputs out of the corpus again.
pub fn turn_into_doubts(
    results: &mut Results,
    is_in_doubt: impl Fn(&Finding) -> bool,
    doubt: impl Fn(&Finding) -> Doubt,
) {
    let in_doubt = Vec::from_iter(results.findings.extract_if(.., |finding| is_in_doubt(finding)));
    for finding in in_doubt {
        retire(&finding);
        results.add_doubt(Doubt { example: Some(finding.as_example()), ..doubt(&finding) });
    }
}

/// Takes what was saved for a finding out of the corpus.
pub fn retire(finding: &Finding) {
    for path in finding.saved_paths() {
        // An entry that cannot be set aside only gives the same result again.
        _ = Entry::on_disk(path).retire();
    }
}
