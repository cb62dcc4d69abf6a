//! A search that mutates the examples of a problem. Where most random inputs are illegal, those near a stored test still
//! tend to be legal.

use std::sync::Mutex;

use dissent_engine::space::{Choices, Space};
use dissent_engine::strategy::{Executor, Plan, Step, Strategy};
use dissent_engine::work::{Deadline, FatalError, locked};

use super::rounds::{CHILDREN, Family, Learner, MOST_BULK, Parents, ROUND, Rounds, Tried, VALUES_TO_A_RUN};
use crate::structure::Structure;

/// A larger variation would leave room for too few others in a round, so it is not varied further.
const MOST_BULK_OF_A_PARENT: usize = 2 * MOST_BULK / ROUND as usize;

pub struct Variations<'a, S: Space> {
    space: &'a S,
    structure: &'a dyn Structure<S>,
    plan: Plan,
    end: Deadline,
    rounds: Rounds<'a, S, Vec<Tried<S, ()>>>,
    examples: Mutex<Vec<Example<S::Case>>>,
}

/// Each example shares its effort evenly with a recent legal variation, so that the search gets further from it.
struct Example<C> {
    original: Parent<C>,
    variation: Parent<C>,
}

#[derive(Clone)]
struct Parent<C> {
    case: C,
    /// The effort spent on it, in runs.
    spent: u64,
}

impl<'a, S: Space> Variations<'a, S> {
    pub fn new(
        space: &'a S,
        structure: &'a dyn Structure<S>,
        plan: Plan,
        end: Deadline,
        examples: &[S::Case],
    ) -> Self {
        let mut fitting = Vec::from_iter(examples.iter().filter(|it| space.size(it) <= plan.largest_size()));
        fitting.sort_by_key(|case| std::cmp::Reverse(space.bulk(case)));
        let examples = Vec::from_iter(fitting.into_iter().map(|case| {
            // A large example waits its turn from the start.
            let parent = Parent { case: case.clone(), spent: (space.bulk(case) / VALUES_TO_A_RUN) as u64 };
            Example { original: parent.clone(), variation: parent }
        }));
        Self {
            space,
            structure,
            plan,
            end,
            rounds: Rounds::new(space, plan, plan.cases.is_some()),
            examples: examples.into(),
        }
    }

    /// The case that has had the least effort, with any other.
    fn parents(&self, choices: &mut Choices) -> Option<Parents<S::Case>> {
        let mut examples = locked(&self.examples);
        let all = Vec::from_iter(examples.iter_mut().flat_map(|it| [&mut it.original, &mut it.variation]));
        let donor = all.get(choices.below(all.len()))?.case.clone();
        let parent = all.into_iter().rev().min_by_key(|parent| parent.spent)?;
        parent.spent += CHILDREN + (self.space.bulk(&parent.case) / VALUES_TO_A_RUN) as u64;
        Some(Parents { case: parent.case.clone(), donor, aim: None })
    }
}

impl<S: Space> Learner<S> for Variations<'_, S> {
    type Tag = ();
    type Outcome = Vec<Tried<S, ()>>;

    fn family(&self, first: u64) -> Result<Family<S, ()>, FatalError> {
        let choices = &mut Choices::seeded(self.plan.seed, self.rounds.stream_of(first));
        let cases = self
            .parents(choices)
            .map(|it| it.children(self.structure, choices, "a variation of a stored test"));
        Ok(Family { cases: cases.unwrap_or_default(), tag: () })
    }

    fn observe(&self, round: Self::Outcome, _: Deadline) -> Self::Outcome {
        round
    }

    fn learn_from(&self, round: Self::Outcome) {
        let mut examples = locked(&self.examples);
        let count = examples.len();
        for tried in round.iter().filter(|tried| tried.has_survived()) {
            if self.space.bulk(tried.case()) <= MOST_BULK_OF_A_PARENT {
                examples[tried.batch.number() as usize % count].variation.case = tried.case().clone();
            }
        }
    }
}

impl<S: Space> Strategy<S> for Variations<'_, S> {
    fn activity(&self) -> &'static str {
        "varying"
    }

    fn jobs(&self) -> usize {
        self.plan.jobs
    }

    fn step(&self, executor: &mut dyn Executor<S>) -> Result<Step, FatalError> {
        if locked(&self.examples).is_empty() {
            return Ok(Step::Finished);
        }
        self.rounds.step(self, executor, self.end)
    }
}
