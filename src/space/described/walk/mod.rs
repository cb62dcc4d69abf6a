//! Follows a description, taking each value from a [`Source`] and checking the rules between them.

mod misfit;
mod source;

pub use misfit::Misfit;
pub use source::{Row, Source};

use super::Case;
use super::language::{
    Description, Edge, Expr, Id, Interval, Item, MOST_VALUES, OneOf, Repeat, Rule, Value, Word,
};
use super::rules;
use crate::text::Place;

/// Draws of one row before its `require` fails the whole case.
const ROW_ATTEMPTS: u32 = 200;
/// After this many random rows, their size shows how large the whole repeat will be.
const SAMPLE_ROWS: usize = 4;
/// An expression's value is kept this far from the ends of `i128`, so that sums of a few cannot overflow.
const FARTHEST: i128 = 1 << 80;
/// An empty string is no token.
const WORD_LENGTHS: Interval = Interval { low: 1, ..Interval::WIDEST };

pub fn walk<S: Source>(description: &Description, source: &mut S) -> Result<Case, Misfit> {
    walk_counting(description, source, &mut 0)
}

/// `work` grows by the steps taken, whether or not a case comes of them.
pub fn walk_counting<S: Source>(
    description: &Description,
    source: &mut S,
    work: &mut usize,
) -> Result<Case, Misfit> {
    let mut walk = Walk::new(description, source);
    let walked = walk.items(&description.body, Row::OUTSIDE);
    *work += walk.steps.max(walk.rows) + description.variables.len();
    walked?;
    Ok(Case::new(description, &walk.columns, &walk.loads()?))
}

