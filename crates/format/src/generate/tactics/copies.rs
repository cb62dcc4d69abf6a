//! Related arrays, strings and grids: a copy of an earlier one, with some change.

use std::collections::{HashSet, VecDeque};

use dissent_engine::space::Choices;

use super::super::generator::Generator;
use super::arrangements::swap_two;
use crate::language::{Id, Interval, Value};
use crate::walk::Row;

type Change = fn(&mut Choices, &mut Vec<i128>);

const CHANGES: [Change; 10] = [
    |_, _| {},
    |choices, copy| choices.shuffle(copy),
    rotate,
    rotate,
    |_, copy| copy.reverse(),
    |choices, copy| swap_two(choices, copy),
    |_, copy| copy.sort_unstable(),
    cut_short,
    leave_some_out,
    |_, copy| copy.extend_from_within(..),
];

/// How many different runs a variable keeps to, if it does.
const POOLS: [Option<usize>; 9] = [Some(2), Some(3), Some(4), None, None, None, None, None, None];

/// The arrays and strings so far, for each variable. A letter is kept as its code.
pub struct Originals(Vec<History>);

#[derive(Clone, Default)]
struct History {
    runs: Vec<Vec<i128>>,
    pass: usize,
    /// The runs that the variable keeps to, which are drawn as they are first needed.
    pool: Vec<usize>,
    /// The rows still to come of a copy of another variable's grid.
    twin: Option<VecDeque<Vec<i128>>>,
}

struct Original {
    values: Vec<i128>,
    /// Whether the copy is to stay just as it is.
    is_exact: bool,
}

impl Originals {
    /// The history for this many variables. With none, nothing is kept.
    pub fn new(variables: usize) -> Self {
        Self(vec![History::default(); variables])
    }

    #[inline]
    pub fn note(&mut self, id: Id, row: Row, number: i128) {
        let Some(history) = self.0.get_mut(id).filter(|_| row.is_in_a_repeat()) else { return };
        match history.runs.last_mut().filter(|_| history.pass == row.pass) {
            Some(run) => run.push(number),
            None => history.runs.push(vec![number]),
        }
        history.pass = row.pass;
    }

    pub fn note_string(&mut self, id: Id, letters: impl Iterator<Item = char>) {
        if let Some(history) = self.0.get_mut(id) {
            history.runs.push(letters.map(code_of).collect());
        }
    }
}

impl Generator<'_, '_> {
    pub fn copy_of_numbers(&mut self, value: &Value, range: Interval, count: usize) -> Option<Vec<i128>> {
        let id = value.id;
        let original = self.original(value.id, count)?;
        let room = self.swarm.narrowed(self.description, id, range, 1, Row::OUTSIDE);
        let own = |number| range.contains(number).then_some(number);
        let copy =
            self.finished(original, count, own, |it| it.columns[id].distribution.draw(&mut it.context, room));
        let has_repeats = || copy.iter().collect::<HashSet<_>>().len() < count;
        (!(value.distinct && has_repeats())).then_some(copy)
    }

    /// A copy of an earlier string. It keeps its length if it can, or is a part of its original or holds it, with the
    /// `usual` length.
    pub fn copy_of_letters(
        &mut self,
        id: Id,
        alphabet: &[char],
        lengths: Interval,
        usual: usize,
    ) -> Option<Vec<i128>> {
        let original = self.original(id, lengths.high as usize)?;
        let own_length = lengths.nearest(original.values.len() as i128) as usize;
        let length = if !original.is_exact && self.context.choices.one_in(2) { usual } else { own_length };
        let place = |code| alphabet.iter().position(|&letter| code_of(letter) == code).map(|at| at as i128);
        Some(self.finished(original, length, place, |it| it.context.choices.pick(&it.columns[id].palette)))
    }

