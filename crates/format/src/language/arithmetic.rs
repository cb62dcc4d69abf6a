//! Reads expressions, from the loosest operator to the tightest.

use dissent_engine::text::scaled;

use super::Expr;
use super::expr::Op;
use super::lexer::{Class, Token};
use super::parser::{DEEPEST, Parsed, Parser};

type Operators = [(&'static str, Op)];

const OR: &Operators = &[("or", Op::Or), ("||", Op::Or)];
const AND: &Operators = &[("and", Op::And), ("&&", Op::And)];
const COMPARISONS: &Operators = &[
    ("<", Op::Less),
    ("<=", Op::AtMost),
    (">", Op::Greater),
    (">=", Op::AtLeast),
    ("==", Op::Equal),
    ("=", Op::Equal),
    ("!=", Op::Unequal),
];
const ADDING: &Operators = &[("+", Op::Add), ("-", Op::Subtract)];
const MULTIPLYING: &Operators = &[("*", Op::Multiply), ("/", Op::Divide), ("%", Op::Remainder)];
/// A chain of comparisons copies its middle, so one within another would double at each level.
const DEEPEST_CHAIN: usize = 2;

impl Parser<'_> {
    /// Comparisons, which may be chained, joined by `and` and `or`.
    pub fn condition(&mut self) -> Parsed<Expr> {
        self.chain(OR, |parser| parser.chain(AND, Self::comparison))
    }

    pub fn sum(&mut self) -> Parsed<Expr> {
        self.chain(ADDING, |parser| parser.chain(MULTIPLYING, Self::factor))
    }

    /// An expression without names.
    pub fn constant(&mut self) -> Parsed<i128> {
        let start = self.peek();
        match self.sum()? {
            Expr::Number(number) => Ok(number),
            _ => Err(start.error("expected a constant")),
        }
    }

    /// The argument of a modifier, as in `from(0)`.
    pub fn bracketed_constant(&mut self) -> Parsed<i128> {
        self.expect("(")?;
        let start = self.peek();
        let constant = self.constant()?;
        self.expect(")")?;
        i32::try_from(constant).map(i128::from).map_err(|_| start.error("this number is too large"))
    }

    pub fn binary(&self, op: Op, left: Expr, right: Expr) -> Parsed<Expr> {
        Expr::binary(op, left, right).ok_or_else(|| self.error("this overflows or divides by zero"))
    }

    /// `a < b <= c` is `a < b and b <= c`.
    fn comparison(&mut self) -> Parsed<Expr> {
        let mut left = self.sum()?;
        let mut all = None;
        while let Some(op) = self.operator(COMPARISONS) {
            let right = self.sum()?;
            let holds = self.binary(op, left, right.clone())?;
            left = right;
            all = Some(match all {
                Some(earlier) => self.binary(Op::And, earlier, holds)?,
                None => holds,
            });
            if self.depth > DEEPEST_CHAIN {
                break;
            }
        }
        Ok(all.unwrap_or(left))
    }

    /// Operands with any of `operators` between them, grouped from the left.
    fn chain(&mut self, operators: &Operators, operand: impl Fn(&mut Self) -> Parsed<Expr>) -> Parsed<Expr> {
        let mut left = operand(self)?;
        while let Some(op) = self.operator(operators) {
            let right = operand(self)?;
            left = self.binary(op, left, right)?;
        }
        Ok(left)
    }

    fn operator(&mut self, operators: &Operators) -> Option<Op> {
        operators.iter().find(|(text, _)| self.accept(text)).map(|&(_, op)| op)
    }

    fn factor(&mut self) -> Parsed<Expr> {
        if self.depth == DEEPEST {
            return Err(self.error(format_args!("expressions may be nested at most {DEEPEST} deep")));
        }
        self.depth += 1;
        let factor = if self.accept("-") { self.negation()? } else { self.power()? };
        self.depth -= 1;
        Ok(factor)
    }

    fn negation(&mut self) -> Parsed<Expr> {
        let operand = self.factor()?;
        self.binary(Op::Subtract, Expr::Number(0), operand)
    }

    fn power(&mut self) -> Parsed<Expr> {
        let base = self.atom()?;
        if !self.accept("^") {
            return Ok(base);
        }
        let exponent = self.factor()?;
        self.binary(Op::Power, base, exponent)
    }

    fn atom(&mut self) -> Parsed<Expr> {
        if self.accept("(") {
            let inner = self.condition()?;
            self.expect(")")?;
            return Ok(inner);
        }
        if self.peek().class == Class::Number {
            return integer(self.next()).map(Expr::Number);
        }
        let name = self.take(Class::Name, "a number or a name")?;
        if let Some(query) = self.query(name) {
            return query;
        }
        match name.text {
            "min" if self.accept("(") => self.arguments(Op::Min),
            "max" if self.accept("(") => self.arguments(Op::Max),
            _ => self.look_up(name).map(Expr::Name),
        }
    }

    fn arguments(&mut self, op: Op) -> Parsed<Expr> {
        let combined = self.chain(&[(",", op)], Self::sum)?;
        self.expect(")")?;
        Ok(combined)
    }
}

/// Reads an integer. `2.5e5` is one. `2.0` is not, since whoever writes that means a decimal field.
fn integer(token: Token) -> Parsed<i128> {
    let text = token.text;
    let looks_decimal = text.contains('.') && !text.contains(['e', 'E']);
    match scaled(&text.replace('_', ""), 0) {
        Some(number) if !looks_decimal => Ok(number),
        _ => Err(token.error(format_args!(
            "`{text}` is not an integer within 128 bits; a decimal field ends with `digits(6)`"
        ))),
    }
}
