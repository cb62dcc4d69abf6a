//! The harness can fail: it finds every planted bug, and shrinks it well.

use dissent::{FatMouse, SquareDestroyer};
use dissent_problems::BuiltIn;

use crate::support::{Folder, numbers};

fn all() -> Vec<String> {
    let cheese = FatMouse::mutants().into_iter().map(|mutant| format!("fatmouse {}", mutant.name));
    cheese
        .chain(
            SquareDestroyer::mutants().into_iter().map(|mutant| format!("square-destroyer {}", mutant.name)),
        )
        .collect()
}

#[test]
fn the_search_alone_finds_every_mutant() {
    for mutant in all() {
        let finding = Folder::new().finding(&format!("check {mutant} --no-replay --seed 1 --cases 200000"));
        assert_eq!(
            finding["kind"],
            if mutant.ends_with("small-table") { "crash" } else { "wrong-answer" },
            "{mutant}"
        );
        assert_eq!(finding["flaky"], false);
    }
}

#[test]
fn the_shipped_corpus_alone_catches_every_mutant() {
    for mutant in all() {
        Folder::new().run(&format!("replay {mutant}")).exits(1).says(".in (shipped)");
    }
}

#[test]
fn five_mutants_shrink_to_their_true_minimum() {
    let minima = [
        ("short-reach", (3, 1)),
        ("no-jump-over", (3, 1)),
        ("never-left", (2, 6)),
        ("never-up", (2, 6)),
        ("greedy", (2, 3)),
    ];
    let folder = Folder::new();
    let mut runs = Vec::new();
    for ((mutant, minimum), seed) in
        minima.into_iter().flat_map(|mutant| (0..20).map(move |seed| (mutant, seed)))
    {
        let finding = folder
            .finding(&format!("check fatmouse mutant:{mutant} --no-replay --seed {seed} --cases 10000"));
        let input = numbers(&finding);
        assert_eq!((input[0], input[2..input.len() - 2].iter().sum()), minimum, "{mutant}, seed {seed}");
        runs.push(finding["shrink_runs"].as_u64().unwrap());
    }
    runs.sort();
    assert!(runs[50] <= 300, "{runs:?}");
}
