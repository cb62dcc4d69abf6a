//! Numbers the cases of a search that mutates, and has them judged in rounds.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use dissent_engine::space::{Choices, Space};
use dissent_engine::strategy::{Batch, Executor, InputResult, Origin, Plan, Step, streams};
use dissent_engine::work::{Deadline, FatalError};

use super::outcome_queue::{Ended, OutcomeQueue};
use crate::mutate::Mutation;
use crate::structure::Structure;

/// A round has enough inputs for one round of a warm runner, and few enough that what is learned is soon built on.
pub const ROUND: u64 = 64;
/// A round ends early with this many values in it.
pub const MOST_BULK: usize = 20_000;
/// This many cases are made from one parent at a time.
pub const CHILDREN: u64 = 4;
/// This many values are charged as one more run. That is several times what they cost, since a large case teaches less
/// than a small one does in the same time.
pub const VALUES_TO_A_RUN: usize = 16;

/// A search that makes its cases from what earlier rounds have shown.
pub trait Learner<S: Space> {
    /// What the search remembers of a family of cases.
    type Tag: Copy;
    /// All that there is to learn from a round.
    type Outcome;

    /// The cases that are numbered from `first` on.
    fn family(&self, first: u64) -> Result<Family<S, Self::Tag>, FatalError>;

    /// Does the slow part of learning. It runs beside other rounds, so it must not change the search.
    fn observe(&self, round: Vec<Tried<S, Self::Tag>>, end: Deadline) -> Self::Outcome;

    fn learn_from(&self, outcome: Self::Outcome);
}

pub struct Rounds<'a, S: Space, Outcome> {
    space: &'a S,
    plan: Plan,
    next_number: AtomicU64,
    outcomes: OutcomeQueue<Outcome>,
}

/// A few cases that were made together, and what the search wants to remember of them.
pub struct Family<S: Space, Tag> {
    pub cases: Vec<(S::Case, Origin)>,
    pub tag: Tag,
}

/// Each case as a batch of its own, with the tag of its family.
struct Round<S: Space, Tag> {
    batches: Vec<Batch<S>>,
    tags: Vec<Tag>,
}

/// One case of a round, as a batch of its own.
pub struct Tried<S: Space, Tag> {
    pub batch: Batch<S>,
    pub tag: Tag,
    pub result: InputResult,
}

impl<S: Space, Tag> Tried<S, Tag> {
    pub fn case(&self) -> &S::Case {
        &self.batch.cases[0]
    }

    /// Whether the case was legal and did not fail.
    pub fn has_survived(&self) -> bool {
        self.result <= InputResult::Unjudged
    }
}

impl<'a, S: Space, Outcome> Rounds<'a, S, Outcome> {
    /// A repeatable search tries the same cases with any number of jobs.
    pub fn new(space: &'a S, plan: Plan, is_repeatable: bool) -> Self {
        Self { space, plan, next_number: 0.into(), outcomes: OutcomeQueue::new(is_repeatable) }
    }

    /// The index of the random stream that belongs to a case's number.
    pub fn stream_of(&self, number: u64) -> u64 {
        streams::GUIDED + self.plan.shard.index_at(number)
    }

    /// Makes and judges one round, unless the search is over.
    pub fn step(
        &self,
        search: &impl Learner<S, Outcome = Outcome>,
        executor: &mut dyn Executor<S>,
        end: Deadline,
    ) -> Result<Step, FatalError> {
        let learn = |outcome| search.learn_from(outcome);
        let (round, reply) = self.outcomes.begin(learn, || self.make(search, executor, end));
        let Some(Round { batches, tags }) = round? else { return Ok(Step::Finished) };
        let mut results = vec![InputResult::Stopped; batches.len()];
        executor.try_batches(&batches, &mut |batch, result| {
            if let Ok(at) = batches.binary_search_by_key(&batch.number(), Batch::number) {
                results[at] = result;
            }
        })?;
        let step = Step::Took(batches.len() as u64);
        let has_a_failure = results.contains(&InputResult::Stopped);
        let tried = batches.into_iter().zip(tags).zip(results);
        let tried = tried.map(|((batch, tag), result)| Tried { batch, tag, result });
        reply.give(Ended { outcome: search.observe(tried.collect(), end), has_a_failure }, learn);
        Ok(step)
    }

    /// Lets the search learn from its last rounds.
    pub fn finish(&self, search: &impl Learner<S, Outcome = Outcome>) {
        self.outcomes.finish(|outcome| search.learn_from(outcome));
    }

    fn make<L: Learner<S>>(
        &self,
        search: &L,
        executor: &dyn Executor<S>,
        end: Deadline,
    ) -> Result<Option<Round<S, L::Tag>>, FatalError> {
        let next = self.next_number.load(Relaxed);
        if end.has_passed() || next >= self.plan.own_cases() || !executor.wants(next) {
            return Ok(None);
        }
        let mut batches = Vec::new();
        let mut tags = Vec::new();
        let mut bulk = 0;
        for _ in 0..ROUND / CHILDREN {
            let first = self.next_number.fetch_add(CHILDREN, Relaxed);
            let Family { cases, tag } = search.family(first)?;
            let numbers = first..(first + CHILDREN).min(self.plan.own_cases());
            for (number, (case, origin)) in numbers.zip(cases) {
                if self.space.size(&case) <= self.plan.largest_size() {
                    bulk += self.space.bulk(&case);
                    batches.push(Batch::single(case, number, origin, end));
                    tags.push(tag);
                }
            }
            if bulk > MOST_BULK || end.has_passed() {
                break;
            }
        }
        Ok(Some(Round { batches, tags }))
    }
}

/// The cases that a mutation starts from.
pub struct Parents<C> {
    pub case: C,
    /// Another case, from which values may be copied.
    pub donor: C,
    /// The two sides of a comparison that a mutation should bring together.
    pub aim: Option<[i64; 2]>,
}

impl<C> Parents<C> {
    /// A few mutations of the case. `search` names where they come from in a report.
    pub fn children<S: Space<Case = C>>(
        &self,
        structure: &dyn Structure<S>,
        choices: &mut Choices,
        search: &'static str,
    ) -> Vec<(C, Origin)> {
        let fields = structure.fields_of(&self.case).zip(structure.fields_of(&self.donor));
        let child = |_| {
            let (parent, donor) = fields.as_ref()?;
            let mutated =
                structure.described().mutated(&Mutation { parent, donor, aim: self.aim }, choices)?;
            Some((structure.case_of(&mutated)?, Origin::Edited(search.into())))
        };
        (0..CHILDREN).filter_map(child).collect()
    }
}
