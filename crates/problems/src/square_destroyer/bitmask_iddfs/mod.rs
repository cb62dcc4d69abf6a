//! `bitmask-iddfs`: iterative deepening over the set of intact squares, one bit each.
//!
//! The search is handed the position and nothing else, not even n. So its answer depends on the
//! position alone, which is what lets a proof over positions stand for every grid.

mod board;

use fearless_simd::{Level, Simd, dispatch};

use self::board::{BLACK, BOARD, Board, UNITS, bits};
use super::StickGrid;

/// Uses the processor's own instructions for counting and finding bits, if it has them.
pub fn tuned(grid: &StickGrid) -> u32 {
    dispatch!(Level::new(), simd => fewest_sticks(simd, BOARD.position(grid)))
}

pub fn portable(grid: &StickGrid) -> u32 {
    dispatch!(Level::baseline(), simd => fewest_sticks(simd, BOARD.position(grid)))
}

#[inline(always)]
fn fewest_sticks(simd: impl Simd, intact: u64) -> u32 {
    let enough = taken_greedily(&BOARD, intact);
    (0..enough).find(|&budget| destroys(simd, &BOARD, intact, u64::MAX, budget)).unwrap_or(enough)
}

/// The upper bound. It is often the answer, and far cheaper than the search that would find that.
#[inline(always)]
fn taken_greedily(board: &Board, mut intact: u64) -> u32 {
    let first_outline = |intact| bits(intact).next().map_or(0, |square| board.outline[square]);
    let mut taken = 0;
    while let Some(stick) = most_breaking(board, intact, first_outline(intact)) {
        intact &= !board.breaks[stick];
        taken += 1;
    }
    taken
}

/// Whether at most `budget` of the `allowed` sticks can break every intact square.
fn destroys(simd: impl Simd, board: &Board, intact: u64, allowed: u64, budget: u32) -> bool {
    simd.vectorize(
        #[inline(always)]
        || {
            if intact == 0 {
                return true;
            }
            let Some(mut allowed) = worth_taking(board, intact, allowed, budget) else { return false };
            let mut choices = narrowest_square(board, intact, allowed);
            while let Some(stick) = most_breaking(board, intact, choices) {
                let left = intact & !board.breaks[stick];
                // Every solution that takes this stick is about to be seen. One that takes a stick
                // which breaks no more could take this one instead.
                allowed &= !breaking_none(board, left, choices);
                choices &= allowed;
                if destroys(simd, board, left, allowed, budget - 1) {
                    return true;
                }
            }
            false
        },
    )
}

/// The lower bound. Squares that share no allowed stick need one each: more of them than the budget
/// is a dead end, and exactly as many leaves no stick to spend outside them.
///
/// Unit squares of one checkerboard colour never share a stick, so each colour starts such a packing.
#[inline(always)]
fn worth_taking(board: &Board, intact: u64, mut allowed: u64, budget: u32) -> Option<u64> {
    let colours = [intact & BLACK, intact & UNITS & !BLACK];
    let spare = [budget.checked_sub(colours[0].count_ones())?, budget.checked_sub(colours[1].count_ones())?];
    for (colour, spare) in colours.into_iter().zip(spare) {
        let mut packed = bits(colour).fold(0, |sticks, square| sticks | board.outline[square]);
        let mut others = 0;
        for square in bits(intact & !colour) {
            let sticks = board.outline[square] & allowed;
            let is_apart = sticks & packed == 0;
            others += u32::from(is_apart);
            packed |= if is_apart { sticks } else { 0 };
        }
        if spare.checked_sub(others)? == 0 {
            allowed &= packed;
        }
    }
    Some(allowed)
}

/// The allowed sticks of the intact square that has the fewest.
#[inline(always)]
fn narrowest_square(board: &Board, intact: u64, allowed: u64) -> u64 {
    let sticks = |square: usize| board.outline[square % 64] & allowed;
    // With the count and the square in one number, the minimum needs no branch.
    let ranked = bits(intact).map(|square| 64 * sticks(square).count_ones() as usize + square);
    sticks(ranked.fold(usize::MAX, usize::min))
}

/// The stick among `choices` that breaks most squares, which is the likeliest to lead to a solution.
#[inline(always)]
fn most_breaking(board: &Board, intact: u64, choices: u64) -> Option<usize> {
    let ranked = bits(choices).map(|stick| 64 * (board.breaks[stick] & intact).count_ones() as usize + stick);
    ranked.max().map(|rank| rank % 64)
}

/// The sticks among `choices` that break none of these squares.
#[inline(always)]
fn breaking_none(board: &Board, squares: u64, choices: u64) -> u64 {
    bits(choices).map(|stick| u64::from(board.breaks[stick] & squares == 0) << stick).sum()
}
