//! Python, under CPython or PyPy.

use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::{Language, SourceBuild, ToolName, WarmRuntime};

const SYNTAX_CHECK: &str = "import sys; sys.tracebacklimit = 0; \
    compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";
/// Linux reads no more of a `#!` line.
const LONGEST_SHEBANG: u64 = 256;

pub const PYTHON: Language = Language {
    signs_of_chance: &["set", "{", ".keys", ".items", "id("],
    integers_overflow: false,
    arguments: &["-c", SYNTAX_CHECK, "{source}"],
    warm_runtime: Some(WarmRuntime::Python),
    ..Language::new("Python", &["py"], ToolName::python("PYTHON", "python3"), start)
};

pub const PYPY: Language = Language {
    name: "PyPy",
    extensions: &["pypy", "py"],
    suits: asks_for_pypy,
    tool: ToolName::python("PYPY", "pypy3"),
    ..PYTHON
};

/// Only a package can ask for Python 2.
pub const PYTHON_2: Language = Language {
    name: "Python 2",
    extensions: &[],
    tool: ToolName::python("PYTHON2", "python2"),
    warm_runtime: None,
    ..PYTHON
};

fn start(build: &SourceBuild) -> Result<Vec<OsString>, String> {
    build.interpreted(&[])
}

fn asks_for_pypy(source: &Path) -> bool {
    let mut head = Vec::new();
    _ = File::open(source).and_then(|file| file.take(LONGEST_SHEBANG).read_to_end(&mut head));
    let head = String::from_utf8_lossy(&head);
    let first_line = head.trim_start_matches('\u{feff}').lines().next().unwrap_or_default();
    source.extension().is_some_and(|it| it == "pypy")
        || (first_line.starts_with("#!") && first_line.contains("pypy") && PYPY.tool.find("").is_ok())
}
