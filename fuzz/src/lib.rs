//! What the fuzz targets share.

mod rationing;

use std::fmt::Debug;

use dissent::{Harness, Problem};
use dissent_engine::space::{Space, read_all, write_all};
use dissent_problems::BuiltIn;

pub use rationing::mutate_rationing_large_cases;

// What `build.rs` puts in the place of libFuzzer's hooks. A function in Rust would be instrumented itself.
#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
std::arch::global_asm!(".globl dissent_ignore_comparison", "dissent_ignore_comparison:", "ret");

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
