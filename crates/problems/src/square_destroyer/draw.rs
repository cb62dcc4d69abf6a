//! The sticks, with the intact squares and a best choice of sticks to take.

use dissent_engine::text::counted;

use super::geometry::{Point, intact_squares, stick_at};
use super::{StickGrid, certificate};

/// Intact unit squares hold a `#`, and the sticks to take are drawn as `x`.
pub fn with_intact_squares(grid: &StickGrid) -> String {
    let mut taken = certificate::find(grid).sticks;
    taken.sort_unstable();
    let points = || 0..=2 * grid.n;
    let line = |row| points().map(|column| mark(grid, &taken, (row, column))).collect();
    let mut lines: Vec<String> = points().map(line).collect();
    lines.extend((1..=grid.n).filter_map(|side| caption(grid, side)));
    if !taken.is_empty() {
        let numbers: Vec<String> = taken.iter().map(u8::to_string).collect();
        lines.push(format!("take (x): {}", numbers.join(" ")));
    }
    lines.iter().map(|line| format!("{}\n", line.trim_end())).collect()
}

fn mark(grid: &StickGrid, taken: &[u8], (row, column): Point) -> &'static str {
    let stick = stick_at(grid.n, (row, column));
    let is_missing = grid.missing.contains(&stick);
    let is_taken = taken.contains(&stick);
    match (row % 2, column % 2) {
        (0, 0) => "+",
        (0, _) if is_missing => "   ",
        (0, _) if is_taken => "-x-",
        (0, _) => "---",
        (_, 0) if is_missing => " ",
        (_, 0) if is_taken => "x",
        (_, 0) => "|",
        _ if corners(grid, 1).contains(&(row / 2, column / 2)) => " # ",
        _ => "   ",
    }
}

/// Larger squares cannot be marked in the picture, so they are listed.
fn caption(grid: &StickGrid, side: usize) -> Option<String> {
    let corners = corners(grid, side);
    if side == 1 {
        return Some(format!("intact (#): {}", counted(corners.len(), "unit square")));
    }
    let places: Vec<String> =
        corners.iter().map(|(row, column)| format!("{},{}", row + 1, column + 1)).collect();
    (!places.is_empty()).then(|| format!("intact {side}x{side} at row,column: {}", places.join(" ")))
}

/// The row and column of each intact square of one size.
fn corners(grid: &StickGrid, side: usize) -> Vec<(usize, usize)> {
    intact_squares(grid)
        .filter(|square| square.side == side)
        .map(|square| (square.row, square.column))
        .collect()
}
