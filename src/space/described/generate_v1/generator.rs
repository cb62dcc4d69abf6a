//! The source of values for one attempt at a case.

use std::collections::HashSet;

use super::graphs;
use super::values::{Palette, Style, arrange, uniform};
use crate::space::Choices;
use crate::space::described::attempts::{Aim, Smallness};
use crate::space::described::language::{Description, Edge, Id, Interval, OneOf, Sort, Value, Word};
use crate::space::described::walk::{At, Misfit, Room, Row, Source};

/// Draws of a value that has to differ from those before it.
const DISTINCT_ATTEMPTS: usize = 30;

/// A variable's style, and its values for the current pass through its repeat.
struct Column {
    style: Style,
    pass: usize,
    values: Vec<i128>,
    used: HashSet<i128>,
}

pub struct Generator<'a, 'c> {
    description: &'a Description,
    choices: &'a mut Choices<'c>,
    size: usize,
    small: Smallness,
    /// The count that is as large as it may be, so that the case has the size asked for.
    leader: Option<Id>,
    palette: Palette,
    columns: Vec<Column>,
}

impl<'a, 'c> Generator<'a, 'c> {
    pub fn new(description: &'a Description, choices: &'a mut Choices<'c>, aim: Aim) -> Self {
        let size = aim.size;
        let small = aim.smallness(description, choices);
        let leader = aim.leader(description, choices);
        let columns = styled_columns(description, choices);
        let palette = Palette::new(description.variables.len());
        Self { description, choices, size, small, leader, palette, columns }
    }

    /// The part of `range` that this case keeps to, which holds at least `needed` values if `range` does.
    fn narrowed(&self, id: Id, range: Interval, needed: usize, row: Row) -> Interval {
        let narrow = range.around(0, self.small.most(&self.description.variables[id], self.size, row));
        if narrow.high - narrow.low + 1 >= needed as i128 { narrow } else { range }
    }

    fn count(&mut self, id: Id, range: Interval, row: Row) -> i128 {
        let range = self.narrowed(id, range, 1, row);
        let leads = self.leader == Some(id) && row.position == 0 && !row.is_retry();
        match self.choices.below(8) {
            _ if leads => range.high,
            0..=2 => range.high,
            3 => range.nearest(range.high - self.choices.below(3) as i128),
            4 => range.nearest(range.low + self.choices.below(3) as i128),
            5 => self.palette.value(self.choices, id, Style::AnyMagnitude, range),
            _ => uniform(self.choices, range),
        }
    }

    /// Forgets a variable's values if they are from an earlier pass, and says whether they were.
    fn begin_pass(&mut self, id: Id, row: Row) -> bool {
        let column = &mut self.columns[id];
        let is_new = column.pass != row.pass;
        if is_new {
            column.pass = row.pass;
            column.values.clear();
            column.used.clear();
        }
        is_new
    }

    /// All of a variable's values for one pass.
    fn plan(&mut self, value: &Value, range: Interval, count: usize) -> Vec<i128> {
        // Distinct values are sorted ones from a narrower range, each raised by its rank.
        let spread = if value.distinct { (count as i128 - 1).min(range.high - range.low) } else { 0 };
        let narrower = Interval { high: range.high - spread, ..range };
        let style = self.columns[value.id].style;
        let mut values: Vec<i128> =
            (0..count).map(|_| self.palette.value(self.choices, value.id, style, narrower)).collect();
        if value.has_rule() {
            values.sort_unstable();
            for (value, rank) in values.iter_mut().zip(0..) {
                *value += spread.min(rank);
            }
        }
        if !value.sorted {
            if value.distinct {
                self.choices.shuffle(&mut values);
            }
            arrange(self.choices, &mut values, value.distinct);
        }
        values
    }

