//! A few cases to try a function on, outside any search.

use dissent_engine::space::{CaseIndex, Space, read_all};

use super::Functions;

const FIRST_CASES: u64 = 24;

/// The simplest case, some entries of the corpus, and some small generated cases.
pub fn first_cases<S: Space>(functions: &Functions<S>) -> Vec<S::Case> {
    let Functions { space, frontend, .. } = *functions;
    let mut cases = Vec::from_iter(frontend.case_from_bytes(&[]).ok().flatten());
    for index in 0..FIRST_CASES {
        _ = space.generate_at(CaseIndex::scheduled(0, index, space.max_size()), 0, &mut cases);
    }
    let corpus = functions.corpus();
    let entries = corpus.entries().unwrap_or_default();
    let stored = entries.iter().filter_map(|entry| read_all(space, entry.input().ok()?).ok());
    cases.extend(stored.flatten().take(FIRST_CASES as usize));
    cases
}