    /// One of a few of the variable's own runs, the next row of a changed copy of another grid, or a changed
    /// copy of any earlier run of the same kind.
    fn original(&mut self, id: Id, longest: usize) -> Option<Original> {
        let Originals(histories) = &mut self.originals;
        let choices = &mut *self.context.choices;
        let History { runs, pool, .. } = histories.get_mut(id)?;
        if let Some(few) = POOLS[self.columns[id].distribution.salt % POOLS.len()] {
            match pool.get(choices.below(few)).and_then(|&member| runs.get(member)) {
                Some(run) => {
                    return Some(Original {
                        values: run.iter().copied().take(longest).collect(),
                        is_exact: true,
                    });
                }
                None => pool.push(runs.len()),
            }
        }
        let own = &histories[id].runs;
        let is_text = |id: Id| self.description.variables[id].is_letters();
        let alike = |other: &Id| is_text(*other) == is_text(id) && !histories[*other].runs.is_empty();
        let models: Vec<Id> = (0..histories.len()).filter(alike).collect();
        let model = &histories[*models.get(choices.below(models.len()))?].runs;
        if own.is_empty() && model.len() > 1 && !choices.one_in(3) {
            histories[id].twin = Some(changed_grid(choices, model.clone()).into());
        } else if histories[id].twin.is_none() && !choices.one_in(4) {
            // Only so much of a long run is of use, and copying it all for each short one would take quadratic time.
            let run = &model[choices.below(model.len())];
            let start = choices.below(run.len().saturating_sub(2 * longest) + 1);
            let mut values: Vec<i128> = run[start..].iter().copied().take(2 * longest).collect();
            choices.pick(&CHANGES)(choices, &mut values);
            return Some(Original { values, is_exact: false });
        }
        let twin = histories[id].twin.as_mut()?;
        Some(Original { values: twin.pop_front()?, is_exact: !choices.one_in(2 * twin.len() + 2) })
    }

    /// Gives a copy its length, puts `fresh` values where `own` has none, and may change it in one place.
    fn finished(
        &mut self,
        Original { mut values, is_exact }: Original,
        length: usize,
        own: impl Fn(i128) -> Option<i128>,
        fresh: impl Fn(&mut Self) -> i128,
    ) -> Vec<i128> {
        let start = self.context.choices.below(values.len().abs_diff(length) + 1);
        let offset = if values.len() > length { 0 } else { start };
        values.drain(..start - offset);
        let changed =
            (!is_exact && self.context.choices.one_in(4)).then(|| self.context.choices.below(length));
        let copied = |at: usize| own(*values.get(at.checked_sub(offset)?)?).filter(|_| Some(at) != changed);
        (0..length).map(|at| copied(at).unwrap_or_else(|| fresh(self))).collect()
    }
}

fn code_of(letter: char) -> i128 {
    u32::from(letter).into()
}

/// A grid that is flipped, turned, or with its rows in another order.
fn changed_grid(choices: &mut Choices, mut rows: Vec<Vec<i128>>) -> Vec<Vec<i128>> {
    let width = rows[0].len();
    if choices.one_in(2) && rows.iter().all(|row| row.len() == width) {
        rows = (0..width).map(|column| rows.iter().map(|row| row[column]).collect()).collect();
    }
    if choices.one_in(2) {
        rows.iter_mut().for_each(|row| row.reverse());
    }
    match choices.below(5) {
        0 | 1 => {}
        2 | 3 => rows.reverse(),
        _ => choices.shuffle(&mut rows),
    }
    rows
}

fn rotate(choices: &mut Choices, copy: &mut Vec<i128>) {
    let by = choices.below(copy.len());
    let start: Vec<i128> = copy.drain(..by).collect();
    copy.extend(start);
}

/// Cuts a copy short at either end, or at both.
fn cut_short(choices: &mut Choices, copy: &mut Vec<i128>) {
    let ends = choices.below(3);
    if ends != 0 {
        copy.truncate(1 + choices.below(copy.len()));
    }
    if ends != 1 {
        copy.drain(..choices.below(copy.len()));
    }
}

fn leave_some_out(choices: &mut Choices, copy: &mut Vec<i128>) {
    let rarity = 2 + choices.below(copy.len());
    copy.retain(|_| !choices.one_in(rarity));
}
