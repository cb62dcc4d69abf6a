//! Follows a description, taking each value from a [`Source`] and checking the rules between them.

use std::fmt::Display;

use super::language::{Description, Edge, Expr, Id, Interval, Item, MOST_VALUES, OneOf, Repeat, Value, Word};
use super::{Case, rules};
use crate::text::{Place, ReadError, grouped};

/// Draws of one row before its `require` fails the whole case.
const ROW_ATTEMPTS: u32 = 200;

/// Where a case's values come from: chance, a file, or another case.
pub trait Source {
    /// Whether asking again may give another value.
    const IS_RANDOM: bool = false;
    /// Whether the values are known to obey the rules across rows.
    const IS_LEGAL: bool = false;

    fn value(&mut self, value: &Value, range: Interval, row: Row) -> Result<i128, Misfit>;
    fn word(
        &mut self,
        word: &Word,
        length: Interval,
        row: Row,
        letters: &mut Vec<i128>,
    ) -> Result<(), Misfit>;
    fn edge(&mut self, edge: &Edge, vertices: Interval, row: Row) -> Result<[i128; 2], Misfit>;
    /// Chooses a branch, and takes its tags.
    fn branch(&mut self, one_of: &OneOf, row: Row) -> Result<usize, Misfit>;

    fn literal(&mut self, _text: &str) -> Result<(), Misfit> {
        Ok(())
    }

    fn newline(&mut self) {}
}

/// The place of an item in the innermost repeat.
#[derive(Debug, Clone, Copy, Default)]
pub struct Row {
    /// Different for each pass through a repeat, and 0 outside all.
    pub pass: usize,
    pub position: usize,
    pub count: usize,
    /// The product of the counts of all the repeats around it.
    pub breadth: usize,
    pub is_retry: bool,
}

/// Why some values are not a legal case.
#[derive(Debug)]
pub enum Misfit {
    Unreadable(ReadError),
    Broken {
        /// The rule's place in the description.
        rule: Place,
        message: String,
        /// The variable and the place in its column of the value to blame.
        culprit: Option<(Id, usize)>,
    },
    Unmet(Place),
    TooLarge,
}

impl Misfit {
    pub fn broken(rule: Place, message: impl Display) -> Self {
        Self::Broken { rule, message: message.to_string(), culprit: None }
    }

    /// What is wrong, and the place of the rule that says so.
    pub fn explain(self) -> (Option<Place>, String) {
        match self {
            Self::Unreadable(error) => (None, error.message().to_owned()),
            Self::Broken { rule, message, .. } => (Some(rule), message),
            Self::Unmet(rule) => (Some(rule), "a `require` does not hold".to_owned()),
            Self::TooLarge => (None, format!("a case may hold at most {} values", grouped(MOST_VALUES))),
        }
    }
}

impl From<ReadError> for Misfit {
    fn from(error: ReadError) -> Self {
        Self::Unreadable(error)
    }
}

/// Builds a case from `source`. `work` grows by the steps taken, whether or not it succeeds.
pub fn walk<S: Source>(description: &Description, source: &mut S, work: &mut usize) -> Result<Case, Misfit> {
    let count = description.variables.len();
    let mut walk = Walk {
        description,
        source,
        columns: vec![Vec::new(); count],
        names: vec![0; count],
        steps: 0,
        passes: 0,
        rows: 0,
    };
    let result = walk.items(&description.body, Row { count: 1, breadth: 1, ..Row::default() });
    *work += walk.steps.max(walk.rows) + count;
    result?;
    let mut loads = Vec::new();
    if !description.sums.is_empty() {
        let totals: Vec<i128> = walk.columns.iter().map(|column| column.iter().sum()).collect();
        // A file of the fewest cases has to fit, even if it is this one over again.
        let copies = i128::from(*description.limits.cases.start()).max(1);
        for ((summed, place), (name, limit)) in description.sums.iter().zip(&description.limits.sums) {
            let most = if S::IS_RANDOM { limit / copies } else { *limit };
            let load = summed.value(&totals).filter(|&load| load <= most);
            loads
                .push(load.ok_or_else(|| Misfit::broken(*place, format_args!("`{name}` is above {limit}")))?);
        }
    }
    Ok(Case { columns: walk.columns, loads })
}

struct Walk<'a, S> {
    description: &'a Description,
    source: &'a mut S,
    columns: Vec<Vec<i128>>,
    /// The latest value of each variable.
    names: Vec<i128>,
    steps: usize,
    passes: usize,
    /// The rows of all the repeats that were begun, which a source may have prepared in advance.
    rows: usize,
}

