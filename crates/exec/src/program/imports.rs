//! The user's own files that a script may load or run.
//!
//! The search errs on the safe side. In Python, any word on a line that speaks of importing counts, if there is such a
//! module, and a package counts whole. In any other script, each word that is the path of a program counts.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::io::Read;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::{env, fs};

use walkdir::{DirEntry, WalkDir};

use super::languages::is_source;

/// What `require` tries after a path.
const NODE_ENDINGS: [&str; 4] = ["", ".js", ".json", "/index.js"];

/// The modules of every script in a command line, and their modules in turn.
pub fn local_modules(command: &[OsString]) -> Vec<PathBuf> {
    let mut files: Vec<PathBuf> = command.iter().map(PathBuf::from).collect();
    let mut named = BTreeSet::new();
    let mut unread = files.clone();
    while let Some(file) = unread.pop() {
        unread.extend(programs_named_in(&file).into_iter().filter(|program| named.insert(program.clone())));
    }
    files.extend(named.iter().cloned());
    files.retain(|file| is_module(file));
    named.into_iter().chain(python_modules(files)).collect()
}

/// The sources that a shell script or a JavaScript file names, and the executables beside it that it does.
fn programs_named_in(file: &Path) -> Vec<PathBuf> {
    let Some(file) = file.canonicalize().ok().filter(|file| is_other_script(file)) else { return Vec::new() };
    let folder = file.parent().unwrap_or(&file);
    let text = fs::read(&file).unwrap_or_default();
    let is_a_program = |path: &PathBuf| {
        let is_executable = path.metadata().is_ok_and(|it| it.permissions().mode() & 0o111 != 0);
        let is_own = path.starts_with(folder) && (is_executable || has_extension(path, &["sh", "json"]));
        path.is_file() && (is_source(path) || is_own)
    };
    let text = String::from_utf8_lossy(&text);
    let words: BTreeSet<&str> = text.split(|c: char| !c.is_alphanumeric() && !"_-+./".contains(c)).collect();
    // As in `$(dirname "$0")/solve.py`, a path that looks absolute may be the end of one.
    let paths = words.into_iter().flat_map(|word| [word, word.trim_start_matches('/')]);
    let paths = paths.flat_map(|path| NODE_ENDINGS.map(|ending| folder.join(format!("{path}{ending}"))));
    paths.filter_map(|path| path.canonicalize().ok()).filter(is_a_program).collect()
}

fn is_other_script(file: &Path) -> bool {
    let mut start = [0; 2];
    let has_shebang = file.is_file()
        && fs::File::open(file).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && start == *b"#!";
    !is_module(file) && (has_shebang || has_extension(file, &["sh", "js", "mjs", "cjs"]))
}

fn python_modules(scripts: Vec<PathBuf>) -> BTreeSet<PathBuf> {
    // Python looks beside the file that a link leads to.
    let real_scripts = scripts.iter().filter_map(|script| script.canonicalize().ok());
    let mut roots: Vec<PathBuf> =
        real_scripts.filter_map(|script| Some(script.parent()?.to_owned())).collect();
    roots.extend(
        env::split_paths(&env::var_os("PYTHONPATH").unwrap_or_default()).filter(|root| root.is_absolute()),
    );

    let mut found = BTreeSet::new();
    let mut unread = scripts;
    while let Some(file) = unread.pop() {
        for name in imported_words(&file) {
            let modules = roots.iter().flat_map(|root| modules_at(&root.join(&name)));
            unread.extend(modules.filter(|module| found.insert(module.clone())));
        }
    }
    found
}

fn imported_words(file: &Path) -> BTreeSet<String> {
    let text = String::from_utf8_lossy(&fs::read(file).unwrap_or_default())
        .replace("\\\r\n", " ")
        .replace("\\\n", " ");
    let lines = text.lines().filter(|line| line.contains("import"));
    let words = lines.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_'));
    words.filter(|word| !word.is_empty()).map(String::from).collect()
}

/// `NAME.py`, and all that is in the package `NAME`.
fn modules_at(name: &Path) -> Vec<PathBuf> {
    let in_package = WalkDir::new(name).min_depth(1).into_iter().flatten().map(DirEntry::into_path);
    in_package.chain([name.with_extension("py")]).filter(|file| is_module(file)).collect()
}

fn is_module(path: &Path) -> bool {
    has_extension(path, &["py", "pypy"]) && path.is_file()
}

fn has_extension(path: &Path, any_of: &[&str]) -> bool {
    path.extension().is_some_and(|extension| any_of.iter().any(|wanted| extension == *wanted))
}
