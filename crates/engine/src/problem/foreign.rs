//! Cases from other people's randomness: a fuzzer's bytes, or a property tester's numbers.

use super::Problem;
use crate::space::{CaseIndex, Choices, decode_bytes};

/// The case that a fuzzer's bytes stand for.
pub fn case_from_bytes<P: Problem>(problem: &P, bytes: &[u8]) -> P::Case {
    let (mut choices, size) = decode_bytes(bytes, problem.max_size());
    problem.generate(&mut choices, size)
}

/// A case of any size up to `largest`.
pub fn case_from_seed<P: Problem>(problem: &P, seed: u64, index: u64, largest: usize) -> P::Case {
    let case_index = CaseIndex::mixed(seed, index, largest.min(problem.max_size()).max(1));
    problem.generate(&mut Choices::seeded(seed, index), case_index.size)
}
