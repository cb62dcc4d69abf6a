//! Every case within some bounds, each once. The values are counted through like the digits of an odometer.

use super::Case;
use super::ambiguity::is_unambiguous;
use super::fit::Fit;
use super::language::{Description, Edge, Id, Interval, OneOf, Sort, Value, Word};
use super::walk::{At, Misfit, Source, walk};

#[derive(Debug, Clone, Copy)]
pub struct Bounds {
    /// On counts and lengths.
    pub size: usize,
    /// On the magnitude of other numbers, unless a count bounds them already.
    pub value: i128,
}

/// An item for each way to choose. It is `None` where that makes no legal case.
pub fn every_case(description: &Description, bounds: Bounds) -> impl Iterator<Item = Option<Case>> {
    let mut next = Some(Vec::new());
    std::iter::from_fn(move || {
        let mut odometer = Odometer { description, bounds, least: next.take()?, digits: Vec::new() };
        let case = walk(description, &mut odometer).ok();
        next = odometer.successor();
        Some(case.filter(|case| is_unambiguous(description, case)))
    })
}

struct Odometer<'a> {
    description: &'a Description,
    bounds: Bounds,
    /// For the first few digits. The others start at their lowest.
    least: Vec<i128>,
    /// Each from its value to its highest.
    digits: Vec<Interval>,
}

impl Odometer<'_> {
    /// The last digit that can still rise does so.
    fn successor(&self) -> Option<Vec<i128>> {
        let last = self.digits.iter().rposition(|digit| digit.low < digit.high)?;
        Some(
            self.digits[..=last]
                .iter()
                .zip(0..)
                .map(|(digit, at)| digit.low + i128::from(at == last))
                .collect(),
        )
    }

    /// `first_from` passes over what is known not to be allowed.
    fn digit(
        &mut self,
        id: Id,
        range: Interval,
        first_from: impl Fn(i128) -> Option<i128>,
    ) -> Result<i128, Misfit> {
        let range = self.bounded(id, range);
        let least = self.least.get(self.digits.len()).copied().unwrap_or(range.low);
        let value = first_from(least).filter(|&value| range.contains(value));
        let value =
            value.ok_or_else(|| Misfit::broken(self.description.variables[id].place, "no value is left"))?;
        self.digits.push(Interval { low: value, ..range });
        Ok(value)
    }

    fn bounded(&self, id: Id, range: Interval) -> Interval {
        let variable = &self.description.variables[id];
        let most = match variable.sort {
            _ if range.low == range.high => return range,
            Sort::Count => self.bounds.size as i128,
            Sort::Number if variable.root.is_none() => self.bounds.value,
            _ => return range,
        };
        range.around(0, most)
    }
}

impl Source for Odometer<'_> {
    fn value(&mut self, value: &Value, range: Interval, at: At) -> Result<i128, Misfit> {
        let fit = Fit::of_value(self.description, value, range, at.known);
        self.digit(value.id, range, |least| fit.sifted(Interval { low: least, ..range }, true))
    }

    fn word(&mut self, word: &Word, lengths: Interval, _: At, letters: &mut Vec<i128>) -> Result<(), Misfit> {
        for _ in 0..self.digit(word.length, lengths, Some)? {
            letters.push(self.digit(word.letters, Interval::below(word.alphabet.len()), Some)?);
        }
        Ok(())
    }

    fn edge(&mut self, edge: &Edge, vertices: Interval, _: At) -> Result<[i128; 2], Misfit> {
        let from = self.digit(edge.id, vertices, Some)?;
        let ends = if edge.ordered { Interval { low: from, ..vertices } } else { vertices };
        Ok([from, self.digit(edge.id, ends, Some)?])
    }

    fn branch(&mut self, one_of: &OneOf, _: At) -> Result<usize, Misfit> {
        Ok(self.digit(one_of.id, Interval::below(one_of.branches.len()), Some)? as usize)
    }
}
