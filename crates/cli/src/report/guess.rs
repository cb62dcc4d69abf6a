//! How a description is shown that was guessed, or read from a statement.

use super::quoted;
use crate::load::{Guess, GuessSource, shown_entries};

pub fn announcement_of(Guess { text, source }: &Guess, is_verbose: bool) -> String {
    match source {
        GuessSource::Examples(from) => of_examples(text, from, is_verbose),
        GuessSource::Statement { file, flags, unread } => {
            let unread = if is_verbose { unread.clone() } else { shown_entries(unread) };
            format!("read from {file}:{}{}", of_a_statement(text, flags, is_verbose), of_unread(&unread))
        }
    }
}

/// A line for each entry, after a line break.
pub fn of_unread(entries: &[String]) -> String {
    entries.iter().map(|entry| format!("\nunread: {entry}")).collect()
}

/// What was read, as the flags that correct it. A description that fits on no line follows below them.
fn of_a_statement(text: &str, flags: &[String], is_verbose: bool) -> String {
    let line = on_one_line(text).filter(|line| !is_verbose && !line.is_empty());
    let below = if line.is_some() { String::new() } else { indented(text) };
    let words = line
        .iter()
        .flat_map(|line| ["--input", line])
        .chain(flags.iter().flat_map(|flag| flag.splitn(2, '=')));
    match Vec::from_iter(words) {
        words if words.is_empty() && below.is_empty() => " its samples".to_owned(),
        words if words.is_empty() => below,
        words => format!(" {}{below}", quoted(&words)),
    }
}

/// Each line of a description, after a line break and a margin.
pub fn indented(text: &str) -> String {
    text.lines().map(|line| format!("\n  {line}")).collect()
}

/// On one line it is the very flag that corrects it. `--verbose` has what was seen beside each range.
fn of_examples(text: &str, from: &str, is_verbose: bool) -> String {
    match on_one_line(text) {
        _ if is_verbose => {
            format!("guessed this input from {from}; to correct it, give it as --input{}\n", indented(text))
        }
        Some(line) => {
            format!(
                "guessed from {from}; if the statement differs, correct this and give it: {}",
                quoted(&["--input", &line])
            )
        }
        None => format!(
            "guessed the input's format and limits from {from}; --verbose shows them, to be corrected as --input"
        ),
    }
}

/// After a `;` a block takes the rest of the line, so only a description that never leaves a block fits on one.
fn on_one_line(text: &str) -> Option<String> {
    let lines =
        Vec::from_iter(text.lines().map(|line| line.split_once("  # ").map_or(line, |(code, _)| code)));
    let indents = lines.iter().map(|line| line.len() - line.trim_start().len());
    (indents.is_sorted() && !text.contains("oneof"))
        .then(|| Vec::from_iter(lines.iter().map(|it| it.trim())).join("; "))
}

#[test]
fn only_a_description_whose_blocks_all_run_to_its_end_fits_on_one_line() {
    let text = "cases t: 1..9  # guess; seen t 2\n  n: 1..9\n  repeat n\n    x: 1..9\n";
    assert_eq!(on_one_line(text).unwrap(), "cases t: 1..9; n: 1..9; repeat n; x: 1..9");
    assert_eq!(on_one_line(&format!("{text}  q: 1..9\n")), None);
}
