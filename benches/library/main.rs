//! Measures `compare` beside proptest and quickcheck: shrinking, finding bugs, and speed.
//!
//! `cargo run --release` in this folder runs it all; an argument of `shrinking`, `bugs`, `speed` or `models` picks one part.

use proptest::arbitrary::Arbitrary as ForPeers;

mod bugs;
#[path = "../../tests/library/challenge.rs"]
mod challenge;
#[expect(dead_code, reason = "the other benchmark uses the rest")]
#[path = "../compare/measure.rs"]
mod measure;
mod models;
mod peers;
#[path = "../../tests/library/planted.rs"]
mod planted;
mod shrinking;
mod speed;

const PARTS: [(&str, fn()); 4] =
    [("models", models::run), ("shrinking", shrinking::run), ("bugs", bugs::run), ("speed", speed::run)];

fn main() {
    let chosen = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    for (name, part) in PARTS {
        if chosen.as_ref().is_none_or(|chosen| chosen == name) {
            part();
        }
    }
}
