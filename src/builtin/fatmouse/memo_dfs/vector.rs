//! The search with vector scans, on the widest instructions that the processor has.
//!
//! The grid and the memo are kept twice, by rows and by columns, so that the range of a move is
//! contiguous either way. One comparison then finds the larger cells among 32, a bit set tells which
//! of them are still to be visited, and a masked maximum reads the memo.

use fearless_simd::{Level, dispatch, i8x32, i16x16, mask8x32, prelude::*};

use crate::builtin::fatmouse::CheeseGrid;

const LANES: usize = 32;
/// The longest line, 100 cells, takes four vectors.
const WIDTH: usize = 4 * LANES;
/// The two lines that have each number.
const ROW: usize = 0;
const COLUMN: usize = 1;

/// Read at an offset, this gives the lanes before or after a range a threshold that no cheese exceeds.
static FENCE: [[i8; WIDTH]; 3] = [[i8::MAX; WIDTH], [0; WIDTH], [i8::MAX; WIDTH]];

pub fn solve(grid: &CheeseGrid) -> u32 {
    let best = dispatch!(Level::new(), simd => match grid.n.min(2 * grid.k + 1).div_ceil(LANES) {
        1 => Search::<_, 1>::new(simd, grid).visit(0, 0),
        2 => Search::<_, 2>::new(simd, grid).visit(0, 0),
        _ => Search::<_, 4>::new(simd, grid).visit(0, 0),
    });
    best.cast_unsigned().into()
}

/// A move's range fits in `VECTORS` vectors.
struct Search<S, const VECTORS: usize> {
    simd: S,
    k: usize,
    lines: Vec<[Line; 2]>,
}

#[derive(Clone, Copy)]
#[repr(align(32))]
struct Line {
    cheese: [i8; WIDTH],
    best: [i16; WIDTH],
    /// A bit for each cell.
    visited: u128,
}

/// The cells of one line that are one move away.
struct Moves<S: Simd, const VECTORS: usize> {
    /// The place in the line of the first lane.
    start: usize,
    lanes: [mask8x32<S>; VECTORS],
    /// The same cells, by their place in the line.
    bits: u128,
}

impl<S: Simd, const VECTORS: usize> Search<S, VECTORS> {
    #[inline(always)]
    fn new(simd: S, grid: &CheeseGrid) -> Self {
        let mut lines = vec![[Line { cheese: [0; WIDTH], best: [0; WIDTH], visited: 0 }; 2]; grid.n];
        for (row, cells) in grid.cells.chunks_exact(grid.n).enumerate() {
            for (copy, cell) in lines[row][ROW].cheese.iter_mut().zip(cells) {
                *copy = cell.cast_signed();
            }
            for (pair, cell) in lines.iter_mut().zip(cells) {
                pair[COLUMN].cheese[row] = cell.cast_signed();
            }
        }
        Self { simd, k: grid.k, lines }
    }

    fn visit(&mut self, row: usize, column: usize) -> i16 {
        self.simd.vectorize(
            #[inline(always)]
            || {
                let here = self.lines[row][ROW].cheese[column];
                self.lines[row][ROW].visited |= 1 << column;
                self.lines[column][COLUMN].visited |= 1 << row;
                let across = self.moves(&self.lines[row][ROW], column, here);
                let down = self.moves(&self.lines[column][COLUMN], row, here);
                while let next @ 1.. = across.bits & !self.lines[row][ROW].visited {
                    self.visit(row, next.trailing_zeros() as usize);
                }
                while let next @ 1.. = down.bits & !self.lines[column][COLUMN].visited {
                    self.visit(next.trailing_zeros() as usize, column);
                }
                let onward = self
                    .most(&self.lines[row][ROW], &across)
                    .max(self.most(&self.lines[column][COLUMN], &down));
                let best = i16::from(here) + onward.reduce_max();
                self.lines[row][ROW].best[column] = best;
                self.lines[column][COLUMN].best[row] = best;
                best
            },
        )
    }

    #[inline(always)]
    fn moves(&self, line: &Line, at: usize, here: i8) -> Moves<S, VECTORS> {
        let (low, high) = (at.saturating_sub(self.k), WIDTH.min(at + self.k + 1));
        let start = low.min(WIDTH - VECTORS * LANES);
        let before = &FENCE.as_flattened()[WIDTH - low..][..WIDTH];
        let after = &FENCE.as_flattened()[2 * WIDTH - high..][..WIDTH];
        let mut moves = Moves { start, lanes: [mask8x32::splat(self.simd, false); VECTORS], bits: 0 };
        for (vector, larger) in moves.lanes.iter_mut().enumerate() {
            let lanes = start + vector * LANES..start + (vector + 1) * LANES;
            let fence = i8x32::from_slice(self.simd, &before[lanes.clone()])
                | i8x32::from_slice(self.simd, &after[lanes.clone()]);
            *larger = i8x32::from_slice(self.simd, &line.cheese[lanes]).simd_gt(fence | here);
            moves.bits |= u128::from(larger.to_bitmask()) << (vector * LANES);
        }
        moves.bits <<= start;
        moves
    }

    /// Lane by lane, the largest best among `moves`, which have all been visited.
    #[inline(always)]
    fn most(&self, line: &Line, moves: &Moves<S, VECTORS>) -> i16x16<S> {
        let zero = i16x16::splat(self.simd, 0);
        let mut most = zero;
        let bests = line.best[moves.start..][..VECTORS * LANES].chunks_exact(LANES);
        for (&larger, best) in moves.lanes.iter().zip(bests) {
            let (low, high) = self.simd.widen_mask8x32(larger);
            let (low_best, high_best) = best.split_at(LANES / 2);
            most = most.max(low.select(i16x16::from_slice(self.simd, low_best), zero));
            most = most.max(high.select(i16x16::from_slice(self.simd, high_best), zero));
        }
        most
    }
}
