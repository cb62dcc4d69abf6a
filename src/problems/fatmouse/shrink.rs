//! Moves that make a grid smaller: in n, then in the sum of its cells, then in k.

use std::ops::Range;

use super::CheeseGrid;
use crate::problem::Shrinker;

/// Up to this n, trying every pair of cells is cheap.
const SWAP_UP_TO: usize = 4;

pub fn weight(grid: &CheeseGrid) -> Vec<u128> {
    let sum: u32 = grid.cells.iter().map(|&cheese| u32::from(cheese)).sum();
    vec![grid.n as u128, sum.into(), grid.k as u128]
}

pub fn moves(shrinker: &mut Shrinker<CheeseGrid>) {
    shrinker.each_cross(
        |grid| grid.n,
        |shrinker, rows, columns| {
            // Closing a gap shortens the moves across it, and then a shorter k may be needed to match.
            let shorter = shrinker.best().k.min(shrinker.best().n - 1).saturating_sub(rows.len());
            shrinker.offer(|grid| Some(without(grid, &rows, &columns)))
                || shorter > 0
                    && rows.len() == 1
                    && shrinker
                        .offer(|grid| Some(CheeseGrid { k: shorter, ..without(grid, &rows, &columns) }))
        },
    );
    shrinker.attempt(|grid| rank(grid, 0));
    shrinker.attempt(|grid| rank(grid, 1));
    shrinker.integer(|grid| &mut grid.k, 1);
    shrinker.integers(|grid| &mut grid.cells, 0);
    if shrinker.best().n <= SWAP_UP_TO {
        swap_and_lower(shrinker);
    }
}

fn without(grid: &CheeseGrid, rows: &Range<usize>, columns: &Range<usize>) -> CheeseGrid {
    let n = grid.n - rows.len();
    let mut cells = Vec::with_capacity(n * n);
    for (_, row) in grid.cells.chunks(grid.n).enumerate().filter(|(row, _)| !rows.contains(row)) {
        cells.extend_from_slice(&row[..columns.start]);
        cells.extend_from_slice(&row[columns.end..]);
    }
    CheeseGrid { n, k: grid.k, cells }
}

/// Replaces each value by its rank, counted from `first`, which keeps every move as it is.
fn rank(grid: &mut CheeseGrid, first: u8) {
    let mut values = grid.cells.clone();
    values.sort_unstable();
    values.dedup();
    for cheese in &mut grid.cells {
        *cheese = (*cheese).min(first + values.partition_point(|value| value < cheese) as u8);
    }
}

/// A swap alone gains nothing, so the larger of the two cells also loses a piece.
fn swap_and_lower(shrinker: &mut Shrinker<CheeseGrid>) {
    let count = shrinker.best().cells.len();
    for (from, to) in (0..count).flat_map(|from| (0..count).map(move |to| (from, to))) {
        if shrinker.best().cells[from] > shrinker.best().cells[to] + 1 {
            shrinker
                .attempt(|grid| (grid.cells[from], grid.cells[to]) = (grid.cells[to], grid.cells[from] - 1));
        }
    }
}

/// The grids with a few pieces of cheese whose values leave no gap, since only their order decides
/// the moves. For n = 2 that takes in every order of four different cells.
pub fn tiniest() -> Vec<CheeseGrid> {
    let mut grids = Vec::new();
    for (n, most_sum) in [(1, 1), (2, 6), (3, 2)] {
        let mut fillings = vec![Vec::new()];
        for _ in 0..n * n {
            let longer = |cells: Vec<u8>| {
                (0..=most_sum - cells.iter().sum::<u8>()).map(move |next| [&cells[..], &[next]].concat())
            };
            fillings = fillings.into_iter().flat_map(longer).collect();
        }
        fillings.retain(|cells| cells.iter().all(|&cheese| cheese <= 1 || cells.contains(&(cheese - 1))));
        for k in 1..n.max(2) {
            grids.extend(fillings.iter().map(|cells| CheeseGrid { n, k, cells: cells.clone() }));
        }
    }
    grids.sort_by_cached_key(weight);
    grids
}
