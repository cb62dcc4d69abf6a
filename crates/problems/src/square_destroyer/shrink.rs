//! Moves that make a stick grid smaller: in n, then in missing sticks, then in their numbers.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::LazyLock;

use dissent_engine::space::Shrinker;

use super::StickGrid;
use super::geometry::{Point, breaks, grid_with, point_of, position_of, stick_at, stick_count, turned};

/// Up to this many missing sticks, trying to replace any two by any one is cheap.
const MERGE_UP_TO: usize = 4;

pub fn weight(grid: &StickGrid) -> Vec<u128> {
    let sticks = grid.missing.iter().map(|&stick| u128::from(stick));
    [grid.n as u128, grid.missing.len() as u128, sticks.clone().sum()].into_iter().chain(sticks).collect()
}

pub fn moves(shrinker: &mut Shrinker<StickGrid>) {
    shrinker.attempt(|grid| grid.missing.clear());
    shrinker.each_cross(usize::MAX, |grid| grid.n, close_bands);
    shrinker.offer(with_the_same_numbers);
    shrinker.list(|grid| &mut grid.missing);
    shrinker.attempt(|grid| grid.missing.sort_unstable());
    for symmetry in 1..8 {
        shrinker.offer(|grid| Some(turned(grid, symmetry)));
    }
    shrinker.offer(|grid| Some(shifted(grid, 1, 0)));
    shrinker.offer(|grid| Some(shifted(grid, 0, 1)));
    merge_two(shrinker);
    for at in 0..shrinker.best().missing.len() {
        lower_stick(shrinker, at);
    }
}

/// Closing a band of cells merges the lines on its two sides. One of them goes.
#[derive(Clone, Copy)]
enum Lost {
    NearLine,
    FarLine,
}

fn close_bands(shrinker: &mut Shrinker<StickGrid>, rows: Range<usize>, columns: Range<usize>) -> bool {
    use Lost::{FarLine, NearLine};
    let ways = [(NearLine, NearLine), (FarLine, NearLine), (NearLine, FarLine), (FarLine, FarLine)];
    ways.into_iter().any(|(lost_row, lost_column)| {
        let place =
            |(row, column)| Some((closed(row, &rows, lost_row)?, closed(column, &columns, lost_column)?));
        shrinker.offer(|grid| Some(moved(grid, grid.n - rows.len(), place)))
    })
}

/// Where a coordinate, in half sticks, is once a band of cells is closed. It is nowhere if it was within the band.
fn closed(at: usize, band: &Range<usize>, lost: Lost) -> Option<usize> {
    let gone = match lost {
        Lost::NearLine => 2 * band.start..2 * band.end,
        Lost::FarLine => 2 * band.start + 1..2 * band.end + 1,
    };
    if at < gone.start { Some(at) } else { (at >= gone.end).then(|| at - gone.len()) }
}

/// The next smaller grid, since a bug may lie in the numbers and not in the picture.
fn with_the_same_numbers(grid: &StickGrid) -> Option<StickGrid> {
    let n = grid.n - 1;
    let missing = grid.missing.iter().copied().filter(|&stick| stick <= stick_count(n)).collect();
    (n > 0).then_some(StickGrid { n, missing })
}

/// The missing sticks, moved up and left by whole cells.
fn shifted(grid: &StickGrid, up: usize, left: usize) -> StickGrid {
    moved(grid, grid.n, |(row, column)| Some((row.checked_sub(2 * up)?, column.checked_sub(2 * left)?)))
}

/// Puts the lowest number that still fails in place of one missing stick.
fn lower_stick(shrinker: &mut Shrinker<StickGrid>, at: usize) {
    for lower in 1..shrinker.best().missing[at] {
        if !shrinker.best().missing.contains(&lower) && shrinker.attempt(|grid| grid.missing[at] = lower) {
            return;
        }
    }
}

/// A grid of side `n` whose missing sticks are where `place` sends them.
fn moved(grid: &StickGrid, n: usize, place: impl Fn(Point) -> Option<Point>) -> StickGrid {
    let points = grid.missing.iter().filter_map(|&stick| place(point_of(grid.n, stick)));
    StickGrid { n, missing: points.map(|point| stick_at(n, point)).collect() }
}

/// Replaces two missing sticks by one. In a long list it tries only those that break the same squares.
fn merge_two(shrinker: &mut Shrinker<StickGrid>) {
    let StickGrid { n, missing } = shrinker.best().clone();
    let broken =
        |sticks: &[u8]| sticks.iter().fold(0, |squares, &stick| squares | breaks(n)[usize::from(stick)]);
    let pairs = (0..missing.len()).flat_map(|second| (0..second).map(move |first| (first, second)));
    for (first, second) in pairs {
        for stick in (1..=stick_count(n)).filter(|stick| !missing.contains(stick)) {
            let mut merged = missing.clone();
            merged[first] = stick;
            merged.remove(second);
            let is_worth_a_run = missing.len() <= MERGE_UP_TO || broken(&merged) == broken(&missing);
            if is_worth_a_run && shrinker.attempt(|grid| grid.missing = merged) {
                return;
            }
        }
    }
}

/// Every grid up to n = 2, as far as the squares can tell them apart: the lightest with each position.
pub static TINIEST: LazyLock<Vec<StickGrid>> = LazyLock::new(|| {
    let of_side = |n| (0..1u64 << stick_count(n)).map(move |set| grid_with(n, set << 1));
    let mut grids: Vec<StickGrid> = (1..=2).flat_map(of_side).collect();
    grids.sort_by_cached_key(weight);
    let mut seen = HashSet::new();
    grids.retain(|grid| seen.insert((grid.n, position_of(grid))));
    grids
});