    /// One value whose range differs from row to row. A broken rule fails the attempt later.
    fn unplanned(&mut self, value: &Value, mut range: Interval, row: Row) -> i128 {
        let column = &mut self.columns[value.id];
        if value.sorted
            && let Some(&last) = column.values.last()
        {
            range.low = range.nearest(if value.distinct { last + 1 } else { last });
        }
        let style = if row.is_retry() { Style::Mixed } else { column.style };
        let mut number = self.palette.value(self.choices, value.id, style, range);
        if value.distinct {
            for _ in 0..DISTINCT_ATTEMPTS {
                if column.used.insert(number) {
                    break;
                }
                number = uniform(self.choices, range);
            }
        }
        if value.sorted {
            column.values = vec![number];
        }
        number
    }
}

impl Source for Generator<'_, '_> {
    const IS_RANDOM: bool = true;
    const ROOM: Room = Room::EqualShare;

    fn value(&mut self, value: &Value, range: Interval, At { row, .. }: At) -> Result<i128, Misfit> {
        let id = value.id;
        if self.description.variables[id].sort == Sort::Count && !value.has_rule() {
            return Ok(self.count(id, range, row));
        }
        self.begin_pass(id, row);
        let is_planned = value.is_steady && row.is_in_a_repeat() && (value.has_rule() || !row.is_retry());
        if is_planned && let Some(&planned) = self.columns[id].values.get(row.position) {
            return Ok(planned);
        }
        let needed = if value.distinct && value.is_steady { row.count } else { 1 };
        let range = self.narrowed(id, range, needed, row);
        if !is_planned {
            return Ok(self.unplanned(value, range, row));
        }
        self.columns[id].values = self.plan(value, range, row.count);
        Ok(self.columns[id].values[row.position])
    }

    fn word(
        &mut self,
        word: &Word,
        length: Interval,
        At { row, .. }: At,
        letters: &mut Vec<i128>,
    ) -> Result<(), Misfit> {
        let (id, start) = (word.letters, letters.len());
        let length = self.count(word.length, length, row);
        let (style, range) = (self.columns[id].style.for_letters(), self.description.variables[id].range);
        letters.extend((0..length).map(|_| self.palette.unremembered(self.choices, id, style, range)));
        arrange(self.choices, &mut letters[start..], false);
        Ok(())
    }

    fn edge(&mut self, edge: &Edge, vertices: Interval, At { row, .. }: At) -> Result<[i128; 2], Misfit> {
        if self.begin_pass(edge.id, row) {
            let n = (vertices.high - vertices.low + 1).min(u32::MAX.into()) as usize;
            let edges = graphs::edges(self.choices, edge, n, row.count);
            self.columns[edge.id].values =
                edges.as_flattened().iter().map(|&end| edge.first + end as i128).collect();
        }
        let ends = &self.columns[edge.id].values[2 * row.position..];
        Ok([ends[0], ends[1]])
    }

    fn branch(&mut self, one_of: &OneOf, At { row, .. }: At) -> Result<usize, Misfit> {
        let count = one_of.branches.len();
        let in_turn = row.position * count / row.count;
        Ok(match self.columns[one_of.id].style {
            // All the updates and then all the queries, or the other way round.
            Style::Low(_) => in_turn,
            Style::Ends => count - 1 - in_turn,
            // Mostly one kind.
            Style::Ties(favourite) if !self.choices.one_in(4) => favourite % count,
            _ => self.choices.below(count),
        })
    }
}

/// Often most of the variables share a style: an overflow needs everything huge at once.
fn styled_columns(description: &Description, choices: &mut Choices) -> Vec<Column> {
    let shared = choices.one_in(2).then(|| Style::any(choices));
    let column = |_| {
        let style = match shared {
            Some(shared) if !choices.one_in(4) => shared,
            _ => Style::any(choices),
        };
        Column { style, pass: Row::OUTSIDE.pass, values: Vec::new(), used: HashSet::new() }
    };
    description.variables.iter().map(column).collect()
}
