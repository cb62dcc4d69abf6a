//! Keeps the latest failing input under a name that can be typed, as in `./a < corpus/last.in`.

use std::fs;
use std::io;
use std::path::Path;

use dissent_engine::store::{draft, is_absent};

pub const LAST_INPUT: &str = "last.in";
pub const LAST_ANSWER: &str = "last.ans";
const GITIGNORE: &str = ".gitignore";

/// `folder` is the one that has a corpus for each problem.
pub fn write(folder: &Path, input: &str, answer: Option<&str>) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    have_git_ignore_them(folder)?;
    // An earlier input's answer must never stand beside this one.
    match fs::remove_file(folder.join(LAST_ANSWER)) {
        Err(error) if !is_absent(&error) => return Err(error),
        _ => {}
    }
    for (name, text) in [(LAST_INPUT, Some(input)), (LAST_ANSWER, answer)] {
        if let Some(text) = text {
            draft(folder, text)?.persist(folder.join(name))?;
        }
    }
    Ok(())
}

/// A file that is made here ignores itself too, so that it does not show as a change. One of the user's keeps its lines.
fn have_git_ignore_them(folder: &Path) -> io::Result<()> {
    let path = folder.join(GITIGNORE);
    let mut rules = match fs::read_to_string(&path) {
        Err(error) if is_absent(&error) => format!("/{GITIGNORE}\n"),
        rules => rules?,
    };
    let missing = [LAST_INPUT, LAST_ANSWER].map(|name| format!("/{name}"));
    let missing = Vec::from_iter(missing.into_iter().filter(|rule| !rules.lines().any(|line| line == rule)));
    if missing.is_empty() {
        return Ok(());
    }
    if !rules.is_empty() && !rules.ends_with('\n') {
        rules.push('\n');
    }
    draft(folder, &(rules + &missing.join("\n") + "\n"))?.persist(path)?;
    Ok(())
}
