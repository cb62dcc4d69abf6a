//! A search for a time-out.
//!
//! It climbs among [`Pattern`]s by their counted steps at a cheap size, and times the most promising at full size.
//! Steps miss what happens within libraries, so every classic pattern is timed in its turn too.

mod cost;

use std::collections::VecDeque;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use dissent_engine::oracle::{JudgingLevel, SharedOracle};
use dissent_engine::runner::Tracer;
use dissent_engine::space::{Capacity, Choices, Space, file_limits, loads, write_all};
use dissent_engine::strategy::{
    Executor, InputResult, MOST_BULK, Observation, Origin, Plan, Step, Strategy, WholeInput,
};
use dissent_engine::work::{Budget, Deadline, FatalError, locked};

use self::cost::CostEstimator;
use crate::shapes::Pattern;
use crate::structure::Structure;

/// This many of the best patterns are kept to climb from.
const LEADERS: usize = 8;
/// One change in this many starts from the random pattern, in case the leaders have come to a dead end.
const RESTART_RARITY: usize = 3;
/// This many sizes are tried for one pattern, from the full one down.
const SIZES_TO_TRY: usize = 3;
/// The times that are shown are each the least of this many runs.
const TIMINGS: usize = 3;

pub struct PatternSearch<'a, S: Space> {
    space: &'a S,
    structure: &'a dyn Structure<S>,
    oracle: SharedOracle<'a, S>,
    estimator: Option<CostEstimator<'a, S>>,
    plan: Plan,
    budget: Budget,
    end: Deadline,
    climb: Mutex<Climb<S>>,
    /// The CPU time of the run that has just ended.
    cpu: Mutex<Option<Duration>>,
    rejected: AtomicU64,
}

/// A pattern at full size.
struct Timed<S: Space> {
    pattern: Pattern,
    name: String,
    cases: Vec<S::Case>,
    cpu: Duration,
}

struct Climb<S: Space> {
    choices: Choices<'static>,
    unestimated: VecDeque<Pattern>,
    untimed: VecDeque<Pattern>,
    /// The best patterns with their predicted costs, the highest first.
    leaders: Vec<(f64, Pattern)>,
    estimated: u64,
    timed: Vec<Pattern>,
    estimating_time: Duration,
    timing_time: Duration,
    random: Option<Duration>,
    slowest: Option<Timed<S>>,
}

/// What a search has tried, and the times that it saw.
pub struct PatternTimes {
    /// The number of patterns whose steps were counted at a cheap size.
    pub estimated: u64,
    /// The number of patterns that were timed at full size.
    pub timed: u64,
    /// The number of inputs of full size that were rejected as illegal.
    pub rejected: u64,
    /// The time on a random input of full size, if one was legal.
    pub random: Option<Duration>,
    pub slowest: Option<SlowestInput>,
}

pub struct SlowestInput {
    pub text: String,
    pub shape: String,
    pub size: usize,
    pub cases: usize,
    pub cpu: Duration,
}

impl<'a, S: Space> PatternSearch<'a, S> {
    pub fn new(
        space: &'a S,
        structure: &'a dyn Structure<S>,
        oracle: SharedOracle<'a, S>,
        tracer: Option<&'a dyn Tracer>,
        plan: Plan,
        budget: Budget,
    ) -> Self {
        let description = structure.described().description();
        let classics = VecDeque::from(Pattern::classics(description, plan.seed));
        let climb = Climb {
            choices: Choices::seeded(plan.seed, 0),
            unestimated: classics.clone(),
            untimed: classics,
            leaders: Vec::new(),
            estimated: 0,
            timed: Vec::new(),
            estimating_time: Duration::ZERO,
            timing_time: Duration::ZERO,
            random: None,
            slowest: None,
        };
        let full_size = Self::full_size(structure, plan);
        let estimator = tracer.map(|tracer| CostEstimator { space, structure, oracle, tracer, full_size });
        let end = budget.deadline(budget.search);
        Self {
            space,
            structure,
            oracle,
            estimator,
            plan,
            budget,
            end,
            climb: climb.into(),
            cpu: None.into(),
            rejected: 0.into(),
        }
    }

    pub fn into_times(self) -> PatternTimes {
        let climb = &mut *locked(&self.climb);
        let slowest = climb.slowest.take().map(|Timed { name, cases, cpu, .. }| SlowestInput {
            text: write_all(self.space, &cases),
            shape: name,
            size: self.space.size(&cases[0]),
            cases: cases.len(),
            cpu,
        });
        PatternTimes {
            estimated: climb.estimated,
            timed: climb.timed.len() as u64,
            rejected: self.rejected.load(Relaxed),
            random: climb.random,
            slowest,
        }
    }

    fn full_size(structure: &dyn Structure<S>, plan: Plan) -> usize {
        Pattern::full_size(structure.described().description()).min(plan.largest_size())
    }

    fn estimate_another(&self, estimator: &CostEstimator<S>, climb: &mut Climb<S>) {
        let climbs = !climb.leaders.is_empty() && (climb.unestimated.is_empty() || climb.estimated % 3 == 2);
        let pattern = match (!climbs).then(|| climb.unestimated.pop_front()).flatten() {
            Some(classic) => classic,
            None => {
                let among = 1 + climb.choices.below(climb.leaders.len());
                let leader = climb.leaders.get(climb.choices.below(among)).map(|(_, it)| it.clone());
                self.varied(leader, &mut climb.choices)
            }
        };
        climb.estimated += 1;
        // Many changes make no difference, and their copies would crowd out the rest.
        if let Some(cost) =
            estimator.predicted_cost(&pattern).filter(|new| climb.leaders.iter().all(|(old, _)| old != new))
        {
            let place = climb.leaders.partition_point(|&(other, _)| other > cost);
            climb.leaders.insert(place, (cost, pattern));
            climb.leaders.truncate(LEADERS);
        }
    }

