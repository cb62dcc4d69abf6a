//! Cases that are near given examples. Where most random inputs are illegal, these still tend to be legal.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::{Batch, Bench, Origin, Plan, Step, Strategy, Tried, streams};
use crate::space::{Case, Choices, Mutation, Space, Structure};
use crate::work::{Deadline, Halt, locked};

const ROUND: u64 = 32;
/// A round ends early with so many values in it.
const MOST_BULK: usize = 20_000;
/// What running any case costs, in values.
const OVERHEAD: usize = 50;
/// So many legal variations are varied in their turn.
const MOST_OFFSPRING: usize = 512;

pub struct Variations<'a, S: Space> {
    space: &'a S,
    structure: &'a dyn Structure<S>,
    plan: Plan,
    end: Deadline,
    /// Each with the values that have been spent on it, so that a large one comes up seldom.
    examples: Mutex<Vec<(usize, Case)>>,
    offspring: Mutex<Vec<Case>>,
    next_number: AtomicU64,
}

impl<'a, S: Space> Variations<'a, S> {
    /// Its time counts from now.
    pub fn new(space: &'a S, structure: &'a dyn Structure<S>, examples: &[S::Case], plan: Plan) -> Self {
        let fitting = examples.iter().filter(|case| space.size(case) <= plan.largest_size());
        let examples =
            fitting.filter_map(|case| Some((space.bulk(case), structure.fields_of(case)?))).collect();
        Self {
            space,
            structure,
            plan,
            end: Deadline::after(plan.time),
            examples: Mutex::new(examples),
            offspring: Mutex::default(),
            next_number: 0.into(),
        }
    }

    fn parent(&self, choices: &mut Choices) -> Option<Case> {
        let offspring = locked(&self.offspring);
        if !offspring.is_empty() && choices.one_in(2) {
            return Some(choices.pick(&offspring));
        }
        let mut examples = locked(&self.examples);
        let (spent, example) = examples.iter_mut().min_by_key(|(spent, _)| *spent)?;
        *spent += OVERHEAD + self.structure.described().bulk(example);
        Some(example.clone())
    }

    fn variation(&self, number: u64) -> Option<S::Case> {
        let choices =
            &mut Choices::seeded(self.plan.seed, streams::VARIATIONS + self.plan.shard.index_at(number));
        let (parent, donor) = (&self.parent(choices)?, &self.parent(choices)?);
        let fields = self.structure.described().mutated(&Mutation { parent, donor, aim: None }, choices)?;
        self.structure.case_of(&fields).filter(|case| self.space.size(case) <= self.plan.largest_size())
    }

    fn adopt(&self, batch: &Batch<S>) {
        let is_small = |case: &&S::Case| self.space.bulk(case) * ROUND as usize <= MOST_BULK;
        let mut offspring = locked(&self.offspring);
        offspring
            .extend(batch.cases.iter().filter(is_small).filter_map(|case| self.structure.fields_of(case)));
        if offspring.len() > MOST_OFFSPRING {
            offspring.swap_remove(batch.number() as usize % MOST_OFFSPRING);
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

    fn step(&self, bench: &mut dyn Bench<S>) -> Result<Step, Halt> {
        let first = self.next_number.fetch_add(ROUND, Relaxed);
        let numbers = first..(first + ROUND).min(self.plan.own_cases());
        if numbers.is_empty()
            || self.end.has_passed()
            || locked(&self.examples).is_empty()
            || !bench.wants(first)
        {
            return Ok(Step::Finished);
        }
        let (mut batches, mut bulk) = (Vec::new(), 0);
        for (number, case) in numbers.filter_map(|number| Some((number, self.variation(number)?))) {
            bulk += self.space.bulk(&case);
            let origin = Origin::Edited("a variation of a stored test".into());
            batches.push(Batch::single(case, number, origin, self.end));
            if bulk > MOST_BULK {
                break;
            }
        }
        bench.try_batches(&batches, &mut |batch, tried| {
            if tried <= Tried::Unjudged {
                self.adopt(batch);
            }
        })?;
        Ok(Step::Took(batches.len() as u64))
    }
}
