//! Moves that make a grid smaller: in n, then in the sum of its cells, then in k.

use std::ops::Range;

use dissent_engine::space::Shrinker;

use super::CheeseGrid;

/// Up to this n, trying every pair of cells is cheap.
const SWAP_UP_TO: usize = 4;
/// The first deletions split a side into at most this many spans.
const COARSE: usize = 6;
/// With up to this many spans to a side, every row span is tried with every column span.
const ALL_CROSSES_UP_TO: usize = 16;

pub fn weight(grid: &CheeseGrid) -> Vec<u128> {
    let sum: u32 = grid.cells.iter().map(|&cheese| u32::from(cheese)).sum();
    vec![grid.n as u128, sum.into(), grid.k as u128]
}

pub fn moves(shrinker: &mut Shrinker<CheeseGrid>) {
    // In a large grid, single rows and columns wait until most cells are zero: then few of them differ.
    delete_crosses(shrinker, COARSE);
    shrinker.attempt(|grid| rank(grid, 0));
    shrinker.attempt(|grid| rank(grid, 1));
    zero_cells(shrinker);
    if delete_crosses(shrinker, usize::MAX) {
        return;
    }
    shrinker.lower_elements(|grid| &mut grid.cells, 0);
    shrinker.integer(|grid| &mut grid.k, 1);
    if shrinker.best().n <= SWAP_UP_TO {
        swap_and_lower(shrinker);
    }
}

fn zero_cells(shrinker: &mut Shrinker<CheeseGrid>) {
    let is_large = shrinker.best().n > ALL_CROSSES_UP_TO;
    // Runs on a large, dense grid are far cheaper with short moves.
    if is_large {
        shrinker.attempt(|grid| grid.k = 1);
    }
    shrinker.flatten(|grid| &mut grid.cells, 0);
    // Long moves may then do without the stepping stones that short ones needed.
    if is_large {
        shrinker.spans(
            |grid| grid.cells.len(),
            |grid, span| {
                grid.cells[span].fill(0);
                grid.k = grid.n - 1;
            },
        );
    }
}

/// Deletes spans of rows together with spans of columns, and returns whether any went.
fn delete_crosses(shrinker: &mut Shrinker<CheeseGrid>, most_spans: usize) -> bool {
    let before = shrinker.best().n;
    shrinker.each_cross(most_spans, |grid| grid.n, delete_cross);
    shrinker.best().n < before
}

fn delete_cross(shrinker: &mut Shrinker<CheeseGrid>, rows: Range<usize>, columns: Range<usize>) -> bool {
    let grid = shrinker.best();
    let is_fine = grid.n / rows.len() > ALL_CROSSES_UP_TO;
    if is_fine && !is_promising(grid, &rows, &columns) {
        return false;
    }
    // Closing a gap shortens the moves across it, and then a shorter k may be needed to match.
    let shorter = grid.k.min(grid.n - 1).saturating_sub(1).max(1);
    if shrinker.offer(|grid| Some(without(grid, &rows, &columns))) {
        return true;
    }
    rows.len() == 1
        && shrinker.offer(|grid| Some(CheeseGrid { k: shorter, ..without(grid, &rows, &columns) }))
}

fn is_promising(grid: &CheeseGrid, rows: &Range<usize>, columns: &Range<usize>) -> bool {
    let n = grid.n;
    is_worth_a_run(rows, n, |row| (0..n).all(|column| grid.cheese(row, column) == 0))
        && is_worth_a_run(columns, n, |column| (0..n).all(|row| grid.cheese(row, column) == 0))
}

/// By now only the cells that matter hold cheese. So the spans of lines worth a run are empty ones, and
/// of several empty ones side by side, the last; and the far edge, whatever it holds.
fn is_worth_a_run(span: &Range<usize>, n: usize, is_empty: impl Fn(usize) -> bool) -> bool {
    let mut next_span = span.end..n.min(span.end + span.len());
    span.end == n || (span.clone().all(&is_empty) && !next_span.all(&is_empty))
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
    for from in 0..count {
        for to in 0..count {
            if shrinker.best().cells[from] > shrinker.best().cells[to] + 1 {
                shrinker.attempt(|grid| {
                    grid.cells[from] -= 1;
                    grid.cells.swap(from, to);
                });
            }
        }
    }
}

/// Every grid up to n = 2, as far as the moves can tell them apart: one for each order of its cells, ties included.
pub fn tiniest() -> Vec<CheeseGrid> {
    let of_side = |n: usize| {
        let cells = n * n;
        (0..n * cells.pow(cells as u32))
            .map(move |number| CheeseGrid::numbered(n, cells as u64, number as u64))
    };
    let mut grids: Vec<CheeseGrid> =
        (1..=2).flat_map(of_side).filter(|grid| grid.k == 1 && leaves_no_gap(grid)).collect();
    grids.sort_by_cached_key(weight);
    grids
}

fn leaves_no_gap(CheeseGrid { cells, .. }: &CheeseGrid) -> bool {
    cells.iter().all(|&cheese| cheese == 0 || cells.contains(&(cheese - 1)))
}
