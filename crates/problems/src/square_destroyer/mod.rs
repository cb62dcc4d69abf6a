//! Square Destroyer (ICPC Taejon 2001; POJ 1084, UVa 1603).

pub mod bitmask_iddfs;
pub mod certificate;
mod draw;
mod generate_v1;
pub mod geometry;
mod grid;
mod mutants;
mod proof;
pub mod reference;
mod shrink;

pub use grid::StickGrid;

use dissent_engine::problem::Problem;
use dissent_engine::space::{Choices, Layout, Shrinker};
use dissent_engine::text::{ReadError, Reader};

use crate::{BuiltIn, Named};

/// Square Destroyer: the fewest matchsticks to take from a grid so that no square is left.
#[derive(Debug, Clone, Copy, Default)]
pub struct SquareDestroyer;

impl Problem for SquareDestroyer {
    type Case = StickGrid;
    type Answer = u32;

    fn name(&self) -> &str {
        "square-destroyer"
    }

    fn max_size(&self) -> usize {
        grid::MAX_N
    }

    fn size(&self, grid: &StickGrid) -> usize {
        grid.n
    }

    fn generate(&self, choices: &mut Choices, size: usize) -> StickGrid {
        generate_v1::grid(choices, size.clamp(1, grid::MAX_N))
    }

    fn shrink(&self, shrinker: &mut Shrinker<StickGrid>) {
        shrink::moves(shrinker);
    }

    fn read(&self, reader: &mut Reader) -> Result<StickGrid, ReadError> {
        StickGrid::read(reader)
    }

    fn write(&self, grid: &StickGrid, text: &mut String) {
        grid.write(text);
    }

    fn reference(&self, grid: &StickGrid) -> Option<u32> {
        reference::all_subsets(grid, reference::BUDGET)
    }

    fn certified(&self, grid: &StickGrid) -> Option<u32> {
        certificate::check(grid, &certificate::find(grid)).ok()
    }

    fn layout(&self) -> Layout {
        Layout::Counted
    }

    fn weight(&self, grid: &StickGrid) -> Vec<u128> {
        shrink::weight(grid)
    }

    fn tiniest(&self) -> Vec<StickGrid> {
        shrink::TINIEST.clone()
    }

    fn draw(&self, grid: &StickGrid) -> Option<String> {
        Some(draw::with_intact_squares(grid))
    }
}

impl BuiltIn for SquareDestroyer {
    const TITLE: &'static str = "Square Destroyer (POJ 1084, UVa 1603)";
    const DESCRIPTION: &'static str =
        "cases t: 1..1000; n: 1..5; k: 0..2*n*(n+1), missing[k]: 1..2*n*(n+1) distinct";

    fn solvers() -> Vec<Named<StickGrid>> {
        vec![
            Named::new(
                "bitmask-iddfs",
                "iterative deepening over bit masks, with bit instructions chosen at run time",
                bitmask_iddfs::tuned,
            ),
            Named::new(
                "bitmask-iddfs-portable",
                "the same search on the instructions that every processor has",
                bitmask_iddfs::portable,
            ),
        ]
    }

    fn mutants() -> Vec<Named<StickGrid>> {
        mutants::all()
    }
}
