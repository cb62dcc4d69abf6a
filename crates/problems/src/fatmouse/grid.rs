//! One case, and the judge's format for it.

use dissent_engine::text::{ReadError, Reader, write_line};

pub const MAX_N: usize = 100;
pub const MAX_K: usize = 100;
pub const MAX_CHEESE: u8 = 100;

/// A case of [`FatMouse`](super::FatMouse). It is always legal.
///
/// ```
/// # use dissent_problems::fatmouse as dissent;
/// let grid = dissent::CheeseGrid::new(2, 1, vec![0, 3, 1, 2]).unwrap();
/// assert_eq!(grid.cheese(1, 0), 1);
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct CheeseGrid {
    pub(super) n: usize,
    pub(super) k: usize,
    /// The cells, row by row.
    pub(super) cells: Vec<u8>,
}

impl CheeseGrid {
    /// A grid from its cells, row by row. `None` unless `n` and `k` are from 1 to 100 and there are
    /// `n * n` cells of at most 100.
    pub fn new(n: usize, k: usize, cells: Vec<u8>) -> Option<Self> {
        let is_legal = (1..=MAX_N).contains(&n)
            && (1..=MAX_K).contains(&k)
            && cells.len() == n * n
            && cells.iter().all(|&cheese| cheese <= MAX_CHEESE);
        is_legal.then_some(Self { n, k, cells })
    }

    /// The number's digits are k and then the cells, each of which is below `values`.
    pub(super) fn numbered(n: usize, values: u64, mut number: u64) -> Self {
        let mut digit = |base: u64| {
            let digit = number % base;
            number /= base;
            digit
        };
        Self { n, k: 1 + digit(n as u64) as usize, cells: (0..n * n).map(|_| digit(values) as u8).collect() }
    }

    /// The length of a side.
    pub fn n(&self) -> usize {
        self.n
    }

    /// The longest move.
    pub fn k(&self) -> usize {
        self.k
    }

    /// The cheese in a cell. Rows and columns count from 0.
    ///
    /// # Panics
    ///
    /// If the cell is outside the grid.
    pub fn cheese(&self, row: usize, column: usize) -> u8 {
        self.cells[row * self.n..][..self.n][column]
    }

    pub(super) fn read(reader: &mut Reader) -> Result<Self, ReadError> {
        let n = reader.integer("n", 1..=MAX_N)?;
        let k = reader.integer("k", 1..=MAX_K)?;
        let mut cells = vec![0; n * n];
        super::small_numbers::read(reader, "a cell's cheese", MAX_CHEESE, &mut cells)?;
        Ok(Self { n, k, cells })
    }

    pub(super) fn write(&self, text: &mut String) {
        write_line(text, [self.n, self.k]);
        for row in self.cells.chunks(self.n) {
            write_line(text, row.iter().copied());
        }
    }
}
