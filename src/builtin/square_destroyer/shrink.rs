//! Moves that make a stick grid smaller: in n, then in missing sticks, then in their numbers.

use super::StickGrid;
use super::geometry::{Point, breaks, grid_with, point_of, stick_at, stick_count, turned};
use crate::space::Shrinker;

/// Up to this many missing sticks, trying to replace any two by any one is cheap.
const MERGE_UP_TO: usize = 4;

pub fn weight(grid: &StickGrid) -> Vec<u128> {
    let sticks = grid.missing.iter().map(|&stick| u128::from(stick));
    [grid.n as u128, grid.missing.len() as u128, sticks.clone().sum()].into_iter().chain(sticks).collect()
}

pub fn moves(shrinker: &mut Shrinker<StickGrid>) {
    shrinker.attempt(|grid| grid.missing.clear());
    shrinker.each_cross(
        usize::MAX,
        |grid| grid.n,
        |shrinker, rows, columns| {
            // Closing a band of cells merges the lines on its two sides; either may be the one to stay.
            (0..4).any(|sides| {
                let close = |at: usize, band: &std::ops::Range<usize>, side: usize| match at
                    .checked_sub(2 * band.start + side)
                {
                    None => Some(at),
                    Some(into) => (into >= 2 * band.len()).then(|| at - 2 * band.len()),
                };
                let place = |(row, column)| {
                    Some((close(row, &rows, sides % 2)?, close(column, &columns, sides / 2)?))
                };
                shrinker.offer(|grid| Some(moved(grid, grid.n - rows.len(), place)))
            })
        },
    );
    // A fault may lie in the numbers and not in the picture.
    shrinker.offer(|grid| {
        let n = Some(grid.n - 1).filter(|&n| n > 0)?;
        Some(StickGrid {
            n,
            missing: grid.missing.iter().copied().filter(|&stick| stick <= stick_count(n)).collect(),
        })
    });
    shrinker.list(|grid| &mut grid.missing);
    shrinker.attempt(|grid| grid.missing.sort_unstable());
    for symmetry in 1..8 {
        shrinker.offer(|grid| Some(turned(grid, symmetry)));
    }
    for (up, left) in [(2, 0), (0, 2)] {
        let place = |(row, column): Point| Some((row.checked_sub(up)?, column.checked_sub(left)?));
        shrinker.offer(|grid| Some(moved(grid, grid.n, place)));
    }
    merge_two(shrinker);
    for at in 0..shrinker.best().missing.len() {
        (1..shrinker.best().missing[at]).any(|lower| {
            !shrinker.best().missing.contains(&lower) && shrinker.attempt(|grid| grid.missing[at] = lower)
        });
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
    let spare = (1..=stick_count(n)).filter(|stick| !missing.contains(stick));
    for ((first, second), stick) in pairs.flat_map(|pair| spare.clone().map(move |stick| (pair, stick))) {
        let mut merged = missing.clone();
        merged[first] = stick;
        merged.remove(second);
        let is_worth_a_run = missing.len() <= MERGE_UP_TO || broken(&merged) == broken(&missing);
        if is_worth_a_run && shrinker.attempt(|grid| grid.missing = merged) {
            return;
        }
    }
}

/// Every grid with n = 1, and the nearly complete ones with n = 2 and 3.
pub fn tiniest() -> Vec<StickGrid> {
    let mut grids = Vec::new();
    for (n, most_missing) in [(1, 4), (2, 2)] {
        let sets = (0..1u64 << stick_count(n)).filter(|set| set.count_ones() <= most_missing);
        grids.extend(sets.map(|set| grid_with(n, !(set << 1))));
    }
    grids.extend((0..=stick_count(3)).map(|stick| grid_with(3, !(1 << stick))));
    grids.sort_by_cached_key(weight);
    grids
}
