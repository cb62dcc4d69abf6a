//! Integer expressions. A comparison is 1 if it holds and 0 if not.

use dissent_engine::space::Choices;

use super::{Id, Known, Query, QueryKind};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Expr {
    Number(i128),
    Name(Id),
    Query(Box<Query>),
    Binary(Op, Box<[Expr; 2]>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Op {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Min,
    Max,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    Unequal,
    And,
    Or,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Interval {
    pub low: i128,
    pub high: i128,
}

impl Interval {
    /// What 64 bits can hold, with a sign or without.
    pub const WIDEST: Self = Self { low: i64::MIN as i128, high: u64::MAX as i128 };

    /// The interval from 0 with `count` values.
    pub fn below(count: usize) -> Self {
        Self { low: 0, high: count as i128 - 1 }
    }

    pub fn only(value: i128) -> Self {
        Self { low: value, high: value }
    }

    pub fn is_empty(self) -> bool {
        self.low > self.high
    }

    /// How many values it holds.
    pub fn width(self) -> i128 {
        self.high.saturating_sub(self.low).saturating_add(1).max(0)
    }

    /// The least interval that holds both.
    pub fn joined(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    pub fn contains(self, value: i128) -> bool {
        (self.low..=self.high).contains(&value)
    }

    /// The value within it that is nearest to `value`.
    pub fn nearest(self, value: i128) -> i128 {
        value.min(self.high).max(self.low)
    }

    /// Any of its values, each as likely as any other.
    #[inline]
    pub fn draw(self, choices: &mut Choices) -> i128 {
        match u64::try_from(self.high - self.low) {
            Ok(width) => self.low + i128::from(choices.up_to(width)),
            // The widest range is under 2^65, so two halves that overlap cover it.
            Err(_) if choices.one_in(2) => self.high - i128::from(choices.up_to(u64::MAX)),
            Err(_) => self.low + i128::from(choices.up_to(u64::MAX)),
        }
    }

    /// The part of it that is at most `distance` from `centre`, or else its nearer end.
    pub fn around(self, centre: i128, distance: i128) -> Self {
        Self { low: self.nearest(centre - distance), high: self.nearest(centre + distance) }
    }
}

impl Op {
    /// The result, or nothing on overflow or division by zero.
    pub fn apply(self, a: i128, b: i128) -> Option<i128> {
        match self {
            Self::Add => a.checked_add(b),
            Self::Subtract => a.checked_sub(b),
            Self::Multiply => a.checked_mul(b),
            Self::Divide => a.checked_div(b),
            Self::Remainder => a.checked_rem(b),
            Self::Power => a.checked_pow(b.try_into().ok()?),
            Self::Min => Some(a.min(b)),
            Self::Max => Some(a.max(b)),
            Self::Less => Some((a < b).into()),
            Self::AtMost => Some((a <= b).into()),
            Self::Greater => Some((a > b).into()),
            Self::AtLeast => Some((a >= b).into()),
            Self::Equal => Some((a == b).into()),
            Self::Unequal => Some((a != b).into()),
            Self::And => Some((a != 0 && b != 0).into()),
            Self::Or => Some((a != 0 || b != 0).into()),
        }
    }
}

impl Expr {
    /// Works out constants at once, and gives nothing if they have no value.
    pub fn binary(op: Op, a: Self, b: Self) -> Option<Self> {
        match (a, b) {
            (Self::Number(a), Self::Number(b)) => op.apply(a, b).map(Self::Number),
            (a, b) => Some(Self::Binary(op, Box::new([a, b]))),
        }
    }

    #[inline]
    pub fn value(&self, known: &Known) -> Option<i128> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Name(id) => Some(known.latest(*id)),
            Self::Query(query) => query.answer(known),
            Self::Binary(op, operands) => match (op, operands[0].value(known)?) {
                (Op::And, 0) => Some(0),
                (Op::Or, left) if left != 0 => Some(1),
                (_, left) => op.apply(left, operands[1].value(known)?),
            },
        }
    }

    /// The variables that its value depends on.
    pub fn names(&self) -> Vec<Id> {
        let name = |leaf: &Self| match leaf {
            Self::Name(id) => Some(*id),
            Self::Query(query) => Some(query.about),
            _ => None,
        };
        self.leaves().into_iter().filter_map(name).collect()
    }

    /// Whether the expression has that plain name in it. What its queries ask about does not count.
    pub fn hangs_on(&self, id: Id) -> bool {
        match self {
            Self::Binary(_, operands) => operands.iter().any(|operand| operand.hangs_on(id)),
            leaf => *leaf == Self::Name(id),
        }
    }

    pub fn queries(&self) -> Vec<&Query> {
        let leaves = self.leaves().into_iter();
        leaves.filter_map(|leaf| if let Self::Query(query) = leaf { Some(&**query) } else { None }).collect()
    }

    fn leaves(&self) -> Vec<&Self> {
        match self {
            Self::Binary(_, operands) => operands.iter().flat_map(Self::leaves).collect(),
            Self::Query(query) => match &query.kind {
                QueryKind::Element(index) => [vec![self], index.leaves()].concat(),
                _ => vec![self],
            },
            _ => vec![self],
        }
    }
}
