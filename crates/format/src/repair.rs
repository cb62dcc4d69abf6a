//! A source that gives back the values in some columns, changed as little as it takes to make them legal.
//! A missing one is made up.

use std::collections::{HashMap, HashSet, VecDeque};

use super::ambiguity::legal_case;
use super::fit::Fit;
use super::language::{Description, Edge, Id, Interval, Known, OneOf, Repeat, Value, Word};
use super::walk::{At, Row, Source, WalkError};
use crate::Case;

/// The legal case nearest to these columns. There is none if they break a rule that cannot be repaired.
pub fn repaired(description: &Description, columns: Vec<Vec<i128>>) -> Option<Case> {
    legal_case(description, &mut Repair::new(description, columns)).ok()
}

pub struct Repair<'a> {
    description: &'a Description,
    /// What is left of each column.
    pub columns: Vec<VecDeque<i128>>,
    used: HashMap<Id, Used>,
}

/// The values of a distinct variable during one pass.
#[derive(Default)]
struct Used {
    pass: usize,
    values: HashSet<i128>,
    /// The search for a free value goes on from here.
    all_below: i128,
}

impl<'a> Repair<'a> {
    pub fn new(description: &'a Description, columns: Vec<Vec<i128>>) -> Self {
        Self { description, columns: columns.into_iter().map(VecDeque::from).collect(), used: HashMap::new() }
    }

    #[inline]
    fn next(&mut self, id: Id) -> i128 {
        self.columns[id].pop_front().unwrap_or(0)
    }

    /// `wanted`, or else the least that this pass has not had yet.
    fn unused(&mut self, id: Id, fit: &Fit, wanted: i128, row: Row) -> Option<i128> {
        let used = self.used.entry(id).or_default();
        if used.pass != row.pass {
            *used = Used { pass: row.pass, values: HashSet::new(), all_below: fit.range.nearest(0) };
        }
        let mut number = wanted;
        while !used.values.insert(number) {
            number = fit.from(used.all_below)?;
            used.all_below = number + 1;
        }
        Some(number)
    }
}

impl Source for Repair<'_> {
    #[inline]
    fn value(&mut self, value: &Value, range: Interval, at: At) -> Result<i128, WalkError> {
        let stored = self.next(value.id);
        let fit = Fit::of_value(self.description, value, range, at.known);
        let nearest = fit.nearest(range.nearest(stored)).unwrap_or(range.nearest(stored));
        Ok(if value.distinct && !value.sorted {
            self.unused(value.id, &fit, nearest, at.row).unwrap_or(nearest)
        } else {
            nearest
        })
    }

    fn word(
        &mut self,
        word: &Word,
        lengths: Interval,
        at: At,
        letters: &mut Vec<i128>,
    ) -> Result<(), WalkError> {
        let stored = self.next(word.length);
        let start = letters.len();
        let length = Fit::of_length(self.description, word, lengths, at.known).nearest(stored);
        let length = word.roomy_length(length.unwrap_or(lengths.nearest(stored)), lengths, at.known);
        let alphabet = Interval::below(word.alphabet.len());
        letters.extend((0..stored).map(|_| alphabet.nearest(self.next(word.letters))));
        letters.resize(start + length, 0);
        if let Some(rule) = &word.rule {
            rule.repair(&mut letters[start..], at.known);
        }
        Ok(())
    }

    fn edge(&mut self, edge: &Edge, vertices: Interval, _: At) -> Result<[i128; 2], WalkError> {
        Ok(edge.oriented([vertices.nearest(self.next(edge.id)), vertices.nearest(self.next(edge.id))]))
    }

    fn branch(&mut self, one_of: &OneOf, _: At) -> Result<usize, WalkError> {
        Ok((self.next(one_of.id) as usize).min(one_of.branches.len() - 1))
    }

    fn begin(&mut self, repeat: &Repeat, rows: usize, known: &Known) -> Result<(), WalkError> {
        for rule in &repeat.rules {
            let range = self.description.variables[rule.id()].range;
            let column = &mut self.columns[rule.id()];
            if let Some(run) =
                rule.row(known).and_then(|(values, _)| column.make_contiguous().get_mut(..rows * values))
            {
                run.iter_mut().for_each(|value| *value = range.nearest(*value));
                rule.repair(run, known);
            }
        }
        Ok(())
    }
}
