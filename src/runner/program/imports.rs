//! The user's own modules that a Python script may import.
//!
//! It errs on the safe side: any word on a line that speaks of importing counts, if there is such a
//! module, and a package counts whole.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs};

/// Those of every script in a command line, and theirs in turn.
pub fn local_modules(command: &[OsString]) -> Vec<PathBuf> {
    let scripts: Vec<PathBuf> = command.iter().map(PathBuf::from).filter(|word| is_module(word)).collect();
    // Python looks beside the file that a link leads to.
    let real_scripts = scripts.iter().filter_map(|script| script.canonicalize().ok());
    let mut roots: Vec<PathBuf> =
        real_scripts.filter_map(|script| Some(script.parent()?.to_owned())).collect();
    roots.extend(
        env::split_paths(&env::var_os("PYTHONPATH").unwrap_or_default()).filter(|root| root.is_absolute()),
    );

    let (mut found, mut unread) = (BTreeSet::new(), scripts);
    while let Some(file) = unread.pop() {
        for name in imported_words(&file) {
            let modules = roots.iter().flat_map(|root| modules_at(&root.join(&name)));
            unread.extend(modules.filter(|module| found.insert(module.clone())));
        }
    }
    found.into_iter().collect()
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
    let mut modules = Vec::from_iter(Some(name.with_extension("py")).filter(|file| is_module(file)));
    add_package(name, &mut modules);
    modules
}

fn add_package(folder: &Path, modules: &mut Vec<PathBuf>) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            add_package(&entry.path(), modules);
        } else if is_module(&entry.path()) {
            modules.push(entry.path());
        }
    }
}

fn is_module(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "py" || extension == "pypy") && path.is_file()
}
