//! The cases that are worth mutating. Each is the best case for some goal, and leaves when others are better at all of
//! its goals.
//!
//! An edge has a goal for each count, roughly, which the smallest case holds. A comparison has one for each number of
//! times that it came out equal, which the nearest miss holds.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use dissent_engine::runner::{Place, SourceMap, Trace, Tracer};
use dissent_engine::space::{Choices, Space};

use super::coverage::{Coverage, TraceCounts};
use crate::search::rounds::{CHILDREN, Parents, VALUES_TO_A_RUN};

/// Counts up to this differ from each other. Above it, only a doubling does.
const EXACT_COUNTS: u32 = 8;
const MOST_TIMES_EQUAL: u32 = 24;
/// This many steps are charged as one more run. That is several times what they cost, since a long run teaches less than
/// short ones do in the same time.
const STEPS_TO_A_RUN: u64 = 4_000;
/// A goal in a library gets this many times less effort.
const LIBRARY_COST_FACTOR: u64 = 16;
/// A goal that is only one more of many at its place gets this many times less effort.
const REPEAT_COST_FACTOR: u64 = 8;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    Edge { from: Place, to: Place, count: u32 },
    Comparison { place: Place, number: u8, times_equal: u32 },
}

struct Goal<C> {
    key: Key,
    best: Arc<PoolEntry<C>>,
    near_miss: Option<[i64; 2]>,
    /// The effort spent on aiming at the goal, in runs.
    spent: u64,
    /// What its effort is multiplied by when turns are handed out.
    cost_factor: u64,
}

struct PoolEntry<C> {
    case: C,
    bulk: usize,
    is_judged: bool,
    /// The effort spent on mutating the case blindly, in runs.
    spent: AtomicU64,
}

pub struct Candidate<'a, C> {
    pub case: &'a C,
    pub bulk: usize,
    pub is_judged: bool,
}

/// The goal that a mutation is charged to.
#[derive(Clone, Copy)]
pub struct GoalId(usize);

pub struct Pool<S: Space> {
    goals: Vec<Goal<S::Case>>,
    goal_indexes: HashMap<Key, usize>,
    counts: TraceCounts,
}

impl<S: Space> Default for Pool<S> {
    fn default() -> Self {
        Self { goals: Vec::new(), goal_indexes: HashMap::new(), counts: TraceCounts::default() }
    }
}

impl<C> PoolEntry<C> {
    /// How good a case is for a goal, where the lowest is best. Among many values one comes near by chance, so a large
    /// case has to come that much nearer.
    fn rank(&self, distance: u64) -> (bool, u128, usize) {
        (!self.is_judged, u128::from(distance) * (1 + self.bulk / VALUES_TO_A_RUN) as u128, self.bulk)
    }
}

impl<C> Goal<C> {
    fn level(&self) -> u64 {
        let spent = if self.near_miss.is_some() { self.spent } else { self.best.spent.load(Relaxed) };
        (spent + 1) * self.cost_factor
    }

    fn charge(&mut self, runs: u64) {
        match self.near_miss {
            Some(_) => self.spent += runs,
            None => _ = self.best.spent.fetch_add(runs, Relaxed),
        }
    }
}

impl<S: Space> Pool<S> {
    /// The cases to mutate for the goal that has had the least effort.
    pub fn parents(&mut self, choices: &mut Choices) -> Option<(Parents<S::Case>, GoalId)> {
        let turn = (0..self.goals.len()).rev().min_by_key(|&at| self.goals[at].level())?;
        let donor = self.goals[choices.below(self.goals.len())].best.case.clone();
        let goal = &mut self.goals[turn];
        // The goal is charged at once, so that the next turn is another's, and so that a goal whose mutations all fail
        // moves on too.
        goal.charge(CHILDREN + (goal.best.bulk / VALUES_TO_A_RUN) as u64);
        let aim = goal.near_miss.filter(|_| !choices.one_in(4));
        Some((Parents { case: goal.best.case.clone(), donor, aim }, GoalId(turn)))
    }

