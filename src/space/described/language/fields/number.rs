//! `1..n distinct sorted`, and `0..1 digits(6)`.

use crate::space::described::language::expr::Op;
use crate::space::described::language::lexer::{Class, Token};
use crate::space::described::language::parser::{Parsed, Parser};
use crate::space::described::language::{Expr, Interval, Rule, Sort, Value, root_of};
use crate::text::scaled;

/// With more, a decimal's scaled value would not fit in 64 bits.
const MOST_DIGITS: u32 = 18;

impl<'a> Parser<'a> {
    pub(super) fn number(&mut self, name: Token) -> Parsed<Value> {
        let start = self.peek();
        let digits = self.digits_ahead()?;
        let low = self.bound(digits)?;
        self.expect("..")?;
        let high = self.bound(digits)?;
        if is_too_wide(&low) || is_too_wide(&high) {
            return Err(start.error("this range does not fit in 64 bits"));
        }
        let range = Interval {
            low: Interval::WIDEST.nearest(low.range(&self.variables).low),
            high: Interval::WIDEST.nearest(high.range(&self.variables).high),
        };
        let root = if digits.is_none() { root_of(&self.variables, &high) } else { None };
        let id = self.declare(name.text, name.place, Sort::Number, range, root);
        self.variables[id].digits = digits.unwrap_or(0);
        let is_steady = self.is_steady(&low) && self.is_steady(&high);
        let mut value = Value { id, low, high, digits, distinct: false, sorted: false, is_steady };
        self.number_modifiers(&mut value)?;
        if value.has_rule() {
            self.add_rule(
                Rule::Order(value.clone()),
                name,
                "`distinct` and `sorted` need an array or a `repeat`",
            )?;
        }
        Ok(value)
    }

    fn number_modifiers(&mut self, value: &mut Value) -> Parsed<()> {
        while let Some(modifier) = self.modifier(&["distinct", "sorted", "digits"])? {
            match modifier {
                "distinct" => value.distinct = true,
                "sorted" => value.sorted = true,
                // The digits are known already.
                _ => _ = self.bracketed_constant()?,
            }
        }
        Ok(())
    }

    /// The `digits(d)` that ends this field, which has to be known to read its bounds.
    fn digits_ahead(&self) -> Parsed<Option<u32>> {
        let is_call = |tokens: &&[Token]| tokens[0].text == "digits" && tokens[1].text == "(";
        let Some([_, _, count]) = self.rest_of_field().windows(3).find(is_call) else { return Ok(None) };
        match count.text.parse() {
            Ok(digits @ 0..=MOST_DIGITS) => Ok(Some(digits)),
            _ => Err(count.error(format_args!("expected 0 to {MOST_DIGITS} digits"))),
        }
    }

    /// Up to the next comma that is not within brackets.
    fn rest_of_field(&self) -> &[Token<'a>] {
        let (ahead, mut depth) = (self.ahead(), 0);
        for (at, token) in ahead.iter().enumerate() {
            match token.text {
                "(" => depth += 1,
                ")" => depth -= 1,
                "," if depth <= 0 => return &ahead[..at],
                _ => {}
            }
        }
        ahead
    }

    /// A decimal's bound is scaled, like its values.
    fn bound(&mut self, digits: Option<u32>) -> Parsed<Expr> {
        let Some(digits) = digits else { return self.sum() };
        if self.sees_lone_number() {
            return self.decimal(digits).map(Expr::Number);
        }
        let whole = self.sum()?;
        self.binary(Op::Multiply, whole, Expr::Number(10i128.pow(digits)))
    }

    /// Only a bound that is no more than a number, with its sign, may have a fraction.
    fn sees_lone_number(&self) -> bool {
        let unsigned = if self.sees(0, "-") { &self.ahead()[1..] } else { self.ahead() };
        let [number, after, ..] = unsigned else { return false };
        number.class == Class::Number && (after.text == ".." || after.class == Class::Name)
    }

    fn decimal(&mut self, digits: u32) -> Parsed<i128> {
        let is_negative = self.accept("-");
        let number = self.next();
        match scaled(&number.text.replace('_', ""), digits) {
            Some(size) => Ok(if is_negative { -size } else { size }),
            None => Err(number.error(format_args!("`{}` does not fit in {digits} digits", number.text))),
        }
    }
}

fn is_too_wide(bound: &Expr) -> bool {
    matches!(*bound, Expr::Number(number) if !Interval::WIDEST.contains(number))
}
