//! Tells when fresh cases have stopped reaching new code, which is when mutation begins.

use std::collections::HashSet;

use dissent_engine::runner::Place;

const TRACES_WITHOUT_NEW_CODE: u64 = 100;
/// Mutation begins after this many cases in any event, since a validator may let too few of them be traced.
const MOST_FRESH_CASES: u64 = 500;

#[derive(Default)]
pub struct Stall {
    reached: HashSet<Place>,
    /// The number of fresh cases since a trace came to a new place. It stops at [`TRACES_WITHOUT_NEW_CODE`].
    without_new_code: u64,
}

impl Stall {
    /// Notes the places of one trace. A seed says nothing of what fresh cases reach, so it is not counted as one.
    pub fn note(&mut self, places: impl Iterator<Item = Place>, is_a_seed: bool) {
        if self.without_new_code < TRACES_WITHOUT_NEW_CODE {
            let known = self.reached.len();
            self.reached.extend(places);
            let has_new_code = self.reached.len() > known;
            self.without_new_code =
                if has_new_code { 0 } else { self.without_new_code + u64::from(!is_a_seed) };
        }
    }

    pub fn is_stalled_after(&self, cases: u64) -> bool {
        self.without_new_code == TRACES_WITHOUT_NEW_CODE || cases >= MOST_FRESH_CASES
    }
}

#[test]
fn only_fresh_cases_in_a_row_without_new_code_make_a_stall_and_it_lasts() {
    let mut stall = Stall::default();
    let mut after = |traces, place, is_a_seed| {
        (0..traces).for_each(|_| stall.note([place].into_iter(), is_a_seed));
        stall.is_stalled_after(0)
    };
    assert!(!after(200, 1, true) && !after(99, 1, false) && !after(100, 2, false));
    assert!(after(1, 1, false) && after(1, 3, false));
    assert!(Stall::default().is_stalled_after(MOST_FRESH_CASES));
}
