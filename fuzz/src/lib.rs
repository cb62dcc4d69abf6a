//! What the fuzz targets share.

use std::fmt::Debug;

use dissent::internals::{BuiltIn, Space, decode_bytes, read_all, write_all};
use dissent::{Harness, Problem};

/// The solver that `DISSENT_SOLVER` names, or else the problem's real solvers.
pub fn harness<P: BuiltIn>() -> Harness<P> {
    let chosen = match std::env::var("DISSENT_SOLVER").unwrap_or_default() {
        name if name.is_empty() => P::solvers(),
        name => P::all().into_iter().filter(|solver| solver.name == name).collect(),
    };
    assert!(!chosen.is_empty(), "DISSENT_SOLVER names no solver; see `dissent list`");
    // The solvers answer as one, so that the reference runs only once.
    Harness::new(P::default(), move |case| {
        let answers: Vec<u32> = chosen.iter().map(|solver| (solver.solve)(case)).collect();
        assert!(answers.iter().all(|&answer| answer == answers[0]), "the solvers disagree: {answers:?}");
        answers[0]
    })
}

/// Panics if the solver fails on the case, or if nothing judges it.
pub fn judge<P: Problem>(harness: &Harness<P>, case: &P::Case) {
    assert!(harness.judge(case).unwrap(), "the certificate was rejected");
}

/// What `build.rs` puts in the place of libFuzzer's hooks.
#[unsafe(no_mangle)]
extern "C" fn dissent_ignore_comparison() {}

/// libFuzzer's own mutation, after which most cases are made no larger than `cheap`.
///
/// Large cases reach the most, so they fill its corpus, and each takes as long as hundreds of small ones.
pub fn mutate_mostly_small<P: Problem + Default>(
    bytes: &mut [u8],
    length: usize,
    most: usize,
    seed: u32,
    cheap: u8,
) -> usize {
    const LARGE_RARITY: u32 = 6;
    let length = libfuzzer_sys::fuzzer_mutate(bytes, length, most);
    let (_, size) = decode_bytes(&bytes[..length], Problem::max_size(&P::default()));
    if size > cheap.into() && !seed.is_multiple_of(LARGE_RARITY) {
        // The first byte is one less than a small size.
        bytes[0] %= cheap;
    }
    length
}

/// Any text is read or refused without a panic, and what is read survives writing and reading back.
pub fn parse<S: Space<Case: PartialEq + Debug>>(problem: &S, text: &[u8]) {
    if let Ok(cases) = read_all(problem, text) {
        reads_back(problem, &cases);
    }
}

pub fn reads_back<S: Space<Case: PartialEq + Debug>>(problem: &S, cases: &[S::Case]) {
    let text = write_all(problem, cases);
    let read = read_all(problem, text.as_bytes()).unwrap_or_else(|error| panic!("{error} in\n{text}"));
    // A format that demands several cases gets the same ones again.
    assert_eq!(read[..cases.len()], *cases);
}
