//! What a variable has had during one pass through its repeat.

use std::collections::HashMap;

use crate::language::Interval;
use crate::walk::Row;

#[derive(Default)]
pub struct Pass {
    number: usize,
    /// The values that are planned for all the rows, if any are.
    pub planned: Vec<i128>,
    /// Where a range changes from row to row, a pattern plans how far up it each value lies.
    pub fractions: Vec<i128>,
    /// The part of its range with which a sum comes out about right.
    pub share: Option<Interval>,
    /// How many more searches have failed by drawing again than have succeeded.
    pub unlucky_rows: usize,
    /// The row of each distinct value, from when one is drawn that was not planned.
    used: Option<HashMap<i128, usize>>,
    /// The values of the last two rows that had one, each with its row.
    latest: [Option<(usize, i128)>; 2],
}

impl Pass {
    /// Starts anew if `row` belongs to another pass, and returns whether it did.
    #[inline]
    pub fn begin(&mut self, row: Row) -> bool {
        let is_new = self.number != row.pass;
        if is_new {
            *self = Self { number: row.pass, ..Self::default() };
        }
        is_new
    }

    /// The value in the previous row. A row that was rejected does not count.
    pub fn previous(&self, row: Row) -> Option<i128> {
        self.latest
            .into_iter()
            .flatten()
            .find(|&(position, _)| position != row.position)
            .map(|(_, value)| value)
    }

    pub fn is_unused(&self, number: i128, row: Row) -> bool {
        self.used.as_ref().and_then(|used| used.get(&number)).is_none_or(|&position| position == row.position)
    }

    /// Starts to track distinct values, when the plan no longer keeps them apart.
    pub fn keep_track_from(&mut self, row: Row) {
        self.used.get_or_insert_with(|| self.planned.iter().copied().zip(0..row.position).collect());
    }

    pub fn note(&mut self, number: i128, row: Row) {
        let before = self.latest[0].replace((row.position, number));
        let withdrawn = before.filter(|&(position, _)| position == row.position);
        if withdrawn.is_none() {
            self.latest[1] = before;
        }
        if let Some(used) = &mut self.used {
            if let Some((_, withdrawn)) = withdrawn {
                used.remove(&withdrawn);
            }
            used.insert(number, row.position);
        }
    }
}
