//! `all-paths`: walks every legal path. No memo, no pruning.

use super::CheeseGrid;

/// The number of cells that are looked at before giving up. It covers most grids up to 5×5, and wastes little time on
/// those that it cannot finish.
pub const BUDGET: u64 = 3_000;

/// The most cheese on any path, or `None` if that takes more than `budget` steps.
pub fn all_paths(grid: &CheeseGrid, mut budget: u64) -> Option<u32> {
    walk(grid, 0, 0, &mut budget)
}

fn walk(grid: &CheeseGrid, row: usize, column: usize, budget: &mut u64) -> Option<u32> {
    let here = grid.cheese(row, column);
    let mut most = 0;
    for (down, right) in [(-1, 0), (1, 0), (0, -1), (0, 1)] {
        for distance in 1..=grid.k as isize {
            // A step off the top or the left wraps around to a huge number.
            let row = row.wrapping_add_signed(down * distance);
            let column = column.wrapping_add_signed(right * distance);
            if row >= grid.n || column >= grid.n {
                break;
            }
            *budget = budget.checked_sub(1)?;
            if grid.cheese(row, column) > here {
                most = most.max(walk(grid, row, column, budget)?);
            }
        }
    }
    Some(u32::from(here) + most)
}
