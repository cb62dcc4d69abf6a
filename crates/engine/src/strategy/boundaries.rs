//! Short cases with large values, for a reference that is slow in the values and can answer only a few of those.
//!
//! The solver is quick, so it chooses them: a value is raised until its output changes, and the cases on both sides of
//! that boundary are judged. That is where rounding and off-by-one errors show. The values start at the end of the
//! reference's usual reach, and grow until it is too slow.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::{Executor, InputResult, Origin, Step, Strategy, WholeInput, streams};
use crate::execution::Trial;
use crate::oracle::{JudgingLevel, SharedOracle};
use crate::runner::{Mode, Runner, TimeoutPolicy};
use crate::space::{CaseIndex, Choices, Input, Space, TINY_SIZE, Values, bisect};
use crate::work::{Deadline, FatalError};

/// The cases to start from are the few with the largest values among this many generated ones.
const DRAWS: u64 = 200;
const STARTS: usize = 8;
/// The values of each step have this many more bits.
const BITS_OF_A_STEP: u32 = 2;
/// After a case has taken this long, the next would take seconds.
const SLOW: Duration = Duration::from_millis(300);

pub struct Boundaries<'a, S: Space> {
    space: &'a S,
    oracle: SharedOracle<'a, S>,
    solver: &'a dyn Runner<S>,
    seed: u64,
    deadline: Deadline,
    starts: Vec<S::Case>,
    /// The number of bits in the values of the latest step.
    bits: AtomicU32,
}

impl<'a, S: Space> Boundaries<'a, S> {
    /// There are none if the reference reaches the values of all short cases, or if those come from a user's generator.
    pub fn new(
        space: &'a S,
        oracle: SharedOracle<'a, S>,
        solver: &'a dyn Runner<S>,
        seed: u64,
        deadline: Deadline,
    ) -> Option<Self> {
        let capabilities = space.capabilities();
        let values =
            capabilities.values.filter(|_| capabilities.tactics.is_some() && oracle.has_reference())?;
        let mut starts = Vec::new();
        for index in (0..DRAWS).map(|draw| streams::BOUNDARIES + draw) {
            let case_index = CaseIndex::mixed(seed, index, space.max_size().min(TINY_SIZE));
            space.generate_at(case_index, seed, &mut starts).ok()?;
        }
        starts.retain(|case| space.size(case) <= TINY_SIZE && !oracle.within_reach(space, case));
        starts.sort_by_key(|case| std::cmp::Reverse(values.magnitude(case)));
        starts.truncate(STARTS);
        (!starts.is_empty()).then(|| Self { space, oracle, solver, seed, deadline, starts, bits: 0.into() })
    }

    /// The cases on both sides of the first change in the solver's output, as the largest value goes from `low` to `high`.
    /// Without a change, there is only the last.
    fn cases_at_a_boundary(
        &self,
        with_values_up_to: &dyn Fn(i128) -> Option<S::Case>,
        low: i128,
        high: i128,
    ) -> Vec<S::Case> {
        let output_at = |most| self.output_on(with_values_up_to(most)?);
        let first_output = output_at(low);
        let has_changed = |most| self.deadline.has_passed() || output_at(most) != first_output;
        let mut strides = (0..=(high - low).ilog2()).map(|exponent| low + (1 << exponent)).chain([high]);
        let Some(changed) = strides.find(|&most| has_changed(most)) else {
            return Vec::from_iter(with_values_up_to(high));
        };
        let same = bisect(low.midpoint(changed), changed, |most| !has_changed(most));
        [same, same + 1].into_iter().filter_map(with_values_up_to).collect()
    }

    fn output_on(&self, case: S::Case) -> Option<String> {
        let trial = self.trial_if_legal(&case)?;
        Some(trial.verdict(self.solver, TimeoutPolicy::Brief, Mode::Speculative).ok()?.answers.into_text())
    }

    fn trial_if_legal<'t>(&'t self, case: &'t S::Case) -> Option<Trial<'t, S>> {
        Trial::new(self.oracle, Input::single(self.space, case), JudgingLevel::Unjudged, Mode::Speculative)
            .ok()
    }

    /// The cases of the next step that is beyond the reference's usual reach, unless the values can grow no more.
    fn next_cases(&self, values: &dyn Values<S::Case>) -> Option<Vec<S::Case>> {
        loop {
            let bits = self.bits.fetch_add(BITS_OF_A_STEP, Relaxed) + BITS_OF_A_STEP;
            let starts = Vec::from_iter(self.starts.iter().filter(|start| values.magnitude(start) >= bits));
            let choices = &mut Choices::seeded(self.seed, streams::BOUNDARIES + DRAWS + u64::from(bits));
            let start = *starts.get(choices.below(starts.len().max(1)))?;
            let with_values_up_to = &|most| values.capped(start, most);
            let high = (1 << bits) - 1;
            let low = high / 2 + high / 1_000 * choices.below(250) as i128;
            let is_worth_it =
                |case: S::Case| values.is_small(&case) && !self.oracle.within_reach(self.space, &case);
            if with_values_up_to(high).is_some_and(is_worth_it) {
                return Some(self.cases_at_a_boundary(with_values_up_to, low, high));
            }
        }
    }
}

impl<S: Space> Strategy<S> for Boundaries<'_, S> {
    fn activity(&self) -> &'static str {
        "trying large values"
    }

    fn step(&self, executor: &mut dyn Executor<S>) -> Result<Step, FatalError> {
        let values = self.space.capabilities().values.filter(|_| !self.deadline.has_passed());
        let Some(cases) = values.and_then(|values| self.next_cases(values)) else {
            return Ok(Step::Finished);
        };
        let origin = &Origin::Edited("a case with large values, where the output changes".into());
        let mut is_slow = false;
        for case in cases.chunks(1).filter(|case| self.trial_if_legal(&case[0]).is_some()) {
            let start = Instant::now();
            let whole = WholeInput::new(case, self.bits.load(Relaxed).into(), origin, self.oracle);
            if executor.try_whole(WholeInput { is_tallied: false, ..whole })? != InputResult::Passed {
                return Ok(Step::Finished);
            }
            is_slow |= start.elapsed() > SLOW;
        }
        Ok(if is_slow { Step::Finished } else { Step::Took(0) })
    }
}
