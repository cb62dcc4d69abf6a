//! `all-subsets`: tries every subset of the remaining sticks, smallest first.

use super::StickGrid;
use super::geometry::{squares, stick_count};

/// The number of subsets that are tried before giving up. It covers every grid up to 2×2, and sparse ones of any size.
pub const BUDGET: u64 = 3_000;

/// The size of the smallest subset that leaves no square, or `None` after `budget` subsets.
pub fn all_subsets(grid: &StickGrid, mut budget: u64) -> Option<u32> {
    let mut present: Vec<bool> =
        (0..=stick_count(grid.n)).map(|stick| !grid.missing.contains(&stick)).collect();
    let remaining: Vec<usize> = (1..present.len()).filter(|&stick| present[stick]).collect();
    let mut count = 0;
    while !can_destroy(grid.n, &mut present, &remaining, count, &mut budget)? {
        count += 1;
    }
    Some(count)
}

/// Whether taking some `count` of the `candidates` leaves no square.
fn can_destroy(
    n: usize,
    present: &mut [bool],
    candidates: &[usize],
    count: u32,
    budget: &mut u64,
) -> Option<bool> {
    if count == 0 {
        *budget = budget.checked_sub(1)?;
        let is_intact = |outline: &[u8]| outline.iter().all(|&stick| present[usize::from(stick)]);
        return Some(!squares(n).iter().any(|square| is_intact(&square.outline)));
    }
    for (at, &stick) in candidates.iter().enumerate() {
        present[stick] = false;
        let destroys = can_destroy(n, present, &candidates[at + 1..], count - 1, budget)?;
        present[stick] = true;
        if destroys {
            return Some(true);
        }
    }
    Some(false)
}
