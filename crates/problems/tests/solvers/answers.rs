//! The real solvers, the references and the certificates against answers from elsewhere.

use std::fs;
use std::path::{Path, PathBuf};

use dissent_engine::space::read_all;
use dissent_problems::fatmouse::{CheeseGrid, FatMouse};
use dissent_problems::square_destroyer::{SquareDestroyer, StickGrid};
use dissent_problems::{BuiltIn, fatmouse, square_destroyer};

fn repo(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

fn agrees_with_solved_cases<P: BuiltIn>() {
    let problem = P::default();
    let file = |extension| {
        fs::read_to_string(repo(&format!("tests/fixtures/solved/{}.{extension}", problem.name()))).unwrap()
    };
    let cases = read_all(&problem, file("in").as_bytes()).unwrap();
    let answers: Vec<u32> = file("ans").split_whitespace().map(|answer| answer.parse().unwrap()).collect();
    for solver in P::solvers() {
        assert_eq!(cases.iter().map(solver.solve).collect::<Vec<_>>(), answers, "{}", solver.name);
    }
    let mut reached = 0;
    for (case, &answer) in cases.iter().zip(&answers) {
        assert_eq!(problem.certified(case), Some(answer));
        reached += problem.reference(case).inspect(|&naive| assert_eq!(naive, answer)).iter().count();
    }
    assert!(reached > 10 && reached < cases.len(), "the reference reached {reached} of {}", cases.len());
}

#[test]
fn fatmouse_agrees_with_a_value_ordered_dp() {
    agrees_with_solved_cases::<FatMouse>();
}

#[test]
fn square_destroyer_agrees_with_cp_sat() {
    agrees_with_solved_cases::<SquareDestroyer>();
}

#[test]
fn complete_stick_grids_have_the_known_answers() {
    let complete = [1, 2, 3, 4, 5].map(|n| StickGrid::new(n, Vec::new()).unwrap());
    assert_eq!(complete.each_ref().map(square_destroyer::bitmask_iddfs::tuned), [1, 3, 6, 9, 14]);
    assert_eq!(square_destroyer::reference::all_subsets(&complete[2], u64::MAX), Some(6));
}

#[test]
fn a_move_reaches_exactly_k_cells_at_every_place_in_a_line() {
    // In the second row, the last move is just within reach or just beyond it.
    for k in [1, 15, 16, 31, 32, 33, 63, 64, 98, 99, 100] {
        for (from, to) in (0..100usize).flat_map(|from| {
            [from + k, from + k + 1, from.wrapping_sub(k), from.wrapping_sub(k + 1)].map(|to| (from, to))
        }) {
            if (1..100).contains(&to) {
                let mut cells = vec![0; 100 * 100];
                // A ramp along the top row leads to column `from`, and then down to the second row.
                (0..=from.min(97)).for_each(|column| cells[column] = column as u8);
                cells[100 + from] = 99;
                cells[100 + to] = 100;
                let grid = CheeseGrid::new(100, k, cells).unwrap();
                assert_eq!(
                    fatmouse::memo_dfs::vector(&grid),
                    fatmouse::memo_dfs::portable(&grid),
                    "k {k}, {from} to {to}"
                );
            }
        }
    }
}

#[test]
fn references_count_their_steps() {
    let grid = CheeseGrid::new(2, 1, vec![0, 3, 1, 2]).unwrap();
    assert_eq!([9, 10].map(|budget| fatmouse::reference::all_paths(&grid, budget)), [None, Some(6)]);
    assert_eq!(fatmouse::reference::all_paths(&CheeseGrid::new(2, 1, vec![7; 4]).unwrap(), 2), Some(7));
    let square = StickGrid::new(1, Vec::new()).unwrap();
    assert_eq!(
        [1, 2].map(|budget| square_destroyer::reference::all_subsets(&square, budget)),
        [None, Some(1)]
    );
    // The empty set, eight single sticks, and pairs up to the first that is enough.
    let two_apart = StickGrid::new(2, vec![2, 5, 8, 11]).unwrap();
    assert_eq!(
        [12, 13].map(|budget| square_destroyer::reference::all_subsets(&two_apart, budget)),
        [None, Some(2)]
    );
}
