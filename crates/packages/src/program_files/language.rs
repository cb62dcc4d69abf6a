//! Which language a package's program is in, and which of its files to start.

use std::path::Path;

use dissent_exec::missing_tool;

use super::Files;
use crate::files::extension_of;

pub struct Language {
    /// Kattis's code for the language.
    pub code: &'static str,
    /// The runner's name for the language.
    name: &'static str,
    extensions: &'static [&'static str],
    /// Whether the compiler has to be given every source.
    takes_all: bool,
}

pub const PYTHON: Language = Language::new("python3", "Python", &["py", "py3"], false);
const PYTHON_2: Language = Language::new("python2", "Python 2", &["py2", "py"], false);
const LANGUAGES: [Language; 10] = [
    Language::new("cpp", "C++", &["cpp", "cc", "cxx", "c++", "C"], true),
    Language::new("c", "C", &["c"], true),
    PYTHON,
    PYTHON_2,
    Language::new("java", "Java", &["java"], false),
    Language::new("kotlin", "Kotlin", &["kt"], true),
    Language::new("rust", "Rust", &["rs"], false),
    Language::new("go", "Go", &["go"], true),
    Language::new("javascript", "JavaScript", &["js"], false),
    Language::new("csharp", "C#", &["cs"], true),
];
/// The stems of the files that start a program, by Kattis's table of languages.
const USUAL_ENTRIES: [&str; 3] = ["__main__", "main", "Main"];

impl Language {
    const fn new(
        code: &'static str,
        name: &'static str,
        extensions: &'static [&'static str],
        takes_all: bool,
    ) -> Self {
        Self { code, name, extensions, takes_all }
    }

    pub fn coded(code: &str) -> Option<&'static Self> {
        LANGUAGES.iter().find(|language| language.code == code)
    }

    /// The language of a file, by its extension alone.
    pub fn of_file(path: &Path) -> Option<&'static Self> {
        LANGUAGES.iter().find(|language| language.holds(path))
    }

    /// The language that most of the files are in.
    pub fn of(files: &Files) -> Option<&'static Self> {
        let asks_for_python_2 = |(path, contents): (&_, &Vec<u8>)| {
            let first_line =
                String::from_utf8_lossy(contents.split(|&byte| byte == b'\n').next().unwrap_or(&[]));
            PYTHON.holds(path) && first_line.starts_with("#!") && first_line.contains("python2")
        };
        if files.iter().map(|(path, contents)| (path.as_path(), contents)).any(asks_for_python_2) {
            return Some(&PYTHON_2);
        }
        let count = |language: &Self| files.keys().filter(|path| language.holds(path)).count();
        LANGUAGES.iter().rev().max_by_key(|language| count(language)).filter(|language| count(language) > 0)
    }

    pub fn built_as(&self, prefers_pypy: bool) -> &'static str {
        let takes_pypy = self.code == PYTHON.code && prefers_pypy && missing_tool("PyPy").is_none();
        if takes_pypy { "PyPy" } else { self.name }
    }

    /// The source to start, and the others that its compiler needs.
    pub fn entry_among<'f>(&self, files: &'f Files, named: Option<&str>) -> (&'f Path, Vec<&'f Path>) {
        let mut sources: Vec<&Path> =
            files.keys().map(AsRef::as_ref).filter(|path| self.holds(path)).collect();
        let is_called =
            |path: &Path, name: &str| path == Path::new(name) || path.with_extension("") == Path::new(name);
        let has_a_main =
            |path: &&Path| String::from_utf8_lossy(&files[*path]).to_lowercase().contains(" main(");
        let entry = (named.into_iter().chain(USUAL_ENTRIES))
            .find_map(|name| sources.iter().copied().find(|path| is_called(path, name)))
            .or_else(|| sources.iter().copied().find(has_a_main))
            .or_else(|| sources.iter().copied().chain(files.keys().map(AsRef::as_ref)).next())
            .unwrap_or(Path::new(""));
        sources.retain(|&path| self.takes_all && path != entry);
        (entry, sources)
    }

    fn holds(&self, path: &Path) -> bool {
        self.extensions.contains(&extension_of(path))
    }
}
