//! Fields that are no integers: literals, decimals, words, bracket sequences and strings.

use std::collections::BTreeSet;

use dissent_engine::text::scaled;

use super::super::Generalization;
use super::super::example::is_number;
use super::super::formula::Formula;
use super::super::tables::{ColumnId, Role, Values};
use super::alphabet::Alphabet;
use super::limits::{Span, plain_sample};
use super::names::NameKind;
use super::{Detail, Draft, Phrase};

const MOST_WORDS: usize = 8;
/// A word has to come up this often, on average, to be one of a fixed few.
const HITS_OF_A_WORD: usize = 3;
const MOST_DECIMALS: usize = 18;
const BRACKETS: [[char; 2]; 4] = [['(', ')'], ['[', ']'], ['{', '}'], ['<', '>']];

impl Draft<'_, '_> {
    pub fn literal(&self, column: ColumnId) -> Option<Phrase> {
        let Values::Tokens(tokens, None) = &self.tables.columns[column].values else { return None };
        let [word] = self.few_words(column, tokens)?[..] else { return None };
        Some(Phrase::plain(format!("\"{word}\"")))
    }

    pub fn token(
        &mut self,
        column: ColumnId,
        tokens: &[&str],
        length: Option<Formula<ColumnId>>,
    ) -> (NameKind, Phrase) {
        let length = length.map(|formula| self.written(&formula));
        if length.is_none() && !self.is_measured(column) {
            if let Some(decimal) = self.decimal(tokens) {
                return (NameKind::Number, decimal);
            }
            if let Some(words) =
                self.few_words(column, tokens).filter(|words| words.iter().any(|it| it.len() > 1))
            {
                return (NameKind::String, Phrase::plain(format!("word(\"{}\")", words.join("\", \""))));
            }
        }
        let lengths = match length {
            Some(length) => Phrase::plain(length),
            None => self.lengths(tokens, Some(column + 1)),
        };
        let text = if let Some(pairs) = self.brackets(tokens) {
            format!("brackets({}, \"{pairs}\")", lengths.text)
        } else if are_big_integers(tokens) && lengths.has_guesses() {
            format!("bigint({})", lengths.text)
        } else {
            let alphabet = Alphabet::of(tokens, self.generalization);
            let longest = tokens.iter().map(|token| token.len()).max().unwrap_or(1);
            let variety = (alphabet.letters.len() as f64).powi(longest.min(20) as i32);
            let distinct = if self.are_distinct_strings(column, tokens, variety) { " distinct" } else { "" };
            format!("string({}, {}){distinct}", lengths.text, alphabet.written())
        };
        (NameKind::String, Phrase { text, ..lengths })
    }

    pub fn text(&mut self, lines: &[&str]) -> Phrase {
        let lengths = self.lengths(lines, None);
        Phrase {
            text: format!("line({}, {})", lengths.text, Alphabet::of(lines, self.generalization).written()),
            ..lengths
        }
    }

    /// Whether a string's length sizes something else.
    pub fn is_measured(&self, column: ColumnId) -> bool {
        let length = self.tables.columns.get(column + 1).filter(|next| next.role == Role::LengthOf(column));
        length.is_some() && self.tables.uses(column + 1) > 0
    }

    /// The range of the strings' lengths. `column` holds those, and later fields may then use.
    fn lengths(&mut self, strings: &[&str], column: Option<ColumnId>) -> Phrase {
        const LEAST_FOR_ONE_LENGTH: usize = 4;
        let lengths: Vec<i128> = strings.iter().map(|string| string.chars().count() as i128).collect();
        let seen = Span::of(&lengths);
        let is_fixed = seen.low == seen.high
            && (self.generalization.keeps_to_examples()
                || seen.high == 1
                || strings.len() >= LEAST_FOR_ONE_LENGTH);
        let limits =
            if is_fixed { seen } else { plain_sample(&lengths).count_limits(self.generalization, 1) };
        let bounded = column.filter(|_| !is_fixed && self.generalization.keeps_to_examples());
        let range = bounded.map_or_else(|| limits.shown(), |column| self.range(column, None, limits));
        self.highest.extend(column.filter(|_| seen.high > 1).map(|column| (column, limits.high)));
        Phrase::guessed(range, format!("of length {}", seen.shown()))
    }