    /// The pattern to time next: in turn a leader, a classic, and a change to the slowest so far.
    fn next_to_time(&self, climb: &mut Climb<S>) -> Pattern {
        let turn = climb.timed.len() % 3;
        let mut leaders = climb.leaders.iter().map(|(_, pattern)| pattern);
        let leader = leaders.find(|it| !climb.timed.contains(it)).filter(|_| turn == 0).cloned();
        let classic = || (turn != 2).then(|| climb.untimed.pop_front())?;
        let slowest = climb.slowest.as_ref().map(|timed| timed.pattern.clone());
        leader.or_else(classic).unwrap_or_else(|| self.varied(slowest, &mut climb.choices))
    }

    fn varied(&self, pattern: Option<Pattern>, choices: &mut Choices) -> Pattern {
        let description = self.structure.described().description();
        let pattern = pattern.filter(|_| !choices.one_in(RESTART_RARITY));
        pattern.unwrap_or_else(|| Pattern::random(description, self.plan.seed)).varied(description, choices)
    }

    fn time_another(&self, executor: &mut dyn Executor<S>, climb: &mut Climb<S>) -> Result<(), FatalError> {
        let description = self.structure.described().description();
        let is_first = climb.timed.is_empty();
        let pattern =
            if is_first { Pattern::random(description, self.plan.seed) } else { self.next_to_time(climb) };
        climb.timed.push(pattern.clone());
        let Some(mut timed) = self.first_timing(executor, pattern)? else { return Ok(()) };
        // One slow run may be the machine's doing.
        let is_ahead =
            |timed: &Timed<S>| climb.slowest.as_ref().is_none_or(|slowest| timed.cpu > slowest.cpu);
        for _ in 1..TIMINGS {
            if !is_ahead(&timed) {
                return Ok(());
            }
            let Some(cpu) = self.time(executor, &timed.name, &timed.cases, false)? else { return Ok(()) };
            timed.cpu = timed.cpu.min(cpu);
        }
        if is_first {
            climb.random = Some(timed.cpu);
        }
        if is_ahead(&timed) {
            climb.slowest = Some(timed);
        }
        Ok(())
    }

    /// Times a pattern at the largest size that is legal. A validator that wants an even sum, say, may take the next
    /// smaller size.
    fn first_timing(
        &self,
        executor: &mut dyn Executor<S>,
        pattern: Pattern,
    ) -> Result<Option<Timed<S>>, FatalError> {
        let name = pattern.name(self.structure.described().description());
        for size in (1..=Self::full_size(self.structure, self.plan)).rev().take(SIZES_TO_TRY) {
            let Some(cases) = self.file_of(&pattern, size) else { break };
            if let Some(cpu) = self.time(executor, &name, &cases, true)? {
                return Ok(Some(Timed { pattern, name, cases, cpu }));
            }
            if !executor.wants(1) || self.end.has_passed() {
                break;
            }
        }
        Ok(None)
    }

    /// The largest case of a pattern, as often as a file may hold it.
    fn file_of(&self, pattern: &Pattern, size: usize) -> Option<Vec<S::Case>> {
        let case = self.structure.case_of(&pattern.up_to(self.structure.described(), size)?)?;
        let space = self.space;
        let mut capacity = Capacity::leaving_room(self.space);
        let limits = file_limits(space);
        let loads = loads(space, &case);
        let is_made_up_by_fillers = capacity.times_within_sums(&loads) < *limits.cases.start();
        let most = if limits.is_bounded() { MOST_BULK / space.bulk(&case).max(1) } else { 1 };
        let copies = (0..most).take_while(|_| capacity.take(&loads)).count().max(1);
        (is_made_up_by_fillers || copies as u64 >= *limits.cases.start()).then(|| vec![case; copies])
    }

    /// The CPU time of an input in a fresh process, if the run ended well.
    fn time(
        &self,
        executor: &mut dyn Executor<S>,
        name: &str,
        cases: &[S::Case],
        is_tallied: bool,
    ) -> Result<Option<Duration>, FatalError> {
        let origin = &Origin::Edited(format!("a file of full size with {name}").into());
        let whole = WholeInput::new(cases, 0, origin, self.oracle);
        let result = executor.try_whole(WholeInput { level: JudgingLevel::Optional, is_tallied, ..whole })?;
        self.rejected.fetch_add(u64::from(result == InputResult::Rejected), Relaxed);
        Ok(locked(&self.cpu).take())
    }
}

impl<S: Space> Strategy<S> for PatternSearch<'_, S> {
    fn activity(&self) -> &'static str {
        "looking for a time-out"
    }

    /// The search uses one thread, since another would disturb the times.
    fn step(&self, executor: &mut dyn Executor<S>) -> Result<Step, FatalError> {
        let climb = &mut *locked(&self.climb);
        let start = self.budget.now();
        let has_had_enough = self.plan.cases.is_some_and(|most| climb.timed.len() as u64 >= most);
        if (self.end.has_passed() && !climb.timed.is_empty()) || has_had_enough || !executor.wants(1) {
            return Ok(Step::Finished);
        }
        match &self.estimator {
            Some(estimator) if climb.estimating_time < climb.timing_time => {
                self.estimate_another(estimator, climb);
                climb.estimating_time += self.budget.since(start);
                Ok(Step::Took(0))
            }
            _ => {
                self.time_another(executor, climb)?;
                climb.timing_time += self.budget.since(start);
                Ok(Step::Took(1))
            }
        }
    }

    fn learn(&self, observation: Observation<S>) {
        if let Observation::Timed(cpu) = observation {
            *locked(&self.cpu) = Some(cpu);
        }
    }
}
