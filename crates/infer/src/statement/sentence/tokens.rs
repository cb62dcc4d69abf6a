//! Splits text into words, names, numbers, symbols and quotations.

use super::Sign;
use super::notation::symbol_at;

/// These are words even within a formula.
const WORDS_IN_FORMULAS: [&str; 10] = ["and", "or", "for", "if", "is", "are", "all", "th", "where", "each"];
/// Before one of these, `a` is a name and no article.
const AFTER_A_NAME: [&str; 9] = ["and", "or", "is", "are", "consists", "contains", "of", "has", "denotes"];
const BEFORE_A_CHARACTER: [&str; 5] = [" of ", " and ", " or ", " is ", " either "];
const FUNCTIONS: [&str; 2] = ["min", "max"];
const LONGEST_IN_SINGLE_QUOTES: usize = 16;

#[derive(Debug, Clone, PartialEq)]
pub enum Kind {
    /// A word of the prose, in lower case.
    Word(String),
    Name(String),
    /// A number, without the marks between its thousands.
    Number(String),
    Symbol(&'static str),
    Quoted(String),
    /// A picture, or a command of TeX that is not known.
    Unknown,
}

#[derive(Debug, Clone)]
pub struct Token {
    pub kind: Kind,
    /// Its offset in the text.
    pub start: usize,
    pub follows_a_space: bool,
    pub is_in_a_formula: bool,
}

impl Token {
    pub fn is(&self, symbol: &str) -> bool {
        matches!(self.kind, Kind::Symbol(own) if own == symbol)
    }

