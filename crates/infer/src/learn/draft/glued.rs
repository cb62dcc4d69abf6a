//! Tokens that are made of the same parts, such as `12:30` or `e4`.

use std::collections::BTreeSet;

use super::super::Generalization;
use super::super::example::is_number;
use super::super::tables::{ColumnId, Values};
use super::alphabet::Alphabet;
use super::limits::{Span, plain_sample};
use super::names::NameKind;
use super::{Detail, Draft, Phrase};

const MOST_PARTS: usize = 9;
const LONGEST_NUMBER: usize = 18;
/// The ranges of ranks in chess, months, hours, days and minutes.
const USUAL_RANGES: [(i128, i128); 5] = [(1, 8), (1, 12), (0, 23), (1, 31), (0, 59)];

impl Draft<'_, '_> {
    pub fn glued(&mut self, column: ColumnId) -> Option<Phrase> {
        let Values::Tokens(tokens, None) = &self.tables.columns[column].values else { return None };
        if self.detail == Detail::StructureOnly
            || self.is_measured(column)
            || tokens.iter().all(|token| is_number(token))
        {
            return None;
        }
        let width = Some(parts(tokens.first()?).len()).filter(|width| (2..=MOST_PARTS).contains(width))?;
        let split = |&token| Some(parts(token)).filter(|parts| parts.len() == width);
        let rows: Vec<Vec<&str>> = tokens.iter().map(split).collect::<Option<_>>()?;
        let form = |at: usize| self.part(&rows.iter().map(|row| row[at]).collect::<Vec<_>>());
        let forms: Vec<(Option<NameKind>, Phrase)> = (0..width).map(form).collect::<Option<_>>()?;
        let field = |(kind, form): (Option<NameKind>, Phrase)| match kind.map(|kind| self.names.fresh(kind)) {
            Some(name) => form.declared(&name, &name),
            None => form,
        };
        Some(Phrase::joined(forms.into_iter().map(field).collect(), " ~ "))
    }

    /// Drafts one part of the tokens. A literal has no kind.
    fn part(&self, parts: &[&str]) -> Option<(Option<NameKind>, Phrase)> {
        let starts_with_digit = |part: &&str| part.starts_with(|first: char| first.is_ascii_digit());
        if parts.iter().all(starts_with_digit) {
            return self.padded(parts).map(|form| (Some(NameKind::Number), form));
        }
        if parts.iter().any(|part| starts_with_digit(part) || part.contains('"')) {
            return None;
        }
        match Vec::from_iter(parts.iter().collect::<BTreeSet<_>>())[..] {
            [only] => Some((None, Phrase::plain(format!("\"{only}\"")))),
            ref few if few.iter().all(|part| part.chars().count() == 1) => {
                let alphabet = Alphabet::of(parts, self.generalization).written();
                Some((Some(NameKind::String), Phrase::plain(format!("string(1, {alphabet})"))))
            }
            _ => None,
        }
    }

    fn padded(&self, parts: &[&str]) -> Option<Phrase> {
        let number = |part: &&str| part.parse().ok().filter(|_| part.len() <= LONGEST_NUMBER);
        let numbers: Vec<i128> = parts.iter().map(number).collect::<Option<_>>()?;
        let width = parts.iter().map(|part| part.len()).min()?;
        let has_zeros = |part: &&str| part.len() > 1 && part.starts_with('0');
        if parts.iter().any(|part| has_zeros(part) && part.len() > width) {
            return None;
        }
        let seen = Span::of(&numbers);
        let mut limits = plain_sample(&numbers).value_limits(self.generalization);
        if self.generalization == Generalization::Rounded && parts.iter().all(|part| part.len() == width) {
            // Hours, minutes and the like have no round limits, so the nearest of those is taken.
            let usual = USUAL_RANGES.into_iter().find(|&(_, high)| high >= seen.high && width <= 2);
            let (low, high) = usual.unwrap_or((0, i128::MAX));
            let low = if width == 1 { 1 } else { low };
            limits = Span { low: limits.low.min(low), high: high.min(10i128.pow(width as u32) - 1) };
        }
        let pad = if parts.iter().any(has_zeros) { format!(" pad({width})") } else { String::new() };
        Some(Phrase::guessed(format!("{}{pad}", limits.written()), seen.shown()))
    }
}

/// Runs of digits, and what lies between them.
fn parts(token: &str) -> Vec<&str> {
    let mut rest = token;
    let next_part = |run: &[u8]| {
        let (part, after) = rest.split_at(run.len());
        rest = after;
        part
    };
    let runs = token.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    runs.take(MOST_PARTS + 1).map(next_part).collect()
}
