//! How a description is shown that was guessed, or read from a statement.

use dissent_format::on_one_line;

use super::{BETWEEN_ITEMS, quoted};
use crate::load::{Guess, GuessSource, SolverOptions, shown_entries};

/// Without `--verbose`, the description is shown as the very flag that corrects it.
pub fn announcement_of(Guess { text, source }: &Guess, options: &SolverOptions, is_verbose: bool) -> String {
    let line = on_one_line(text).ok().filter(|line| !is_verbose && !line.is_empty());
    match (source, &line) {
        (GuessSource::Examples(from), None) => {
            format!("guessed this input from {from}; to correct it, give it as --input{}\n", indented(text))
        }
        (GuessSource::Examples(from), Some(line)) => {
            format!(
                "guessed from {from}; if the statement differs, correct this and give it: {}",
                quoted(&["--input", line])
            )
        }
        (GuessSource::Statement { file, flags, unread }, _) => {
            let below = if line.is_none() { indented(text) } else { String::new() };
            let input = line.iter().flat_map(|line| ["--input", line]);
            let in_force = flags.iter().filter(|flag| !options.overrides(flag));
            let words = input.chain(in_force.flat_map(|flag| flag.splitn(2, '=')));
            let read = match Vec::from_iter(words) {
                words if words.is_empty() && below.is_empty() => " its samples".to_owned(),
                words if words.is_empty() => below,
                words => format!(" {}{below}", quoted(&words)),
            };
            let unread = if is_verbose { of_unread(unread) } else { of_unread_on_one_line(unread) };
            format!("read from {file}:{read}{unread}")
        }
    }
}

/// A line for each entry, after a line break.
pub fn of_unread(entries: &[String]) -> String {
    entries.iter().map(|entry| format!("\nunread: {entry}")).collect()
}

fn of_unread_on_one_line(entries: &[String]) -> String {
    if entries.is_empty() { String::new() } else { of_unread(&[shown_entries(entries).join(BETWEEN_ITEMS)]) }
}

/// Each line of a description, after a line break and a margin.
pub fn indented(text: &str) -> String {
    text.lines().map(|line| format!("\n  {line}")).collect()
}
