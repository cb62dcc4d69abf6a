//! Which variables the bounds of a proof cap, and where.

use dissent_engine::text::grouped;

use crate::language::{Description, Expr, Id, Interval, Item, Sort, Variable};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct CaseBounds {
    /// The bound on counts and lengths.
    pub size: usize,
    /// The bound on the magnitude of other numbers, unless a count bounds them already.
    pub value: i128,
}

impl CaseBounds {
    pub fn hold(self, other: Self) -> bool {
        other.size <= self.size && other.value <= self.value
    }

    pub fn joined(self, other: Self) -> Self {
        Self { size: self.size.max(other.size), value: self.value.max(other.value) }
    }
}

/// The cap of each variable.
pub struct Caps(Vec<Cap>);

#[derive(Clone, Copy)]
enum Cap {
    None,
    Count,
    Length,
    Number {
        is_capped_below: bool,
        is_capped_above: bool,
        /// What 1 is stored as.
        unit: i128,
        /// The simplest value is kept even if it is beyond the bounds, so that a range such as a year's is not empty.
        simplest: i128,
    },
}

impl Caps {
    pub fn of(description: &Description) -> Self {
        let variables = &description.variables;
        let ranges = variables.iter().map(|variable| variable.range).collect();
        let mut survey = Survey { variables, ranges, caps: vec![Cap::None; variables.len()] };
        survey.items(&description.body);
        Self(survey.caps)
    }

    /// The part of `range` that is within the bounds. It may be empty.
    pub fn applied(&self, id: Id, range: Interval, bounds: CaseBounds) -> Interval {
        match self.0[id] {
            Cap::None => range,
            Cap::Count | Cap::Length => Interval { high: range.high.min(bounds.size as i128), ..range },
            Cap::Number { is_capped_below, is_capped_above, unit, simplest } => {
                let most = bounds.value.saturating_mul(unit).max(simplest.abs());
                Interval {
                    low: if is_capped_below { range.low.max(-most) } else { range.low },
                    high: if is_capped_above { range.high.min(most) } else { range.high },
                }
            }
        }
    }

    /// The least bounds that let a variable have this value.
    pub fn needed_for(&self, id: Id, number: i128) -> CaseBounds {
        match self.0[id] {
            Cap::Count | Cap::Length => CaseBounds { size: number.max(0) as usize, value: 0 },
            Cap::Number { is_capped_below, is_capped_above, unit, simplest }
                if number.abs() > simplest.abs()
                    && if number < 0 { is_capped_below } else { is_capped_above } =>
            {
                CaseBounds { size: 0, value: (number.abs() + unit - 1) / unit }
            }
            _ => CaseBounds::default(),
        }
    }

    pub fn beyond(&self, description: &Description, bounds: CaseBounds) -> Vec<String> {
        let mut gaps = Vec::new();
        for (id, Variable { name, range, .. }) in description.variables.iter().enumerate() {
            let kept = self.applied(id, *range, bounds);
            let (above, unit) = match self.0[id] {
                Cap::Length => ("longer than", 1),
                Cap::Number { unit, .. } => ("above", unit),
                _ => ("above", 1),
            };
            let written = |end: i128| {
                if end % unit == 0 { grouped(end / unit) } else { (end as f64 / unit as f64).to_string() }
            };
            let below = (kept.low > range.low).then(|| format!("below {}", written(kept.low)));
            let above = (kept.high < range.high).then(|| format!("{above} {}", written(kept.high)));
            let sides: Vec<String> = below.into_iter().chain(above).collect();
            gaps.extend((!sides.is_empty()).then(|| format!("`{name}` {}", sides.join(" or "))));
        }
        gaps
    }
}

/// Finds out which ranges the counts bound. A count bounds an end of a range if that end moves in when the counts are
/// at their least.
struct Survey<'a> {
    variables: &'a [Variable],
    /// The ranges with the counts at their least.
    ranges: Vec<Interval>,
    caps: Vec<Cap>,
}

impl Survey<'_> {
    fn items(&mut self, items: &[Item]) {
        for item in items {
            match item {
                Item::Value(value) => self.variable(value.id, &value.low, &value.high, Cap::Count),
                Item::Word(word) => self.variable(word.length, &word.shortest, &word.longest, Cap::Length),
                Item::Repeat(repeat) => {
                    self.variable(repeat.index, &repeat.from, &repeat.to, Cap::None);
                    self.items(&repeat.body);
                }
                Item::OneOf(one_of) => one_of.branches.iter().for_each(|branch| self.items(&branch.body)),
                Item::Edge(_) | Item::Literal(_) | Item::Require(_) | Item::Glue | Item::Newline => {}
            }
        }
    }

    fn variable(&mut self, id: Id, low: &Expr, high: &Expr, as_a_count: Cap) {
        let variable = &self.variables[id];
        let least = Interval { low: self.hull(low).low, high: self.hull(high).high.max(self.hull(low).low) };
        let is_free = low != high;
        self.ranges[id] =
            if variable.sort == Sort::Count && is_free { Interval::only(least.low) } else { least };
        self.caps[id] = match variable.sort {
            Sort::Count if is_free => as_a_count,
            Sort::Number if is_free => Cap::Number {
                is_capped_below: least.low <= low.range(self.variables).low,
                is_capped_above: least.high >= high.range(self.variables).high,
                unit: 10i128.pow(variable.digits),
                simplest: variable.range.nearest(0),
            },
            _ => Cap::None,
        };
    }

    fn hull(&self, expr: &Expr) -> Interval {
        expr.range_given(&|id| self.ranges[id])
    }
}
