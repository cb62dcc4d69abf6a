//! A space's moves without the engine, for other people's shrinkers and for tests.

use std::cell::RefCell;

use super::Shrinker;
use crate::space::Space;

/// What a space's moves make of `case` in one step, for a shrinker that wants a list. The coarse
/// moves come first, so cutting the list short loses little.
pub fn candidates<S: Space>(space: &S, case: &S::Case) -> Vec<S::Case> {
    const MOST: usize = 2_000;
    let found = RefCell::new(Vec::new());
    let note_and_refuse = &mut |candidate: &S::Case| {
        found.borrow_mut().push(candidate.clone());
        false
    };
    smallest_within(space, case, note_and_refuse, &|| found.borrow().len() >= MOST);
    found.into_inner()
}

/// The case that the moves lead to from `case`, until the budget `is_spent`.
pub fn smallest_within<S: Space>(
    space: &S,
    case: &S::Case,
    fails: &mut dyn FnMut(&S::Case) -> bool,
    is_spent: &dyn Fn() -> bool,
) -> S::Case {
    let weigh = |case: &S::Case| space.weight(case);
    Shrinker::run(case.clone(), &weigh, fails, is_spent, |shrinker| space.shrink(shrinker))
}
