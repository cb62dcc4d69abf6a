//! The built-in problems' real solvers under the harness.

use std::path::Path;

use dissent::{CheeseGrid, FatMouse, Harness, SquareDestroyer};
use dissent_problems::{BuiltIn, fatmouse};

fn passes_corpus_and_search<P: BuiltIn>() {
    for solver in P::solvers() {
        let harness = Harness::new(P::default(), solver.solve)
            .corpus(Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus"));
        assert!(harness.replay().unwrap().judged > 10);
        let scratch = tempfile::tempdir().unwrap();
        let summary = harness.corpus(&scratch).seed(1).cases(1_000).check().unwrap();
        assert_eq!((summary.judged, summary.unjudged, summary.warnings), (1_000, 0, Vec::new()));
    }
}

#[test]
fn fatmouse_passes_the_corpus_and_a_search() {
    passes_corpus_and_search::<FatMouse>();
}

#[test]
fn square_destroyer_passes_the_corpus_and_a_search() {
    passes_corpus_and_search::<SquareDestroyer>();
}

#[test]
fn the_corpus_alone_catches_a_short_reach_at_each_boundary_of_the_vectors() {
    let at_k = [15, 16, 31, 32, 64, 99].map(|k| (0, k));
    for (n, k) in at_k.into_iter().chain([32, 33, 64, 65, 100].map(|n| (n, 0))) {
        let faulty = move |grid: &CheeseGrid| {
            let cells =
                (0..grid.n() * grid.n()).map(|at| grid.cheese(at / grid.n(), at % grid.n())).collect();
            let reach = grid.k() - usize::from((grid.n() == n || grid.k() == k) && grid.k() > 1);
            fatmouse::memo_dfs::portable(&CheeseGrid::new(grid.n(), reach, cells).unwrap())
        };
        let failure = Harness::new(FatMouse, faulty)
            .corpus(Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus"))
            .replay()
            .unwrap_err();
        assert!(failure.input().is_some(), "n = {n}, k = {k}: {failure}");
    }
}
