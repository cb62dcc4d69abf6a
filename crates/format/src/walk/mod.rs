//! Follows a description, taking each value from a [`Source`] and checking the rules between them.

mod error;
mod rows;
mod source;

pub use error::{Objection, WalkError};
pub use source::{At, Room, Row, Source};

use super::language::{
    Description, Edge, Expr, Id, Interval, Item, Known, MOST_VALUES, OneOf, QueryKind, Require, Rule, Value,
    Word,
};
use crate::Case;

/// An expression's value is kept this far from the ends of `i128`, so that sums of a few cannot overflow.
const FARTHEST: i128 = 1 << 80;

pub fn walk<S: Source>(description: &Description, source: &mut S) -> Result<Case, WalkError> {
    walk_counting(description, source, &mut 0)
}

/// Walks a description. `work` grows by the steps taken, whether or not a case comes of them.
pub fn walk_counting<S: Source>(
    description: &Description,
    source: &mut S,
    work: &mut usize,
) -> Result<Case, WalkError> {
    let mut walk = Walk::new(description, source);
    let walked = walk.items(&description.body, Row::OUTSIDE);
    *work += walk.steps.max(walk.rows) + description.variables.len();
    walked?;
    Ok(Case::new(description, &walk.columns, &walk.loads()?))
}

/// Walks a description with a source that is [legal](Source::IS_LEGAL), whose values need not be kept.
pub fn retrace<S: Source>(description: &Description, source: &mut S) -> Result<(), WalkError> {
    Walk::new(description, source).items(&description.body, Row::OUTSIDE)
}

struct Walk<'a, S> {
    description: &'a Description,
    source: &'a mut S,
    columns: Vec<Vec<i128>>,
    known: Known<'a>,
    steps: usize,
    passes: usize,
    /// The rows of all the repeats that were begun, which a source may have prepared in advance.
    rows: usize,
}

impl<'a, S: Source> Walk<'a, S> {
    fn new(description: &'a Description, source: &'a mut S) -> Self {
        let columns = vec![Vec::new(); description.variables.len()];
        let known = description.nothing_known();
        Self { description, source, columns, known, steps: 0, passes: 0, rows: 0 }
    }

    fn items(&mut self, items: &[Item], row: Row) -> Result<(), WalkError> {
        for item in items {
            match item {
                Item::Literal(text) => self.literal(text)?,
                Item::Glue => self.source.glue(),
                Item::Newline => self.source.newline()?,
                Item::Value(value) => self.value(value, row)?,
                Item::Word(word) => self.word(word, row)?,
                Item::Edge(edge) => self.edge(edge, row)?,
                Item::Repeat(repeat) => self.repeat(repeat, row)?,
                Item::OneOf(one_of) => self.one_of(one_of, row)?,
                Item::Require(require) => self.require(require)?,
            }
        }
        Ok(())
    }

    fn literal(&mut self, text: &str) -> Result<(), WalkError> {
        self.spend(1)?;
        self.source.literal(text)
    }

    #[inline]
    fn value(&mut self, value: &Value, row: Row) -> Result<(), WalkError> {
        let range = self.range(value.id, &value.low, &value.high, Interval::WIDEST)?;
        let number = self.source.value(value, range, At { row, known: &self.known })?;
        if !S::IS_LEGAL && !value.filters.is_empty() {
            self.apply_filters(value, number)?;
        }
        self.push(value.id, number)
    }

    fn apply_filters(&mut self, value: &Value, number: i128) -> Result<(), WalkError> {
        if let Some(filter) =
            value.filters.iter().find(|it| it.first(Interval::only(number), &self.known).is_none())
        {
            let variable = &self.description.variables[value.id];
            let name = &variable.name;
            let wanted = filter.wanted();
            return Err(WalkError::unmet(
                variable.place,
                format!("`{name}` must be {wanted}, but {number} is not"),
            ));
        }
        value.filters.iter().for_each(|filter| filter.note(number, &mut self.known));
        Ok(())
    }

    fn word(&mut self, word: &Word, row: Row) -> Result<(), WalkError> {
        // An empty string is no token.
        let allowed = Interval { low: (!word.is_line).into(), ..Interval::WIDEST };
        let lengths = self.range(word.length, &word.shortest, &word.longest, allowed)?;
        if lengths.low > (MOST_VALUES - self.steps) as i128 {
            return Err(WalkError::TooLarge);
        }
        let letters = &mut self.columns[word.letters];
        if S::IS_LEGAL {
            letters.clear();
        }
        let before = letters.len();
        self.source.word(word, lengths, At { row, known: &self.known }, letters)?;
        let length = letters.len() - before;
        self.known.note_letters(word.length, word.letters, &letters[before..]);
        if let Some(rule) = word.rule.as_deref().filter(|_| !S::IS_LEGAL) {
            self.make_sure_of_room(rule, length)?;
            self.check(rule, before)?;
        }
        // Each letter is a step, and pushing the length takes one of them.
        self.spend(length.saturating_sub(1))?;
        self.push(word.length, length as i128)
    }

