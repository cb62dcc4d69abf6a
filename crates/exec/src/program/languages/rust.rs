//! Rust, as one file and the modules that it names.

use super::{Language, ToolName, WarmRuntime};

pub const RUST: Language = Language {
    signs_of_chance: &["mod ", "instant"],
    flag_variables: &["RUSTFLAGS"],
    arguments: &[
        "-Copt-level=3",
        "--cfg={defined}",
        "--crate-name=program",
        "--emit=link={out}/program,dep-info={out}/deps",
        "--out-dir={out}",
        "{source}",
        "{flags}",
    ],
    probes: &[&["-vV"]],
    dialects: &["--edition=2021", "--edition=2024", ""],
    warm_runtime: Some(WarmRuntime::Native),
    ..Language::new("Rust", &["rs"], ToolName::compiler("RUSTC", "rustc"), |build| build.native())
};
