//! Which cases a default search does not run, so that a slow program gets its different judged cases sooner.
//!
//! A case is passed over only while better ones can be had. After that it is run, which is how the search learns that
//! there are no others.

use super::Seeded;
use super::packer::one_of_four;
use super::size_classes::SizeClassTime;
use crate::space::Space;

/// What a case would add to the evidence, from the least to the most.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Novelty {
    Repeat,
    /// The case is beyond the reference's reach, so it would probably not be judged.
    BeyondReach,
    New,
}

impl<S: Space> Seeded<'_, S> {
    #[inline]
    pub(super) fn note_case(&self, case: &S::Case, class_time: Option<&SizeClassTime>) -> Novelty {
        let mut is_a_repeat = self.variety.note_input(self.space, case);
        if self.seeks_judged_cases_in(class_time) {
            if !self.oracle.within_reach(self.space, case) {
                return Novelty::BeyondReach;
            }
            is_a_repeat = self.variety.note_input_within_reach(self.space, case);
        }
        if is_a_repeat { Novelty::Repeat } else { Novelty::New }
    }

    pub(super) fn passes_over(
        &self,
        novelty: Novelty,
        position: u64,
        class_time: Option<&SizeClassTime>,
    ) -> bool {
        let has_better_cases = || match class_time {
            Some(class_time) if self.seeks_judged_cases_in(Some(class_time)) => !class_time.only_repeats(),
            Some(_) => !self.size_classes.iter().all(SizeClassTime::only_repeats),
            None => self.variety.are_new_cases_frequent(),
        };
        let is_worth_little = match novelty {
            Novelty::Repeat => true,
            // Large values are what shows an overflow, and the reference still tries some of them.
            Novelty::BeyondReach => one_of_four(position) != 0,
            Novelty::New => false,
        };
        self.needs_different_cases && is_worth_little && has_better_cases()
    }

    /// Notes whether a block of so many positions had a new case, and so learns when there are no more to be judged.
    pub(super) fn note_block(&self, class_time: &SizeClassTime, positions: u64, has_a_new_case: bool) {
        if !self.needs_different_cases {
            return;
        }
        class_time.note_block(positions, has_a_new_case);
        let mut seeking = self.size_classes.iter().filter(|it| self.seeks_judged_cases_in(Some(it)));
        if self.seeks_judged_cases_in(Some(class_time)) {
            self.variety.set_reach_exhausted(seeking.all(SizeClassTime::only_repeats));
        }
    }

    /// Large cases are left as they are, since one takes too long to make for it to be thrown away.
    fn seeks_judged_cases_in(&self, class_time: Option<&SizeClassTime>) -> bool {
        self.needs_different_cases
            && class_time.is_some_and(|it| it.size_class.has_small_counts())
            && self.variety.lacks_only_judged_cases()
    }
}

#[cfg(test)]
mod tests {
    use super::super::size_classes::size_classes;
    use super::Novelty::{BeyondReach, New, Repeat};
    use super::*;
    use crate::fakes::{Fake, FakeOracle, Numbers};
    use crate::oracle::{Expected, Judge, Legality};
    use crate::space::Input;
    use crate::strategy::{Observation, Plan};
    use crate::work::{Budget, Shard};

    /// Gives `test` a search that has made 300 cases, all of them beyond reach.
    fn with_few_judged_cases(test: impl Fn(&Seeded<Numbers>)) {
        let oracle = FakeOracle {
            reference: Fake::right(),
            reach: 500,
            quick_reach: u32::MAX,
            is_illegal: |_| false,
            is_case_by_case: false,
            legality: Legality::STATED,
            has_a_fast_path: false,
        };
        let plan = Plan { seed: 1, cases: None, size: None, shard: Shard::WHOLE, jobs: 1 };
        let search = Seeded {
            needs_different_cases: true,
            size_classes: size_classes(1000),
            ..Seeded::new(&Numbers, &oracle, &[], plan, Budget::default())
        };
        (600..900).for_each(|case| _ = search.note_case(&case, None));
        test(&search);
    }

    #[test]
    fn small_cases_are_told_apart_until_enough_are_judged() {
        with_few_judged_cases(|search| {
            let novelties =
                |class| [8, 8, 999].map(|case| search.note_case(&case, search.size_classes.get(class)));
            assert_eq!([novelties(0), novelties(3)], [[New, Repeat, BeyondReach], [New; 3]]);
            let expected = Expected::Text(String::new(), Judge::Reference);
            let cases = Vec::from_iter(0..300);
            search.variety.learn(&Observation::Expected(&Input::new(&Numbers, &cases), &expected));
            assert_eq!(novelties(0), [New; 3]);
        });
    }

    #[test]
    fn the_reach_is_exhausted_when_no_small_size_class_has_new_cases() {
        with_few_judged_cases(|search| {
            let [all_small, few_values, ..] = &search.size_classes[..] else { panic!() };
            let passed_over =
                |novelty| (0..100).filter(|&at| search.passes_over(novelty, at, Some(all_small))).count();
            assert_eq!([Repeat, New].map(passed_over), [100, 0]);
            assert!((60..90).contains(&passed_over(BeyondReach)));
            search.note_block(all_small, 1_000_000, false);
            assert!(passed_over(Repeat) == 0 && !search.variety.is_reach_exhausted());
            search.note_block(few_values, 1_000_000, false);
            assert!(search.variety.is_reach_exhausted());
            search.note_block(few_values, 1, true);
            assert!(!search.variety.is_reach_exhausted());
        });
    }
}
