//! A threshold for the magnitude of each variable.
//!
//! A reference is often slow in one number only, such as a knapsack's capacity. The others have to stay free to be large,
//! since that is where overflows are.

use std::collections::BTreeMap;

use dissent_engine::space::TINY_VALUE;

use super::threshold::Threshold;

/// Each further bit may double the time, so a threshold rises in small steps.
const MAGNITUDE_STEP_DIVISOR: usize = 16;
/// After this many slow runs that one variable caused alone, the limits on those that only shared the blame are lifted.
/// A single slow run may be the machine's doing.
const SLOW_RUNS_TO_CLEAR_OTHERS: u32 = 2;
const TINY_MAGNITUDE: usize = TINY_VALUE.ilog2() as usize + 1;

#[derive(Default)]
pub struct ValueThresholds(Vec<Variable>);

#[derive(Default)]
struct Variable {
    threshold: Threshold<MAGNITUDE_STEP_DIVISOR>,
    /// The number of quick runs for each magnitude.
    quick_runs: BTreeMap<usize, u64>,
    /// The number of slow runs that were held against it and no other.
    slow_runs_alone: u32,
}

impl Variable {
    fn is_slow_alone(&self) -> bool {
        self.slow_runs_alone >= SLOW_RUNS_TO_CLEAR_OTHERS
    }

    fn quick_runs_from(&self, magnitude: usize) -> u64 {
        self.quick_runs.range(magnitude..).map(|(_, runs)| runs).sum()
    }
}

impl ValueThresholds {
    pub fn covers(&self, magnitudes: &[usize]) -> bool {
        self.0.iter().zip(magnitudes).all(|(variable, &magnitude)| variable.threshold.covers(magnitude))
    }

    /// The lowest magnitude above which some variable is too slow.
    pub fn end(&self) -> Option<usize> {
        self.0.iter().filter_map(|variable| variable.threshold.end()).min()
    }

    /// The greatest magnitude of any variable in a quick run.
    pub fn largest_quick(&self) -> usize {
        self.0.iter().map(|variable| variable.threshold.largest_quick).max().unwrap_or(0)
    }

    /// Whether a variable is larger than it has been in any quick run.
    pub fn has_a_value_never_quick(&self, magnitudes: &[usize]) -> bool {
        self.0
            .iter()
            .zip(magnitudes)
            .any(|(variable, &it)| it > TINY_MAGNITUDE && variable.quick_runs_from(it) == 0)
    }

    pub fn note_quick(&mut self, magnitudes: &[usize]) {
        for (variable, magnitude) in self.each(magnitudes) {
            variable.threshold.note_quick(magnitude);
            *variable.quick_runs.entry(magnitude).or_default() += 1;
        }
    }

    /// Holds the run against the variables that have least often been so large in a quick one. A tiny value is not the
    /// reason, unless all are tiny.
    pub fn note_slow(&mut self, magnitudes: &[usize]) {
        let least = magnitudes.iter().copied().max().unwrap_or(0).min(TINY_MAGNITUDE + 1);
        let mut blamed = Vec::from_iter(self.each(magnitudes).filter(|&(_, magnitude)| magnitude >= least));
        let quick_runs =
            |(variable, magnitude): &(&mut Variable, usize)| variable.quick_runs_from(*magnitude);
        let fewest = blamed.iter().map(quick_runs).min();
        blamed.retain(|it| Some(quick_runs(it)) == fewest);
        let is_alone = blamed.len() == 1;
        let mut clears_others = false;
        for (variable, magnitude) in blamed {
            variable.threshold.note_slow(magnitude);
            variable.slow_runs_alone += u32::from(is_alone);
            clears_others = is_alone && variable.is_slow_alone();
        }
        // Values tend to be large together, so one slow variable explains the runs that were held against several.
        for variable in self.0.iter_mut().filter(|variable| clears_others && variable.slow_runs_alone == 0) {
            variable.threshold.forget_slow_runs();
        }
    }

    pub fn forget_lowerings(&mut self) {
        self.0.iter_mut().for_each(|variable| variable.threshold.forget_lowerings());
    }

    fn each(&mut self, magnitudes: &[usize]) -> impl Iterator<Item = (&mut Variable, usize)> {
        self.0.resize_with(self.0.len().max(magnitudes.len()), Variable::default);
        self.0.iter_mut().zip(magnitudes.iter().copied())
    }
}
