//! The language of `input`: what it generates, reads, refuses, enumerates and shrinks to.

mod enumeration;
mod errors;
mod forms;
mod recipes;
mod searching;
mod shrinking;
mod tactics;

use std::cell::Cell;

use dissent_engine::space::{Choices, Space, generated, read_all, smallest_within, write_all};
use dissent_engine::text::Place;
use dissent_format::{Described, Description};

/// Parses a description that starts on the second line of its problem file.
fn parsed(input: &str) -> Result<Described, String> {
    let description = Description::parse(input, Place { line: 2, column: 1 });
    description.and_then(Described::new).map_err(|error| error.to_string())
}

#[track_caller]
fn problem(input: &str) -> Described {
    parsed(input).unwrap_or_else(|error| panic!("{error} in\n{input}"))
}

fn samples(input: &str, size: usize, count: u64) -> Vec<String> {
    let problem = problem(input);
    let sample =
        |index| generated(&problem, &mut Choices::seeded(1, index), size.min(problem.max_size())).unwrap();
    (0..count).map(|index| write_all(&problem, &sample(index))).collect()
}

fn numbers(text: &str) -> Vec<i64> {
    text.split_whitespace().filter_map(|token| token.parse().ok()).collect()
}

fn rows(text: &str) -> Vec<Vec<i64>> {
    text.lines().map(numbers).collect()
}

/// With at most so many runs.
#[track_caller]
fn shrunk_within(runs: usize, input: &str, text: &str, fails: impl Fn(&str) -> bool) -> String {
    let problem = problem(input);
    let made = Cell::new(0);
    let written = |case: &_| write_all(&problem, std::slice::from_ref(case));
    let case = read_all(&problem, text.as_bytes()).unwrap().remove(0);
    assert!(fails(&written(&case)));
    let run = &mut |case: &_| {
        made.set(made.get() + 1);
        fails(&written(case))
    };
    written(&smallest_within(&problem, &case, run, &|| made.get() >= runs))
}

#[track_caller]
fn shrunk(input: &str, text: &str, fails: impl Fn(&[i64]) -> bool) -> String {
    shrunk_within(usize::MAX, input, text, |text| fails(&numbers(text)))
}
