//! Evidence for an answer that is too costly for the reference.
//!
//! A path shows that the answer can be reached. A bound for each reachable cell shows that it cannot
//! be beaten: if every bound is at least the cell's cheese plus the bound of any cell one move away,
//! then no path from a cell eats more than its bound.
//!
//! Only [`check`] has to be trusted. A mistake in `find` leaves a case unjudged, never misjudged.

use super::CheeseGrid;

/// The bound of a cell that cannot be reached: true of any cell, and of no use.
pub const UNBOUNDED: u32 = u32::MAX;

/// Cells are numbered row by row.
#[derive(Debug, Clone)]
pub struct Certificate {
    pub path: Vec<usize>,
    pub bounds: Vec<u32>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Violation {
    WrongStart,
    IllegalMove { from: usize, to: usize },
    WrongNumberOfBounds(usize),
    BoundTooLow { cell: usize, bound: u32, needed: u32 },
    Gap { eaten: u32, bound: u32 },
}

/// The answer that the certificate proves.
pub fn check(grid: &CheeseGrid, certificate: &Certificate) -> Result<u32, Violation> {
    let Certificate { path, bounds } = certificate;
    if path.first() != Some(&0) {
        return Err(Violation::WrongStart);
    }
    for (&from, &to) in path.iter().zip(&path[1..]) {
        if !in_reach(grid, from).any(|cell| cell == to) || grid.cells[to] <= grid.cells[from] {
            return Err(Violation::IllegalMove { from, to });
        }
    }
    if bounds.len() != grid.cells.len() {
        return Err(Violation::WrongNumberOfBounds(bounds.len()));
    }
    for (cell, &bound) in bounds.iter().enumerate().filter(|&(_, &bound)| bound != UNBOUNDED) {
        let needed = least_bound(grid, bounds, cell);
        if bound < needed {
            return Err(Violation::BoundTooLow { cell, bound, needed });
        }
    }
    let eaten = path.iter().map(|&cell| u32::from(grid.cells[cell])).sum();
    if eaten == bounds[0] { Ok(eaten) } else { Err(Violation::Gap { eaten, bound: bounds[0] }) }
}

/// The cells at most k away in the same row or column.
fn in_reach(grid: &CheeseGrid, from: usize) -> impl Iterator<Item = usize> {
    let n = grid.n;
    let row = from / grid.n;
    let column = from % grid.n;
    let near = |at: usize| at.saturating_sub(grid.k)..n.min(at + grid.k + 1);
    near(column).map(move |to| row * n + to).chain(near(row).map(move |to| to * n + column))
}

/// A cell's cheese plus the largest bound one move away.
fn least_bound(grid: &CheeseGrid, bounds: &[u32], cell: usize) -> u32 {
    let here = grid.cells[cell];
    let onward = in_reach(grid, cell).map(|to| bounds[to] * u32::from(grid.cells[to] > here));
    onward.fold(0, u32::max).saturating_add(here.into())
}

/// Marks the reachable cells from the least cheese up, then bounds them from the most cheese down.
pub fn find(grid: &CheeseGrid) -> Certificate {
    let cells = &grid.cells;
    let mut order: Vec<usize> = (0..cells.len()).collect();
    order.sort_unstable_by_key(|&cell| cells[cell]);
    let mut is_reached = vec![false; cells.len()];
    is_reached[0] = true;
    for &cell in &order {
        if is_reached[cell] {
            in_reach(grid, cell).for_each(|to| is_reached[to] |= cells[to] > cells[cell]);
        }
    }
    let mut bounds = vec![UNBOUNDED; cells.len()];
    for &cell in order.iter().rev().filter(|&&cell| is_reached[cell]) {
        bounds[cell] = least_bound(grid, &bounds, cell);
    }
    let step = |&from: &usize| {
        in_reach(grid, from).filter(|&to| cells[to] > cells[from]).max_by_key(|&to| bounds[to])
    };
    Certificate { path: std::iter::successors(Some(0), step).collect(), bounds }
}
