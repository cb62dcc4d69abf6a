//! Imports go down the list of folders in `docs/design.md`, and never up.

use std::fs;
use std::path::{Path, PathBuf};

const CLI: [&str; 13] = [
    "commands", "package", "publish", "session", "watchdog", "progress", "keys", "options", "headings",
    "seed", "signals", "terminal", "status",
];

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// The first column of the design's table of folders.
fn folders() -> Vec<String> {
    let design = read(root().join("docs/design.md"));
    let table = design.lines().skip_while(|line| !line.starts_with("| In `src/`")).skip(2);
    table.map_while(|row| Some(row.strip_prefix("| `")?.split_once('/')?.0.to_owned())).collect()
}

fn children(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

/// The Rust files at or below a path.
fn sources(path: &Path) -> Vec<PathBuf> {
    if path.is_dir() {
        return children(path).iter().flat_map(|child| sources(child)).collect();
    }
    Vec::from_iter(path.extension().is_some_and(|extension| extension == "rs").then(|| path.to_owned()))
}

fn read(file: impl AsRef<Path>) -> String {
    fs::read_to_string(file).unwrap()
}

fn without_comments(file: &Path) -> String {
    read(file).lines().filter(|line| !line.trim_start().starts_with("//")).collect()
}

fn is_gap(c: char) -> bool {
    !c.is_alphanumeric() && c != '_'
}

fn words(code: &str) -> impl Iterator<Item = String> {
    code.split(is_gap).filter(|word| !word.is_empty()).map(String::from)
}

/// The names that follow `prefix`: one, or all those in a pair of braces.
fn names_after(file: &Path, prefix: &str) -> Vec<String> {
    let mut names = Vec::new();
    for rest in without_comments(file).split(prefix).skip(1) {
        let end = if rest.starts_with('{') { rest.find(';') } else { rest.find(is_gap) };
        names.extend(words(&rest[..end.unwrap()]));
    }
    names
}

/// How a file spells the module at `folder`, by way of `super`.
fn way_up(file: &Path, folder: &Path) -> String {
    let depth = file.strip_prefix(folder).unwrap().components().count();
    "super::".repeat(if file.ends_with("mod.rs") { depth - 1 } else { depth })
}

fn upward_imports(folder: &Path, module: &str, order: &[impl AsRef<str>]) -> Vec<String> {
    let mut upward = Vec::new();
    for (level, name) in order.iter().enumerate() {
        let path = folder.join(name.as_ref());
        let is_allowed = |used: &String| order[level..].iter().any(|below| below.as_ref() == used);
        let is_listed = |used: &String| order.iter().any(|listed| listed.as_ref() == used);
        for file in sources(&if path.is_dir() { path } else { path.with_extension("rs") }) {
            let by_name = names_after(&file, module).into_iter().filter(|used| !is_allowed(used));
            let by_super = names_after(&file, &way_up(&file, folder)).into_iter();
            let used = by_name.chain(by_super.filter(|used| is_listed(used) && !is_allowed(used)));
            upward.extend(used.map(|used| format!("{} uses {used}", file.display())));
        }
    }
    upward
}

#[test]
fn the_design_lists_every_folder() {
    let on_disk = children(&root().join("src")).into_iter().filter(|path| path.is_dir());
    let mut on_disk: Vec<_> = on_disk.map(|path| path.file_name().unwrap().display().to_string()).collect();
    let mut listed = folders();
    on_disk.sort();
    listed.sort();
    assert_eq!(on_disk, listed);
}

#[test]
fn no_import_goes_up_the_list_of_folders() {
    assert_eq!(upward_imports(&root().join("src"), "crate::", &folders()), [""; 0]);
}

#[test]
fn the_command_line_has_no_circle() {
    assert_eq!(upward_imports(&root().join("src/cli"), "crate::cli::", &CLI), [""; 0]);
}

#[test]
fn the_engine_names_no_kind_of_space_runner_oracle_or_strategy() {
    let rooms = ["space", "runner", "oracle", "strategy", "problem"];
    let code: String =
        rooms.iter().flat_map(|room| sources(&root().join("src").join(room))).map(read).collect();
    let mut forbidden = vec!["reads_files".to_owned()];
    for line in code.lines().filter(|line| line.starts_with("impl")) {
        if let Some((of, kind)) = line.split_once(" for ")
            && (of.ends_with(" Space")
                || [" Runner<", " Oracle<", " Strategy<"].iter().any(|name| of.contains(name)))
        {
            forbidden.extend(words(kind).take(1).filter(|kind| kind.len() > 1));
        }
    }
    assert!(
        ["Described", "Process", "Panel", "Replay"].iter().all(|kind| forbidden.contains(&kind.to_string()))
    );
    for file in sources(&root().join("src/engine"))
        .into_iter()
        .filter(|file| !file.starts_with(root().join("src/engine/tests")))
    {
        let named: Vec<_> = words(&without_comments(&file)).filter(|word| forbidden.contains(word)).collect();
        assert_eq!(named, [""; 0], "{}", file.display());
    }
}
