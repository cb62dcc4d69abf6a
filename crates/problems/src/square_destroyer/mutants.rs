//! Planted bugs, each a slip in an ordinary deepening search. They share nothing with the real solvers.

use super::StickGrid;
use super::geometry::{Square, bits_of, members, point_of, squares, stick_count};
use crate::Named;

#[derive(Clone, Copy, PartialEq)]
enum Bug {
    NeverZero,
    UnitsOnly,
    NoOuterSquare,
    WrongNumbering,
    SortedOnly,
    Room16,
    Greedy,
    GreedyBranching,
    Shift32,
    NearlyComplete,
    StartTooDeep,
    Depth13,
    SmallTable,
}

pub fn all() -> Vec<Named<StickGrid>> {
    let bugs = [
        (Bug::NeverZero, "never-zero", "starts deepening at 1"),
        (Bug::UnitsOnly, "units-only", "sees only the unit squares"),
        (Bug::NoOuterSquare, "no-outer-square", "forgets the largest square"),
        (Bug::WrongNumbering, "wrong-numbering", "numbers the upright sticks of each row from the right"),
        (Bug::SortedOnly, "sorted-only", "expects the missing sticks in rising order"),
        (Bug::Room16, "room-16", "has room for 16 missing sticks"),
        (Bug::Greedy, "greedy", "always takes the stick that breaks most squares"),
        (
            Bug::GreedyBranching,
            "greedy-branching",
            "branches only on a square's sticks that break most squares",
        ),
        (Bug::Shift32, "shift-32", "makes its 64-bit mask with a 32-bit shift; needs n > 3"),
        (Bug::NearlyComplete, "nearly-complete", "holds that one missing stick saves one; wrong for n > 3"),
        (
            Bug::StartTooDeep,
            "start-too-deep",
            "holds that no stick breaks more than two squares of a size; needs n > 3",
        ),
        (Bug::Depth13, "depth-13", "gives up at depth 13; needs a nearly complete 5x5 grid"),
        (Bug::SmallTable, "small-table", "has a table for 50 squares, and panics; needs n = 5"),
    ];
    bugs.map(|(bug, name, about)| Named::mutant(name, about, move |grid| solve(grid, bug))).into()
}

fn solve(grid: &StickGrid, bug: Bug) -> u32 {
    if bug == Bug::NearlyComplete && grid.n > 3 && grid.missing.len() == 1 {
        return solve(&StickGrid { n: grid.n, missing: Vec::new() }, bug) - 1;
    }
    let intact = intact_squares(grid, bug);
    let mut outlines: Vec<u64> = intact.iter().map(|square| square.bits).collect();
    if bug == Bug::SmallTable {
        let mut table = [0; 50];
        outlines.iter().enumerate().for_each(|(at, &outline)| table[at] = outline);
        outlines = table[..outlines.len()].to_vec();
    }
    let mut depth = match bug {
        Bug::Greedy => return greedily(outlines, grid.n),
        Bug::NeverZero => 1,
        Bug::StartTooDeep => half_of_the_commonest_size(&intact),
        _ => 0,
    };
    let gives_up = |depth| bug == Bug::Depth13 && depth == 13;
    while !gives_up(depth) && !destroys(&outlines, 0, depth, bug) {
        depth += 1;
    }
    depth
}

fn intact_squares(grid: &StickGrid, bug: Bug) -> Vec<&'static Square> {
    let missing = read_missing(grid, bug);
    let is_seen = |square: &Square| match bug {
        Bug::UnitsOnly => square.side == 1,
        Bug::NoOuterSquare => square.side == 1 || square.side < grid.n,
        _ => true,
    };
    let mut intact: Vec<&Square> =
        squares(grid.n).iter().filter(|square| is_seen(square) && square.bits & missing == 0).collect();
    // One checkerboard colour first, for a better bound.
    intact.sort_by_key(|square| (square.side, (square.row + square.column) % 2));
    intact
}

fn half_of_the_commonest_size(intact: &[&Square]) -> u32 {
    let most_alike = intact.chunk_by(|a, b| a.side == b.side).map(<[_]>::len).max().unwrap_or(0);
    most_alike.div_ceil(2) as u32
}

fn greedily(mut outlines: Vec<u64>, n: usize) -> u32 {
    let mut taken = 0;
    while !outlines.is_empty()
        && let Some(stick) = (1..=stick_count(n)).max_by_key(|&stick| breaks(&outlines, stick))
    {
        outlines.retain(|outline| outline >> stick & 1 == 0);
        taken += 1;
    }
    taken
}

fn read_missing(grid: &StickGrid, bug: Bug) -> u64 {
    let mut sticks = grid.missing.clone();
    match bug {
        Bug::Room16 => sticks.truncate(16),
        Bug::SortedOnly => sticks.dedup_by(|next, last| next < last),
        Bug::Shift32 => sticks.iter_mut().for_each(|stick| *stick = (*stick - 1) % 32 + 1),
        Bug::WrongNumbering => {
            for stick in &mut sticks {
                let (row, column) = point_of(grid.n, *stick);
                if row % 2 == 1 {
                    *stick = *stick + (grid.n - column / 2) as u8 - (column / 2) as u8;
                }
            }
        }
        _ => {}
    }
    bits_of(&sticks)
}

fn breaks(outlines: &[u64], stick: u8) -> usize {
    outlines.iter().filter(|&outline| outline >> stick & 1 == 1).count()
}

fn destroys(outlines: &[u64], mut banned: u64, depth: u32, bug: Bug) -> bool {
    let allowed = outlines.iter().map(|outline| outline & !banned);
    let Some(mut choices) = allowed.clone().min_by_key(|sticks| sticks.count_ones()) else { return true };
    if count_apart(allowed) > depth {
        return false;
    }
    if bug == Bug::GreedyBranching {
        let most = members(choices).map(|stick| breaks(outlines, stick)).max();
        let best: Vec<u8> = members(choices).filter(|&stick| Some(breaks(outlines, stick)) == most).collect();
        choices = bits_of(&best);
    }
    members(choices).any(|stick| {
        let left: Vec<u64> = outlines.iter().copied().filter(|outline| outline >> stick & 1 == 0).collect();
        let found = destroys(&left, banned, depth - 1, bug);
        banned |= 1 << stick;
        found
    })
}

/// A lower bound: these many of the outlines share no stick.
fn count_apart(outlines: impl Iterator<Item = u64>) -> u32 {
    let mut count = 0;
    let mut used = 0;
    for sticks in outlines {
        if sticks & used == 0 {
            count += 1;
            used |= sticks;
        }
    }
    count
}
