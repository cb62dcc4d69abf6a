//! Which cases a default search does not run, so that a slow program gets its different judged cases sooner.
//!
//! A case is passed over only while better ones can be had. After that it is run, which is how the search learns that
//! there are no others.

use super::Seeded;
use super::size_classes::SizeClassTime;
use crate::space::Space;

#[derive(Clone, Copy, PartialEq)]
pub enum Wanted {
    AnyCase,
    NewCase,
    NewCaseWithinReach,
}

impl<S: Space> Seeded<'_, S> {
    /// What a block of this size class runs.
    pub(super) fn wanted(&self, class_time: Option<&SizeClassTime>) -> Wanted {
        if !self.needs_different_cases {
            return Wanted::AnyCase;
        }
        let (has_such_cases, wanted) = match class_time {
            None => (self.variety.are_new_cases_frequent(), Wanted::NewCase),
            Some(_) if !self.variety.is_generator_varied() => {
                (!self.size_classes.iter().all(SizeClassTime::only_repeats), Wanted::NewCase)
            }
            // A large case takes too long to make for it to be thrown away.
            Some(class_time) => (
                !self.variety.has_enough_cases()
                    && class_time.size_class.has_small_counts()
                    && !class_time.only_repeats(),
                Wanted::NewCaseWithinReach,
            ),
        };
        if has_such_cases { wanted } else { Wanted::AnyCase }
    }

    /// Notes a generated case, and returns whether it is to be run.
    #[inline]
    pub(super) fn takes(&self, case: &S::Case, wanted: Wanted) -> bool {
        let is_a_repeat = self.variety.note_input(self.space, case);
        match wanted {
            Wanted::AnyCase => true,
            Wanted::NewCase => !is_a_repeat,
            Wanted::NewCaseWithinReach => {
                self.oracle.within_reach(self.space, case) && !self.variety.has_counted(self.space, case)
            }
        }
    }
}

#[test]
fn a_search_that_lacks_only_judged_cases_runs_new_ones_within_reach_until_there_are_no_more() {
    use crate::fakes::{Fake, FakeOracle, Numbers};
    use crate::oracle::{Expected, Judge, Legality};
    use crate::space::Input;
    use crate::strategy::{Observation, Plan};
    use crate::work::{Budget, Shard};

    let oracle = FakeOracle {
        reference: Fake::right(),
        reach: 500,
        is_illegal: |_| false,
        is_case_by_case: false,
        legality: Legality::STATED,
        has_a_fast_path: false,
    };
    let plan = Plan { seed: 1, cases: None, size: None, shard: Shard::WHOLE, jobs: 1 };
    let search = Seeded {
        needs_different_cases: true,
        size_classes: super::size_classes::size_classes(1),
        ..Seeded::new(&Numbers, &oracle, &[], plan, Budget::default())
    };
    let class_time = &search.size_classes[0];
    let takes = |case| search.takes(&case, search.wanted(Some(class_time)));

    assert_eq!([7, 7, 600].map(takes), [true, false, true]);
    let expected = Expected::Text("7".into(), Judge::Reference);
    search.variety.learn(&Observation::Expected(&Input::new(&Numbers, &[7]), &expected));
    (601..900).for_each(|case| _ = takes(case));
    assert_eq!([7, 8, 999].map(takes), [false, true, false]);
    class_time.note_block(1_000_000, false);
    assert_eq!([7, 8, 999].map(takes), [true; 3]);
}
