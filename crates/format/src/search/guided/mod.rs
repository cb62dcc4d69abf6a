//! A search that mutates the inputs which have proved worth it.
//!
//! Each input is judged as in any search. Its trace then decides whether it joins the [`Pool`], whose cases are mutated
//! field by field. The search draws fresh cases until they stop reaching new code, and only then mutates.

mod coverage;
mod pool;
mod stall;

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::time::Duration;

pub use coverage::{Coverage, LineRange};

use dissent_engine::runner::{Trace, Tracer};
use dissent_engine::space::{CaseId, CaseIndex, Choices, Space, write_all};
use dissent_engine::strategy::{Executor, InputResult, Origin, Plan, Remarks, Step, Strategy};
use dissent_engine::work::{Deadline, FatalError, locked};

use self::pool::{GoalId, Pool};
use self::stall::Stall;
use super::rounds::{CHILDREN, Family, Learner, Rounds, Tried};
use crate::structure::Structure;

/// What a report calls the origin of a case that no id names.
const SEARCH: &str = "the guided search";
/// One group of mutations in this many starts from a fresh case, of at most `LARGEST_FRESH`.
const FRESH_RARITY: u64 = 8;
const LARGEST_FRESH: usize = 128;
/// A slow reference may take a whole turn over one round, from which nothing would be learned without this time.
const TIME_FOR_THE_LAST_TRACES: Duration = Duration::from_millis(500);

pub struct Guided<'a, S: Space> {
    space: &'a S,
    /// Without a structure, cases are only drawn.
    structure: Option<&'a dyn Structure<S>>,
    tracer: &'a dyn Tracer,
    plan: Plan,
    /// The seeds from earlier runs that have not been tried yet.
    seeds: Mutex<Vec<S::Case>>,
    /// The seeds that have been given a number, and not been traced or rejected. They are kept for the next run.
    untraced_seeds: Mutex<BTreeMap<u64, S::Case>>,
    pool: Mutex<Pool<S>>,
    stall: Mutex<Stall>,
    rounds: Rounds<'a, S, TracedRound<S>>,
}

pub struct TracedRound<S: Space> {
    tried: Vec<Tried<S, Option<GoalId>>>,
    /// The traces of the cases that were legal and did not fail, as far as there was time for them.
    traces: Vec<Option<Trace>>,
}

impl<'a, S: Space> Guided<'a, S> {
    pub fn new(
        space: &'a S,
        structure: Option<&'a dyn Structure<S>>,
        tracer: &'a dyn Tracer,
        plan: Plan,
        mut seeds: Vec<S::Case>,
    ) -> Self {
        seeds.sort_by_key(|case| std::cmp::Reverse(space.bulk(case)));
        Self {
            space,
            structure,
            tracer,
            plan,
            seeds: Mutex::new(seeds),
            untraced_seeds: Mutex::default(),
            pool: Mutex::default(),
            stall: Mutex::default(),
            // Without mutations, nothing that is learned changes what is tried.
            rounds: Rounds::new(space, plan, plan.cases.is_some() && structure.is_some()),
        }
    }

    /// One phase of the search. The next one goes on where it ended.
    pub fn until(&'a self, end: Deadline) -> impl Strategy<S> {
        GuidedPhase { search: self, end }
    }

    pub fn coverage(&self) -> Coverage {
        locked(&self.pool).coverage(self.tracer)
    }

    /// The seed corpus: the cases that are worth starting from next time.
    pub fn seed_corpus(&self) -> Vec<S::Case> {
        let untraced = Vec::from_iter(locked(&self.untraced_seeds).values().cloned());
        [locked(&self.pool).cases(), untraced, locked(&self.seeds).clone()].concat()
    }

