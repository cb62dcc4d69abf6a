//! Two numbers that are in order, as in `l <= r`, or at least never equal.

use std::cmp::Ordering::{Equal, Greater, Less};

use super::super::generalization::coin_tosses;
use super::super::tables::{ColumnId, MOST_IN_SIGHT, Role};
use super::limits::Span;
use super::{Detail, Draft};

/// Numbers that are not side by side have many chances to be in order by luck, so it takes this many rows.
const LEAST_FROM_AFAR: usize = 8;

#[derive(Clone, Copy)]
pub struct Pair {
    pub left: ColumnId,
    pub right: ColumnId,
    pub relation: Relation,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Relation {
    AtMost,
    Below,
    Unequal,
}

#[derive(Clone, Copy)]
pub enum PairMember {
    Left(Pair),
    Right(Pair),
}

impl Pair {
    /// The least that the right one is above the left one.
    pub fn step(self) -> i128 {
        i128::from(self.relation == Relation::Below)
    }
}

impl PairMember {
    pub fn as_right(self) -> Option<Pair> {
        if let Self::Right(pair) = self { Some(pair) } else { None }
    }
}

impl Draft<'_, '_> {
    /// A pair with an earlier field that `right` is never below, such as `x1` in `x1 y1 x2 y2`, or an array of left
    /// ends.
    pub fn pair_from_afar(&self, right: ColumnId) -> Option<Pair> {
        let with =
            |left| self.ordered_from_afar(left, right).or_else(|| self.within_a_later_count(left, right));
        self.earlier_parallel_columns(right).into_iter().find_map(with)
    }

    /// A pair with an earlier array whose elements those of `left` never exceed.
    pub fn array_above(&self, left: ColumnId) -> Option<Pair> {
        let mut arrays =
            self.earlier_parallel_columns(left).into_iter().filter(|&earlier| self.is_array(earlier));
        arrays.find_map(|right| self.ordered_from_afar(left, right))
    }

    /// The earlier fields that have one value for each of this one's, the latest first.
    fn earlier_parallel_columns(&self, column: ColumnId) -> Vec<ColumnId> {
        let tables = self.tables;
        let own = &tables.tables[tables.table_of(column)];
        let is_abreast = |&earlier: &ColumnId| {
            let other = &tables.tables[tables.table_of(earlier)];
            let are_parallel = own.is_array && other.is_array && own.parent == other.parent;
            tables.columns[earlier].role == Role::Written
                && (std::ptr::eq(own, other) || (are_parallel && own.owners == other.owners))
        };
        self.highest
            .range(..column)
            .map(|(&earlier, _)| earlier)
            .rev()
            .take(MOST_IN_SIGHT)
            .filter(is_abreast)
            .collect()
    }

    fn ordered_from_afar(&self, left: ColumnId, right: ColumnId) -> Option<Pair> {
        let has_many = self.tables.integers(right).len() >= LEAST_FROM_AFAR;
        // The inputs of samples go from small to large, and all their numbers with them.
        let is_telling =
            has_many && (self.generalization.keeps_to_examples() || !self.tables.is_header(right));
        self.pair(left, right).filter(|pair| is_telling && pair.relation != Relation::Unequal)
    }

    /// Whether a later count bounds a number, as in `k n`. While `n` shrinks, `k <= n` has to be kept.
    fn within_a_later_count(&self, left: ColumnId, right: ColumnId) -> Option<Pair> {
        let lefts = self.tables.integers(left);
        let rights = self.tables.integers(right);
        let could_matter = Span::of(lefts).high > if self.is_size(left) { Span::of(rights).low } else { 1 };
        let is_kept =
            self.generalization.keeps_to_examples() && self.detail == Detail::Full && self.is_size(right);
        (is_kept && could_matter && lefts.iter().zip(rights).all(|(left, right)| left <= right))
            .then_some(Pair { left, right, relation: Relation::AtMost })
    }

    pub fn pair(&self, left: ColumnId, right: ColumnId) -> Option<Pair> {
        let tables = self.tables;
        let lefts = tables.integers(left);
        let rights = tables.integers(right);
        let has_another_role = self.is_size(left) || self.is_size(right) || self.graphs.contains_key(&right);
        let of_left = Span::of(lefts);
        let of_right = Span::of(rights);
        let overlap = of_left.high >= of_right.low && of_right.high >= of_left.low;
        let are_varied = of_left.low < of_left.high && of_right.low < of_right.high;
        if self.detail == Detail::StructureOnly || has_another_role || !overlap || !are_varied {
            return None;
        }
        let rows = |order| lefts.iter().zip(rights).filter(|(left, right)| left.cmp(right) == order).count();
        let [below, equal, above] = [Less, Equal, Greater].map(rows);
        let width =
            Span { low: of_left.low.min(of_right.low), high: of_left.high.max(of_right.high) }.width();
        // Ties are expected once in this many rows.
        let avoids_ties =
            equal == 0 && (self.generalization.keeps_to_examples() || lefts.len() as f64 / width > 3.0);
        let doubt = usize::from(tables.is_header(left));
        let is_ordered = above == 0 && self.generalization.believes(coin_tosses(below.saturating_sub(doubt)));
        let are_alike = of_left.high.max(of_right.high) <= 2 * of_left.high.min(of_right.high);
        let relation = match (is_ordered, avoids_ties) {
            (true, true) => Relation::Below,
            (true, false) => Relation::AtMost,
            (false, true) if are_alike && lefts.len() as f64 > width => Relation::Unequal,
            (false, _) => return None,
        };
        Some(Pair { left, right, relation })
    }
}
