//! One case, and the judge's format for it.

use dissent_engine::text::{ReadError, Reader, write_line};

use super::geometry::stick_count;

pub const MAX_N: usize = 5;

/// A case of [`SquareDestroyer`](super::SquareDestroyer). It is always legal.
///
/// ```
/// # use dissent_problems::square_destroyer as dissent;
/// use dissent::StickGrid;
///
/// assert_eq!(StickGrid::new(3, vec![12, 17, 23]).unwrap().missing(), [12, 17, 23]);
/// assert_eq!(StickGrid::new(3, vec![12, 12]), None);
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct StickGrid {
    pub(super) n: usize,
    pub(super) missing: Vec<u8>,
}

impl StickGrid {
    /// `None` unless `n` is from 1 to 5 and `missing` holds different sticks from 1 to `2n(n+1)`.
    pub fn new(n: usize, missing: Vec<u8>) -> Option<Self> {
        let is_legal = |(at, stick): (usize, &u8)| {
            (1..=stick_count(n)).contains(stick) && !missing[..at].contains(stick)
        };
        ((1..=MAX_N).contains(&n) && missing.iter().enumerate().all(is_legal)).then_some(Self { n, missing })
    }

    /// The length of a side.
    pub fn n(&self) -> usize {
        self.n
    }

    /// The missing sticks in the order listed. Sticks are numbered from 1 in reading order.
    pub fn missing(&self) -> &[u8] {
        &self.missing
    }

    pub(super) fn read(reader: &mut Reader) -> Result<Self, ReadError> {
        let n = reader.integer("n", 1..=MAX_N)?;
        let count = reader.integer("the number of missing sticks", 0..=stick_count(n))?;
        let mut missing = Vec::with_capacity(count.into());
        for _ in 0..count {
            let stick = reader.integer("a stick", 1..=stick_count(n))?;
            if missing.contains(&stick) {
                return Err(reader
                    .error(format_args!("stick {stick} is listed twice; expected each missing stick once")));
            }
            missing.push(stick);
        }
        Ok(Self { n, missing })
    }

    pub(super) fn write(&self, text: &mut String) {
        write_line(text, [self.n]);
        write_line(text, std::iter::once(self.missing.len() as u8).chain(self.missing.iter().copied()));
    }
}
