//! Measures the harness beside its peers, and the time to find and shrink each mutant.
//!
//! `cargo bench --bench compare` runs it all; a last argument of `functions`, `programs`, `set-up`, `latency`,
//! `mutants`, `pace` or `planted` picks one part.
//!
//! It needs bash, a C++ compiler, Python, Java and Kotlin, and for the last clang's libFuzzer.

mod command;
mod functions;
mod guided;
mod latency;
mod measure;
mod mutants;
mod programs;
mod set_up;

const PARTS: [(&str, fn()); 7] = [
    ("functions", functions::run),
    ("programs", programs::run),
    ("set-up", set_up::run),
    ("latency", latency::run),
    ("mutants", mutants::run),
    ("pace", guided::pace),
    ("planted", guided::planted),
];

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
