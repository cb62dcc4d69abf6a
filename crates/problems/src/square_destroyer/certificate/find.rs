//! Looks for a certificate, by a search that writes down why each of its dead ends is one.

use super::{Certificate, RefutationStep};
use crate::square_destroyer::StickGrid;
use crate::square_destroyer::geometry::{Square, bits_of, breaks, members, select, squares};

pub fn find(grid: &StickGrid) -> Certificate {
    let n = grid.n;
    let missing = bits_of(&grid.missing);
    // Unit squares of one checkerboard colour share no stick, so they make a good start for a closing list.
    let colours = [0, 1]
        .map(|parity| select(n, |square| square.side == 1 && (square.row + square.column) % 2 == parity));
    let mut search = RefutationSearch {
        squares: squares(n),
        breaks: breaks(n),
        colours,
        sticks: Vec::new(),
        steps: Vec::new(),
    };
    let intact = select(n, |square| square.bits & missing == 0);
    let mut sticks_left = 0;
    let mut refutation = Vec::new();
    while !search.destroys(intact, 0, sticks_left) {
        refutation = std::mem::take(&mut search.steps);
        sticks_left += 1;
    }
    Certificate { sticks: search.sticks, refutation }
}

struct RefutationSearch {
    squares: &'static [Square],
    breaks: &'static [u64],
    colours: [u64; 2],
    sticks: Vec<u8>,
    steps: Vec<RefutationStep>,
}

impl RefutationSearch {
    fn destroys(&mut self, intact: u64, mut kept: u64, sticks_left: u32) -> bool {
        let squares = self.squares;
        let takeable = move |square: u8| squares[usize::from(square)].bits & !kept;
        for colour in self.colours {
            let named = apart([intact & colour, intact & !colour], takeable);
            if named.count_ones() > sticks_left {
                self.steps.push(RefutationStep::Close(named));
                return false;
            }
        }
        let Some(square) = members(intact).min_by_key(|&square| takeable(square).count_ones()) else {
            return true;
        };
        self.steps.push(RefutationStep::Split(square));
        for stick in members(takeable(square)) {
            if self.destroys(intact & !self.breaks[usize::from(stick)], kept, sticks_left - 1) {
                self.sticks.push(stick);
                return true;
            }
            kept |= 1 << stick;
        }
        false
    }
}

/// The squares of each group in turn that share no takeable stick with one chosen before, one bit each.
fn apart(groups: [u64; 2], takeable: impl Fn(u8) -> u64) -> u64 {
    let mut named = 0;
    let mut claimed = 0;
    for group in groups {
        for square in members(group) {
            // As a number and not a branch, since a processor cannot predict it.
            let is_apart = u64::from(takeable(square) & claimed == 0);
            named |= is_apart << square;
            claimed |= takeable(square) * is_apart;
        }
    }
    named
}