    pub fn consider(
        &mut self,
        candidate: Candidate<S::Case>,
        trace: Option<&Trace>,
        goal_id: Option<GoalId>,
        source_map: &SourceMap,
    ) {
        let Candidate { case, bulk, is_judged } = candidate;
        if let Some(GoalId(goal)) = goal_id {
            self.goals[goal]
                .charge(trace.map_or(0, |it| it.steps / STEPS_TO_A_RUN) + (bulk / VALUES_TO_A_RUN) as u64);
        }
        match trace {
            Some(trace) if trace.is_whole => self.counts.whole += 1,
            Some(_) => self.counts.cut_off += 1,
            None => self.counts.missing += 1,
        }
        let Some(trace) = trace else { return };
        let entry = &Arc::new(PoolEntry {
            case: case.clone(),
            bulk,
            is_judged,
            spent: (trace.steps / STEPS_TO_A_RUN).into(),
        });
        for edge in &trace.edges {
            self.offer(
                Key::Edge { from: edge.from, to: edge.to, count: roughly(edge.count) },
                entry,
                None,
                source_map,
            );
        }
        for it in &trace.comparisons {
            // A library's comparisons serve many callers, so how often they were equal says nothing.
            let most = if it.times_equal <= 1 || source_map.is_own(it.place) { MOST_TIMES_EQUAL } else { 1 };
            let key =
                Key::Comparison { place: it.place, number: it.number, times_equal: it.times_equal.min(most) };
            self.offer(key, entry, it.near_miss, source_map);
        }
    }

    /// Makes an entry the best for a goal, if it is better than the one so far.
    fn offer(
        &mut self,
        key: Key,
        entry: &Arc<PoolEntry<S::Case>>,
        near_miss: Option<[i64; 2]>,
        source_map: &SourceMap,
    ) {
        let Some(&at) = self.goal_indexes.get(&key) else {
            return self.add(key, entry, near_miss, source_map);
        };
        let goal = &mut self.goals[at];
        let new = distance(near_miss);
        let old = distance(goal.near_miss);
        if entry.rank(new) < goal.best.rank(old) {
            // Progress earns more turns, the more of it there is.
            goal.spent = (u128::from(goal.spent) * u128::from(new.min(old)) / u128::from(old)) as u64;
            goal.best = entry.clone();
            goal.near_miss = near_miss;
        }
    }

    fn add(
        &mut self,
        key: Key,
        entry: &Arc<PoolEntry<S::Case>>,
        near_miss: Option<[i64; 2]>,
        source_map: &SourceMap,
    ) {
        let (Key::Edge { to: place, .. } | Key::Comparison { place, .. }) = key;
        let is_a_long_loop = matches!(key, Key::Edge { count, .. } if count > EXACT_COUNTS);
        let cost_factor = if source_map.is_own(place) { 1 } else { LIBRARY_COST_FACTOR }
            * if is_a_long_loop { REPEAT_COST_FACTOR } else { 1 };
        self.goal_indexes.insert(key, self.goals.len());
        self.goals.push(Goal { key, best: entry.clone(), near_miss, spent: 0, cost_factor });
        if let Key::Comparison { place, number, .. } = key {
            let level =
                |times_equal| self.goal_indexes.get(&Key::Comparison { place, number, times_equal }).copied();
            let levels: Vec<usize> = (0..=MOST_TIMES_EQUAL).filter_map(level).collect();
            for &surpassed in &levels[..levels.len() - 1] {
                self.goals[surpassed].cost_factor = REPEAT_COST_FACTOR * cost_factor;
            }
        }
    }

    pub fn cases(&self) -> Vec<S::Case> {
        let mut best_cases: Vec<_> = self.goals.iter().map(|goal| &goal.best).collect();
        best_cases.sort_by_key(|entry| Arc::as_ptr(entry));
        best_cases.dedup_by_key(|entry| Arc::as_ptr(entry));
        best_cases.into_iter().map(|entry| entry.case.clone()).collect()
    }

    pub fn coverage(&self, tracer: &dyn Tracer) -> Coverage {
        let mut reached = HashMap::new();
        for goal in &self.goals {
            if let Key::Edge { to, .. } = goal.key {
                *reached.entry(to).or_default() |= goal.best.is_judged;
            }
        }
        Coverage::new(tracer, &reached, self.counts)
    }
}

fn roughly(count: u32) -> u32 {
    if count <= EXACT_COUNTS { count } else { count.checked_next_power_of_two().unwrap_or(u32::MAX) }
}

fn distance(near_miss: Option<[i64; 2]>) -> u64 {
    near_miss.map_or(u64::MAX, |[left, right]| left.abs_diff(right))
}
