//! A search that mutates the inputs which have proved worth it.
//!
//! Each input is judged as in any search. Its [`Feedback`] then decides whether it joins the [`Pool`], whose cases are
//! mutated field by field. Under coverage, it draws fresh cases until they stop reaching new code, and only then mutates.

mod coverage;
mod pool;
mod stall;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

pub use coverage::{Coverage, Gap};

use dissent_engine::runner::{Trace, Tracer};
use dissent_engine::space::{CaseIndex, Choices, Space, write_all};
use dissent_engine::strategy::{Batch, Executor, InputResult, Origin, Plan, Step, Strategy, streams};
use dissent_engine::work::{Deadline, FatalError, locked};

use self::pool::{GoalId, Pool};
use self::stall::Stall;
use crate::mutate::Mutation;
use crate::structure::Structure;

/// A round has enough inputs for one round of a warm runner, and few enough that what is learned is soon built on.
const ROUND: u64 = 64;
/// A round ends early with this many values in it.
const MOST_BULK: usize = 20_000;
const CHILDREN: u64 = 4;
/// One group of mutations in this many starts from a fresh case, of at most `LARGEST_FRESH`.
const FRESH_RARITY: u64 = 8;
const LARGEST_FRESH: usize = 128;
/// A slow reference may take a whole turn over one round, from which nothing would be learned without this time.
const TIME_FOR_THE_LAST_TRACES: Duration = Duration::from_millis(500);

/// What makes an input worth mutating.
#[derive(Clone, Copy)]
pub enum Feedback<'a> {
    /// A traced copy of the solver does something new on the input.
    Coverage(&'a dyn Tracer),
    /// The input is legal. Where most random inputs are not, those near a stored test still tend to be.
    Legality,
}

pub struct Guided<'a, S: Space> {
    space: &'a S,
    /// Without a structure, cases are only drawn.
    structure: Option<&'a dyn Structure<S>>,
    feedback: Feedback<'a>,
    plan: Plan,
    /// The seeds from earlier runs that have not been tried yet.
    seeds: Mutex<Vec<S::Case>>,
    /// The seeds that have been given a number, and not been traced or rejected. They are kept for the next run.
    untraced_seeds: Mutex<BTreeMap<u64, S::Case>>,
    pool: Mutex<Pool<S>>,
    stall: Mutex<Stall>,
    next_number: AtomicU64,
}

/// Single cases, and for each the goal that it was made for.
type Round<S> = (Vec<Batch<S>>, Vec<Option<GoalId>>);

impl<'a, S: Space> Guided<'a, S> {
    pub fn new(
        space: &'a S,
        structure: Option<&'a dyn Structure<S>>,
        feedback: Feedback<'a>,
        plan: Plan,
        mut seeds: Vec<S::Case>,
    ) -> Self {
        seeds.sort_by_key(|case| std::cmp::Reverse(space.bulk(case)));
        let mut pool = Pool::default();
        if let Feedback::Legality = feedback {
            // The examples are known to be legal, so they need no run to join the pool.
            let fitting = seeds.drain(..).filter(|case| space.size(case) <= plan.largest_size());
            pool.add_examples(fitting.map(|case| (space.bulk(&case), case)));
        }
        Self {
            space,
            structure,
            feedback,
            plan,
            seeds: Mutex::new(seeds),
            untraced_seeds: Mutex::default(),
            pool: Mutex::new(pool),
            stall: Mutex::default(),
            next_number: 0.into(),
        }
    }

    /// One phase of the search. The next one goes on where it ended.
    pub fn until(&'a self, end: Deadline) -> impl Strategy<S> {
        GuidedPhase { search: self, end }
    }

    pub fn coverage(&self, tracer: &dyn Tracer) -> Coverage {
        locked(&self.pool).coverage(tracer.source_map())
    }

    /// The seed corpus: the cases that are worth starting from next time.
    pub fn seed_corpus(&self) -> Vec<S::Case> {
        let untraced = Vec::from_iter(locked(&self.untraced_seeds).values().cloned());
        [locked(&self.pool).cases(), untraced, locked(&self.seeds).clone()].concat()
    }

