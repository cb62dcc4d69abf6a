//! Earlier numbers that a field never exceeds, or always equals.

use std::collections::BTreeSet;

use super::super::Generalization;
use super::super::formula::{Formula, ITSELF, ONE_LESS, PRODUCT};
use super::super::generalization::Evidence;
use super::super::tables::{ColumnId, Role, TableId};
use super::Draft;
use super::limits::Span;

/// That one count is below another is often the habit of whoever wrote the examples.
const LEAST_TO_ORDER_COUNTS: usize = 5;

/// The small numbers of an example tend to come together, which is this much false evidence.
const HABIT_OF_ORDER: Evidence = 4.0;

/// A generator has no such habit, and this much evidence is not luck.
const CERTAINTY: Evidence = 8.0;

pub struct Bound {
    pub formula: Formula<ColumnId>,
    evidence: Evidence,
    /// How far the values stay below the bound, summed over all of them.
    slack: f64,
}

/// The values that are within one row of some table.
#[derive(Clone, Copy, Default)]
struct Group {
    size: usize,
    most: i128,
}

impl Draft<'_, '_> {
    /// The tightest upper bound and, for shrinking, also the next that it does not imply, as in `k <= min(n, m)`.
    /// `beside` is left out.
    pub fn upper_bounds(&self, column: ColumnId, beside: Option<ColumnId>) -> Vec<Bound> {
        let mut bounds = self.believed_bounds(column, beside).into_iter();
        let Some(tightest) = bounds.next() else { return Vec::new() };
        let table = self.tables.table_of(column);
        let adds_to_it = |other: &Bound| {
            let limit = |bound: &Bound, row| self.tables.value(&bound.formula, table, row);
            (0..self.tables.row_count(table)).any(|row| limit(other, row) < limit(&tightest, row))
        };
        let next = bounds
            .filter(|other| self.generalization.keeps_to_examples() && self.is_near(other))
            .find(adds_to_it);
        [tightest].into_iter().chain(next).collect()
    }

    /// The bounds that are not just luck, the tightest first.
    fn believed_bounds(&self, column: ColumnId, beside: Option<ColumnId>) -> Vec<Bound> {
        let tables = self.tables;
        let seen = Span::of(self.tables.integers(column));
        let is_count = tables.is_count(column);
        if is_count
            && self.generalization == Generalization::Rounded
            && tables.integers(column).len() < LEAST_TO_ORDER_COUNTS
        {
            return Vec::new();
        }
        let mut candidates = self.candidates(column);
        candidates.retain(|formula| beside.is_none_or(|beside| !formula.terms.contains(&beside)));
        let home =
            |formula: &Formula<ColumnId>| formula.terms.map(|term| tables.table_of(term)).into_iter().max();
        let mut bounds = Vec::new();
        for table in tables.ancestry(tables.table_of(column)) {
            let mut at_home = candidates.iter().filter(|formula| home(formula) == Some(table)).peekable();
            if at_home.peek().is_some() {
                let groups = self.groups(column, table);
                bounds.extend(at_home.filter_map(|formula| self.tried(formula, table, &groups, seen)));
            }
        }
        // While counts shrink, `k <= n` has to be kept even if `k` was never near `n`.
        let is_safer = |bound: &Bound| {
            let count = bound.formula.terms[0];
            self.generalization.keeps_to_examples()
                && tables.table_of(count) == tables.table_of(column)
                && tables.is_count(count)
        };
        // Among many numbers, some will be in order by luck.
        let doubt = if self.generalization == Generalization::Rounded {
            (candidates.len() as f64).ln() + HABIT_OF_ORDER
        } else {
            0.0
        };
        let is_pointer = |bound: &Bound| !is_count && self.is_by_sizes(&bound.formula);
        for bound in &mut bounds {
            bound.evidence -= if is_pointer(bound) { 0.0 } else { doubt };
        }
        bounds.retain(|bound| self.generalization.believes(bound.evidence) || is_safer(bound));
        bounds.sort_by(|a, b| a.slack.total_cmp(&b.slack));
        bounds
    }

    pub fn is_by_sizes(&self, formula: &Formula<ColumnId>) -> bool {
        formula.terms.iter().all(|&term| self.is_size(term))
    }

    pub fn is_by_index(&self, formula: &Formula<ColumnId>) -> bool {
        self.tables.columns[formula.terms[0]].role == Role::Index
    }

    /// Whether a column is a count, or a number that is as good as one.
    pub fn is_size(&self, column: ColumnId) -> bool {
        self.tables.is_count(column) || self.unsized_counts.contains(&column)
    }

    /// Whether a column is like the `n` of `n q` before queries `l r`, which sizes nothing, but the values of a list
    /// reach up to it.
    pub fn is_pointed_into(&self, column: ColumnId) -> bool {
        let tables = self.tables;
        let limit = Formula::new(ITSELF, column);
        let home = tables.table_of(column);
        let points_into_it = |later: ColumnId| {
            let table = tables.table_of(later);
            let seen = Span::of(tables.integers(later));
            let is_listed = table != home && tables.ancestry(table).any(|outer| outer == home);
            if !is_listed || tables.columns[later].role != Role::Written || seen.low < 0 {
                return false;
            }
            let groups = self.groups(later, home).into_iter().enumerate().filter(|(_, group)| group.size > 0);
            let limits: Vec<(i128, i128)> = groups
                .filter_map(|(row, group)| Some((group.most, tables.value(&limit, home, row)?)))
                .collect();
            let near = limits.iter().filter(|&&(most, limit)| self.comes_near(most, limit)).count();
            limits.iter().all(|(most, limit)| most <= limit) && 2 * near > limits.len()
        };
        tables.columns[column].role == Role::Written && (column + 1..tables.columns.len()).any(points_into_it)
    }

