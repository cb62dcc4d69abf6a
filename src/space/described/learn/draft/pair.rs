//! Two numbers side by side that are in order, as in `l <= r`, or at least never equal.

use super::super::Stance;
use super::super::sheet::ColumnId;
use super::super::stance::coin_tosses;
use super::limits::Span;
use super::{Care, Draft};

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
pub enum Side {
    Left(Pair),
    Right(Pair),
}

impl Draft<'_, '_> {
    pub fn pair(&self, left: ColumnId, right: ColumnId) -> Option<Pair> {
        let sheet = self.sheet;
        let (lefts, rights) = (sheet.integers(left), sheet.integers(right));
        let has_another_role = self.is_size(left) || self.is_size(right) || self.graphs.contains_key(&right);
        let (of_left, of_right) = (Span::of(lefts), Span::of(rights));
        let overlap = of_left.high >= of_right.low && of_right.high >= of_left.low;
        let are_varied = of_left.low < of_left.high && of_right.low < of_right.high;
        if self.care == Care::Wary || has_another_role || !overlap || !are_varied {
            return None;
        }
        let rows = |order| lefts.iter().zip(rights).filter(|(left, right)| left.cmp(right) == order).count();
        let [below, equal, above] = [-1, 0, 1].map(|sign: i32| rows(sign.cmp(&0)));
        let width =
            Span { low: of_left.low.min(of_right.low), high: of_left.high.max(of_right.high) }.width();
        // Ties are expected once in so many rows.
        let avoids_ties = equal == 0 && (self.stance == Stance::Seen || lefts.len() as f64 / width > 3.0);
        let doubt = usize::from(sheet.is_header(left));
        let is_ordered = above == 0 && self.stance.believes(coin_tosses(below.saturating_sub(doubt)));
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