    fn round(&self, end: Deadline) -> Result<Round<S>, FatalError> {
        let mut batches = Vec::new();
        let mut goal_ids = Vec::new();
        let mut bulk = 0;
        for _ in 0..ROUND / CHILDREN {
            let first = self.next_number.fetch_add(CHILDREN, Relaxed);
            let (cases, goal_id) = self.family(first)?;
            let numbers = first..(first + CHILDREN).min(self.plan.own_cases());
            for (number, case) in
                numbers.zip(cases).filter(|(_, case)| self.space.size(case) <= self.plan.largest_size())
            {
                bulk += self.space.bulk(&case);
                batches.push(Batch::single(case, number, self.origin(), end));
                goal_ids.push(goal_id);
            }
            if bulk > MOST_BULK || end.has_passed() {
                break;
            }
        }
        Ok((batches, goal_ids))
    }

    fn origin(&self) -> Origin {
        Origin::Edited(Cow::Borrowed(match self.feedback {
            Feedback::Coverage(_) => "the guided search",
            Feedback::Legality => "a variation of a stored test",
        }))
    }

    /// Without coverage, the search only varies its examples, and so needs some.
    fn has_nothing_to_vary(&self) -> bool {
        matches!(self.feedback, Feedback::Legality) && locked(&self.pool).is_empty()
    }

    /// A few cases that are mutated from the same parent.
    fn family(&self, first: u64) -> Result<(Vec<S::Case>, Option<GoalId>), FatalError> {
        let seeds: Vec<_> = (0..CHILDREN).map_while(|_| locked(&self.seeds).pop()).collect();
        if !seeds.is_empty() {
            locked(&self.untraced_seeds).extend((first..).zip(seeds.iter().cloned()));
            return Ok((seeds, None));
        }
        let choices = &mut Choices::seeded(self.plan.seed, streams::GUIDED + self.plan.shard.index_at(first));
        let is_fresh = matches!(self.feedback, Feedback::Coverage(_))
            && ((first / CHILDREN).is_multiple_of(FRESH_RARITY)
                || !locked(&self.stall).has_come_after(first));
        let parents = self
            .structure
            .filter(|_| !is_fresh)
            .and_then(|it| Some((it, locked(&self.pool).parents(choices)?)));
        let Some((structure, parents)) = parents else { return Ok((self.drawn(first)?, None)) };
        let fields = structure.fields_of(&parents.case).zip(structure.fields_of(&parents.donor));
        let child = |_| {
            let (parent, donor) = fields.as_ref()?;
            structure.case_of(
                &structure.described().mutated(&Mutation { parent, donor, aim: parents.aim }, choices)?,
            )
        };
        Ok(((0..CHILDREN).filter_map(child).collect(), Some(parents.goal_id)))
    }

    fn drawn(&self, first: u64) -> Result<Vec<S::Case>, FatalError> {
        let seed = self.plan.seed;
        let mut cases = Vec::new();
        for index in first..first + CHILDREN {
            let case_index = CaseIndex::mixed(
                seed,
                streams::GUIDED + self.plan.shard.index_at(index),
                self.plan.largest_in(self.space).min(LARGEST_FRESH),
            );
            let uses_dictionary =
                index == first && self.space.capabilities().tactics.is_some_and(|it| it.has_dictionary());
            self.space.generate_at(CaseIndex { uses_dictionary, ..case_index }, seed, &mut cases)?;
        }
        Ok(cases)
    }

