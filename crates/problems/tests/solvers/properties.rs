//! Seeded quickcheck properties.

use std::fmt::Debug;

use dissent_engine::problem::Problem;
use dissent_engine::space::{candidates, read_all, write_all};
use dissent_problems::fatmouse::{CheeseGrid, FatMouse};
use dissent_problems::square_destroyer::geometry::{stick_count, turned};
use dissent_problems::square_destroyer::{SquareDestroyer, StickGrid};
use dissent_problems::{BuiltIn, fatmouse, square_destroyer};
use quickcheck::{Arbitrary, Gen};

use fatmouse::memo_dfs::vector as most_cheese;
use square_destroyer::bitmask_iddfs::tuned as fewest_sticks;

/// Checks a property on `tests` inputs with n up to `size`. None can be discarded.
#[track_caller]
pub fn holds<T: Arbitrary + Debug>(tests: u64, size: usize, property: fn(T) -> bool) {
    let mut runner = quickcheck::QuickCheck::new().rng(Gen::from_size_and_seed(size, 1));
    runner = runner.tests(tests).max_tests(tests).min_tests_passed(tests);
    runner.quickcheck(property);
}

fn is_right<P: BuiltIn>(case: P::Case) -> bool {
    let problem = P::default();
    let Some(certified) = problem.certified(&case) else { return false };
    problem.reference(&case).is_none_or(|naive| naive == certified)
        && P::solvers().iter().all(|solver| (solver.solve)(&case) == certified)
}

#[test]
fn solvers_and_references_agree() {
    holds(1_000, 8, is_right::<FatMouse>);
    holds(500, 5, is_right::<SquareDestroyer>);
}

fn rebuilt(grid: &CheeseGrid, k: usize, cheese: impl Fn(usize, usize) -> u8) -> CheeseGrid {
    let n = grid.n();
    CheeseGrid::new(n, k, (0..n * n).map(|cell| cheese(cell / n, cell % n)).collect()).unwrap()
}

fn with_k(grid: &CheeseGrid, k: usize) -> u32 {
    most_cheese(&rebuilt(grid, k, |row, column| grid.cheese(row, column)))
}

#[test]
fn transposing_a_cheese_grid_changes_nothing() {
    holds(500, 100, |grid: CheeseGrid| {
        most_cheese(&grid) == most_cheese(&rebuilt(&grid, grid.k(), |row, column| grid.cheese(column, row)))
    });
}

#[test]
fn raising_k_past_the_side_changes_nothing() {
    holds(200, 100, |grid: CheeseGrid| with_k(&grid, (grid.n() - 1).max(1)) == with_k(&grid, 100));
}

#[test]
fn a_larger_k_never_lowers_the_answer() {
    holds(300, 100, |(grid, more): (CheeseGrid, u8)| {
        with_k(&grid, (grid.k() + 1 + usize::from(more % 8)).min(100)) >= most_cheese(&grid)
    });
}

#[test]
fn the_eight_symmetries_of_a_stick_grid_change_nothing() {
    holds(500, 5, |grid: StickGrid| {
        (1..8).all(|symmetry| fewest_sticks(&turned(&grid, symmetry)) == fewest_sticks(&grid))
    });
    let corner = StickGrid::new(2, vec![1]).unwrap();
    let mut images: Vec<u8> = (0..8).map(|symmetry| turned(&corner, symmetry).missing()[0]).collect();
    images.sort();
    assert_eq!(images, [1, 2, 3, 5, 8, 10, 11, 12]);
}

#[test]
fn one_more_missing_stick_lowers_the_answer_by_0_or_1() {
    holds(200, 5, |grid: StickGrid| {
        let answer = fewest_sticks(&grid);
        let without = |stick| StickGrid::new(grid.n(), [grid.missing(), &[stick]].concat());
        (1..=stick_count(grid.n()))
            .filter_map(without)
            .all(|less| matches!(answer.checked_sub(fewest_sticks(&less)), Some(0 | 1)))
    });
}

fn is_legal<P: Problem<Case: PartialEq>>(problem: &P, case: &P::Case) -> bool {
    read_all(problem, write_all(problem, std::slice::from_ref(case)).as_bytes())
        .is_ok_and(|read| read[0] == *case)
}

/// Follows a chain of shrink candidates to its end.
fn shrinks_legally<P: BuiltIn<Case: PartialEq>>((mut case, pick): (P::Case, usize)) -> bool {
    let problem = P::default();
    for _ in 0..10_000 {
        let smaller = candidates(&problem, &case);
        if !smaller
            .iter()
            .all(|next| is_legal(&problem, next) && problem.weight(next) < problem.weight(&case))
        {
            return false;
        }
        let Some(at) = pick.checked_rem(smaller.len()) else { return true };
        case = smaller[at].clone();
    }
    false
}

#[test]
fn generated_inputs_are_legal() {
    holds(1_000, 100, |grid: CheeseGrid| is_legal(&FatMouse, &grid));
    holds(1_000, 5, |grid: StickGrid| is_legal(&SquareDestroyer, &grid));
}

#[test]
fn shrink_candidates_are_legal_and_shrinking_ends() {
    holds(30, 6, shrinks_legally::<FatMouse>);
    holds(60, 5, shrinks_legally::<SquareDestroyer>);
    assert!(FatMouse.tiniest().iter().all(|grid| is_legal(&FatMouse, grid)));
    assert!(SquareDestroyer.tiniest().iter().all(|grid| is_legal(&SquareDestroyer, grid)));
}

#[test]
fn any_bytes_are_a_legal_input() {
    holds(1_000, 200, |bytes: Vec<u8>| {
        let source = || arbitrary::Unstructured::new(&bytes);
        is_legal(&FatMouse, &source().arbitrary().unwrap())
            && is_legal(&SquareDestroyer, &source().arbitrary().unwrap())
    });
}

#[test]
fn changing_one_byte_of_a_grids_cells_changes_one_cell() {
    let mut bytes = [vec![4, 0, 0, 2, 0], (0..25).collect()].concat();
    let grid = |bytes: &[u8]| arbitrary::Unstructured::new(bytes).arbitrary::<CheeseGrid>().unwrap();
    let before = grid(&bytes);
    bytes[20] = 77;
    let after = grid(&bytes);
    assert_eq!(
        (0..25).filter(|cell| before.cheese(cell / 5, cell % 5) != after.cheese(cell / 5, cell % 5)).count(),
        1
    );
}

#[test]
fn quickcheck_shrinks_with_the_real_moves() {
    let grid = StickGrid::new(2, vec![7, 3]).unwrap();
    assert_eq!(grid.shrink().collect::<Vec<_>>(), candidates(&SquareDestroyer, &grid));
    assert_eq!(grid.shrink().next(), StickGrid::new(2, Vec::new()));
}
