//! The search a cell at a time.

use crate::fatmouse::CheeseGrid;

pub fn solve(grid: &CheeseGrid) -> u32 {
    best(grid, &mut vec![0; grid.cells.len()], 0, 0).into()
}

/// A cell that is moved to holds some cheese, so 0 in the memo can mean "not yet known".
fn best(grid: &CheeseGrid, memo: &mut [u16], row: usize, column: usize) -> u16 {
    let CheeseGrid { n, k, ref cells } = *grid;
    let here = cells[row * n + column];
    let mut onward = 0;
    let mut consider = |row: usize, column: usize| {
        let cell = row * n + column;
        if cells[cell] > here {
            if memo[cell] == 0 {
                memo[cell] = best(grid, memo, row, column);
            }
            onward = onward.max(memo[cell]);
        }
    };
    (column.saturating_sub(k)..n.min(column + k + 1)).for_each(|to| consider(row, to));
    (row.saturating_sub(k)..n.min(row + k + 1)).for_each(|to| consider(to, column));
    u16::from(here) + onward
}
