//! `"a-z0-9_"`: the letters that a string may hold.

use super::super::fields::is_invisible;
use super::{Class, Parsed, Parser, Token};

const MOST_LETTERS: usize = 1_000;

impl Parser<'_> {
    pub(super) fn alphabet(&mut self, keeps_space: bool) -> Parsed<Vec<char>> {
        let quoted = self.peek();
        match (quoted.class == Class::Quoted).then(|| likely_slip(quoted.unquoted(), keeps_space)).flatten() {
            Some(message) => Err(quoted.error(message)),
            None => self.letters(keeps_space),
        }
    }

    /// Some letters of an alphabet, by their places in it.
    pub fn places_in(&mut self, alphabet: &[char]) -> Parsed<Vec<i128>> {
        let quoted = self.peek();
        places(&self.letters(alphabet.contains(&' '))?, alphabet, quoted)
    }

    fn letters(&mut self, keeps_space: bool) -> Parsed<Vec<char>> {
        let quoted = self.peek();
        let written = match keeps_space {
            true => self.take(Class::Quoted, "text in double quotes")?.unquoted().to_owned(),
            false => self.words()?.concat(),
        };
        let letters = spelled_out(&written, keeps_space).map_err(|message| quoted.error(message))?;
        if letters.is_empty() {
            Err(quoted.error("expected letters between the quotes"))
        } else {
            Ok(letters)
        }
    }
}

pub fn places(letters: &[char], alphabet: &[char], quoted: Token) -> Parsed<Vec<i128>> {
    let place = |letter: &char| match alphabet.iter().position(|known| known == letter) {
        Some(at) => Ok(at as i128),
        None => Err(quoted.error(format_args!("`{letter}` is not in the alphabet"))),
    };
    letters.iter().map(place).collect()
}

/// Spells out ranges such as `a-z`, which hold only visible characters. A `-` at either end stands for itself.
fn spelled_out(written: &str, keeps_space: bool) -> Result<Vec<char>, String> {
    if let Some(letter) = written.chars().find(|&letter| is_invisible(letter) && letter != ' ') {
        let code = u32::from(letter);
        return Err(format!(
            "an alphabet cannot hold the invisible character U+{code:04X}; write a `generator`"
        ));
    }
    let written: Vec<char> = written.chars().collect();
    let mut rest = &written[..];
    let mut letters = Vec::new();
    loop {
        let (first, last, after) = match *rest {
            [] => return Ok(letters),
            [first, '-', last, ref after @ ..] => (first, last, after),
            [only, ref after @ ..] => (only, only, after),
        };
        if last < first {
            return Err(format!("the range `{first}-{last}` is empty; put a plain `-` first or last"));
        }
        for letter in (first..=last).filter(|&letter| !is_invisible(letter) || (keeps_space && letter == ' '))
        {
            if letters.len() == MOST_LETTERS {
                return Err(format!("an alphabet may hold at most {MOST_LETTERS} letters"));
            }
            if !letters.contains(&letter) {
                letters.push(letter);
            }
        }
        rest = after;
    }
}

/// The error for an alphabet that would mean other letters than it seems to. Each can be had in another order.
fn likely_slip(written: &str, keeps_space: bool) -> Option<String> {
    let holds = |letters: &str, advice: &str| Some(format!("this alphabet holds {letters}; {advice}"));
    for dash in ["–", "—", "−", "...", "..", "…"] {
        if has_range(written, dash) {
            return holds(
                &format!("`{dash}` itself"),
                &format!("for a range write \"{}\"", written.replace(dash, "-")),
            );
        }
    }
    if let Some(within) = written.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'))
        && (has_range(within, "-") || (!within.is_empty() && within.chars().all(char::is_alphanumeric)))
    {
        return holds("`[` and `]` themselves", &format!("to leave them out write \"{within}\""));
    }
    if written.matches(',').count() > 1
        || has_range(&written.replace(' ', if keeps_space { " " } else { "" }), ",")
    {
        return holds(
            "`,` itself",
            &format!("to leave it out write \"{}\"", written.replace([',', ' '], "")),
        );
    }
    if !keeps_space && written.contains(char::is_whitespace) {
        return holds("no space", "a token ends at one, so for text with spaces use `line`");
    }
    if written.contains("A-z") {
        return holds("the six signs between `Z` and `a`", "for letters alone write \"A-Za-z\"");
    }
    let (first, last) = range_of_signs(written)?;
    let signs = written.replace(&format!("{first}-{last}"), &format!("{first}{last}")) + "-";
    holds(
        &format!("all from `{first}` to `{last}`"),
        &format!("for `-` itself write \"{signs}\", and for that range list its letters"),
    )
}

/// The ends of a range such as `+->`, whose `-` is far likelier meant as a letter. A range from the first printable
/// character or to the last one is meant.
fn range_of_signs(written: &str) -> Option<(char, char)> {
    let written: Vec<char> = written.chars().collect();
    let mut rest = &written[..];
    while let [first, after @ ..] = rest {
        let ['-', last, after_range @ ..] = after else {
            rest = after;
            continue;
        };
        let has_a_sign = first.is_ascii_punctuation() || last.is_ascii_punctuation();
        if has_a_sign && first <= last && !matches!((first, last), (' ' | '!', _) | (_, '~')) {
            return Some((*first, *last));
        }
        rest = after_range;
    }
    None
}

/// Whether `dash` stands between two letters or digits.
fn has_range(written: &str, dash: &str) -> bool {
    written.match_indices(dash).any(|(at, _)| {
        written[..at].ends_with(char::is_alphanumeric)
            && written[at + dash.len()..].starts_with(char::is_alphanumeric)
    })
}
