//! An integer field: its limits, and the rules of its values.

use std::collections::BTreeSet;

use super::super::formula::Formula;
use super::super::tables::{ColumnId, ROOT};
use super::limits::{Sample, Span};
use super::names::NameKind;
use super::pair::{PairMember, Relation};
use super::{Detail, Draft, Phrase};

/// Beyond this exponent, `2^n` values are more than a case can hold.
const HIGHEST_EXPONENT: i128 = 20;
/// This many values that are all odd or all even are no accident.
const LEAST_FOR_PARITY: usize = 12;
/// This many different powers of two are no accident either.
const LEAST_POWERS: usize = 3;

impl Draft<'_, '_> {
    pub fn integer(&mut self, column: ColumnId, side: Option<PairMember>) -> (NameKind, Phrase) {
        let seen = Span::of(self.tables.integers(column));
        let kind = match side {
            Some(PairMember::Left(pair)) if pair.relation != Relation::Unequal => NameKind::Left,
            Some(PairMember::Right(pair)) if pair.relation != Relation::Unequal => NameKind::Right,
            _ if self.is_size(column) => NameKind::Count,
            _ if self.is_array(column) => NameKind::Array,
            _ => NameKind::Number,
        };
        let name = self.names.give(column, kind);
        let limits = self.limits(column);
        let text = match self.exact(column) {
            Some(formula) => self.written(&formula),
            None => {
                let range =
                    self.edge_count(column, limits).unwrap_or_else(|| self.range(column, side, limits));
                let mut conditions = Vec::from_iter(self.unlike_its_neighbour(side));
                let order = self.order(column, &name, &mut conditions);
                conditions.extend(self.power_of_two(column, &name).or_else(|| self.parity(column, &name)));
                let condition = if conditions.is_empty() { "" } else { " where " };
                format!("{range}{order}{condition}{}", conditions.join(" and "))
            }
        };
        self.highest.insert(column, limits.high);
        (kind, Phrase::guessed(text, seen.shown()))
    }

    pub fn is_array(&self, column: ColumnId) -> bool {
        self.tables.tables[self.tables.table_of(column)].is_array
    }

    /// How a condition on a field names the value at hand.
    pub fn own_value(&mut self, column: ColumnId, name: &str) -> String {
        match self.tables.tables[self.tables.table_of(column)].index.filter(|_| self.is_array(column)) {
            Some(index) => format!("{name}[{}]", self.mention(index)),
            None => name.to_owned(),
        }
    }

    /// The constant limits of a column.
    pub fn limits(&self, column: ColumnId) -> Span {
        let tables = self.tables;
        let example_of = &|row| tables.owner(tables.table_of(column), row, ROOT);
        let sample = Sample { values: tables.integers(column), example_of };
        let has_vertices = self.graphs.values().any(|graph| graph.vertices == column);
        if !self.is_size(column) {
            return sample.value_limits(self.generalization);
        }
        let sizes = || tables.sizes().filter(|size| size.terms.contains(&column));
        let leaves_nothing = |size: Formula<ColumnId>| size.value(|_| Some(1)) == Some(0);
        let least = if has_vertices || sizes().any(leaves_nothing) { 2 } else { 1 };
        let mut limits = sample.count_limits(self.generalization, least);
        if sizes().any(|size| size.value(|_| Some(2 * HIGHEST_EXPONENT)) > Some(1 << HIGHEST_EXPONENT)) {
            limits.high = limits.high.min(HIGHEST_EXPONENT).max(Span::of(sample.values).high);
        }
        limits
    }

    fn unlike_its_neighbour(&mut self, side: Option<PairMember>) -> Option<String> {
        let pair = side?.as_right().filter(|pair| pair.relation == Relation::Unequal)?;
        Some(format!("{} != {}", self.mention(pair.right), self.mention(pair.left)))
    }

    fn power_of_two(&mut self, column: ColumnId, name: &str) -> Option<String> {
        let values = self.tables.integers(column);
        let is_one = |&value: &i128| value > 0 && value.count_ones() == 1;
        let holds = values.iter().all(is_one) && BTreeSet::from_iter(values).len() >= LEAST_POWERS;
        (holds && self.generalization.keeps_to_examples() && self.detail == Detail::Full)
            .then(|| format!("{} % {} == 0", Span::of(values).high, self.own_value(column, name)))
    }

    fn parity(&mut self, column: ColumnId, name: &str) -> Option<String> {
        let values = self.tables.integers(column);
        let first = values.first()?;
        let seen = Span::of(values);
        let is_shared = values.iter().all(|value| (value - first) % 2 == 0);
        // Round numbers are even, and whoever writes examples likes them.
        let telling = values.iter().filter(|&value| value % 10 != 0).count();
        let is_believed = is_shared && telling >= LEAST_FOR_PARITY && seen.low < seen.high;
        let test = if first % 2 == 0 { "==" } else { "!=" };
        (is_believed && self.detail == Detail::Full)
            .then(|| format!("{} % 2 {test} 0", self.own_value(column, name)))
    }
}
