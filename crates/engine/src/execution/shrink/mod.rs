//! Turns a failing input into the smallest that fails in the same way.
//!
//! Cases are dropped first. Then the space's own moves run on each case until they stall, and a
//! bounded search below the result looks for a way out of the local minimum.

mod below;
mod hang;
mod limits;
mod part;
mod proposed;
mod retrial;
mod sequence;

pub use hang::smallest_in_haste;
pub use part::failing_part;
pub use proposed::smallest_by_proposals;
pub use retrial::Retrial;

use self::sequence::{MANY, fewest, made_alike};
use crate::space::{Shrinker, Space, Weight};
use crate::strategy::Origin;

/// The smallest input that `cases` lead to, and the origin of those among them that it was made from.
fn smallest<S: Space>(retrial: &Retrial<S>, cases: &[S::Case], origin: &Origin) -> (Vec<S::Case>, Origin) {
    let select = |positions: &[usize]| positions.iter().map(|&at| cases[at].clone()).collect::<Vec<_>>();
    let kept = fewest(retrial, (0..cases.len()).collect(), |positions| retrial.fails(&select(positions)));
    (shrink_cases(retrial, select(&kept)), origin.select(&kept))
}

fn shrink_cases<S: Space>(retrial: &Retrial<S>, mut cases: Vec<S::Case>) -> Vec<S::Case> {
    let weights = |cases: &[S::Case]| -> Vec<Weight> {
        cases.iter().map(|case| retrial.space().weight(case)).collect()
    };
    while !retrial.is_spent() {
        let before = weights(&cases);
        let groups = match cases.len() {
            ..=MANY => (0..cases.len()).map(|place| vec![place]).collect(),
            _ => made_alike(retrial, &mut cases),
        };
        for places in groups.iter().take_while(|_| !retrial.is_spent()) {
            let case = shrink_case(retrial, &cases, places);
            places.iter().for_each(|&place| cases[place] = case.clone());
        }
        cases = fewest(retrial, cases, |cases| retrial.fails(cases));
        // A single case is now fully shrunk. Among several, shrinking one may allow another to shrink.
        let was_single = before.len() == 1;
        if was_single || weights(&cases) == before {
            break;
        }
    }
    cases
}

/// Shrinks the case that stands at each of `places`, while the others stay as they are.
fn shrink_case<S: Space>(retrial: &Retrial<S>, cases: &[S::Case], places: &[usize]) -> S::Case {
    let space = retrial.space();
    let weigh = |case: &S::Case| space.weight(case);
    let mut input = cases.to_vec();
    let fails = &mut |case: &S::Case| {
        places.iter().for_each(|&place| input[place] = case.clone());
        retrial.fails(&input)
    };
    let is_spent = || retrial.is_spent();
    let read_back = |case| match space.capabilities().round_trip {
        Some(round_trip) => round_trip.read_back(case),
        None => Some(case),
    };
    Shrinker::new(cases[places[0]].clone(), &weigh, fails, &is_spent).reading_back(&read_back).lightest(
        |shrinker| {
            let before = weigh(shrinker.best());
            space.shrink(shrinker);
            let has_stalled = weigh(shrinker.best()) == before;
            if has_stalled {
                below::search(retrial, shrinker, cases.len());
            }
        },
    )
}