/// For a source that is [legal](Source::IS_LEGAL), whose values need not be kept.
pub fn retrace<S: Source>(description: &Description, source: &mut S) -> Result<(), Misfit> {
    Walk::new(description, source).items(&description.body, Row::OUTSIDE)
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

impl<'a, S: Source> Walk<'a, S> {
    fn new(description: &'a Description, source: &'a mut S) -> Self {
        let variables = description.variables.len();
        let (columns, names) = (vec![Vec::new(); variables], vec![0; variables]);
        Self { description, source, columns, names, steps: 0, passes: 0, rows: 0 }
    }

    fn items(&mut self, items: &[Item], row: Row) -> Result<(), Misfit> {
        for item in items {
            match item {
                Item::Literal(text) => self.literal(text)?,
                Item::Newline => self.source.newline(),
                Item::Value(value) => self.value(value, row)?,
                Item::Word(word) => self.word(word, row)?,
                Item::Edge(edge) => self.edge(edge, row)?,
                Item::Repeat(repeat) => self.repeat(repeat, row)?,
                Item::OneOf(one_of) => self.one_of(one_of, row)?,
                Item::Require(condition, place) => self.require(condition, *place)?,
            }
        }
        Ok(())
    }

    fn literal(&mut self, text: &str) -> Result<(), Misfit> {
        self.spend(1)?;
        self.source.literal(text)
    }

    #[inline]
    fn value(&mut self, value: &Value, row: Row) -> Result<(), Misfit> {
        let range = self.range(value.id, &value.low, &value.high, Interval::WIDEST)?;
        let number = self.source.value(value, range, row)?;
        self.push(value.id, number)
    }

    fn word(&mut self, word: &Word, row: Row) -> Result<(), Misfit> {
        let lengths = self.range(word.length, &word.shortest, &word.longest, WORD_LENGTHS)?;
        if lengths.low > (MOST_VALUES - self.steps) as i128 {
            return Err(Misfit::TooLarge);
        }
        let letters = &mut self.columns[word.letters];
        if S::IS_LEGAL {
            letters.clear();
        }
        let before = letters.len();
        self.source.word(word, lengths, row, letters)?;
        let length = letters.len() - before;
        // Each letter is a step, and pushing the length takes one of them.
        self.spend(length - 1)?;
        self.push(word.length, length as i128)
    }

    fn edge(&mut self, edge: &Edge, row: Row) -> Result<(), Misfit> {
        let last = edge.first + self.evaluate(edge.id, &edge.vertices)? - 1;
        let [from, to] = self.source.edge(edge, Interval { low: edge.first, high: last }, row)?;
        self.push(edge.id, from)?;
        self.push(edge.id, to)
    }

    fn one_of(&mut self, one_of: &OneOf, row: Row) -> Result<(), Misfit> {
        let branch = self.source.branch(one_of, row)?;
        self.push(one_of.id, branch as i128)?;
        self.items(&one_of.branches[branch].body, row)
    }

    fn require(&self, condition: &Expr, place: Place) -> Result<(), Misfit> {
        match condition.value(&self.names) {
            None | Some(0) => Err(Misfit::Unmet(place)),
            Some(_) => Ok(()),
        }
    }

    fn repeat(&mut self, repeat: &Repeat, outer: Row) -> Result<(), Misfit> {
        let from = self.evaluate(repeat.index, &repeat.from)?;
        let to = self.evaluate(repeat.index, &repeat.to)?;
        let count = (to - from + 1).max(0);
        if count > MOST_VALUES as i128 {
            return Err(Misfit::TooLarge);
        }
        let count = count as usize;
        let rules = if S::IS_LEGAL { &[] } else { &repeat.rules[..] };
        for rule in rules {
            self.make_sure_of_room(rule, repeat, count)?;
        }
        let starts: Vec<usize> = rules.iter().map(|rule| self.columns[rule.id()].len()).collect();
        self.rows(repeat, from, count, outer)?;
        rules.iter().zip(starts).try_for_each(|(rule, start)| self.check(rule, start))
    }

    fn rows(&mut self, repeat: &Repeat, from: i128, count: usize, outer: Row) -> Result<(), Misfit> {
        self.passes += 1;
        self.rows += count;
        let (pass, breadth) = (self.passes, outer.breadth.saturating_mul(count));
        let steps_before = self.steps;
        for position in 0..count {
            self.names[repeat.index] = from + position as i128;
            self.row(repeat, Row { pass, position, count, breadth, is_retry: false })?;
            if S::IS_RANDOM && position + 1 == SAMPLE_ROWS {
                let steps_per_row = (self.steps - steps_before) / SAMPLE_ROWS;
                if steps_per_row.saturating_mul(breadth) > 2 * MOST_VALUES {
                    return Err(Misfit::TooLarge);
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn row(&mut self, repeat: &Repeat, row: Row) -> Result<(), Misfit> {
        let steps_before = self.steps;
        if S::IS_RANDOM && repeat.has_require {
            self.retry(repeat, row)?;
        } else {
            self.items(&repeat.body, row)?;
        }
        // An empty row counts too, or nested empty repeats would have no bound.
        if self.steps == steps_before { self.spend(1) } else { Ok(()) }
    }

    /// Draws a row again until its `require` holds.
    fn retry(&mut self, repeat: &Repeat, mut row: Row) -> Result<(), Misfit> {
        let lengths: Vec<usize> = self.columns.iter().map(Vec::len).collect();
        for _ in 1..ROW_ATTEMPTS {
            match self.items(&repeat.body, row) {
                Err(Misfit::Unmet(_)) => self.spend(1)?,
                result => return result,
            }
            for (column, &length) in self.columns.iter_mut().zip(&lengths) {
                column.truncate(length);
            }
            row.is_retry = true;
        }
        self.items(&repeat.body, row)
    }

    fn make_sure_of_room(&self, rule: &Rule, repeat: &Repeat, rows: usize) -> Result<(), Misfit> {
        let variable = &self.description.variables[rule.id()];
        match rules::lack_of_room(rule, &variable.name, repeat, rows, &self.names) {
            Some(message) => Err(Misfit::broken(variable.place, message)),
            None => Ok(()),
        }
    }

    /// Checks the values that one pass through a repeat added to a column, from `start` on.
    fn check(&self, rule: &Rule, start: usize) -> Result<(), Misfit> {
        let (id, variable) = (rule.id(), &self.description.variables[rule.id()]);
        let Some(breach) = rules::breach(rule, &self.columns[id][start..], &self.names) else {
            return Ok(());
        };
        let message = format!("`{}` {}", variable.name, breach.complaint);
        Err(Misfit::Broken { rule: variable.place, message, culprit: Some((id, start + breach.at)) })
    }

    /// What the case adds to each of the file's sums.
    fn loads(&self) -> Result<Vec<i128>, Misfit> {
        let Description { sums, limits, .. } = self.description;
        if sums.is_empty() {
            return Ok(Vec::new());
        }
        let totals: Vec<i128> = self.columns.iter().map(|column| column.iter().sum()).collect();
        let copies = if S::MAY_FILL_A_FILE { i128::from(*limits.cases.start()).max(1) } else { 1 };
        let mut loads = Vec::new();
        for ((summed, place), (name, limit)) in sums.iter().zip(&limits.sums) {
            match summed.value(&totals) {
                Some(load) if load <= limit / copies => loads.push(load),
                _ => return Err(Misfit::broken(*place, format_args!("`{name}` is above {limit}"))),
            }
        }
        Ok(loads)
    }

    #[inline]
    fn range(&self, id: Id, low: &Expr, high: &Expr, within: Interval) -> Result<Interval, Misfit> {
        let low = self.evaluate(id, low)?.max(within.low);
        let high = self.evaluate(id, high)?.min(within.high);
        if low <= high {
            return Ok(Interval { low, high });
        }
        let variable = &self.description.variables[id];
        let name = &variable.name;
        Err(Misfit::broken(variable.place, format_args!("the range of `{name}`, {low}..{high}, is empty")))
    }

    /// Any trouble is put down to the variable `id`.
    #[inline]
    fn evaluate(&self, id: Id, expr: &Expr) -> Result<i128, Misfit> {
        match expr.value(&self.names) {
            Some(value) => Ok(value.clamp(-FARTHEST, FARTHEST)),
            None => {
                let place = self.description.variables[id].place;
                Err(Misfit::broken(place, "an expression overflows or divides by zero"))
            }
        }
    }

    #[inline]
    fn push(&mut self, id: Id, value: i128) -> Result<(), Misfit> {
        self.names[id] = value;
        if !S::IS_LEGAL {
            self.columns[id].push(value);
        }
        self.spend(1)
    }

    #[inline]
    fn spend(&mut self, steps: usize) -> Result<(), Misfit> {
        self.steps += steps;
        if self.steps > MOST_VALUES { Err(Misfit::TooLarge) } else { Ok(()) }
    }
}
