//! What a condition may still come to, while some of its values are not yet drawn.

use crate::language::{
    Description, Expr, Id, Interval, Known, MOST_VALUES, Op, Query, QueryKind, Tally, applied, exactly,
};

#[derive(Clone, Copy)]
pub struct Estimator<'a> {
    pub description: &'a Description,
    pub known: &'a Known<'a>,
    /// The variable that is being drawn. Those declared before it have been drawn.
    pub id: Id,
    /// The range of its values in the rows to come.
    pub later: Interval,
}

/// The assumption under which a condition is estimated.
#[derive(Clone, Copy)]
pub enum Focus {
    /// The value that is being drawn lies within this interval.
    Value(Interval),
    /// The sum of a list lies within this interval.
    Total(usize, Interval),
}

impl Estimator<'_> {
    #[inline]
    pub fn guides(&self) -> &[Expr] {
        &self.description.variables[self.id].guides
    }

    pub fn is_possible(&self, focus: Focus) -> bool {
        self.guides().iter().all(|guide| self.of(guide, focus) != Interval::only(0))
    }

    /// The lists of this variable whose sums the guides ask about, each with what it could come to unguided.
    pub fn sums(&self) -> Vec<(usize, Interval)> {
        let queries = self.guides().iter().flat_map(Expr::queries);
        let sums = queries.filter(|query| query.kind == QueryKind::Sum && query.about == self.id);
        sums.map(|query| (query.list, self.of_query(query, Focus::Value(self.later)))).collect()
    }

    fn of(&self, expr: &Expr, focus: Focus) -> Interval {
        match expr {
            Expr::Number(number) => exactly(*number),
            Expr::Name(id) if *id < self.id => Interval::only(self.known.latest(*id)),
            Expr::Name(id) if *id == self.id => self.own(focus),
            Expr::Name(id) => self.description.variables[*id].range,
            Expr::Query(query) => self.of_query(query, focus),
            Expr::Binary(op, operands) => {
                applied(*op, self.of(&operands[0], focus), self.of(&operands[1], focus))
            }
        }
    }

    fn own(&self, focus: Focus) -> Interval {
        if let Focus::Value(own) = focus { own } else { self.later }
    }

    fn of_query(&self, query: &Query, focus: Focus) -> Interval {
        let list = &self.description.lists[query.list];
        let tally = self.known.tally(query.list);
        let is_complete = !tally.is_open && list.of < self.id;
        let so_far = if tally.is_open || is_complete { tally } else { Tally::EMPTY };
        let own = (list.of == self.id && list.counted.is_none()).then(|| self.own(focus));
        let drawn = (so_far.length + usize::from(own.is_some())) as i128;
        let to_come = match &list.length {
            _ if is_complete => Interval::only(0),
            Some(length) => applied(Op::Subtract, self.of(length, focus), Interval::only(drawn)),
            None => Interval { low: 0, high: MOST_VALUES as i128 },
        };
        let to_come = applied(Op::Max, to_come, Interval::only(0));
        let each = match list.counted {
            Some(_) => Interval::below(2),
            None if list.of == self.id && self.has_one_range(list.owner) => self.later,
            None => self.description.variables[list.of].range,
        };
        let extreme = |op: Op, known: i128| {
            let drawn = (so_far.length > 0).then(|| Interval::only(known)).into_iter().chain(own);
            match drawn.reduce(|a, b| applied(op, a, b)) {
                Some(drawn) if to_come.high == 0 => drawn,
                Some(drawn) => applied(op, drawn, each).joined(drawn),
                None => each,
            }
        };
        match (&query.kind, focus) {
            (QueryKind::Sum, Focus::Total(list, total)) if list == query.list => total,
            (QueryKind::Sum, _) => {
                let drawn = applied(Op::Add, Interval::only(so_far.sum), own.unwrap_or(Interval::only(0)));
                let variable = &self.description.variables[list.of];
                let are_distinct = variable.is_distinct && variable.within.last() == Some(&list.owner);
                applied(Op::Add, drawn, sum_of(to_come, each, are_distinct))
            }
            (QueryKind::Length, _) => applied(Op::Add, Interval::only(drawn), to_come),
            (QueryKind::Least, _) => extreme(Op::Min, so_far.least),
            (QueryKind::Greatest, _) => extreme(Op::Max, so_far.greatest),
            (QueryKind::Element(index), _) => {
                let index = self.of(index, focus);
                let position = index.low.saturating_sub(so_far.first);
                match own {
                    _ if index.low != index.high || !(tally.is_open || is_complete) => query.range,
                    Some(own) if position == so_far.length as i128 => own,
                    _ => self.known.element(query.list, index.low).map_or(query.range, Interval::only),
                }
            }
        }
    }

    /// A range that is steady within one repeat may change with the rows of another around it.
    fn has_one_range(&self, owner: Id) -> bool {
        self.description.variables[self.id].within.last() == Some(&owner)
    }
}

/// The range of the sum of `count` values from `each`.
fn sum_of(count: Interval, each: Interval, are_distinct: bool) -> Interval {
    let any = applied(Op::Multiply, count, each);
    // Distinct values cannot all be the least, or the greatest.
    let fewest = if are_distinct { count.low.min(MOST_VALUES as i128) } else { 0 };
    let spread = fewest * (fewest - 1) / 2;
    let low = any.nearest(any.low + spread);
    Interval { low, high: (any.high - spread).max(low) }
}