    fn few_words<'t>(&self, column: ColumnId, tokens: &[&'t str]) -> Option<Vec<&'t str>> {
        let mut words = BTreeSet::new();
        let are_few = tokens.iter().all(|&token| !words.insert(token) || words.len() <= MOST_WORDS);
        let are_plain = words.iter().all(|word| !word.contains('"') && !is_number(word));
        let are_common = tokens.len() >= HITS_OF_A_WORD * words.len().max(1);
        // Every string of up to two letters of `ab` soon comes up, and they are strings all the same.
        let letters: BTreeSet<char> = words.iter().flat_map(|word| word.chars()).collect();
        let are_words = words.len() <= 2 || letters.len() > words.len();
        let is_free = self.detail == Detail::Full && !self.is_measured(column);
        (is_free && are_few && are_plain && are_common && are_words).then(|| Vec::from_iter(words))
    }

    fn decimal(&self, tokens: &[&str]) -> Option<Phrase> {
        let fractions = tokens.iter().filter_map(|token| token.split_once('.'));
        let digits = fractions.map(|(_, fraction)| fraction.len()).max().filter(|&it| it <= MOST_DECIMALS)?;
        let value = |token: &&str| {
            scaled(token, digits as u32).filter(|&value| is_number(token) && i64::try_from(value).is_ok())
        };
        let values: Vec<i128> = tokens.iter().map(value).collect::<Option<_>>()?;
        let seen = Span::of(&values);
        let unit = 10i128.pow(digits as u32);
        let exactly = |value: i128| {
            let sign = if value < 0 { "-" } else { "" };
            format!("{sign}{}.{:0digits$}", value.abs() / unit, value.abs() % unit)
        };
        let shown = format!("{}..{}", exactly(seen.low), exactly(seen.high));
        let wholes = [seen.low.div_euclid(unit), -(-seen.high).div_euclid(unit)];
        let range = match (self.generalization, plain_sample(&wholes).value_limits(self.generalization)) {
            (Generalization::Exact | Generalization::Seen, _) => shown.clone(),
            _ if wholes[0] >= 0 && wholes[1] <= 1 => "0.0..1.0".to_owned(),
            (_, limits) => format!("{}.0..{}.0", limits.low, limits.high),
        };
        let fits =
            wholes.iter().all(|whole| (whole.abs().max(100) * 10).saturating_mul(unit) < i64::MAX.into());
        fits.then(|| Phrase::guessed(format!("{range} digits({digits})"), shown))
    }

    /// The pairs of brackets, if every string is balanced.
    fn brackets(&self, strings: &[&str]) -> Option<String> {
        const LEAST_LETTERS: usize = 12;
        let is_balanced = |string: &&str| {
            let mut open = Vec::new();
            let is_matched =
                string.chars().all(|letter| match BRACKETS.iter().find(|pair| pair[0] == letter) {
                    Some(pair) => {
                        open.push(pair[1]);
                        true
                    }
                    None => open.pop() == Some(letter),
                });
            is_matched && open.is_empty()
        };
        let are_many = strings.iter().map(|string| string.len()).sum::<usize>() >= LEAST_LETTERS;
        let used = BRACKETS.iter().filter(|pair| strings.iter().any(|string| string.contains(pair[0])));
        (self.detail == Detail::Full && are_many && strings.iter().all(is_balanced))
            .then(|| used.flatten().collect())
    }
}

fn are_big_integers(tokens: &[&str]) -> bool {
    let is_one = |token: &&str| {
        token.bytes().all(|it| it.is_ascii_digit()) && (*token == "0" || !token.starts_with('0'))
    };
    tokens.iter().all(is_one) && tokens.iter().any(|token| token.contains(['7', '8', '9']))
}
