//! Pieces of messages.

use std::fmt::Display;
use std::io;
use std::path::Path;

use super::printable::clipped;

/// A name that is less like the typed one than this, from 0 to 1, is not suggested.
const LEAST_LIKENESS: f64 = 0.5;

/// `1234567` as `1,234,567`.
pub fn grouped(number: impl Display) -> String {
    let mut digits = number.to_string();
    let mut ungrouped = digits.len();
    while ungrouped > 3 + usize::from(digits.starts_with('-')) {
        ungrouped -= 3;
        digits.insert(ungrouped, ',');
    }
    digits
}

/// `1 case`, `2,000 cases`.
pub fn counted(number: impl Display, noun: &str) -> String {
    let number = grouped(number);
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

/// Words an error as `path: error`.
pub fn about(path: &Path) -> impl Fn(io::Error) -> String {
    move |error| format!("{}: {error}", path.display())
}

/// Lays out a paragraph beside its label.
pub fn labelled(mut label: &str, paragraph: &str) -> String {
    let mut text = String::new();
    for line in paragraph.lines() {
        text += format!("  {label:10}{line}").trim_end();
        text += "\n";
        label = "";
    }
    text
}

/// The end of a message about an unknown name: the closest known one, or else all of them.
pub fn suggestion(typed: &str, known: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let known: Vec<String> = known.into_iter().map(|name| name.as_ref().to_owned()).collect();
    match closest(typed, &known) {
        Some(name) => format!("; did you mean `{name}`?"),
        None if known.is_empty() => String::new(),
        None => format!("; expected one of `{}`", known.join("`, `")),
    }
}

/// The known name that `typed` is likely a misspelling of, or a part of.
pub fn closest<'k>(typed: &str, known: &'k [impl AsRef<str>]) -> Option<&'k str> {
    let typed = clipped(typed, 80).to_lowercase();
    let likeness = |name: &str| {
        let is_part = typed.len() > 3 && name.contains(&typed);
        let bonus = if is_part { 1.0 } else { 0.0 };
        strsim::normalized_damerau_levenshtein(&typed, &name.to_lowercase()) + bonus
    };
    let best = known.iter().map(AsRef::as_ref).max_by(|a, b| likeness(a).total_cmp(&likeness(b)))?;
    (likeness(best) >= LEAST_LIKENESS).then_some(best)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_grouped_by_thousands() {
        assert_eq!(
            [0, 999, 1000, 123456, 1234567].map(grouped),
            ["0", "999", "1,000", "123,456", "1,234,567"]
        );
    }

    #[test]
    fn suggestions_prefer_a_near_name() {
        let names = ["mutant:never-up", "mutant:never-left", "memo-dfs"];
        assert_eq!(suggestion("never-up", names), "; did you mean `mutant:never-up`?");
        assert_eq!(suggestion("memo_dsf", names), "; did you mean `memo-dfs`?");
        assert!(suggestion("xyz", names).contains("one of"));
    }
}
