//! Turns a failing input into the smallest that fails in the same way.
//!
//! Cases are dropped first. Then the space's own moves run on each case until they stall, and a
//! bounded search below the result looks for a way out of the local minimum.

mod below;
mod hang;
mod interestingness;
mod limits;
mod part;
mod prediction;
mod runs;
mod sequence;
mod speculative;

use std::cell::RefCell;

pub use hang::smallest_with_shorter_limits;
pub use interestingness::InterestingnessTest;
pub use part::failing_part;
pub use speculative::smallest_speculatively;

use self::prediction::Prediction;
use self::sequence::{MANY, fewest, made_alike};
use crate::space::{Shrinker, Space, Weight};
use crate::strategy::Origin;

/// The smallest input that `cases` lead to, and the origin of those among them that it was made from.
fn smallest<S: Space>(
    test: &InterestingnessTest<S>,
    cases: &[S::Case],
    origin: &Origin,
) -> (Vec<S::Case>, Origin) {
    let select = |positions: &[usize]| positions.iter().map(|&at| cases[at].clone()).collect::<Vec<_>>();
    let kept = fewest(test, (0..cases.len()).collect(), |positions| test.fails(&select(positions)));
    (shrink_cases(test, select(&kept)), origin.select(&kept))
}

fn shrink_cases<S: Space>(test: &InterestingnessTest<S>, mut cases: Vec<S::Case>) -> Vec<S::Case> {
    let weights =
        |cases: &[S::Case]| -> Vec<Weight> { cases.iter().map(|case| test.space().weight(case)).collect() };
    while !test.is_spent() {
        let before = weights(&cases);
        let groups = match cases.len() {
            ..=MANY => (0..cases.len()).map(|place| vec![place]).collect(),
            _ => made_alike(test, &mut cases),
        };
        for places in groups.iter().take_while(|_| !test.is_spent()) {
            let case = shrink_case(test, &cases, places);
            places.iter().for_each(|&place| cases[place] = case.clone());
        }
        cases = fewest(test, cases, |cases| test.fails(cases));
        // A single case is now fully shrunk. Among several, shrinking one may allow another to shrink.
        let was_single = before.len() == 1;
        if was_single || weights(&cases) == before {
            break;
        }
    }
    cases
}

/// Shrinks the case that stands at each of `places`, while the others stay as they are.
fn shrink_case<S: Space>(test: &InterestingnessTest<S>, cases: &[S::Case], places: &[usize]) -> S::Case {
    let space = test.space();
    let weigh = |case: &S::Case| space.weight(case);
    let input_with = |case: &S::Case| {
        Vec::from_iter(
            (0..cases.len())
                .map(|at| if places.binary_search(&at).is_ok() { case } else { &cases[at] }.clone()),
        )
    };
    let is_spent = || test.is_spent();
    let read_back = |case| match space.capabilities().round_trip {
        Some(round_trip) => round_trip.read_back(case),
        None => Some(case),
    };
    let moves = |case, fails: &mut dyn FnMut(&S::Case) -> bool, is_spent: &dyn Fn() -> bool| {
        space.shrink(&mut Shrinker::new(case, &weigh, fails, is_spent).reading_back(&read_back));
    };
    let prediction = RefCell::new(None::<Prediction<S::Case>>);
    let fails = &mut |case: &S::Case| match &mut *prediction.borrow_mut() {
        Some(prediction) => prediction.fails(test, &moves, input_with, case),
        None => test.fails(&input_with(case)),
    };
    Shrinker::new(cases[places[0]].clone(), &weigh, fails, &is_spent).reading_back(&read_back).lightest(
        |shrinker| {
            let before = weigh(shrinker.best());
            prediction.replace((test.runs_at_once() > 1).then(|| Prediction::new(shrinker.best())));
            space.shrink(shrinker);
            prediction.replace(None);
            let has_stalled = weigh(shrinker.best()) == before;
            if has_stalled {
                below::search(test, shrinker, cases.len());
            }
        },
    )
}