    /// Fresh cases are the generator's own, so they are as legal as any plain case, and an id names each.
    fn drawn(&self, first: u64) -> Result<Vec<(S::Case, Origin)>, FatalError> {
        let seed = self.plan.seed;
        let largest = self.plan.largest_in(self.space).min(LARGEST_FRESH);
        let has_dictionary = self.space.capabilities().tactics.is_some_and(|it| it.has_dictionary());
        let mut cases = Vec::new();
        for number in first..first + CHILDREN {
            let case_index = CaseIndex {
                uses_dictionary: number == first && has_dictionary,
                ..CaseIndex::mixed(seed, self.rounds.stream_of(number), largest)
            };
            let id = CaseId::new(self.space, seed, vec![case_index]);
            let mut drawn = Vec::new();
            self.space.generate_at(case_index, seed, &mut drawn)?;
            cases.extend(drawn.into_iter().map(|case| (case, Origin::Generated(id.clone()))));
        }
        Ok(cases)
    }
}

impl<S: Space> Learner<S> for Guided<'_, S> {
    type Tag = Option<GoalId>;
    type Outcome = TracedRound<S>;

    /// A few seeds, fresh cases, or mutations of one parent. Mutations come with the goal that they were made for.
    fn family(&self, first: u64) -> Result<Family<S, Option<GoalId>>, FatalError> {
        let seeds: Vec<_> = (0..CHILDREN).map_while(|_| locked(&self.seeds).pop()).collect();
        if !seeds.is_empty() {
            locked(&self.untraced_seeds).extend((first..).zip(seeds.iter().cloned()));
            let cases = seeds.into_iter().map(|seed| (seed, Origin::Edited(SEARCH.into()))).collect();
            return Ok(Family { cases, tag: None });
        }
        let choices = &mut Choices::seeded(self.plan.seed, self.rounds.stream_of(first));
        let is_fresh =
            (first / CHILDREN).is_multiple_of(FRESH_RARITY) || !locked(&self.stall).is_stalled_after(first);
        let structure = self.structure.filter(|_| !is_fresh);
        let parents = structure.and_then(|_| locked(&self.pool).parents(choices));
        Ok(match structure.zip(parents) {
            Some((structure, (parents, goal_id))) => {
                Family { cases: parents.children(structure, choices, SEARCH), tag: Some(goal_id) }
            }
            None => Family { cases: self.drawn(first)?, tag: None },
        })
    }

    fn observe(&self, tried: Vec<Tried<S, Self::Tag>>, end: Deadline) -> TracedRound<S> {
        let survivors = tried.iter().filter(|tried| tried.has_survived());
        let texts = Vec::from_iter(survivors.map(|tried| write_all(self.space, &tried.batch.cases)));
        TracedRound { traces: traces_until(end, self.tracer, &texts), tried }
    }

    /// Offers the pool the cases that were traced.
    fn learn_from(&self, TracedRound { tried: round, traces }: TracedRound<S>) {
        let mut pool = locked(&self.pool);
        let mut untraced_seeds = locked(&self.untraced_seeds);
        for rejected in round.iter().filter(|tried| tried.result == InputResult::Rejected) {
            untraced_seeds.remove(&rejected.batch.number());
        }
        for (tried, trace) in round.iter().filter(|tried| tried.has_survived()).zip(traces) {
            if let Some(trace) = &trace {
                let is_a_seed = untraced_seeds.remove(&tried.batch.number()).is_some();
                locked(&self.stall).note(trace.edges.iter().map(|edge| edge.to), is_a_seed);
            }
            let candidate = pool::Candidate {
                case: tried.case(),
                bulk: self.space.bulk(tried.case()),
                is_judged: tried.result == InputResult::Passed,
            };
            pool.consider(candidate, trace.as_ref(), tried.tag, self.tracer.source_map());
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
        "fuzzing"
    }

    fn jobs(&self) -> usize {
        self.search.plan.jobs
    }

    fn step(&self, executor: &mut dyn Executor<S>) -> Result<Step, FatalError> {
        self.search.rounds.step(self.search, executor, self.end)
    }

    fn conclude(&self) -> Remarks {
        self.search.rounds.finish(self.search);
        Remarks::default()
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

        fn why_lines_are_unknown(&self) -> Option<&'static str> {
            None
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
