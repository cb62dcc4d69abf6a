//! How a guessed description is shown.

use super::quoted;
use crate::load::Guess;

/// On one line it is the very flag that corrects it. `--verbose` has what was seen beside each range.
pub fn announcement_of(Guess { text, from }: &Guess, is_verbose: bool) -> String {
    match on_one_line(text) {
        _ if is_verbose => {
            let lines: String = text.lines().map(|line| format!("\n  {line}")).collect();
            format!("guessed this input from {from}; to correct it, give it as --input{lines}\n")
        }
        Some(line) => {
            format!("guessed from {from}, to be corrected by the statement: {}", quoted(&["--input", &line]))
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
