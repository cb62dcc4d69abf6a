//! Where the sticks and squares of a grid lie. The real solver has a geometry of its own.

use std::sync::LazyLock;

use super::StickGrid;
use super::grid::MAX_N;

pub fn stick_count(n: usize) -> u8 {
    (2 * n * (n + 1)) as u8
}

/// The middle of a stick, in half sticks from the top left corner. One coordinate is odd: the
/// column for a level stick, the row for an upright one.
pub type Point = (usize, usize);

/// In reading order, every second point is the middle of a stick.
pub fn point_of(n: usize, stick: u8) -> Point {
    let position = 2 * usize::from(stick) - 1;
    (position / (2 * n + 1), position % (2 * n + 1))
}

pub fn stick_at(n: usize, (row, column): Point) -> u8 {
    (row * (2 * n + 1) + column).div_ceil(2) as u8
}

/// One of the eight turns and mirror images of a grid; 0 leaves it as it is.
pub fn turned(grid: &StickGrid, symmetry: usize) -> StickGrid {
    let n = grid.n;
    let turn = |&stick: &u8| {
        let (row, column) = point_of(n, stick);
        let row = if symmetry & 1 == 0 { row } else { 2 * n - row };
        let column = if symmetry & 2 == 0 { column } else { 2 * n - column };
        stick_at(n, if symmetry & 4 == 0 { (row, column) } else { (column, row) })
    };
    StickGrid { n, missing: grid.missing.iter().map(turn).collect() }
}

pub struct Square {
    pub row: usize,
    pub column: usize,
    pub side: usize,
    pub outline: Vec<u8>,
    /// The outline again, with bit `s` for stick `s`.
    pub bits: u64,
}

/// Every square of an n×n grid, the smallest first.
pub fn squares(n: usize) -> &'static [Square] {
    static SQUARES: LazyLock<Vec<Vec<Square>>> = LazyLock::new(|| (0..=MAX_N).map(list_squares).collect());
    &SQUARES[n]
}

/// For each stick, the squares that it is part of, one bit each.
pub fn breaks(n: usize) -> &'static [u64] {
    static BREAKS: LazyLock<Vec<Vec<u64>>> = LazyLock::new(|| {
        let list = |n| {
            (0..=stick_count(n)).map(|stick| select(n, |square| square.outline.contains(&stick))).collect()
        };
        (0..=MAX_N).map(list).collect()
    });
    &BREAKS[n]
}

/// The squares that pass `test`, one bit each.
pub fn select(n: usize, test: impl Fn(&Square) -> bool) -> u64 {
    squares(n).iter().enumerate().map(|(at, square)| u64::from(test(square)) << at).sum()
}

fn list_squares(n: usize) -> Vec<Square> {
    let mut squares = Vec::new();
    for side in 1..=n {
        for row in 0..=n - side {
            for column in 0..=n - side {
                let outline = outline(n, row, column, side);
                squares.push(Square { row, column, side, bits: bits_of(&outline), outline });
            }
        }
    }
    squares
}

fn outline(n: usize, row: usize, column: usize, side: usize) -> Vec<u8> {
    let top = 2 * row;
    let left = 2 * column;
    let bottom = 2 * (row + side);
    let right = 2 * (column + side);
    let mut sticks = Vec::new();
    for along in (1..2 * side).step_by(2) {
        let points = [(top, left + along), (bottom, left + along), (top + along, left), (top + along, right)];
        sticks.extend(points.map(|point| stick_at(n, point)));
    }
    sticks.sort_unstable();
    sticks
}

pub fn bits_of(sticks: &[u8]) -> u64 {
    sticks.iter().fold(0, |bits, stick| bits | 1 << stick)
}

/// The places of the set bits, lowest first.
pub fn members(mut bits: u64) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as u8);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// The grid that has just the sticks of `present`.
pub fn grid_with(n: usize, present: u64) -> StickGrid {
    // Sticks are numbered from 1.
    let all_sticks = ((1 << stick_count(n)) - 1) << 1;
    let absent = all_sticks & !present;
    let mut missing = Vec::with_capacity(absent.count_ones() as usize);
    missing.extend(members(absent));
    StickGrid { n, missing }
}

pub fn intact_squares(grid: &StickGrid) -> impl Iterator<Item = &'static Square> {
    let is_intact = is_intact_in(grid);
    squares(grid.n).iter().filter(move |square| is_intact(square))
}

/// The intact squares, one bit each.
pub fn position_of(grid: &StickGrid) -> u64 {
    select(grid.n, is_intact_in(grid))
}

fn is_intact_in(grid: &StickGrid) -> impl Fn(&Square) -> bool {
    let missing = bits_of(&grid.missing);
    move |square| square.bits & missing == 0
}
