//! Cases that are alike, but for one thing that grows.

use crate::oracle::Oracle;
use crate::space::{Choices, Space, TINY_SIZE, ValueProfile, fit_in_one_file};
use crate::strategy::{Plan, streams};

/// What grows from one case of a series to the next.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Growing {
    Counts,
    Values,
}

pub struct Series<'a, C> {
    pub growing: Growing,
    /// The size above which nothing grows any more.
    pub largest: usize,
    make: Box<dyn Fn(usize) -> Option<C> + Sync + 'a>,
}

impl<'a, C: Sync + 'a> Series<'a, C> {
    /// The series that go beyond what the oracle judges. `reach` is the largest size that it has judged.
    pub fn beyond_the_reach<S: Space<Case = C>>(
        space: &'a S,
        oracle: &dyn Oracle<S>,
        plan: Plan,
        reach: usize,
    ) -> Vec<Self> {
        let Some(scaling) = space.capabilities().scaling else { return Vec::new() };
        // Every size starts from the same choices, so that the cases differ in little else.
        let scaled = move |profile, size: usize| {
            let sizes = Vec::from_iter(scaling.dimensions().iter().map(|&most| most.min(size)));
            scaling.scaled(&mut Choices::seeded(plan.seed, streams::WRAPAROUND), &sizes, profile).ok()?
        };
        let largest = scaling.dimensions().into_iter().max().unwrap_or(0).min(plan.largest_size());
        let hard_shapes = (0..scaling.hard_shapes().len()).map(ValueProfile::Hard);
        let of_counts =
            [ValueProfile::Highest].into_iter().chain(hard_shapes).filter(|_| largest > reach).map(
                |profile| Self {
                    growing: Growing::Counts,
                    largest,
                    make: Box::new(move |size| scaled(profile, size)),
                },
            );
        let of_values = scaled(ValueProfile::Highest, TINY_SIZE.min(plan.largest_size()))
            .filter(|highest| !oracle.within_reach(space, highest))
            .and_then(|highest| Self::of_values(space, highest));
        of_values.into_iter().chain(of_counts).collect()
    }

    fn of_values<S: Space<Case = C>>(space: &'a S, highest: C) -> Option<Self> {
        let capabilities = space.capabilities();
        // A case from a user's generator may keep rules that a change of its values would break.
        let bits = capabilities.tactics.and(capabilities.values)?.magnitude(&highest);
        Some(Self {
            growing: Growing::Values,
            largest: 1_usize.checked_shl(bits).unwrap_or(usize::MAX),
            make: Box::new(move |most| space.capabilities().values?.capped(&highest, most as i128)),
        })
    }

    pub fn case_of<S: Space<Case = C>>(&self, space: &S, size: usize) -> Option<[C; 1]> {
        Some([(self.make)(size)?]).filter(|cases| fit_in_one_file(space, cases))
    }
}