    fn edge(&mut self, edge: &Edge, row: Row) -> Result<(), WalkError> {
        let last = edge.first + self.evaluate(edge.id, &edge.vertices)? - 1;
        let vertices = Interval { low: edge.first, high: last };
        let [from, to] = self.source.edge(edge, vertices, At { row, known: &self.known })?;
        self.push(edge.id, from)?;
        self.push(edge.id, to)
    }

    fn one_of(&mut self, one_of: &OneOf, row: Row) -> Result<(), WalkError> {
        let branch = self.source.branch(one_of, At { row, known: &self.known })?;
        self.push(one_of.id, branch as i128)?;
        self.items(&one_of.branches[branch].body, row)
    }

    fn require(&self, Require { condition, place, complaint }: &Require) -> Result<(), WalkError> {
        if S::IS_LEGAL {
            return Ok(());
        }
        match condition.value(&self.known) {
            None if !condition.queries().is_empty() => {
                Err(WalkError::broken(*place, self.failure_of(condition)))
            }
            None | Some(0) => Err(WalkError::unmet(*place, *complaint)),
            Some(_) => Ok(()),
        }
    }

    /// Why an expression has no value.
    fn failure_of(&self, expr: &Expr) -> String {
        let Some(query) = expr.queries().into_iter().rfind(|query| query.answer(&self.known).is_none())
        else {
            return "an expression overflows or divides by zero".to_owned();
        };
        let name = self.description.name_of(query.about);
        if let QueryKind::Element(index) = &query.kind
            && let Some(index) = index.value(&self.known)
        {
            return format!("there is no `{name}[{index}]`");
        }
        format!("`{name}` has no values")
    }

    fn make_sure_of_room(&self, rule: &dyn Rule, rows: usize) -> Result<(), WalkError> {
        match rule.lack_of_room(rows, &self.known) {
            Some(message) => Err(WalkError::broken(self.description.variables[rule.id()].place, message)),
            None => Ok(()),
        }
    }

    /// Checks the run that a column holds from `start` on.
    fn check(&self, rule: &dyn Rule, start: usize) -> Result<(), WalkError> {
        let id = rule.id();
        let Some(violation) = rule.violation(&self.columns[id][start..], &self.known) else { return Ok(()) };
        let message = format!("`{}` {}", self.description.name_of(id), violation.complaint);
        let place = self.description.variables[id].place;
        Err(WalkError::Broken(Objection::new(place, message, Some((id, start + violation.at)))))
    }

    /// What the case adds to each of the file's sums.
    fn loads(&self) -> Result<Vec<i128>, WalkError> {
        let Description { sums, limits, filler_loads, .. } = self.description;
        if sums.is_empty() {
            return Ok(Vec::new());
        }
        let totals = Known::new(&[], self.columns.iter().map(|column| column.iter().sum()).collect());
        let above = |at: usize| {
            let sum = &limits.sums[at];
            WalkError::broken(sums[at].1, format_args!("`{}` is above {}", sum.name, sum.limit))
        };
        let mut loads = Vec::new();
        for (at, ((summed, _), sum)) in sums.iter().zip(&limits.sums).enumerate() {
            loads.push(
                summed
                    .value(&totals)
                    .filter(|&load| sum.is_signed || load <= sum.limit)
                    .ok_or_else(|| above(at))?,
            );
        }
        let fits_beside = |filler: &Vec<i128>| limits.fillers_needed(1, &loads, filler).is_some();
        let has_to_fit = matches!(S::ROOM, Room::BesideFillers) && !filler_loads.is_empty();
        if has_to_fit && !fits_beside(&loads) && !filler_loads.iter().any(fits_beside) {
            return Err(above(
                (0..loads.len()).max_by_key(|&at| loads[at] - limits.sums[at].limit).unwrap_or(0),
            ));
        }
        Ok(loads)
    }

    #[inline]
    fn range(&self, id: Id, low: &Expr, high: &Expr, within: Interval) -> Result<Interval, WalkError> {
        let low = self.evaluate(id, low)?.max(within.low);
        let high = self.evaluate(id, high)?.min(within.high);
        if low <= high {
            return Ok(Interval { low, high });
        }
        let variable = &self.description.variables[id];
        let name = &variable.name;
        Err(WalkError::broken(variable.place, format_args!("the range of `{name}`, {low}..{high}, is empty")))
    }

    /// Evaluates an expression. Any error names the variable `id`.
    #[inline]
    fn evaluate(&self, id: Id, expr: &Expr) -> Result<i128, WalkError> {
        match expr.value(&self.known) {
            Some(value) => Ok(value.clamp(-FARTHEST, FARTHEST)),
            None => {
                let place = self.description.variables[id].place;
                Err(WalkError::broken(place, self.failure_of(expr)))
            }
        }
    }

    #[inline]
    fn push(&mut self, id: Id, value: i128) -> Result<(), WalkError> {
        self.known.note(id, value);
        if !S::IS_LEGAL {
            self.columns[id].push(value);
        }
        self.spend(1)
    }

    #[inline]
    fn spend(&mut self, steps: usize) -> Result<(), WalkError> {
        self.steps += steps;
        if self.steps > MOST_VALUES { Err(WalkError::TooLarge) } else { Ok(()) }
    }
}
