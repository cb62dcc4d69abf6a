//! A source that gives back the values in some columns. One outside its range is moved to the end of
//! it, and a missing one is made up.

use super::language::{Edge, Id, Interval, OneOf, Value, Word};
use super::walk::{Misfit, Row, Source};

/// What is left of each column.
pub struct Stored<C>(pub Vec<C>);

impl<C: Iterator<Item = i128>> Stored<C> {
    #[inline]
    pub fn next(&mut self, id: Id) -> i128 {
        self.0[id].next().unwrap_or(0)
    }
}

impl<C: Iterator<Item = i128>> Source for Stored<C> {
    #[inline]
    fn value(&mut self, value: &Value, range: Interval, _: Row) -> Result<i128, Misfit> {
        Ok(range.nearest(self.next(value.id)))
    }

    fn word(&mut self, word: &Word, length: Interval, _: Row, letters: &mut Vec<i128>) -> Result<(), Misfit> {
        let stored_length = self.next(word.length);
        let end = letters.len() + length.nearest(stored_length) as usize;
        let last_letter = word.alphabet.len() as i128 - 1;
        letters.extend((0..stored_length).map(|_| self.next(word.letters).clamp(0, last_letter)));
        letters.resize(end, 0);
        Ok(())
    }

    fn edge(&mut self, edge: &Edge, vertices: Interval, _: Row) -> Result<[i128; 2], Misfit> {
        Ok([vertices.nearest(self.next(edge.id)), vertices.nearest(self.next(edge.id))])
    }

    fn branch(&mut self, one_of: &OneOf, _: Row) -> Result<usize, Misfit> {
        Ok((self.next(one_of.id) as usize).min(one_of.branches.len() - 1))
    }
}
