//! Random cases. Each case has its own swarm parameters, and each of its variables a tactic.
//!
//! A case id names an input only under one [`VERSION`], so any change to what is drawn raises that.

mod attempts;
mod context;
mod generator;
mod graphs;
mod numbers;
mod pass;
mod spacing;
mod strings;
mod swarm;
mod tactics;

pub use swarm::{CaseRequest, keeps_values_small};

use dissent_engine::space::Choices;
use dissent_engine::text::ReadError;

use self::attempts::{Aim, Allowance, Attempt};
use self::generator::Generator;
use super::ambiguity::unambiguous;
use super::language::{Description, MOST_VALUES};
use super::shapes::Pattern;
use super::walk::{Source, WalkError, walk_counting};
use crate::Case;

pub const VERSION: u32 = 4;
pub const NO_INPUT: &str = "no input that fits the description could be found";

/// Each step may hide a search, so failures get far fewer of them than a case may have.
const WORK_FOR_SMALL_CASES: usize = 200_000;
/// Above this, a size is large.
const SMALL: usize = 8;
/// Attempts at one large size, unless they take this many steps.
const ATTEMPTS_AT_A_SIZE: usize = 4;
const MUCH_WORK: usize = 100_000;

/// A case of `size`, or of nearly the largest size below it that the description has, or of any other, or
/// nothing if none turns up.
pub fn generate(
    description: &Description,
    choices: &mut Choices,
    mut size: usize,
    request: CaseRequest,
) -> Option<Case> {
    let draw = draw(description, request);
    while size > SMALL {
        let aim = Aim { size, is_exact: true, keeps_within_small: true };
        let mut work = 0;
        for _ in 0..ATTEMPTS_AT_A_SIZE {
            match draw(choices, aim, &mut work).and_then(|case| unambiguous(description, case)) {
                Ok(case) => return Some(case),
                Err(WalkError::TooLarge) => work = usize::MAX,
                Err(_) => {}
            }
            if work > MUCH_WORK * ATTEMPTS_AT_A_SIZE {
                break;
            }
        }
        size -= size / if work > MUCH_WORK { 2 } else { 4 };
    }
    attempts::search(description, choices, size, Allowance::of_work(WORK_FOR_SMALL_CASES), draw).ok()
}

/// Some legal case, or the reason why there seems to be none.
pub fn witness(description: &mut Description) -> Result<Case, ReadError> {
    let search = |description: &Description, work| {
        attempts::witness(description, work, draw(description, CaseRequest::default()))
    };
    search(description, WORK_FOR_SMALL_CASES).or_else(|error| {
        // Where guides do not help, they only make each step slow. Without them, there is time for many more tries.
        let guides: Vec<_> =
            description.variables.iter_mut().map(|it| std::mem::take(&mut it.guides)).collect();
        let by_chance = search(description, MOST_VALUES);
        description.variables.iter_mut().zip(guides).for_each(|(variable, guides)| variable.guides = guides);
        by_chance.map_err(|_| error)
    })
}

/// One attempt at each of some small cases, whether or not its text would be read as that case.
pub fn samples(description: &Description, count: u64) -> impl Iterator<Item = Case> {
    (0..count).filter_map(|index| {
        let choices = &mut Choices::seeded(0, index);
        let aim = Aim { size: 1 + choices.below(4), is_exact: true, keeps_within_small: false };
        draw(description, CaseRequest::grown(index % 2 == 0, choices))(choices, aim, &mut 0).ok()
    })
}

fn draw(description: &Description, request: CaseRequest) -> impl Attempt {
    move |choices: &mut Choices, aim, work: &mut usize| {
        walk_counting(description, &mut Generator::new(description, choices, aim, request), work)
    }
}

/// Random values for one case, with no count above `size`.
pub fn source<'a>(
    description: &'a Description,
    choices: &'a mut Choices<'_>,
    size: usize,
    pattern: Option<&'a Pattern>,
) -> impl Source {
    let aim = Aim { size, is_exact: false, keeps_within_small: false };
    Generator::new(description, choices, aim, CaseRequest { pattern, ..CaseRequest::default() })
}
