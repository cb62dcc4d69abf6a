//! The search with vector scans, on the widest instructions that the processor has.
//!
//! The grid and the memo are kept twice, by rows and by columns, so that the range of a move is
//! contiguous either way. One comparison then finds the larger cells among 32, a bit set tells which
//! of them are still to be visited, and a masked maximum reads the memo.
//!
//! Whether any is left to visit cannot be predicted, so as little as possible waits for that branch:
//! the memo is read before it.

use fearless_simd::{Level, dispatch, i8x32, i16x16, mask8x32, prelude::*};

use crate::fatmouse::CheeseGrid;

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
        1 => VectorSearch::<_, 1>::new(simd, grid).visit(0, 0),
        2 => VectorSearch::<_, 2>::new(simd, grid).visit(0, 0),
        _ => VectorSearch::<_, 4>::new(simd, grid).visit(0, 0),
    });
    best.cast_unsigned().into()
}

/// A move's range fits in `VECTORS` vectors.
struct VectorSearch<S, const VECTORS: usize> {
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
    visited: [u64; 2],
}

impl Line {
    #[inline(always)]
    fn visit(&mut self, at: usize) {
        self.visited[at / 64] |= 1 << (at % 64);
    }

    /// The place of the first of `moves` that is still to be visited.
    #[inline(always)]
    fn unvisited<S: Simd, const VECTORS: usize>(&self, moves: &Moves<S, VECTORS>) -> Option<usize> {
        let visited = u128::from(self.visited[0]) | u128::from(self.visited[1]) << 64;
        let left = moves.bits & !(visited >> moves.start);
        (left != 0).then(|| moves.start + left.trailing_zeros() as usize)
    }
}

/// The cells of one line that are one move away.
struct Moves<S: Simd, const VECTORS: usize> {
    /// The place in the line of the first lane.
    start: usize,
    lanes: [mask8x32<S>; VECTORS],
    /// The same cells, a bit for each lane.
    bits: u128,
}

impl<S: Simd, const VECTORS: usize> VectorSearch<S, VECTORS> {
    #[inline(always)]
    fn new(simd: S, grid: &CheeseGrid) -> Self {
        let mut lines = vec![[Line { cheese: [0; WIDTH], best: [0; WIDTH], visited: [0; 2] }; 2]; grid.n];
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
                // One check here saves several below.
                assert!(row.max(column) < self.lines.len().min(WIDTH));
                let here = self.lines[row][ROW].cheese[column];
                self.lines[row][ROW].visit(column);
                self.lines[column][COLUMN].visit(row);
                let across = self.moves(&self.lines[row][ROW], column, here);
                let down = self.moves(&self.lines[column][COLUMN], row, here);
                let known = self
                    .most(&self.lines[row][ROW], &across)
                    .max(self.most(&self.lines[column][COLUMN], &down));
                // A move that is visited on the way from another has the lesser best of the two.
                let mut onward = known.reduce_max();
                while let Some(next) = self.lines[row][ROW].unvisited(&across) {
                    onward = onward.max(self.visit(row, next));
                }
                while let Some(next) = self.lines[column][COLUMN].unvisited(&down) {
                    onward = onward.max(self.visit(next, column));
                }
                let best = i16::from(here) + onward;
                self.lines[row][ROW].best[column] = best;
                self.lines[column][COLUMN].best[row] = best;
                best
            },
        )
    }

    #[inline(always)]
    fn moves(&self, line: &Line, at: usize, here: i8) -> Moves<S, VECTORS> {
        let low = at.saturating_sub(self.k);
        let high = WIDTH.min(at + self.k + 1);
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
        moves
    }

    /// Lane by lane, the largest best among `moves`. That of an unvisited cell is 0.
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
