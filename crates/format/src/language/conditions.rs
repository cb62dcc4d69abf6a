//! `require` and `where`. Each is checked where it stands, and guides the drawing of the values that it is about.

use super::expr::Op;
use super::parser::{Parsed, Parser};
use super::{Expr, Id, Item, Require};

impl Parser<'_> {
    pub fn require(&mut self) -> Parsed<Item> {
        let place = self.next().place;
        let condition = self.condition()?;
        self.end_of_line()?;
        // A repeat may have no rows, so what it requires does not bind the values before it.
        let first_in_block = self.repeats.last().map_or(0, |repeat| repeat.index);
        self.guide(&condition, |id| id >= first_in_block);
        self.allow_rejecting_rows();
        Ok(Item::Require(Require { condition, place, complaint: "a `require` does not hold" }))
    }

    /// The `where` that may end the field of the variable `own`.
    pub fn where_clause(&mut self, own: Id) -> Parsed<Option<Item>> {
        let place = self.peek().place;
        if !self.accept("where") {
            return Ok(None);
        }
        let condition = self.condition()?;
        self.guide(&condition, |id| id >= own);
        self.allow_rejecting_rows();
        Ok(Some(Item::Require(Require { condition, place, complaint: "a `where` does not hold" })))
    }

    pub fn guide(&mut self, condition: &Expr, is_bound: impl Fn(Id) -> bool + Copy) {
        if let Expr::Binary(Op::And, both) = condition {
            return both.iter().for_each(|part| self.guide(part, is_bound));
        }
        // A sum also bounds how many values there are to add up.
        let lengths =
            condition.queries().into_iter().filter_map(|query| self.lists[query.list].length.as_ref());
        let mut ids: Vec<Id> = lengths.flat_map(Expr::names).chain(condition.names()).collect();
        ids.sort_unstable();
        ids.dedup();
        for id in ids.into_iter().filter(|&id| is_bound(id)) {
            self.variables[id].guides.push(condition.clone());
        }
    }
}
