//! `p[n]: permutation from(0)`: distinct numbers, from a range that has just enough.

use crate::space::described::language::expr::Op;
use crate::space::described::language::lexer::Token;
use crate::space::described::language::parser::{Parsed, Parser};
use crate::space::described::language::{Expr, Interval, Item, Repeat, Rule, Sort, Value, root_of};

impl Parser<'_> {
    /// Fills the body of an array.
    pub(super) fn permutation(&mut self, name: Token, array: &mut Repeat) -> Parsed<()> {
        self.expect("permutation")?;
        let first = match self.modifier(&["from"])? {
            Some(_) => self.bracketed_constant()?,
            None => 1,
        };
        let width = self.binary(Op::Subtract, array.to.clone(), array.from.clone())?;
        let (low, high) = (Expr::Number(first), self.binary(Op::Add, width, Expr::Number(first))?);
        let range = Interval { low: first, high: Interval::WIDEST.nearest(high.range(&self.variables).high) };
        let id = self.declare(name.text, name.place, Sort::Number, range, root_of(&self.variables, &high));
        let value = Value { id, low, high, digits: None, distinct: true, sorted: false, is_steady: true };
        array.rules.push(Rule::Order(value.clone()));
        array.body.push(Item::Value(value));
        Ok(())
    }
}
