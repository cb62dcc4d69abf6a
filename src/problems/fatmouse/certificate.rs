//! Evidence for an answer that is too costly for the reference.
//!
//! A path shows that the answer can be reached. A bound for each reachable cell shows that it cannot
//! be beaten: if every bound is at least the cell's cheese plus the bound of any cell one move away,
//! then no path from a cell eats more than its bound.
//!
//! Only [`check`] has to be trusted. A mistake in [`find`] leaves a case unjudged, never misjudged.

use super::CheeseGrid;

/// Cells are numbered row by row.
#[derive(Debug, Clone)]
pub struct Certificate {
    pub path: Vec<usize>,
    pub bounds: Vec<Option<u32>>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Violation {
    WrongStart,
    IllegalMove { from: usize, to: usize },
    MissingBound { cell: usize },
    BoundTooLow { cell: usize, bound: u32, needed: u64 },
    Gap { eaten: u32, bound: u32 },
}

/// The answer that the certificate proves.
pub fn check(grid: &CheeseGrid, certificate: &Certificate) -> Result<u32, Violation> {
    let Certificate { path, bounds } = certificate;
    if path.first() != Some(&0) {
        return Err(Violation::WrongStart);
    }
    for (&from, &to) in path.iter().zip(&path[1..]) {
        if !moves(grid, from).any(|cell| cell == to) {
            return Err(Violation::IllegalMove { from, to });
        }
    }
    let bound_of = |cell: usize| bounds.get(cell).copied().flatten().ok_or(Violation::MissingBound { cell });
    for cell in 0..grid.cells.len() {
        let Ok(bound) = bound_of(cell) else { continue };
        let onward = moves(grid, cell).try_fold(0, |most, to| Ok(bound_of(to)?.max(most)))?;
        let needed = u64::from(grid.cells[cell]) + u64::from(onward);
        if u64::from(bound) < needed {
            return Err(Violation::BoundTooLow { cell, bound, needed });
        }
    }
    let (eaten, bound) = (path.iter().map(|&cell| u32::from(grid.cells[cell])).sum(), bound_of(0)?);
    if eaten == bound { Ok(eaten) } else { Err(Violation::Gap { eaten, bound }) }
}

/// The cells one move away.
fn moves(grid: &CheeseGrid, from: usize) -> impl Iterator<Item = usize> {
    let (n, row, column) = (grid.n, from / grid.n, from % grid.n);
    let near = |at: usize| at.saturating_sub(grid.k)..n.min(at + grid.k + 1);
    let in_line = near(column).map(move |to| row * n + to).chain(near(row).map(move |to| to * n + column));
    in_line.filter(move |&to| grid.cells[to] > grid.cells[from])
}

/// Marks the reachable cells from the least cheese up, then bounds them from the most cheese down.
pub fn find(grid: &CheeseGrid) -> Certificate {
    let mut order: Vec<usize> = (0..grid.cells.len()).collect();
    order.sort_by_key(|&cell| grid.cells[cell]);
    let mut bounds = vec![None; order.len()];
    bounds[0] = Some(0);
    for &cell in &order {
        if bounds[cell].is_some() {
            moves(grid, cell).for_each(|to| bounds[to] = Some(0));
        }
    }
    for &cell in order.iter().rev() {
        if bounds[cell].is_some() {
            let onward = moves(grid, cell).filter_map(|to| bounds[to]).fold(0, u32::max);
            bounds[cell] = Some(u32::from(grid.cells[cell]) + onward);
        }
    }
    let path =
        std::iter::successors(Some(0), |&cell| moves(grid, cell).max_by_key(|&to| bounds[to])).collect();
    Certificate { path, bounds }
}