    pub fn sign(&self) -> Option<Sign> {
        Sign::ALL.into_iter().find(|sign| self.is(sign.symbol()))
    }
}

pub fn tokens_of(text: &str) -> Vec<Token> {
    let mut tokens = Vec::new();
    let mut is_in_a_formula = false;
    let mut follows_a_space = true;
    let mut start = 0;
    while let Some(first) = text[start..].chars().next() {
        let (kind, length) = first_token(&text[start..], is_in_a_formula, &text[..start]);
        is_in_a_formula ^= first == '$';
        match kind {
            Some(kind) => {
                tokens.push(Token { kind, start, follows_a_space, is_in_a_formula });
                follows_a_space = false;
            }
            None => follows_a_space |= first == ' ',
        }
        start += length;
    }
    for at in 0..tokens.len() {
        if let Some(word) = word_at(&tokens, at) {
            tokens[at].kind = Kind::Word(word);
        }
    }
    tokens
}

/// The first token of a text, if that begins with one, and the length to go on after. Every run of letters is a name so far.
fn first_token(text: &str, is_in_a_formula: bool, before: &str) -> (Option<Kind>, usize) {
    let first = text.chars().next().unwrap_or(' ');
    let letters = |text: &str| text.find(|c: char| !c.is_alphabetic()).unwrap_or(text.len());
    // A dot that stands apart after one of these words is a character, as in "consisting of . and #".
    if first == '.'
        && !text.starts_with("...")
        && BEFORE_A_CHARACTER.iter().any(|word| before.ends_with(word))
    {
        return (Some(Kind::Quoted(first.to_string())), 1);
    }
    if let Some((symbol, length)) = symbol_at(text) {
        return (Some(Kind::Symbol(symbol)), length);
    }
    match first {
        ' ' | '$' => (None, 1),
        '0'..='9' => number(text),
        '\'' if before.ends_with(|c: char| c.is_alphanumeric() || c == '$') => {
            (None, 1 + letters(&text[1..]))
        }
        '`' | '"' | '\'' => {
            quotation(text, first).map_or((None, 1), |(quoted, length)| (Some(Kind::Quoted(quoted)), length))
        }
        '\\' => {
            let command = &text[1..][..letters(&text[1..])];
            let is_a_name =
                FUNCTIONS.contains(&command) || ["ell", "alpha", "beta", "gamma", "delta"].contains(&command);
            (Some(if is_a_name { Kind::Name(command.to_owned()) } else { Kind::Unknown }), 1 + command.len())
        }
        _ if first.is_alphabetic() => {
            let is_in_a_word = |&(at, c): &(usize, char)| {
                let joins = c == '-' && at > 1 && text[at + 1..].starts_with(char::is_alphabetic);
                c.is_alphabetic() || (joins && !is_in_a_formula)
            };
            let length = text.char_indices().find(|it| !is_in_a_word(it)).map_or(text.len(), |(at, _)| at);
            (Some(Kind::Name(text[..length].to_owned())), length)
        }
        '#' | '@' | '&' => (Some(Kind::Quoted(first.to_string())), 1),
        _ => (Some(Kind::Unknown), first.len_utf8()),
    }
}

fn number(text: &str) -> (Option<Kind>, usize) {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let mut length = digits(text);
    let may_be_grouped = length <= 3 && !text.starts_with('0');
    let after_a_mark =
        |at: usize| text[at..].strip_prefix(',').unwrap_or_else(|| text[at..].trim_start_matches(' '));
    while may_be_grouped && digits(after_a_mark(length)) == 3 {
        length = text.len() - after_a_mark(length).len() + 3;
    }
    for marks in [&["."][..], &["e-", "e"]] {
        let after =
            marks.iter().find_map(|mark| text[length..].strip_prefix(mark)).filter(|rest| digits(rest) > 0);
        length = after.map_or(length, |rest| text.len() - rest.len() + digits(rest));
    }
    (Some(Kind::Number(text[..length].replace([',', ' '], ""))), length)
}

/// The text within quotes. One with several formulas shows a line's format, and is read as if it had no quotes.
fn quotation(text: &str, quote: char) -> Option<(String, usize)> {
    // The quoted character may be a quote itself.
    let second = 1 + text[1..].chars().next()?.len_utf8();
    let closers: &[char] = if quote == '`' && text[second..].starts_with('\'') { &['\''] } else { &[quote] };
    let end = second + text[second..].find(closers)?;
    let within = &text[1..end];
    let is_a_format = within.contains('$') && within.trim().contains([' ', '_']);
    if is_a_format || (quote == '\'' && within.len() > LONGEST_IN_SINGLE_QUOTES) {
        return None;
    }
    let bare = within.trim_matches(['`', '\'', '"', '$']);
    Some((if bare.is_empty() { within } else { bare }.to_owned(), end + 1))
}

/// The word that a run of letters is, unless it is the name of a variable.
fn word_at(tokens: &[Token], at: usize) -> Option<String> {
    let Kind::Name(letters) = &tokens[at].kind else { return None };
    let word = letters.to_lowercase();
    let (before, next) = (at.checked_sub(1).map(|before| &tokens[before]), tokens.get(at + 1));
    let is_before_a_word = next.is_some_and(|next| match &next.kind {
        Kind::Name(next) if next.len() > 1 && !tokens[at + 1].is_in_a_formula => {
            !AFTER_A_NAME.contains(&next.as_str())
        }
        Kind::Number(_) | Kind::Quoted(_) | Kind::Name(_) => next.follows_a_space && next.is_in_a_formula,
        _ => false,
    });
    let is_a_name = match word.as_str() {
        word if WORDS_IN_FORMULAS.contains(&word) => false,
        _ if tokens[at].is_in_a_formula || next.is_some_and(|next| next.is("_")) => true,
        "a" | "i" if letters != "i" => !is_before_a_word,
        word if FUNCTIONS.contains(&word) => next.is_some_and(|next| next.is("(")),
        _ if letters.chars().count() == 1 => true,
        _ => {
            [before, next].into_iter().flatten().any(|it| it.sign().is_some() && !it.is_in_a_formula)
                && word.len() <= 4
        }
    };
    (!is_a_name).then_some(word)
}
