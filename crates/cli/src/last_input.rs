//! Keeps the latest failing input under a name that can be typed, as in `./a < corpus/last.in`.

use std::fs;
use std::io;
use std::path::Path;

use dissent_engine::store::{Corpus, draft, is_absent, open_bounded};
use dissent_engine::text::decode_any;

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

/// The text of `last.in` or `last.ans`, which lie beside a problem's corpus.
pub fn read(corpus: &Corpus, name: &str) -> Option<String> {
    open_bounded(&corpus.folder.with_file_name(name)).and_then(decode_any).ok()
}

/// The rules also show that the files are ours. Without them, a file of that name is the user's, and must stay.
fn have_git_ignore_them(folder: &Path) -> io::Result<()> {
    let path = folder.join(GITIGNORE);
    let mut rules = match fs::read_to_string(&path) {
        Err(error) if is_absent(&error) => String::new(),
        rules => rules?,
    };
    let missing = [LAST_INPUT, LAST_ANSWER].map(|name| format!("/{name}"));
    let missing = Vec::from_iter(missing.into_iter().filter(|rule| !rules.lines().any(|line| line == rule)));
    if missing.is_empty() {
        return Ok(());
    }
    if let Some(name) = [LAST_INPUT, LAST_ANSWER].into_iter().find(|name| folder.join(name).exists()) {
        return Err(io::Error::other(format!("{name} is a file of your own")));
    }
    if !rules.is_empty() && !rules.ends_with('\n') {
        rules.push('\n');
    }
    draft(folder, &(rules + &missing.join("\n") + "\n"))?.persist(path)?;
    Ok(())
}
