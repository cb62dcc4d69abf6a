//! Finds the values that `let` leaves unwritten, by going through a case once without judging it. A walk cannot do
//! that, since it has to know how many rows there are before it begins them.

use dissent_engine::space::Layout;
use dissent_engine::text::{ReadError, Reader};

use super::text::Text;
use crate::language::{
    Description, Expr, Id, Interval, Item, Known, MOST_VALUES, Repeat, RepeatLayout, Value, Word,
};
use crate::walk::{At, Row, Source, WalkError};

/// The value of a `let` that nothing has measured, such as the length of rows of which there are none.
const UNMEASURED: i128 = i128::MIN;
const ANY_LENGTH: Interval = Interval { low: 0, high: MOST_VALUES as i128 };

/// The unwritten values, in the order in which they come. The reader is left where it was.
pub fn unwritten(description: &Description, reader: &mut Reader) -> Result<Vec<i128>, ReadError> {
    if description.reading.unwritten.is_empty() {
        return Ok(Vec::new());
    }
    let start = reader.bookmark();
    let text = Text::new(description, reader, Vec::new());
    let known = description.nothing_known();
    let mut measurer = Measurer { description, text, known, values: Vec::new(), open: Vec::new(), steps: 0 };
    let ended = measurer.items(&description.body).map_err(|walk_error| measurer.text.error(walk_error));
    let Measurer { values, open, .. } = measurer;
    reader.go_back_to(start);
    // With every value at hand, the real reading has more to say about what is wrong.
    if open.is_empty() { Ok(values) } else { ended.map(|()| values) }
}

struct Measurer<'a, 'r> {
    description: &'a Description,
    text: Text<'a, 'r>,
    known: Known<'a>,
    values: Vec<i128>,
    /// The variables that are still to be measured, each with its place in `values`.
    open: Vec<(Id, usize)>,
    steps: usize,
}

impl Measurer<'_, '_> {
    fn items(&mut self, items: &[Item]) -> Result<(), WalkError> {
        for (position, item) in items.iter().enumerate() {
            let at = At { row: Row::OUTSIDE, known: &self.known };
            match item {
                Item::Literal(literal) => self.text.literal(literal)?,
                Item::Value(value) => self.value(value)?,
                Item::Word(word) => self.word(word)?,
                Item::Edge(edge) => {
                    _ = self.text.edge(edge, self.description.variables[edge.id].range, at)?
                }
                Item::Repeat(repeat) => self.repeat(repeat, &items[position + 1..])?,
                Item::OneOf(one_of) => {
                    let branch = self.text.branch(one_of, at)?;
                    self.items(&one_of.branches[branch].body)?;
                }
                Item::Require(_) => {}
                Item::Glue => self.text.glue(),
                Item::Newline => self.text.newline()?,
            }
        }
        Ok(())
    }

    fn value(&mut self, value: &Value) -> Result<(), WalkError> {
        let range = self.description.variables[value.id].range;
        let number = if value.notation.is_some() {
            self.text.value(value, range, At { row: Row::OUTSIDE, known: &self.known })?
        } else {
            self.open.retain(|&(id, _)| id != value.id);
            self.open.push((value.id, self.values.len()));
            self.values.push(UNMEASURED);
            range.low
        };
        self.known.note(value.id, number);
        Ok(())
    }

    fn word(&mut self, word: &Word) -> Result<(), WalkError> {
        let may_be_empty = self.description.variables[word.length].range.low == 0;
        let is_settled = word.is_fixed() && self.open_in(&word.longest).is_none();
        let longest =
            word.longest.value(&self.known).filter(|_| is_settled && self.description.reading.has_glue);
        let lengths =
            Interval { low: (!may_be_empty).into(), high: longest.unwrap_or(ANY_LENGTH.high).max(1) };
        let mut letters = Vec::new();
        self.text.word(word, lengths, At { row: Row::OUTSIDE, known: &self.known }, &mut letters)?;
        self.known.note_letters(word.length, word.letters, &letters);
        self.known.note(word.length, letters.len() as i128);
        if word.is_fixed() { self.settle(&word.longest, letters.len(), "letters") } else { Ok(()) }
    }