impl<S: Source> Walk<'_, S> {
    fn items(&mut self, items: &[Item], row: Row) -> Result<(), Misfit> {
        for item in items {
            match item {
                Item::Literal(text) => self.spend(1).and_then(|()| self.source.literal(text))?,
                Item::Newline => self.source.newline(),
                Item::Value(value) => {
                    let range = self.range(value.id, &value.low, &value.high, Interval::WIDEST)?;
                    let number = self.source.value(value, range, row)?;
                    self.push(value.id, number)?;
                }
                Item::Word(word) => {
                    // An empty string is no token.
                    let length = self.range(
                        word.length,
                        &word.shortest,
                        &word.longest,
                        Interval { low: 1, ..Interval::WIDEST },
                    )?;
                    if length.low > (MOST_VALUES - self.steps) as i128 {
                        return Err(Misfit::TooLarge);
                    }
                    let letters = &mut self.columns[word.letters];
                    let before = letters.len();
                    self.source.word(word, length, row, letters)?;
                    let length = letters.len() - before;
                    self.spend(length - 1).and_then(|()| self.push(word.length, length as i128))?;
                }
                Item::Edge(edge) => {
                    let last = edge.first + self.evaluate(edge.id, &edge.vertices)? - 1;
                    for end in self.source.edge(edge, Interval { low: edge.first, high: last }, row)? {
                        self.push(edge.id, end)?;
                    }
                }
                Item::Repeat(repeat) => self.repeat(repeat, row)?,
                Item::OneOf(one_of) => {
                    let branch = self.source.branch(one_of, row)?;
                    self.push(one_of.id, branch as i128)?;
                    self.items(&one_of.branches[branch].body, row)?;
                }
                Item::Require(condition, place) => {
                    if condition.value(&self.names).is_none_or(|holds| holds == 0) {
                        return Err(Misfit::Unmet(*place));
                    }
                }
            }
        }
        Ok(())
    }

    fn repeat(&mut self, repeat: &Repeat, outer: Row) -> Result<(), Misfit> {
        let from = self.evaluate(repeat.index, &repeat.from)?;
        let count = (self.evaluate(repeat.index, &repeat.to)? - from + 1).max(0);
        let count =
            usize::try_from(count).ok().filter(|&count| count <= MOST_VALUES).ok_or(Misfit::TooLarge)?;
        let rules = if S::IS_LEGAL { &[] } else { &repeat.rules[..] };
        let starts: Vec<usize> = rules.iter().map(|rule| self.columns[rule.id()].len()).collect();
        rules
            .iter()
            .try_for_each(|rule| rules::has_room(self.description, rule, count, &self.names, repeat))?;
        (self.passes, self.rows) = (self.passes + 1, self.rows + count);
        let mut row =
            Row { pass: self.passes, count, breadth: outer.breadth.saturating_mul(count), ..Row::default() };
        let before = self.steps;
        for position in 0..count {
            (row.position, self.names[repeat.index]) = (position, from + position as i128);
            let steps = self.steps;
            if S::IS_RANDOM && repeat.has_require {
                self.retry(repeat, row)?
            } else {
                self.items(&repeat.body, row)?
            }
            if self.steps == steps {
                self.spend(1)?;
            }
            // Give up early on a case that is heading far beyond the limit.
            if S::IS_RANDOM
                && position == 3
                && ((self.steps - before) / 4).saturating_mul(row.breadth) > 2 * MOST_VALUES
            {
                return Err(Misfit::TooLarge);
            }
        }
        let check = |(rule, start)| rules::check(self.description, rule, &self.columns, start, &self.names);
        rules.iter().zip(starts).try_for_each(check)
    }

    /// Draws a row again until its `require` holds.
    fn retry(&mut self, repeat: &Repeat, mut row: Row) -> Result<(), Misfit> {
        let lengths: Vec<usize> = self.columns.iter().map(Vec::len).collect();
        for _ in 1..ROW_ATTEMPTS {
            match self.items(&repeat.body, row) {
                Err(Misfit::Unmet(_)) => self.spend(1)?,
                result => return result,
            }
            self.columns.iter_mut().zip(&lengths).for_each(|(column, &length)| column.truncate(length));
            row.is_retry = true;
        }
        self.items(&repeat.body, row)
    }

    #[inline]
    fn range(&self, id: Id, low: &Expr, high: &Expr, within: Interval) -> Result<Interval, Misfit> {
        let range = Interval {
            low: self.evaluate(id, low)?.max(within.low),
            high: self.evaluate(id, high)?.min(within.high),
        };
        if range.low <= range.high {
            return Ok(range);
        }
        let variable = &self.description.variables[id];
        Err(Misfit::broken(
            variable.place,
            format_args!("the range of `{}`, {}..{}, is empty", variable.name, range.low, range.high),
        ))
    }

    /// The value is kept far enough from the ends of `i128` that sums of a few cannot overflow.
    #[inline]
    fn evaluate(&self, id: Id, expr: &Expr) -> Result<i128, Misfit> {
        let undefined = || {
            Misfit::broken(self.description.variables[id].place, "an expression overflows or divides by zero")
        };
        expr.value(&self.names).map(|value| value.clamp(-1 << 80, 1 << 80)).ok_or_else(undefined)
    }

    #[inline]
    fn push(&mut self, id: Id, value: i128) -> Result<(), Misfit> {
        self.names[id] = value;
        self.columns[id].push(value);
        self.spend(1)
    }

    #[inline]
    fn spend(&mut self, steps: usize) -> Result<(), Misfit> {
        self.steps += steps;
        if self.steps > MOST_VALUES { Err(Misfit::TooLarge) } else { Ok(()) }
    }
}
