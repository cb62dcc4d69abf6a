//! FatMouse and Cheese (HDU 1078, ZOJ 1107).

pub mod certificate;
mod draw;
mod generate_v1;
mod grid;
pub mod memo_dfs;
mod mutants;
mod proof;
pub mod reference;
mod shrink;
mod small_numbers;

pub use grid::CheeseGrid;

use dissent_engine::problem::Problem;
use dissent_engine::space::{Choices, Layout, Shrinker};
use dissent_engine::text::{ReadError, Reader};

use crate::{BuiltIn, Named};

/// FatMouse and Cheese: the most cheese on a path of ever larger cells, moving up to `k` at a time.
#[derive(Debug, Clone, Copy, Default)]
pub struct FatMouse;

impl Problem for FatMouse {
    type Case = CheeseGrid;
    type Answer = u32;

    fn name(&self) -> &str {
        "fatmouse"
    }

    fn max_size(&self) -> usize {
        grid::MAX_N
    }

    fn size(&self, grid: &CheeseGrid) -> usize {
        grid.n
    }

    fn generate(&self, choices: &mut Choices, size: usize) -> CheeseGrid {
        generate_v1::grid(choices, size.clamp(1, grid::MAX_N))
    }

    fn shrink(&self, shrinker: &mut Shrinker<CheeseGrid>) {
        shrink::moves(shrinker);
    }

    fn read(&self, reader: &mut Reader) -> Result<CheeseGrid, ReadError> {
        CheeseGrid::read(reader)
    }

    fn write(&self, grid: &CheeseGrid, text: &mut String) {
        grid.write(text);
    }

    fn reference(&self, grid: &CheeseGrid) -> Option<u32> {
        reference::all_paths(grid, reference::BUDGET)
    }

    fn certified(&self, grid: &CheeseGrid) -> Option<u32> {
        certificate::check(grid, &certificate::find(grid)).ok()
    }

    fn layout(&self) -> Layout {
        Layout::Until("-1 -1".to_owned())
    }

    fn weight(&self, grid: &CheeseGrid) -> Vec<u128> {
        shrink::weight(grid)
    }

    fn tiniest(&self) -> Vec<CheeseGrid> {
        shrink::tiniest()
    }

    fn draw(&self, grid: &CheeseGrid) -> Option<String> {
        Some(draw::with_best_path(grid))
    }
}

impl BuiltIn for FatMouse {
    const TITLE: &'static str = "FatMouse and Cheese (HDU 1078, ZOJ 1107)";
    const DESCRIPTION: &'static str =
        "cases until \"-1 -1\"; n: 1..100, k: 1..100; repeat n; cheese[n]: 0..100";

    fn solvers() -> Vec<Named<CheeseGrid>> {
        vec![
            Named::new("memo-dfs", "memoized search with vector scans, chosen at run time", memo_dfs::vector),
            Named::new("memo-dfs-portable", "the same search, a cell at a time", memo_dfs::portable),
        ]
    }

    fn mutants() -> Vec<Named<CheeseGrid>> {
        mutants::all()
    }
}
