//! Grids of every shape that tends to break a solution.
//!
//! Generator version 1, frozen: case ids rest on what it makes. A better one goes beside it.

use dissent_engine::space::Choices;

use super::CheeseGrid;
use super::grid::{MAX_CHEESE, MAX_K};

const VALUES: usize = MAX_CHEESE as usize + 1;

pub fn grid(choices: &mut Choices, n: usize) -> CheeseGrid {
    let k = match choices.below(8) {
        0..=2 => 1 + choices.below(3),
        3..=5 => 1 + choices.below(n),
        6 => choices.pick(&[n - 1, n, n + 1, MAX_K]).clamp(1, MAX_K),
        _ => 1 + choices.below(MAX_K),
    };
    let mut grid = CheeseGrid { n, k, cells: vec![0; n * n] };
    // A start with much cheese has nowhere to go, so most get little.
    let has_low_start = !choices.one_in(3);
    match choices.below(10) {
        0 | 1 => scatter(&mut grid, |_, _| choices.below(VALUES)),
        2 | 3 => narrow_band(&mut grid, choices),
        4 => scatter(&mut grid, |_, _| choices.pick(&[0, 1, VALUES - 2, VALUES - 1])),
        5 => mostly_empty(&mut grid, choices),
        6 => slope(&mut grid, choices),
        7 => snake(&mut grid, choices),
        _ => trail(&mut grid, choices),
    }
    if has_low_start {
        grid.cells[0] = grid.cells.iter().copied().min().unwrap_or(0);
    }
    grid
}

/// Fills the grid outward from the start, so that the same choices with a larger n give the same corner.
fn scatter(grid: &mut CheeseGrid, mut cheese: impl FnMut(usize, usize) -> usize) {
    let n = grid.n;
    let mut fill = |row, column| grid.cells[row * n + column] = cheese(row, column).min(VALUES - 1) as u8;
    for edge in 0..n {
        (0..edge).for_each(|row| fill(row, edge));
        (0..=edge).for_each(|column| fill(edge, column));
    }
}

/// A few neighbouring values, so that many cells tie.
fn narrow_band(grid: &mut CheeseGrid, choices: &mut Choices) {
    let width = 1 + choices.below(6);
    let anywhere = choices.below(VALUES - width);
    let base = choices.pick(&[0, 0, anywhere, VALUES - 1 - width]);
    scatter(grid, |_, _| base + choices.below(width + 1));
}

fn mostly_empty(grid: &mut CheeseGrid, choices: &mut Choices) {
    let rarity = 2 + choices.below(grid.n);
    scatter(grid, |_, _| if choices.one_in(rarity) { choices.below(VALUES) } else { 0 });
}

/// Cheese rises away from the start: the most paths that a grid can have.
fn slope(grid: &mut CheeseGrid, choices: &mut Choices) {
    let farthest = (2 * grid.n - 2).max(1);
    let noise = choices.below(4);
    let top = choices.pick(&[farthest.min(VALUES - 1), VALUES - 1]);
    scatter(grid, |row, column| (row + column) * top / farthest + choices.below(noise + 1));
}

/// The longest chain: one more in each cell, winding through a band of rows or of columns.
fn snake(grid: &mut CheeseGrid, choices: &mut Choices) {
    let n = grid.n;
    let is_upright = choices.one_in(2);
    let width = n - choices.below(n);
    let length = (width * n).min(VALUES);
    let first = choices.pick(&[0, VALUES - length]);
    for step in 0..length {
        let line = step / width;
        let along = step % width;
        let along = if line.is_multiple_of(2) { along } else { width - 1 - along };
        let (row, column) = if is_upright { (along, line) } else { (line, along) };
        grid.cells[row * n + column] = (first + step) as u8;
    }
}

/// A rising trail of legal moves, many of full length, through an empty or a crowded grid.
fn trail(grid: &mut CheeseGrid, choices: &mut Choices) {
    let n = grid.n;
    let clutter = choices.pick(&[0, 0, 3, VALUES]);
    scatter(grid, |_, _| choices.below(clutter));
    let most_rise = choices.pick(&[1, 1, 4, 30]);
    let mut visited = vec![false; n * n];
    let mut at = [0, 0];
    let mut cheese = 0;
    grid.cells[0] = 0;
    visited[0] = true;
    for _ in 0..choices.pick(&[n, 4 * n, (n * n).min(3 * VALUES)]) {
        let [row, column] = one_move_from(at, grid, choices);
        let cell = row * n + column;
        let more = cheese + 1 + choices.below(most_rise);
        if !visited[cell] && more < VALUES {
            visited[cell] = true;
            grid.cells[cell] = more as u8;
            at = [row, column];
            cheese = more;
        }
    }
}

fn one_move_from(mut at: [usize; 2], grid: &CheeseGrid, choices: &mut Choices) -> [usize; 2] {
    let along = &mut at[choices.below(2)];
    let low = along.saturating_sub(grid.k);
    let high = (*along + grid.k).min(grid.n - 1);
    *along = match choices.below(4) {
        0 => high,
        1 => low,
        _ => low + choices.below(high - low + 1),
    };
    at
}