    pub fn is_near(&self, bound: &Bound) -> bool {
        self.generalization.believes(bound.evidence)
    }

    /// A formula that gives every value.
    pub fn exact(&self, column: ColumnId) -> Option<Formula<ColumnId>> {
        let values = self.tables.integers(column);
        let table = self.tables.table_of(column);
        let least_variety = if self.generalization.keeps_to_examples() { 3 } else { 5 };
        let mut variety = BTreeSet::new();
        let is_varied = values.iter().any(|value| variety.insert(value) && variety.len() == least_variety);
        // `n n` from a generator, with a constant `n`.
        let is_tied = |formula: &Formula<ColumnId>| {
            let other = formula.terms[0];
            self.generalization.keeps_to_examples()
                && formula.is(ITSELF)
                && self.tables.is_count(other)
                && values[0] > 2
        };
        let is_exact = |formula: &Formula<ColumnId>| {
            (is_varied || is_tied(formula))
                && (0..values.len()).all(|row| self.tables.value(formula, table, row) == Some(values[row]))
        };
        Formula::all(&self.in_sight(column))
            .into_iter()
            .find(|formula| !values.is_empty() && is_exact(formula))
    }

    fn candidates(&self, column: ColumnId) -> Vec<Formula<ColumnId>> {
        let tables = self.tables;
        let in_sight = self.in_sight(column);
        let mut candidates = Vec::new();
        for form in [ITSELF, ONE_LESS] {
            candidates.extend(in_sight.iter().map(|&number| Formula::new(form, number)));
        }
        let is_in_sight = |size: &Formula<ColumnId>| size.terms.iter().all(|term| in_sight.contains(term));
        candidates
            .extend(tables.sizes().filter(|size| !size.is(ITSELF) && !size.is(ONE_LESS)).filter(is_in_sight));
        let counts: Vec<ColumnId> = in_sight.into_iter().filter(|&number| tables.is_count(number)).collect();
        if let [.., a, b] = counts[..] {
            candidates.push(Formula { form: PRODUCT, terms: [a, b] });
        }
        candidates
    }

    fn groups(&self, column: ColumnId, outer: TableId) -> Vec<Group> {
        let mut groups = vec![Group::default(); self.tables.row_count(outer)];
        for (row, &value) in self.tables.integers(column).iter().enumerate() {
            let group = &mut groups[self.tables.owner(self.tables.table_of(column), row, outer)];
            *group = Group {
                size: group.size + 1,
                most: if group.size == 0 { value } else { group.most.max(value) },
            };
        }
        groups
    }

    /// Tries a formula as a bound. The other explanation is a constant limit: the most that was seen.
    fn tried(
        &self,
        formula: &Formula<ColumnId>,
        table: TableId,
        groups: &[Group],
        seen: Span,
    ) -> Option<Bound> {
        let mut evidence = 0.0;
        let mut slack = 0.0;
        let mut touches = 0;
        let mut near = 0;
        let mut tried = 0;
        for (row, group) in groups.iter().enumerate().filter(|(_, group)| group.size > 0) {
            let limit = self.tables.value(formula, table, row).filter(|&limit| group.most <= limit)?;
            let room = Span { low: seen.low, high: limit };
            evidence += group.size as f64 * (seen.width() / room.width()).ln().max(0.0);
            slack += group.size as f64 * room.width().ln();
            touches += usize::from(group.most == limit);
            near += usize::from(self.comes_near(group.most, limit));
            tried += 1;
        }
        let is_by_a_count = self.is_by_sizes(formula);
        let is_certain = self.generalization.keeps_to_examples() && !is_by_a_count && evidence > CERTAINTY;
        if is_by_a_count && 2 * near > tried {
            evidence += near as f64;
        }
        // Values that just fall short of `n` say little, unless they are numbered from 0.
        let is_doubtful =
            formula.is(ONE_LESS) && seen.low != 0 && self.generalization == Generalization::Rounded;
        let needs_touches =
            if is_doubtful { LEAST_TO_ORDER_COUNTS } else { usize::from(!formula.is(ITSELF) && !is_certain) };
        // Small numbers are below most large ones, and that is no bound unless they often reach it.
        let is_plausible =
            is_by_a_count || is_certain || 5 * near >= tried || (self.is_by_index(formula) && near > 0);
        (touches >= needs_touches && is_plausible).then_some(Bound { formula: *formula, evidence, slack })
    }

    fn comes_near(&self, value: i128, limit: i128) -> bool {
        let tenths = if self.generalization.keeps_to_examples() { 9 } else { 5 };
        value >= 3 && value.saturating_mul(10) >= limit.saturating_mul(tenths)
    }
}
