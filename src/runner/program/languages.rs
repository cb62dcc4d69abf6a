//! The languages that a source file may be in. A new one is a new row.

use std::path::Path;

use super::tools::ToolName;

pub struct Language {
    pub name: &'static str,
    extensions: &'static [&'static str],
    /// The compiler or the interpreter.
    pub tool: ToolName,
    /// Environment variables whose flags go in the place of `{flags}`.
    pub flag_variables: &'static [&'static str],
    /// `{source}` is the file and `{out}` the folder to build in. A list of the files read, in make's
    /// syntax, goes to `{out}/deps`.
    pub arguments: &'static [&'static str],
    /// Commands whose output changes if a build would, although the source has not: when a shim leads to
    /// another compiler, or an `#include` to another file.
    pub probes: &'static [&'static [&'static str]],
    /// Flags to try in turn until the source compiles. The empty one is the compiler's default.
    pub dialects: &'static [&'static str],
    /// Whether the compiler makes `{out}/program.o`, and takes `-static` and `-fsanitize`.
    pub is_c_family: bool,
    pub launch: Launch,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Launch {
    /// Run `{out}/program`.
    Native,
    /// Run the class in `{out}` that has a `main`.
    Jvm,
    /// The build only checks the syntax.
    Interpreted,
}

pub const CC: ToolName = ToolName { variable: "CC", default: "cc" };

/// Linking is a step of its own, so that a warm copy of the program costs no second compiling.
const C_ARGUMENTS: &[&str] = &[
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
pub const C_LINKING: &[&str] =
    &["{as-judged}", "-Xlinker", "{source}", "-o", "{out}/program", UNUSED_FLAGS, "{flags}", "-lm"];
/// Both steps get all the user's flags, of which clang would complain.
const UNUSED_FLAGS: &str = "-Wno-unused-command-line-argument";

const C_PROBES: &[&[&str]] = &[&["--version"], &["{as-judged}", "-E", "-P", "{source}", "{flags}"]];

const PYTHON_CHECK: &str = "import sys; sys.tracebacklimit = 0; \
    compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";

const LANGUAGES: &[Language] = &[
    Language {
        name: "C",
        extensions: &["c"],
        tool: CC,
        flag_variables: &["CPPFLAGS", "CFLAGS", "LDFLAGS"],
        arguments: C_ARGUMENTS,
        probes: C_PROBES,
        dialects: &["", "-std=gnu99"],
        is_c_family: true,
        launch: Launch::Native,
    },
    Language {
        name: "C++",
        extensions: &["cpp", "cc", "cxx", "c++", "C", "CPP"],
        tool: ToolName { variable: "CXX", default: "c++" },
        flag_variables: &["CPPFLAGS", "CXXFLAGS", "LDFLAGS"],
        arguments: C_ARGUMENTS,
        probes: C_PROBES,
        dialects: &["", "-std=gnu++14", "-std=gnu++2b"],
        is_c_family: true,
        launch: Launch::Native,
    },
    Language {
        name: "Rust",
        extensions: &["rs"],
        tool: ToolName { variable: "RUSTC", default: "rustc" },
        flag_variables: &["RUSTFLAGS"],
        arguments: &[
            "-Copt-level=3",
            "--cfg=ONLINE_JUDGE",
            "--crate-name=program",
            "--emit=link={out}/program,dep-info={out}/deps",
            "--out-dir={out}",
            "{source}",
            "{flags}",
        ],
        probes: &[&["-vV"]],
        dialects: &["--edition=2021", "--edition=2024", ""],
        is_c_family: false,
        launch: Launch::Native,
    },
    Language {
        name: "Python",
        extensions: &["py"],
        tool: ToolName { variable: "PYTHON", default: "python3" },
        flag_variables: &[],
        arguments: &["-c", PYTHON_CHECK, "{source}"],
        probes: &[],
        dialects: &[""],
        is_c_family: false,
        launch: Launch::Interpreted,
    },
    Language {
        name: "Java",
        extensions: &["java"],
        tool: ToolName { variable: "JAVAC", default: "javac" },
        flag_variables: &["JAVACFLAGS"],
        arguments: &["-encoding", "UTF-8", "-d", "{out}", "-cp", "{out}", "{flags}", "{source}"],
        probes: &[&["-version"]],
        dialects: &[""],
        is_c_family: false,
        launch: Launch::Jvm,
    },
];

pub fn of(source: &Path) -> Option<&'static Language> {
    let extension = source.extension()?.to_str()?;
    LANGUAGES.iter().find(|language| language.extensions.contains(&extension))
}

pub fn is_source(path: &Path) -> bool {
    of(path).is_some()
}

/// The usual extension of each language, for messages.
pub fn extensions() -> String {
    LANGUAGES.iter().map(|language| format!(".{}", language.extensions[0])).collect::<Vec<_>>().join(", ")
}
