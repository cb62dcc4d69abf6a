//! The two ends of an integer's range: constants, earlier numbers, or both.

use super::super::Generalization;
use super::super::tables::ColumnId;
use super::Draft;
use super::bound::Bound;
use super::limits::{Span, spelled};
use super::pair::{Pair, PairMember, Relation};

/// One end of a range, where all of its parts hold at once.
struct End {
    terms: Vec<String>,
    constant: Option<i128>,
}

impl End {
    fn at(constant: i128) -> Self {
        Self { terms: Vec::new(), constant: Some(constant) }
    }

    fn written(&self, combined_by: &str) -> String {
        let parts: Vec<String> = self.terms.iter().cloned().chain(self.constant.map(spelled)).collect();
        if let [only] = &parts[..] { only.clone() } else { format!("{combined_by}({})", parts.join(", ")) }
    }
}

impl Draft<'_, '_> {
    /// The range of a column. `limits` are its constant limits.
    pub fn range(&mut self, column: ColumnId, side: Option<PairMember>, limits: Span) -> String {
        let left_beside = side.and_then(PairMember::as_right);
        let (mut low, mut high) = self.ends(column, left_beside.map(|pair| pair.left), limits);
        if let Some(PairMember::Left(pair)) = side
            && pair.relation != Relation::Unequal
        {
            high = self.leaving_room_for(pair, limits);
        }
        let ordered = left_beside.filter(|pair| pair.relation != Relation::Unequal);
        if let Some(pair) = ordered.or_else(|| self.pair_from_afar(column)) {
            low.terms.push(shifted(self.partner(pair.left, column), pair.step()));
            let is_implied = |&constant: &i128| constant <= self.limits(pair.left).low + pair.step();
            low.constant
                .take_if(|constant| self.generalization == Generalization::Rounded || is_implied(constant));
        } else if let Some(pair) = self.array_above(column) {
            high.terms.push(shifted(self.partner(pair.right, column), -pair.step()));
        }
        format!("{}..{}", low.written("max"), high.written("min"))
    }

    /// The upper end of the left one of a pair.
    fn leaving_room_for(&mut self, pair: Pair, limits: Span) -> End {
        let of_right = self.limits(pair.right);
        let (_, high) = self.ends(pair.right, Some(pair.left), of_right);
        let is_wider = self.generalization.keeps_to_examples() && limits.high + 1 < of_right.high;
        End {
            terms: high.terms.into_iter().map(|term| shifted(term, -pair.step())).collect(),
            constant: if is_wider { Some(limits.high) } else { high.constant.map(|it| it - pair.step()) },
        }
    }

    /// How the field of `column` names the value of `other` that goes with its own.
    fn partner(&mut self, other: ColumnId, column: ColumnId) -> String {
        let name = self.mention(other);
        if self.is_array(other) { self.own_value(column, &name) } else { name }
    }

    /// Both ends of a range. `beside` is not taken for a bound.
    fn ends(&mut self, column: ColumnId, beside: Option<ColumnId>, limits: Span) -> (End, End) {
        let bounds = self.upper_bounds(column, beside);
        let Some(tightest) = bounds.first() else { return (End::at(limits.low), End::at(limits.high)) };
        let is_capped =
            self.generalization.keeps_to_examples() && bounds.iter().all(|it| self.outgrows(it, limits));
        // What points among `n` things has to follow `n` down.
        let follows_down = self.is_by_sizes(&tightest.formula) || self.is_by_index(&tightest.formula);
        let stays = match self.generalization {
            Generalization::Exact => true,
            Generalization::Seen if !follows_down => true,
            _ if is_capped => !self.is_near(tightest),
            _ => limits.low == 2,
        };
        let terms = bounds.iter().map(|bound| self.written(&bound.formula)).collect();
        let low = End::at(if stays { limits.low } else { limits.low.min(1) });
        (low, End { terms, constant: is_capped.then_some(limits.high) })
    }

    /// Whether a bound would allow values well beyond those seen.
    fn outgrows(&self, bound: &Bound, seen: Span) -> bool {
        let highest = bound.formula.value(|column| Some(Span::of(self.tables.integers(column)).high));
        highest.is_some_and(|highest| highest - seen.high > (highest / 10).max(1))
    }
}

fn shifted(term: String, step: i128) -> String {
    if step == 0 { term } else { format!("{term}{step:+}") }
}
