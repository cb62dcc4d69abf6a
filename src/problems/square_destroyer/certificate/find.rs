//! Looks for a certificate, by a search that writes down why each of its dead ends is one.

use super::{Certificate, Step};
use crate::problems::square_destroyer::StickGrid;
use crate::problems::square_destroyer::geometry::{Square, bits_of, members, squares};

pub fn find(grid: &StickGrid) -> Certificate {
    let squares = squares(grid.n);
    // Unit squares of one checkerboard colour share no stick, so they make a good start for a closing list.
    let colour = |parity| {
        subset(squares, u64::MAX, |square| square.side == 1 && (square.row + square.column) % 2 == parity)
    };
    let mut search =
        Search { squares, colours: [colour(0), colour(1)], sticks: Vec::new(), steps: Vec::new() };
    let missing = bits_of(&grid.missing);
    let intact = subset(squares, u64::MAX, |square| square.bits & missing == 0);
    let (mut sticks_left, mut refutation) = (0, Vec::new());
    while !search.destroys(intact, 0, sticks_left) {
        refutation = std::mem::take(&mut search.steps);
        sticks_left += 1;
    }
    Certificate { sticks: search.sticks, refutation }
}

struct Search {
    squares: &'static [Square],
    colours: [u64; 2],
    sticks: Vec<u8>,
    steps: Vec<Step>,
}

impl Search {
    fn destroys(&mut self, intact: u64, mut kept: u64, sticks_left: u32) -> bool {
        let squares = self.squares;
        let takeable = |square: u8| squares[usize::from(square)].bits & !kept;
        for colour in self.colours {
            let (mut named, mut claimed) = (0u64, 0);
            for square in members(intact & colour).chain(members(intact & !colour)) {
                if takeable(square) & claimed == 0 {
                    (named, claimed) = (named | 1 << square, claimed | takeable(square));
                }
            }
            if named.count_ones() > sticks_left {
                self.steps.push(Step::Close(named));
                return false;
            }
        }
        let Some(square) = members(intact).min_by_key(|&square| takeable(square).count_ones()) else {
            return true;
        };
        self.steps.push(Step::Split(square));
        for stick in members(takeable(square)) {
            let left = subset(squares, intact, |square| square.bits >> stick & 1 == 0);
            if self.destroys(left, kept, sticks_left - 1) {
                self.sticks.push(stick);
                return true;
            }
            kept |= 1 << stick;
        }
        false
    }
}

/// Those of the squares in `among` that pass `test`, one bit each.
fn subset(squares: &[Square], among: u64, test: impl Fn(&Square) -> bool) -> u64 {
    among & squares.iter().enumerate().map(|(at, square)| u64::from(test(square)) << at).sum::<u64>()
}
