//! A `Problem` whose own code has flaws or needs care.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use dissent::{Choices, Failure, Harness, Problem, ReadError, Reader, Shrinker};

use crate::support::{assert_says, entries};

type Grid = Vec<Vec<i64>>;

/// A square grid, whose right answer is always `false`.
#[derive(Clone, Copy)]
struct Square {
    sides: (usize, usize),
    separator: &'static str,
    reference: fn(&Grid) -> bool,
}

const ANY: Square = Square { sides: (1, 9), separator: " ", reference: |_| false };
const MOST: i64 = 1_000_000_000;

impl Problem for Square {
    type Case = Grid;
    type Answer = bool;

    fn name(&self) -> &str {
        "square"
    }

    fn max_size(&self) -> usize {
        self.sides.1
    }

    fn size(&self, grid: &Grid) -> usize {
        assert!(!grid.is_empty() && grid.iter().all(|row| row.len() == grid.len()), "{grid:?}");
        grid.len()
    }

    fn generate(&self, choices: &mut Choices, size: usize) -> Grid {
        let side = size.max(self.sides.0);
        let base = choices.range(0..=MOST - 99);
        (0..side).map(|_| (0..side).map(|_| base + choices.range(0..=99)).collect()).collect()
    }

    fn shrink(&self, shrinker: &mut Shrinker<Grid>) {
        shrinker.grid(|grid| grid);
        let side = shrinker.best().len();
        for cell in 0..side * side {
            shrinker.integer(|grid| &mut grid[cell / side][cell % side], 0);
        }
    }

    fn read(&self, reader: &mut Reader) -> Result<Grid, ReadError> {
        let side = reader.integer("n", self.sides.0..=self.sides.1)?;
        (0..side).map(|_| (0..side).map(|_| reader.integer("a cell", 0..=MOST)).collect()).collect()
    }

    fn write(&self, grid: &Grid, text: &mut String) {
        let rows = grid
            .iter()
            .map(|row| row[..grid.len()].iter().map(i64::to_string).collect::<Vec<_>>().join(self.separator));
        *text += &format!("{}\n{}\n", grid.len(), rows.collect::<Vec<_>>().join("\n"));
    }

    fn reference(&self, grid: &Grid) -> Option<bool> {
        Some((self.reference)(grid))
    }
}

/// With the entries that it saved.
fn failure(
    problem: Square,
    solver: impl Fn(&Grid) -> bool + Send + Sync + 'static,
) -> (Failure, Vec<String>) {
    let corpus = tempfile::tempdir().unwrap();
    let failure =
        Harness::new(problem, solver).seed(1).cases(5_000).jobs(1).corpus(&corpus).check().unwrap_err();
    (failure, entries(&corpus.path().join("square")))
}

fn runs(failure: &Failure) -> u64 {
    let report = failure.to_string();
    report.split(" runs").next().unwrap().rsplit(' ').next().unwrap().replace(',', "").parse().unwrap()
}

#[test]
fn only_a_grid_that_read_could_make_reaches_the_problem() {
    let (failure, _) = failure(ANY, |grid| grid.len() > 3 && grid[0].len() == grid.len());
    assert_eq!(failure.input(), Some("4\n0 0 0 0\n0 0 0 0\n0 0 0 0\n0 0 0 0\n"));
}

#[test]
fn an_input_that_does_not_read_back_is_not_saved() {
    let (failure, saved) = failure(Square { separator: ",", ..ANY }, |grid| grid.len() > 1);
    assert_says(failure, "not saved, since `read` refuses what `write` wrote: 2:1: expected a cell");
    assert_eq!(saved, [""; 0]);
}

#[test]
fn coupled_integers_fall_together() {
    let pair = Square { sides: (2, 2), ..ANY };
    let (creeping, _) =
        failure(pair, |grid| grid[0][0] >= 500 && (1..=30).contains(&grid[0][0].abs_diff(grid[1][1])));
    let (locked, _) = failure(pair, |grid| grid[0][0] >= 500 && grid[0][0] == grid[1][1] + 7);
    assert_eq!([creeping.input(), locked.input()], [Some("2\n500 0\n0 470\n"), Some("2\n500 0\n0 493\n")]);
    assert!(runs(&creeping) < 1_000 && runs(&locked) < 1_000, "{creeping}{locked}");
}

#[test]
fn little_is_spent_below_the_least_size() {
    static CALLS: AtomicU64 = AtomicU64::new(0);
    let solver = |grid: &Grid| (CALLS.fetch_add(1, Relaxed), grid[0][0] > 900_000_000).1;
    assert_eq!(failure(Square { sides: (1, 1), ..ANY }, solver).0.input(), Some("1\n900000001\n"));
    assert!(CALLS.load(Relaxed) < 300, "{CALLS:?}");
}

#[test]
fn a_reference_that_panics_is_blamed_with_its_input() {
    let (failure, saved) =
        failure(Square { reference: |grid| grid.len() > 1 && grid[9].is_empty(), ..ANY }, |_| false);
    assert_says(&failure, "the reference is broken: crash");
    assert_eq!((failure.input(), saved.len()), (Some("2\n0 0\n0 0\n"), 1));
}

#[test]
fn a_fuzzers_bytes_are_shrunk_and_saved() {
    let corpus = tempfile::tempdir().unwrap();
    let failure =
        Harness::new(ANY, |grid| grid.len() > 1).corpus(&corpus).shrink_bytes(&[3, 7, 7]).unwrap_err();
    assert_eq!((failure.input(), failure.path().unwrap().exists()), (Some("2\n0 0\n0 0\n"), true));
}
