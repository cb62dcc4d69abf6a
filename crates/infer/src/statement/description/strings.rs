//! The forms of strings and words.

use std::collections::BTreeSet;

use super::super::facts::letter_of;
use super::super::layout::ColumnId;
use super::super::sentence::Term;
use super::ends::End;
use super::forms::Form;
use crate::learn::Generalization::Rounded;
use crate::learn::draft::alphabet::Alphabet;
use crate::learn::draft::limits::plain_sample;

/// The bracket pairs that the language knows.
const BRACKETS: [&str; 4] = ["()", "[]", "{}", "<>"];
/// With fewer letters than this in all the samples, a length that they keep to may be chance.
const LEAST_LETTERS_TO_TRUST: usize = 3;

impl Form<'_> {
    pub fn string(&mut self) -> String {
        let (length, letters) = (self.length(), self.alphabet());
        if self.rules().is_balanced {
            let pairs = String::from_iter(BRACKETS.into_iter().filter(|pair| letters.contains(&pair[..1])));
            return format!("brackets({length}, \"{pairs}\")");
        }
        format!("string({length}, {letters})")
    }

    /// The form of a token that is one of some words: those that are stated, or else those that are quoted.
    pub fn words(&self) -> Option<String> {
        let (rules, column) = (self.rules(), self.column());
        let quoted = Vec::from_iter(
            self.draft
                .passages
                .quotations
                .iter()
                .filter(|text| text.len() > 1 && !text.contains(' '))
                .cloned(),
        );
        let has_no_other_rule =
            rules.letters.is_none() && rules.bounds.high.is_empty() && !column.is_one_token;
        let are_all_quoted =
            !column.tokens.is_empty() && column.tokens.iter().all(|token| quoted.contains(token));
        let words = match &rules.words[..] {
            [] if has_no_other_rule && are_all_quoted && quoted.len() > 1 => &quoted[..],
            [] => return None,
            words => words,
        };
        Some(format!("word(\"{}\")", words.join("\", \"")))
    }

    /// A string's length, or the range of its lengths.
    pub fn length(&mut self) -> String {
        if let Some(length) = self.exact_length() {
            return self.draft.expression(&length);
        }
        let high = self.end(End::High).unwrap_or_else(|| {
            self.guesses.push("length");
            let lengths =
                Vec::from_iter(self.column().tokens.iter().map(|token| token.chars().count() as i128));
            Term::Integer(plain_sample(&lengths).count_limits(Rounded, 1).high)
        });
        let [low, high] =
            [self.end(End::Low).unwrap_or(Term::Integer(1)), high].map(|end| self.draft.expression(&end));
        if low == high { low } else { format!("{low}..{high}") }
    }

    /// The alphabet, with its quotes.
    pub fn alphabet(&mut self) -> String {
        let (rules, column) = (self.rules(), self.column());
        let seen = BTreeSet::from_iter(column.tokens.iter().flat_map(|token| token.chars()));
        let digit = |end| letter_of(&self.end(end).filter(|_| column.is_one_token)?);
        let digits = digit(End::Low).zip(digit(End::High)).map(|(low, high)| (low..=high).collect());
        let quoted = BTreeSet::from_iter(
            self.draft.passages.quotations.iter().filter_map(|text| text.parse::<char>().ok()),
        );
        let quoted = (!seen.is_empty() && quoted.is_superset(&seen)).then_some(quoted);
        if let Some(letters) =
            rules.letters.clone().or(digits).or(rules.is_balanced.then(|| seen.clone())).or(quoted)
        {
            return Alphabet { letters }.written();
        }
        self.guesses.push("alphabet");
        let tokens =
            Vec::from_iter(column.tokens.iter().map(String::as_str).chain(seen.is_empty().then_some("abc")));
        Alphabet::of(&tokens, Rounded).written()
    }

    /// The length that the layout gives, or that the samples leave no doubt of where no sentence tells any.
    fn exact_length(&self) -> Option<Term> {
        let column = self.column();
        if column.is_one_token {
            return column.field.extent.as_ref().map(|extent| extent.count.clone());
        }
        let is_trusted = column.tokens.iter().map(String::len).sum::<usize>() >= LEAST_LETTERS_TO_TRUST;
        let is_a_letter = !column.tokens.is_empty()
            && !column.has_long_tokens()
            && (is_trusted || column.field.is_of_letters());
        let counts_its_rows = |&number: &ColumnId| {
            column.extents().any(|it| self.draft.columns_in(&it.count).contains(&number))
        };
        let earlier =
            column.possible_lengths.iter().copied().min_by_key(counts_its_rows).filter(|_| is_trusted);
        match self.rules().bounds.high[..] {
            [] if is_a_letter => Some(Term::Integer(1)),
            [] => earlier.map(|number| self.draft.term_of(number)),
            _ => None,
        }
    }
}