    /// Offers the pool the candidates that were legal and did not fail.
    fn learn_from(&self, (batches, goal_ids): &Round<S>, tried: &[InputResult], end: Deadline) {
        let survivors: Vec<usize> =
            (0..batches.len()).filter(|&at| tried[at] <= InputResult::Unjudged).collect();
        let Feedback::Coverage(tracer) = self.feedback else {
            let mut pool = locked(&self.pool);
            for batch in survivors.into_iter().map(|at| &batches[at]) {
                let bulk = self.space.bulk(&batch.cases[0]);
                if bulk * ROUND as usize <= 2 * MOST_BULK {
                    pool.add_variation(batch.number(), bulk, &batch.cases[0]);
                }
            }
            return;
        };
        let texts: Vec<String> =
            survivors.iter().map(|&at| write_all(self.space, &batches[at].cases)).collect();
        let traces = traces_until(end, tracer, &texts);
        let mut pool = locked(&self.pool);
        let mut untraced_seeds = locked(&self.untraced_seeds);
        for (batch, _) in batches.iter().zip(tried).filter(|&(_, &result)| result == InputResult::Rejected) {
            untraced_seeds.remove(&batch.number());
        }
        for (at, trace) in survivors.into_iter().zip(traces) {
            if let Some(trace) = &trace {
                let is_a_seed = untraced_seeds.remove(&batches[at].number()).is_some();
                locked(&self.stall).note(trace.edges.iter().map(|edge| edge.to), is_a_seed);
            }
            let case = &batches[at].cases[0];
            let candidate = pool::Candidate {
                case,
                bulk: self.space.bulk(case),
                is_judged: tried[at] == InputResult::Passed,
            };
            pool.consider(candidate, trace.as_ref(), goal_ids[at], tracer.source_map());
        }
    }
}

/// The traces of the first few inputs. A traced run can be slow, so they are taken in growing parts.
fn traces_until(end: Deadline, tracer: &dyn Tracer, inputs: &[String]) -> Vec<Option<Trace>> {
    let mut traces = Vec::new();
    while traces.len() < inputs.len() && !end.has_passed_by(TIME_FOR_THE_LAST_TRACES) {
        let part = inputs[traces.len()..].iter().take(3 * traces.len() + 1);
        traces.extend(tracer.trace(&Vec::from_iter(part.map(String::as_str))));
    }
    traces
}

struct GuidedPhase<'a, S: Space> {
    search: &'a Guided<'a, S>,
    end: Deadline,
}

impl<S: Space> Strategy<S> for GuidedPhase<'_, S> {
    fn activity(&self) -> &'static str {
        match self.search.feedback {
            Feedback::Coverage(_) => "fuzzing",
            Feedback::Legality => "varying",
        }
    }

    fn jobs(&self) -> usize {
        self.search.plan.jobs
    }

    fn step(&self, executor: &mut dyn Executor<S>) -> Result<Step, FatalError> {
        let search = self.search;
        let next = self.search.next_number.load(Relaxed);
        if self.end.has_passed()
            || next >= search.plan.own_cases()
            || search.has_nothing_to_vary()
            || !executor.wants(next)
        {
            return Ok(Step::Finished);
        }
        let round @ (batches, _) = &search.round(self.end)?;
        let mut tried = vec![InputResult::Stopped; batches.len()];
        executor.try_batches(batches, &mut |batch, outcome| {
            if let Ok(at) = batches.binary_search_by_key(&batch.number(), Batch::number) {
                tried[at] = outcome;
            }
        })?;
        search.learn_from(round, &tried, self.end);
        Ok(Step::Took(batches.len() as u64))
    }
}

#[cfg(test)]
mod tests {
    use dissent_engine::runner::SourceMap;
    use dissent_engine::work::{Budget, Clock};

    use super::*;

    struct StoppedClock;

    impl Clock for StoppedClock {
        fn now(&self) -> Duration {
            Duration::ZERO
        }
    }

    struct LosingTracer(SourceMap);

    impl Tracer for LosingTracer {
        fn trace(&self, inputs: &[&str]) -> Vec<Option<Trace>> {
            inputs.iter().map(|_| None).collect()
        }

        fn source_map(&self) -> &SourceMap {
            &self.0
        }

        fn unavailable_reason(&self) -> Option<String> {
            None
        }
    }

    #[test]
    fn a_round_that_has_taken_its_whole_turn_is_still_traced() {
        let end = Budget::default().with_clock(&StoppedClock).deadline(Duration::ZERO);
        let tracer = LosingTracer(SourceMap { source: "a.c".into(), own: Vec::new(), lines: Vec::new() });
        assert!(end.has_passed());
        assert_eq!(traces_until(end, &tracer, &vec![String::new(); 9]).len(), 9);
    }
}