    /// Goes through a repeat. `after` is what follows it in its block.
    fn repeat(&mut self, repeat: &Repeat, after: &[Item]) -> Result<(), WalkError> {
        let Some(size) = &self.description.variables[repeat.index].fixed else { return Ok(()) };
        if matches!(repeat.shape, RepeatLayout::Columns(_)) && self.open_in(size).is_some() {
            let tokens = self.text.tokens.reader.tokens_in_line(!self.may_be_empty(size))?;
            self.settle(size, tokens, "tokens")?;
        }
        let from = repeat.from.value(&self.known).unwrap_or(1);
        self.known.open(repeat.index, from);
        self.text.begin(repeat, self.settled(size).unwrap_or(0), &self.known)?;
        let mut rows = 0;
        // A row may itself tell how many there are, as in a square.
        while match self.settled(size) {
            Some(count) => rows < count,
            None => (rows == 0 && !self.may_be_empty(size)) || !self.has_ended(repeat, after)?,
        } {
            self.known.set(repeat.index, from.saturating_add(rows as i128));
            self.items(&repeat.body)?;
            rows += 1;
            self.steps += 1;
            if self.steps > 2 * MOST_VALUES {
                return Err(WalkError::TooLarge);
            }
        }
        self.text.end(repeat);
        self.known.close(repeat.index);
        self.settle(size, rows, if repeat.shape == RepeatLayout::Array { "values" } else { "rows" })
    }

    fn has_ended(&mut self, repeat: &Repeat, after: &[Item]) -> Result<bool, ReadError> {
        let tokens = &mut self.text.tokens;
        let is_silent =
            |item: &&Item| matches!(item, Item::Require(_) | Item::Value(Value { notation: None, .. }));
        let written: Vec<&Item> = after.iter().filter(|item| !is_silent(item)).take(3).collect();
        let (is_glued, written) = match &written[..] {
            [Item::Glue, rest @ ..] => (true, rest),
            all => (false, all),
        };
        let is_followed = match (written, &self.description.layout) {
            ([Item::Literal(next), rest @ ..], _) => {
                tokens.sees(std::slice::from_ref(next), is_glued, matches!(rest, [Item::Glue, ..]))
            }
            ([Item::OneOf(one_of), ..], _) => {
                one_of.branches.iter().any(|it| tokens.sees(&it.tags, false, it.is_glued()))
            }
            ([], Layout::Until(line)) => {
                tokens.sees(&line.split(' ').map(String::from).collect::<Vec<_>>(), false, false)
            }
            _ => false,
        };
        Ok(match repeat.shape {
            _ if is_followed => true,
            _ if tokens.is_within_token() => false,
            RepeatLayout::Array => tokens.reader.at_line_end()?,
            RepeatLayout::Rows | RepeatLayout::Columns(_) => tokens.reader.at_end()?,
        })
    }

    fn may_be_empty(&self, size: &Expr) -> bool {
        size.range(&self.description.variables).low <= 0
    }

    fn settled(&self, size: &Expr) -> Option<usize> {
        let size = self.open_in(size).is_none().then(|| size.value(&self.known).unwrap_or(0))?;
        Some(ANY_LENGTH.nearest(size) as usize)
    }

    /// The place in `open` of the variable that `size` depends on.
    fn open_in(&self, size: &Expr) -> Option<usize> {
        self.open.iter().position(|&(id, _)| size.hangs_on(id))
    }

    /// Gives the open variable in `size` the value that makes it `found`.
    fn settle(&mut self, size: &Expr, found: usize, what: &str) -> Result<(), WalkError> {
        let Some(open) = self.open_in(size) else { return Ok(()) };
        let (id, slot) = self.open[open];
        let variable = &self.description.variables[id];
        let mut size_with = |value| {
            self.known.set(id, value);
            size.value(&self.known).unwrap_or(i128::MAX)
        };
        let Interval { mut low, mut high } = variable.range;
        let at_low = size_with(low);
        let at_high = size_with(high);
        while low < high {
            let middle = low + (high - low) / 2;
            let is_short = if at_low <= at_high {
                size_with(middle) < found as i128
            } else {
                size_with(middle) > found as i128
            };
            (low, high) = if is_short { (middle + 1, high) } else { (low, middle) };
        }
        if size_with(low) != found as i128 {
            let name = &variable.name;
            let Interval { low, high } = variable.range;
            return Err(WalkError::broken(
                variable.place,
                format_args!("{found} {what} fit no `{name}` from {low} to {high}"),
            ));
        }
        self.values[slot] = low;
        self.open.remove(open);
        Ok(())
    }
}
