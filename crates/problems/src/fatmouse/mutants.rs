//! Planted bugs, each a slip in an ordinary memoized search. They share nothing with the real solvers.

use super::CheeseGrid;
use crate::Named;

#[derive(Clone, Copy, PartialEq)]
enum Bug {
    ShortReach,
    NoJumpOver,
    NeverLeft,
    NeverUp,
    Greedy,
    EmptyStart,
    LongReach,
    RowWrap,
    KModuloN,
    ByteMemo,
    Reach64,
    PackedKey,
    Depth100,
    SmallTable,
}

pub fn all() -> Vec<Named<CheeseGrid>> {
    let bugs = [
        (Bug::ShortReach, "short-reach", "moves at most k-1 when k > 1"),
        (Bug::NoJumpOver, "no-jump-over", "cannot pass a cell with less or equal cheese"),
        (Bug::NeverLeft, "never-left", "never moves left"),
        (Bug::NeverUp, "never-up", "never moves up"),
        (Bug::Greedy, "greedy", "always goes to the smallest larger cell in reach"),
        (Bug::EmptyStart, "empty-start", "skips a start cell of 0"),
        (Bug::LongReach, "long-reach", "moves up to k+1"),
        (Bug::RowWrap, "row-wrap", "runs off the end of a row into the next"),
        (Bug::KModuloN, "k-modulo-n", "reduces k modulo n"),
        (Bug::ByteMemo, "byte-memo", "remembers sums in a byte"),
        (Bug::Reach64, "reach-64", "keeps a move's range in a 64-bit mask; needs n > 65"),
        (Bug::PackedKey, "packed-key", "gives the column six bits of the memo's key; needs n > 64"),
        (Bug::Depth100, "depth-100", "has a stack for 100 cells, where the longest chain has 101"),
        (Bug::SmallTable, "small-table", "counts from 1 in a table of 100, and panics; needs n = 100"),
    ];
    bugs.map(|(bug, name, about)| Named::mutant(name, about, move |grid| solve(grid, bug))).into()
}

fn solve(grid: &CheeseGrid, bug: Bug) -> u32 {
    if bug == Bug::EmptyStart && grid.cells[0] == 0 {
        return 0;
    }
    let reach = match bug {
        Bug::ShortReach => (grid.k - 1).max(1),
        Bug::LongReach => grid.k + 1,
        Bug::KModuloN => grid.k % grid.n,
        Bug::Reach64 => grid.k.min(64),
        _ => grid.k,
    };
    let slots = if bug == Bug::SmallTable { 100 * 100 } else { grid.n * grid.n.max(64) };
    BuggySearch { grid, bug, reach: reach as isize, memo: vec![None; slots] }.best(0, 0, 1)
}

struct BuggySearch<'a> {
    grid: &'a CheeseGrid,
    bug: Bug,
    reach: isize,
    memo: Vec<Option<u16>>,
}

impl BuggySearch<'_> {
    fn best(&mut self, row: isize, column: isize, depth: u32) -> u32 {
        let n = self.grid.n as isize;
        let slot = match self.bug {
            Bug::PackedKey => row << 6 | column,
            Bug::SmallTable => (row + 1) * 100 + column,
            _ => row * n + column,
        } as usize;
        if let Some(known) = self.memo[slot] {
            return known.into();
        }
        let mut targets = self.targets(row, column);
        if self.bug == Bug::Greedy {
            targets.sort_by_key(|&cell| self.grid.cells[cell as usize]);
            targets.truncate(1);
        }
        if self.bug == Bug::Depth100 && depth == 100 {
            targets.clear();
        }
        let onward = targets.into_iter().map(|cell| self.best(cell / n, cell % n, depth + 1)).max();
        let total = u32::from(self.grid.cells[(row * n + column) as usize]) + onward.unwrap_or(0);
        self.memo[slot] = Some(if self.bug == Bug::ByteMemo { (total as u8).into() } else { total as u16 });
        total
    }

    fn targets(&self, row: isize, column: isize) -> Vec<isize> {
        let n = self.grid.n as isize;
        let cells = &self.grid.cells;
        let mut targets = Vec::new();
        for (down, right) in [(0, 1), (1, 0), (0, -1), (-1, 0)] {
            if (self.bug == Bug::NeverLeft && right < 0) || (self.bug == Bug::NeverUp && down < 0) {
                continue;
            }
            for distance in 1..=self.reach {
                let to_row = row + down * distance;
                let to_column = column + right * distance;
                let cell = to_row * n + to_column;
                let is_past_row = to_column >= n && self.bug != Bug::RowWrap;
                if to_column < 0 || is_past_row || !(0..n * n).contains(&cell) {
                    break;
                }
                if cells[cell as usize] > cells[(row * n + column) as usize] {
                    targets.push(cell);
                } else if self.bug == Bug::NoJumpOver {
                    break;
                }
            }
        }
        targets
    }
}
