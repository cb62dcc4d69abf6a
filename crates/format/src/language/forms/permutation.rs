//! `p[n]: permutation from(0)`: distinct numbers, from a range that has just enough.

use super::{Expr, Item, Op, Parsed, Parser, RepeatLayout, Token, Value, order};

pub fn parse(parser: &mut Parser, name: Token) -> Parsed<Vec<Item>> {
    let array = parser.repeats.last().filter(|repeat| repeat.shape == RepeatLayout::Array);
    let Some(array) = array else {
        return Err(name.error("a permutation needs a length, as in `p[n]: permutation`"));
    };
    let width = parser.binary(Op::Subtract, array.to.clone(), array.from.clone())?;
    let first = match parser.modifier(&["from"])? {
        Some(_) => parser.bracketed_constant()?,
        None => 1,
    };
    let high = parser.binary(Op::Add, width, Expr::Number(first))?;
    let value = Value { distinct: true, ..parser.integer(name, Expr::Number(first), high) };
    order::add_rule(parser, name, &value)?;
    Ok(vec![Item::Value(value)])
}
