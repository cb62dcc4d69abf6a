//! Measures the harness beside its peers, and the time to find and shrink each mutant.
//!
//! `cargo bench --bench compare` runs it all; a last argument of `functions`, `programs` or `mutants`
//! picks one part. It needs bash, a C++ compiler, Python and Java.

mod command;
mod functions;
mod measure;
mod mutants;
mod programs;

const PARTS: [(&str, fn()); 3] =
    [("functions", functions::run), ("programs", programs::run), ("mutants", mutants::run)];

fn main() {
    let folder = tempfile::tempdir().unwrap();
    std::env::set_current_dir(&folder).unwrap();
    let chosen = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    for (name, part) in PARTS {
        if chosen.as_ref().is_none_or(|chosen| chosen == name) {
            part();
        }
    }
}
