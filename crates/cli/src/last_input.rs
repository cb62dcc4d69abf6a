//! Keeps the latest failing input under a name that can be typed, as in `./a < corpus/last.in`.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use dissent_engine::store::{draft, fingerprint, is_absent};

pub const LAST_INPUT: &str = "last.in";
pub const LAST_ANSWER: &str = "last.ans";
/// A line for each source of the generator that made the input: its hash, a space and its path.
const LAST_GENERATOR: &str = "last.generator";
const FILES: [&str; 3] = [LAST_INPUT, LAST_ANSWER, LAST_GENERATOR];
const GITIGNORE: &str = ".gitignore";

/// `folder` is the one that has a corpus for each problem. `generator` has the sources of the user's generator, if any.
pub fn write(folder: &Path, input: &str, answer: Option<&str>, generator: &[PathBuf]) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    have_git_ignore_them(folder)?;
    // What is known of an earlier input must never stand beside this one.
    for name in [LAST_ANSWER, LAST_GENERATOR] {
        match fs::remove_file(folder.join(name)) {
            Err(error) if !is_absent(&error) => return Err(error),
            _ => {}
        }
    }
    let mut sources = String::new();
    for path in generator {
        sources += &format!("{} {}\n", fingerprint(&[path]), std::path::absolute(path)?.display());
    }
    let texts = [Some(input), answer, Some(sources.as_str()).filter(|it| !it.is_empty())];
    for (name, text) in FILES.into_iter().zip(texts) {
        if let Some(text) = text {
            draft(folder, text)?.persist(folder.join(name))?;
        }
    }
    Ok(())
}

/// Whether the last input is from a generator that has been edited or deleted since, which is how a user rules it out.
pub fn is_of_an_earlier_generator(folder: &Path) -> bool {
    let sources = fs::read_to_string(folder.join(LAST_GENERATOR)).unwrap_or_default();
    sources.lines().filter_map(|line| line.split_once(' ')).any(|(hash, path)| fingerprint(&[path]) != hash)
}

/// The rules also show that the files are ours. Without them, a file of that name is the user's, and must stay.
fn have_git_ignore_them(folder: &Path) -> io::Result<()> {
    let path = folder.join(GITIGNORE);
    let mut rules = match fs::read_to_string(&path) {
        Err(error) if is_absent(&error) => String::new(),
        rules => rules?,
    };
    let missing = FILES.map(|name| format!("/{name}"));
    let missing = Vec::from_iter(missing.into_iter().filter(|rule| !rules.lines().any(|line| line == rule)));
    if missing.is_empty() {
        return Ok(());
    }
    if let Some(name) = FILES.into_iter().find(|name| folder.join(name).exists()) {
        return Err(io::Error::other(format!("{name} is a file of your own")));
    }
    if !rules.is_empty() && !rules.ends_with('\n') {
        rules.push('\n');
    }
    draft(folder, &(rules + &missing.join("\n") + "\n"))?.persist(path)?;
    Ok(())
}
