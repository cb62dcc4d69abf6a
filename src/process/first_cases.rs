//! A few cases to try a function on, outside any search.

use std::ops::Range;

use dissent_engine::space::{CaseIndex, Space, read_all};

use super::Functions;

const FIRST_CASES: u64 = 24;
/// A comparison's long cases begin after this many.
const LATER_CASES: u64 = 1_000;

/// The simplest case, some entries of the corpus, and some small generated cases.
pub fn first_cases<S: Space>(functions: &Functions<S>) -> Vec<S::Case> {
    let Functions { space, frontend, .. } = *functions;
    let mut cases = Vec::from_iter(frontend.case_from_bytes(&[]).ok().flatten());
    cases.extend(generated(space, 0..FIRST_CASES));
    let corpus = functions.corpus();
    let entries = corpus.entries().unwrap_or_default();
    let stored = entries.iter().filter_map(|entry| read_all(space, entry.input().ok()?).ok());
    cases.extend(stored.flatten().take(FIRST_CASES as usize));
    cases
}

/// The generated cases that come after those.
pub fn later_cases<S: Space>(space: &S) -> impl Iterator<Item = S::Case> {
    generated(space, FIRST_CASES..LATER_CASES)
}

fn generated<S: Space>(space: &S, indexes: Range<u64>) -> impl Iterator<Item = S::Case> {
    indexes.flat_map(|index| {
        let mut cases = Vec::new();
        _ = space.generate_at(CaseIndex::scheduled(0, index, space.max_size()), 0, &mut cases);
        cases
    })
}
