//! An integer field: its range, and the rules of its values.

use super::super::Stance;
use super::super::formula::Formula;
use super::super::sheet::{ColumnId, ROOT};
use super::bound::Bound;
use super::limits::{Sample, Span, spelled};
use super::names::Kind;
use super::pair::{Relation, Side};
use super::{Care, Draft, Phrase};

/// Beyond this, `2^n` values are more than a case can hold.
const HIGHEST_EXPONENT: i128 = 20;
/// So many values that are all odd or all even are no accident.
const LEAST_FOR_PARITY: usize = 12;

impl Draft<'_, '_> {
    pub fn integer(&mut self, column: ColumnId, side: Option<Side>) -> (Kind, Phrase) {
        let seen = Span::of(self.sheet.integers(column));
        let kind = match side {
            Some(Side::Left(pair)) if pair.relation != Relation::Unequal => Kind::Left,
            Some(Side::Right(pair)) if pair.relation != Relation::Unequal => Kind::Right,
            _ if self.is_size(column) => Kind::Count,
            _ if self.is_array(column) => Kind::Array,
            _ => Kind::Number,
        };
        let name = self.names.give(column, kind);
        let limits = self.limits(column);
        let text = match self.exact(column) {
            Some(formula) => self.written(&formula),
            None => {
                let (range, mut conditions) = self.range(column, side, limits);
                let order = self.order(column, &name, &mut conditions);
                conditions.extend(self.parity(column, &name));
                let condition = if conditions.is_empty() { "" } else { " where " };
                format!("{range}{order}{condition}{}", conditions.join(" and "))
            }
        };
        self.highest.insert(column, limits.high);
        (kind, Phrase::guessed(text, seen.shown()))
    }

    pub fn is_array(&self, column: ColumnId) -> bool {
        self.sheet.tables[self.sheet.table_of(column)].is_array
    }

    /// How a condition on a field names the value at hand.
    pub fn own_value(&mut self, column: ColumnId, name: &str) -> String {
        match self.sheet.tables[self.sheet.table_of(column)].index.filter(|_| self.is_array(column)) {
            Some(index) => format!("{name}[{}]", self.mention(index)),
            None => name.to_owned(),
        }
    }

    /// The constant ones.
    pub fn limits(&self, column: ColumnId) -> Span {
        let sheet = self.sheet;
        let example_of = &|row| sheet.owner(sheet.table_of(column), row, ROOT);
        let sample = Sample { values: sheet.integers(column), example_of };
        let has_vertices = self.graphs.values().any(|graph| graph.vertices == column);
        if !self.is_size(column) {
            return sample.value_limits(self.stance);
        }
        let sizes = || sheet.sizes().filter(|size| size.terms.contains(&column));
        let leaves_nothing = |size: Formula<ColumnId>| size.value(|_| Some(1)) == Some(0);
        let least = if has_vertices || sizes().any(leaves_nothing) { 2 } else { 1 };
        let mut limits = sample.count_limits(self.stance, least);
        if sizes().any(|size| size.value(|_| Some(2 * HIGHEST_EXPONENT)) > Some(1 << HIGHEST_EXPONENT)) {
            limits.high = limits.high.min(HIGHEST_EXPONENT).max(Span::of(sample.values).high);
        }
        limits
    }

    fn range(&mut self, column: ColumnId, side: Option<Side>, limits: Span) -> (String, Vec<String>) {
        if let Some(range) = self.edge_count(column, limits) {
            return (range, Vec::new());
        }
        let range = match side {
            Some(Side::Left(pair)) if pair.relation != Relation::Unequal => {
                let (low, _) = self.ends(column, None, limits);
                let (_, mut high) = self.ends(pair.right, Some(column), self.limits(pair.right));
                high += if pair.relation == Relation::Below { "-1" } else { "" };
                let is_wider = self.stance == Stance::Seen && limits.high + 1 < self.limits(pair.right).high;
                if is_wider {
                    format!("{low}..min({high}, {})", spelled(limits.high))
                } else {
                    format!("{low}..{high}")
                }
            }
            Some(Side::Right(pair)) if pair.relation != Relation::Unequal => {
                let (low, high) = self.ends(column, Some(pair.left), limits);
                let step = i128::from(pair.relation == Relation::Below);
                let left = self.mention(pair.left) + if step == 1 { "+1" } else { "" };
                let is_wider = self.stance == Stance::Seen
                    && low.parse().is_ok_and(|low: i128| low > self.limits(pair.left).low + step);
                if is_wider { format!("max({left}, {low})..{high}") } else { format!("{left}..{high}") }
            }
            _ => {
                let (low, high) = self.ends(column, side.map(Side::left), limits);
                format!("{low}..{high}")
            }
        };
        let unequal = match side {
            Some(Side::Right(pair)) if pair.relation == Relation::Unequal => {
                Some(format!("{} != {}", self.mention(column), self.mention(pair.left)))
            }
            _ => None,
        };
        (range, Vec::from_iter(unequal))
    }

    /// `beside` is not taken for a bound.
    fn ends(&mut self, column: ColumnId, beside: Option<ColumnId>, limits: Span) -> (String, String) {
        let Some(bound) = self.upper_bound(column, beside) else {
            return (spelled(limits.low), spelled(limits.high));
        };
        let written = self.written(&bound.formula);
        if self.stance == Stance::Seen && self.outgrows(&bound, limits) {
            let low = if self.is_near(&bound) { limits.low.min(1) } else { limits.low };
            return (spelled(low), format!("min({written}, {})", spelled(limits.high)));
        }
        // What points among `n` things has to follow `n` down.
        let is_wall = limits.low == 2;
        (spelled(if is_wall { limits.low } else { limits.low.min(1) }), written)
    }

    /// Whether it would allow values well beyond those seen.
    fn outgrows(&self, bound: &Bound, seen: Span) -> bool {
        let highest = bound.formula.value(|column| Some(Span::of(self.sheet.integers(column)).high));
        highest.is_some_and(|highest| highest - seen.high > (highest / 10).max(1))
    }

    fn parity(&mut self, column: ColumnId, name: &str) -> Option<String> {
        let values = self.sheet.integers(column);
        let (first, seen) = (values.first()?, Span::of(values));
        let is_shared = values.iter().all(|value| (value - first) % 2 == 0);
        // Round numbers are even, and whoever writes examples likes them.
        let telling = values.iter().filter(|&value| value % 10 != 0).count();
        let is_believed = is_shared && telling >= LEAST_FOR_PARITY && seen.low < seen.high;
        let test = if first % 2 == 0 { "==" } else { "!=" };
        (is_believed && self.care == Care::Bold)
            .then(|| format!("{} % 2 {test} 0", self.own_value(column, name)))
    }
}

impl Side {
    fn left(self) -> ColumnId {
        let (Self::Left(pair) | Self::Right(pair)) = self;
        pair.left
    }
}
