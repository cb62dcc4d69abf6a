//! The way through a repeat: its rows, drawing one again, and the rules that hold across them.

use std::collections::HashSet;

use super::{Objection, Row, Source, Walk, WalkError};
use crate::language::{Key, MOST_VALUES, Repeat};
use crate::packed;

/// The number of draws of one row before it fails the whole case.
const ROW_ATTEMPTS: usize = 200;
/// A distinct row may be the only one left, so it gets this many more for each row before it.
const ATTEMPTS_PER_DISTINCT_ROW: usize = 20;
/// After this many random rows, their size shows how large the whole repeat will be.
const SAMPLE_ROWS: usize = 4;

/// The rows so far, for each of a repeat's keys.
type Seen<'k> = Vec<(&'k Key, HashSet<Vec<u8>>)>;

impl<S: Source> Walk<'_, S> {
    pub(super) fn repeat(&mut self, repeat: &Repeat, outer: Row) -> Result<(), WalkError> {
        let from = self.evaluate(repeat.index, &repeat.from)?;
        let to = self.evaluate(repeat.index, &repeat.to)?;
        let count = (to - from + 1).max(0);
        if count > MOST_VALUES as i128 {
            return Err(WalkError::TooLarge);
        }
        let count = count as usize;
        let rules = if S::IS_LEGAL { &[] } else { &repeat.rules[..] };
        for rule in rules {
            self.make_sure_of_room(&**rule, count)?;
            let in_a_row = rule.row(&self.known).map_or(0, |(values, _)| values);
            if in_a_row.saturating_mul(count) > MOST_VALUES - self.steps {
                return Err(WalkError::TooLarge);
            }
        }
        let starts: Vec<usize> = rules.iter().map(|rule| self.columns[rule.id()].len()).collect();
        let seen = rules.iter().filter_map(|rule| Some((rule.key()?, HashSet::new()))).collect();
        self.known.open(repeat.index, from);
        self.source.begin(repeat, count, &self.known)?;
        self.rows(repeat, from, count, outer, seen)?;
        self.source.end(repeat);
        self.known.close(repeat.index);
        rules.iter().zip(starts).try_for_each(|(rule, start)| self.check(&**rule, start))
    }

    fn rows(
        &mut self,
        repeat: &Repeat,
        from: i128,
        count: usize,
        outer: Row,
        mut seen: Seen,
    ) -> Result<(), WalkError> {
        self.passes += 1;
        self.rows += count;
        let pass = self.passes;
        let breadth = outer.breadth.saturating_mul(count);
        let steps_before = self.steps;
        for position in 0..count {
            self.known.set(repeat.index, from + position as i128);
            self.row(repeat, Row { pass, position, count, breadth, retries: 0 }, &mut seen)?;
            if S::IS_RANDOM && position + 1 == SAMPLE_ROWS {
                let steps_per_row = (self.steps - steps_before) / SAMPLE_ROWS;
                if steps_per_row.saturating_mul(breadth) > 2 * MOST_VALUES {
                    return Err(WalkError::TooLarge);
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn row(&mut self, repeat: &Repeat, row: Row, seen: &mut Seen) -> Result<(), WalkError> {
        let steps_before = self.steps;
        if repeat.may_reject_rows && (S::IS_RANDOM || !seen.is_empty()) {
            self.row_with_retries(repeat, row, seen)?;
        } else {
            self.items(&repeat.body, row)?;
        }
        // An empty row counts too, or nested empty repeats would have no bound.
        if self.steps == steps_before { self.spend(1) } else { Ok(()) }
    }

    /// A random row is drawn again until no rule rejects it.
    fn row_with_retries(&mut self, repeat: &Repeat, mut row: Row, seen: &mut Seen) -> Result<(), WalkError> {
        let attempts = ROW_ATTEMPTS + ATTEMPTS_PER_DISTINCT_ROW * row.position * seen.len().min(1);
        let (lengths, moment): (Vec<usize>, _) =
            (self.columns.iter().map(Vec::len).collect(), self.known.moment());
        loop {
            match self.items(&repeat.body, row).and_then(|()| self.note_keys(&lengths, seen)) {
                Err(WalkError::Unmet(_)) if S::IS_RANDOM && row.retries + 1 < attempts => self.spend(1)?,
                result => return result,
            }
            for (column, &length) in self.columns.iter_mut().zip(&lengths) {
                column.truncate(length);
            }
            self.known.go_back_to(&moment);
            row.retries += 1;
        }
    }

    /// Records a row's keys. The row is what each column holds from `starts` on.
    fn note_keys(&self, starts: &[usize], seen: &mut Seen) -> Result<(), WalkError> {
        let mut news = Vec::new();
        for (key, earlier) in seen.iter() {
            let parts = key.ids.iter().map(|&id| &self.columns[id][starts[id]..]);
            // A line of a `oneof` that is not taken repeats nothing.
            let packed = parts.clone().any(|part| !part.is_empty()).then(|| packed::pack(parts));
            if packed.as_ref().is_some_and(|packed| earlier.contains(packed)) {
                let culprit = Some((key.ids[0], starts[key.ids[0]]));
                return Err(WalkError::Unmet(Objection::new(key.place, &key.complaint, culprit)));
            }
            news.push(packed);
        }
        seen.iter_mut().zip(news).for_each(|((_, earlier), new)| earlier.extend(new));
        Ok(())
    }
}
