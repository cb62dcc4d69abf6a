//! The solver's geometry. Every grid sits in the top left corner of one 5×5 board, whose 60 sticks
//! and 55 squares each fit in a `u64`.

use std::sync::LazyLock;

use crate::square_destroyer::StickGrid;

const SIDE: usize = 5;

/// Squares are numbered smallest first, so the unit squares are the low 25 bits, row by row.
pub const UNITS: u64 = (1 << (SIDE * SIDE)) - 1;
/// The unit squares of one checkerboard colour: with an odd side, every second one.
pub const BLACK: u64 = 0x5555_5555 & UNITS;

pub struct Board {
    /// For each square, its sticks.
    pub outline: [u64; 64],
    /// For each stick, the squares that it is part of.
    pub breaks: [u64; 64],
    /// For each n, the squares of the complete grid.
    complete: [u64; SIDE + 1],
    /// For each n and each stick by its number in the input, the squares that it is part of.
    breaks_by_number: [[u64; 64]; SIDE + 1],
}

pub static BOARD: LazyLock<Board> = LazyLock::new(Board::new);

fn level(row: usize, column: usize) -> usize {
    row * (2 * SIDE + 1) + column
}

fn upright(row: usize, column: usize) -> usize {
    level(row, column) + SIDE
}

impl Board {
    fn new() -> Self {
        let mut board =
            Self { outline: [0; _], breaks: [0; _], complete: [0; _], breaks_by_number: [[0; _]; _] };
        let corners = |side| {
            (0..=SIDE - side).flat_map(move |row| (0..=SIDE - side).map(move |column| (side, row, column)))
        };
        for (square, (side, row, column)) in (1..=SIDE).flat_map(corners).enumerate() {
            for step in 0..side {
                let across = column + step;
                let down = row + step;
                for stick in [
                    level(row, across),
                    level(row + side, across),
                    upright(down, column),
                    upright(down, column + side),
                ] {
                    board.outline[square] |= 1 << stick;
                    board.breaks[stick] |= 1 << square;
                }
            }
            board.complete[side + row.max(column)..].iter_mut().for_each(|squares| *squares |= 1 << square);
        }
        for n in 1..=SIDE {
            let line = |row| {
                (0..n)
                    .map(move |column| level(row, column))
                    .chain((0..=n).map(move |column| upright(row, column)))
            };
            for (number, stick) in (1..=2 * n * (n + 1)).zip((0..=n).flat_map(line)) {
                board.breaks_by_number[n][number] = board.breaks[stick];
            }
        }
        board
    }

    /// The grid's position: its intact squares.
    #[inline]
    pub fn position(&self, grid: &StickGrid) -> u64 {
        let breaks = &self.breaks_by_number[grid.n];
        grid.missing.iter().fold(self.complete[grid.n], |intact, &stick| intact & !breaks[usize::from(stick)])
    }
}

/// The places of the set bits, lowest first.
#[inline(always)]
pub fn bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        lowest
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::square_destroyer::geometry::{Square, intact_squares, select, stick_count};

    /// A position is the complete one less what each missing stick breaks, so these grids stand for all.
    #[test]
    fn no_stick_or_one_leaves_the_squares_that_the_judges_see() {
        let place = |square: &Square| (square.side, square.row, square.column);
        for n in 1..=SIDE {
            for missing in (1..=stick_count(n)).map(|stick| vec![stick]).chain([Vec::new()]) {
                let grid = StickGrid::new(n, missing).unwrap();
                let is_intact = |square: &Square| intact_squares(&grid).any(|it| place(it) == place(square));
                assert_eq!(BOARD.position(&grid), select(SIDE, is_intact), "{grid:?}");
            }
        }
    }
}
