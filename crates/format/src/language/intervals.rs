//! Interval arithmetic. A result may hold values that never come up, but it never lacks one that does.

use super::{Expr, Id, Interval, Op, Variable};

/// Wider than any value that matters, and safe to add up.
const ANYTHING: Interval = Interval { low: -(1 << 126), high: (1 << 126) - 1 };

impl Expr {
    /// An interval that holds every value of the expression.
    pub fn range(&self, variables: &[Variable]) -> Interval {
        self.range_given(&|id| variables[id].range)
    }

    /// An interval that holds every value of the expression, if each name stays within `range_of` it.
    pub fn range_given(&self, range_of: &impl Fn(Id) -> Interval) -> Interval {
        match self {
            Self::Number(number) => exactly(*number),
            Self::Name(id) => range_of(*id),
            Self::Query(query) => query.range,
            Self::Binary(op, operands) => {
                applied(*op, operands[0].range_given(range_of), operands[1].range_given(range_of))
            }
        }
    }
}

pub fn exactly(number: i128) -> Interval {
    Interval::only(ANYTHING.nearest(number))
}

/// Every result of `op` on numbers from `a` and `b` lies within this.
pub fn applied(op: Op, a: Interval, b: Interval) -> Interval {
    let truth = |is_sure: bool, is_possible: bool| Interval { low: is_sure.into(), high: is_possible.into() };
    let is_same = a.low == a.high && a == b;
    let may_meet = a.low <= b.high && b.low <= a.high;
    let zero = Interval::only(0);
    match op {
        Op::Less => truth(a.high < b.low, a.low < b.high),
        Op::AtMost => truth(a.high <= b.low, a.low <= b.high),
        Op::Greater => applied(Op::Less, b, a),
        Op::AtLeast => applied(Op::AtMost, b, a),
        Op::Equal => truth(is_same, may_meet),
        Op::Unequal => truth(!may_meet, !is_same),
        Op::And => truth(!a.contains(0) && !b.contains(0), a != zero && b != zero),
        Op::Or => truth(!a.contains(0) || !b.contains(0), a != zero || b != zero),
        Op::Add => Interval { low: ANYTHING.nearest(a.low + b.low), high: ANYTHING.nearest(a.high + b.high) },
        Op::Subtract => {
            Interval { low: ANYTHING.nearest(a.low - b.high), high: ANYTHING.nearest(a.high - b.low) }
        }
        Op::Max => Interval { low: a.low.max(b.low), high: a.high.max(b.high) },
        Op::Divide if b.contains(0) => quotients_around_zero(a, b),
        // A negative exponent gives no value.
        Op::Power if b.low < 0 && b.high >= 0 => applied(op, a, Interval { low: 0, ..b }),
        Op::Power if b.low < 0 => ANYTHING,
        Op::Power if a.low < 0 && (a.low < a.high || b.low < b.high) => powers_of_signed(a, b),
        Op::Remainder if b.low == b.high && b.low > 0 && a.low / b.low == a.high / b.low => {
            Interval { low: a.low % b.low, high: a.high % b.low }
        }
        Op::Remainder if a.low < a.high || b.low < b.high => {
            let largest_divisor = b.high.max(b.low.saturating_neg());
            Interval { low: a.low.min(0), high: a.high.min(largest_divisor).max(0) }
        }
        _ => between_corners(op, a, b).unwrap_or(ANYTHING),
    }
}

/// Dividing by zero gives no value, so the divisors on each side of it are taken apart.
fn quotients_around_zero(a: Interval, divisors: Interval) -> Interval {
    let sides = [Interval { high: -1, ..divisors }, Interval { low: 1, ..divisors }];
    let quotients =
        sides.into_iter().filter(|side| !side.is_empty()).map(|side| applied(Op::Divide, a, side));
    quotients.reduce(Interval::joined).unwrap_or(ANYTHING)
}

fn powers_of_signed(bases: Interval, exponents: Interval) -> Interval {
    let sizes = Interval { low: 0, high: bases.low.abs().max(bases.high.abs()) };
    let most = applied(Op::Power, sizes, exponents).high;
    let is_even = exponents.low == exponents.high && exponents.low % 2 == 0;
    Interval { low: if is_even { 0 } else { -most }, high: most }
}

/// The range of an operation that only rises or only falls with each operand.
fn between_corners(op: Op, a: Interval, b: Interval) -> Option<Interval> {
    let saturated = |a: i128, b: i128| match op {
        Op::Multiply => Some(a.saturating_mul(b)),
        Op::Power => Some(a.saturating_pow(b.try_into().unwrap_or(u32::MAX))),
        _ => op.apply(a, b),
    };
    let corner = |a, b| saturated(a, b).map(exactly);
    let lows = corner(a.low, b.low)?;
    let highs = corner(a.high, b.high)?;
    Some(lows.joined(highs).joined(corner(a.low, b.high)?).joined(corner(a.high, b.low)?))
}

#[cfg(test)]
mod tests {
    use dissent_engine::space::Choices;

    use super::Op::*;
    use super::*;

    const ARITHMETIC: [Op; 8] = [Add, Subtract, Multiply, Divide, Remainder, Power, Min, Max];
    const CONDITIONS: [Op; 8] = [Less, AtMost, Greater, AtLeast, Equal, Unequal, And, Or];

    fn number(choices: &mut Choices) -> i128 {
        let reach = choices.pick(&[3, 3, 20, 1 << 32, i64::MAX]);
        choices.edgy(-reach..=reach).into()
    }

    fn interval(choices: &mut Choices) -> Interval {
        Interval::only(number(choices)).joined(Interval::only(number(choices)))
    }

    fn expression(choices: &mut Choices, depth: usize) -> Expr {
        if depth == 0 || choices.one_in(5) {
            return if choices.one_in(3) {
                Expr::Number(number(choices))
            } else {
                Expr::Name(choices.below(3))
            };
        }
        let ops = if choices.one_in(5) { CONDITIONS } else { ARITHMETIC };
        Expr::Binary(choices.pick(&ops), Box::new([(); 2].map(|()| expression(choices, depth - 1))))
    }

    /// Nothing if some step has no value, or one that is too large to matter.
    fn value(expression: &Expr, names: &[i128; 3]) -> Option<i128> {
        match expression {
            Expr::Number(number) => Some(*number),
            Expr::Name(id) => Some(names[*id]),
            Expr::Binary(op, operands) => op
                .apply(value(&operands[0], names)?, value(&operands[1], names)?)
                .filter(|&result| ANYTHING.contains(result)),
            Expr::Query(_) => unreachable!("no query is generated"),
        }
    }

    #[test]
    fn an_interval_contains_every_value_of_its_expression() {
        let mut evaluated = 0;
        for index in 0..30_000 {
            let choices = &mut Choices::seeded(1, index);
            let ranges = [(); 3].map(|()| interval(choices));
            let expression = expression(choices, 3);
            let range = expression.range_given(&|id| ranges[id]);
            for _ in 0..20 {
                let names = ranges.map(|range| choices.edgy(range.low as i64..=range.high as i64).into());
                let Some(value) = value(&expression, &names) else { continue };
                assert!(
                    range.contains(value),
                    "{expression:?} is {value} at {names:?} of {ranges:?}: {range:?}"
                );
                evaluated += 1;
            }
        }
        assert!(evaluated > 300_000);
    }
}
