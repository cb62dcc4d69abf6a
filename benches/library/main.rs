//! Measures `compare` beside proptest and quickcheck: shrinking, finding bugs, and speed.
//!
//! `cargo bench --bench library` runs it all; a last argument of `shrinking`, `bugs` or `speed` picks one part.

mod bugs;
#[path = "../../tests/library/challenge.rs"]
mod challenge;
#[path = "../compare/measure.rs"]
mod measure;
mod peers;
#[path = "../../tests/library/planted.rs"]
mod planted;
mod shrinking;
mod speed;

const PARTS: [(&str, fn()); 3] = [("shrinking", shrinking::run), ("bugs", bugs::run), ("speed", speed::run)];

fn main() {
    let chosen = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    for (name, part) in PARTS {
        if chosen.as_ref().is_none_or(|chosen| chosen == name) {
            part();
        }
    }
}
