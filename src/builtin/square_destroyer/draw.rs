//! The sticks, with the intact squares and a best choice of sticks to take.

use super::geometry::{intact_squares, stick_at};
use super::{StickGrid, certificate};
use crate::text::counted;

/// Intact unit squares hold a `#`, and the sticks to take are drawn as `x`.
pub fn with_intact_squares(grid: &StickGrid) -> String {
    let mut taken = certificate::find(grid).sticks;
    taken.sort_unstable();
    let is_intact = |row, column| intact_squares(grid).any(|s| (s.side, s.row, s.column) == (1, row, column));
    let mark = |row: usize, column: usize| {
        let stick = stick_at(grid.n, (row, column));
        let choose = |marks: [&'static str; 3]| match (grid.missing.contains(&stick), taken.contains(&stick))
        {
            (true, _) => marks[0],
            (_, true) => marks[1],
            _ => marks[2],
        };
        match (row % 2, column % 2) {
            (0, 0) => "+",
            (0, _) => choose(["   ", "-x-", "---"]),
            (_, 0) => choose([" ", "x", "|"]),
            _ if is_intact(row / 2, column / 2) => " # ",
            _ => "   ",
        }
    };
    let points = || 0..=2 * grid.n;
    let mut lines: Vec<String> =
        points().map(|row| points().map(|column| mark(row, column)).collect()).collect();
    for side in 1..=grid.n {
        let corners = intact_squares(grid).filter(|square| square.side == side);
        let corners: Vec<String> =
            corners.map(|square| format!("{},{}", square.row + 1, square.column + 1)).collect();
        match (side, corners.len()) {
            (1, count) => lines.push(format!("intact (#): {}", counted(count, "unit square"))),
            (_, 0) => {}
            _ => lines.push(format!("intact {side}x{side} at row,column: {}", corners.join(" "))),
        }
    }
    if !taken.is_empty() {
        lines.push(format!("take (x): {}", taken.iter().map(u8::to_string).collect::<Vec<_>>().join(" ")));
    }
    lines.iter().map(|line| format!("{}\n", line.trim_end())).collect()
}
