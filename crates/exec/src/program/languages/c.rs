//! C and C++.

use super::{Language, ToolName, WarmRuntime};

pub const CC: ToolName = ToolName::compiler("CC", "cc");

/// Linking is a step of its own, so that a warm copy of the program costs no second compiling.
const COMPILING: &[&str] = &[
    "{as-judged}",
    "-MD",
    "-MF",
    "{out}/deps",
    "-c",
    "{source}",
    "-o",
    "{out}/program.o",
    UNUSED_FLAGS,
    "{flags}",
];
pub const PREPROCESSING: &[&str] =
    &["{as-judged}", "-E", "{source}", "-o", "{out}/preprocessed", UNUSED_FLAGS, "{flags}"];
pub const COMPILING_PREPROCESSED: &[&str] =
    &["{as-judged}", "-c", "{source}", "-o", "{out}/program.o", "-w", UNUSED_FLAGS, "{flags}"];
pub const LINKING: &[&str] =
    &["{as-judged}", "-Xlinker", "{source}", "-o", "{out}/program", UNUSED_FLAGS, "{flags}", "-lm"];
/// Both steps get all the user's flags, of which clang would complain.
pub const UNUSED_FLAGS: &str = "-Wno-unused-command-line-argument";

pub const C: Language = Language {
    signs_of_chance: &["#include \"", "#include\""],
    flag_variables: &["CPPFLAGS", "CFLAGS", "LDFLAGS"],
    arguments: COMPILING,
    probes: &[&["--version"], &["{as-judged}", "-E", "-P", "{source}", "{flags}"]],
    dialects: &["", "-std=gnu99"],
    is_c_family: true,
    warm_runtime: Some(WarmRuntime::Native),
    ..Language::new("C", &["c"], CC, |build| build.native())
};

pub const CPP: Language = Language {
    name: "C++",
    extensions: &["cpp", "cc", "cxx", "c++", "C", "CPP"],
    tool: ToolName::compiler("CXX", "c++"),
    flag_variables: &["CPPFLAGS", "CXXFLAGS", "LDFLAGS"],
    dialects: &["", "-std=gnu++14", "-std=gnu++2b"],
    ..C
};

/// Whether a C++ source prints through `cout`, and shows no way to choose the digits of a decimal.
pub fn prints_six_digits(source: &str) -> bool {
    let ways = ["precision", "fixed", "scientific", "print", "format", "to_string", "#include \""];
    source.contains("cout") && !ways.iter().any(|way| source.contains(way))
}
