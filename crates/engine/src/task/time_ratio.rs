//! Times two solvers against each other on the largest inputs.
//!
//! They take turns, in an order that alternates, so that a machine which gets busier slows both alike. Each round gives one
//! ratio of CPU times, and the spread of those is the noise.

use std::time::Duration;

use crate::execution::Trial;
use crate::oracle::{JudgingLevel, SharedOracle};
use crate::runner::{FailureKind, Mode, Runner, TimeoutPolicy};
use crate::space::{CaseIndex, Input, Space};
use crate::strategy::{LimitFiles, Plan};
use crate::work::{Deadline, interrupted};

const MOST_INPUTS: usize = 6;
/// Without limit files, the inputs are the largest of this many generated ones.
const DRAWS: u64 = 20;
/// No further input is added once a round takes this long.
const ROUND_TIME: Duration = Duration::from_millis(400);
const USUAL_TIME: Duration = Duration::from_secs(2);
const FEWEST_ROUNDS: usize = 3;
const MOST_ROUNDS: usize = 25;
/// A difference below this share is put down to where the compiler has placed the code.
const LEAST_DIFFERENCE: f64 = 0.03;
/// Fewer rounds than this say little of the noise, so only a much larger difference counts then.
const ENOUGH_ROUNDS: usize = 6;
const LEAST_DIFFERENCE_IN_FEW_ROUNDS: f64 = 0.3;

/// The time of a new solver over that of an old one.
#[derive(Debug, Clone)]
pub struct TimeRatio {
    pub median: f64,
    /// With enough rounds, the true median is between these with a confidence of about 95%.
    pub low: f64,
    pub high: f64,
    pub rounds: usize,
    pub inputs: usize,
    /// What the new solver takes for an input, on average.
    pub time_of_an_input: Duration,
    /// Whether a run was stopped at the time limit, and counts as having taken that long.
    pub has_timed_out: bool,
}

impl TimeRatio {
    pub fn is_beyond_noise(&self) -> bool {
        let least = if self.has_enough_rounds() { LEAST_DIFFERENCE } else { LEAST_DIFFERENCE_IN_FEW_ROUNDS };
        self.low > 1.0 + least || self.high < 1.0 - least
    }

    pub fn has_enough_rounds(&self) -> bool {
        self.rounds >= ENOUGH_ROUNDS
    }
}

/// It is `None` if there is no input that both solvers get through. `end` cuts the rounds short.
pub fn time_ratio<S: Space>(
    space: &S,
    oracle: SharedOracle<S>,
    [old, new]: [&dyn Runner<S>; 2],
    plan: Plan,
    end: Deadline,
) -> Option<TimeRatio> {
    let usual_end = Deadline::after(USUAL_TIME);
    let candidates = largest_inputs(space, oracle, plan);
    let legal = candidates.iter().flat_map(|cases| {
        Trial::new(oracle, Input::new(space, cases), JudgingLevel::Unjudged, Mode::Isolated)
    });
    let mut has_timed_out = false;
    let mut time_of = |trial: &Trial<S>, solver: &dyn Runner<S>| match trial
        .run(solver, TimeoutPolicy::PerFile)
    {
        Err(error) if error.is(FailureKind::Timeout) => solver.time_limit().inspect(|_| has_timed_out = true),
        output => output.ok()?.cpu,
    };
    let mut times_on = |trial: &Trial<S>, round: usize| match round % 2 {
        0 => Some([time_of(trial, old)?, time_of(trial, new)?]),
        _ => time_of(trial, new).and_then(|of_new| Some([time_of(trial, old)?, of_new])),
    };
    let is_over = || interrupted() || end.has_passed();

    let mut trials = Vec::new();
    let mut first = [Duration::ZERO; 2];
    for trial in legal {
        if is_over() || first[0] + first[1] >= ROUND_TIME {
            break;
        }
        if let Some(times) = times_on(&trial, 0) {
            first = sum(first, times);
            trials.push(trial);
        }
    }
    let mut rounds = vec![first];
    while !is_over() && rounds.len() < if usual_end.has_passed() { FEWEST_ROUNDS } else { MOST_ROUNDS } {
        let round = rounds.len();
        let times =
            trials.iter().try_fold([Duration::ZERO; 2], |all, it| Some(sum(all, times_on(it, round)?)));
        let Some(times) = times else { break };
        rounds.push(times);
    }
    (!trials.is_empty()).then(|| summary_of(&rounds, trials.len(), has_timed_out))
}

fn largest_inputs<S: Space>(space: &S, oracle: SharedOracle<S>, plan: Plan) -> Vec<Vec<S::Case>> {
    let mut inputs: Vec<_> =
        LimitFiles::new(space, oracle, plan, Deadline::default()).inputs().take(MOST_INPUTS).collect();
    if inputs.is_empty() {
        let size = plan.largest_in(space);
        for index in 0..DRAWS {
            let mut cases = Vec::new();
            inputs.extend(
                space.generate_at(CaseIndex::new(index, size), plan.seed, &mut cases).map(|()| cases),
            );
        }
        inputs.sort_by_cached_key(|cases| std::cmp::Reverse(Input::new(space, cases).text().len()));
        inputs.truncate(MOST_INPUTS);
    }
    inputs
}

fn sum(one: [Duration; 2], other: [Duration; 2]) -> [Duration; 2] {
    [one[0] + other[0], one[1] + other[1]]
}

/// The bounds are the ratios that lie two standard errors from the middle, by the binomial distribution.
fn summary_of(rounds: &[[Duration; 2]], inputs: usize, has_timed_out: bool) -> TimeRatio {
    let ratio = |[old, new]: &[Duration; 2]| new.div_duration_f64(*old.max(&Duration::from_micros(1)));
    let mut ratios: Vec<f64> = rounds.iter().map(ratio).collect();
    ratios.sort_by(f64::total_cmp);
    let count = ratios.len();
    let outside = ((count as f64 / 2.0 - (count as f64).sqrt()) as usize).saturating_sub(1);
    TimeRatio {
        median: ratios[(count - 1) / 2].midpoint(ratios[count / 2]),
        low: ratios[outside],
        high: ratios[count - 1 - outside],
        rounds: count,
        inputs,
        time_of_an_input: rounds.iter().map(|[_, new]| *new).sum::<Duration>() / (count * inputs) as u32,
        has_timed_out,
    }
}

#[test]
fn a_few_disturbed_rounds_hide_no_difference_and_make_none() {
    let of = |usual: u64| {
        let new_times = (0..25).map(|round| if round % 5 == 0 { 50 + 10 * round } else { usual + round % 3 });
        summary_of(&Vec::from_iter(new_times.map(|new| [100, new].map(Duration::from_millis))), 1, false)
    };
    assert!(of(120).is_beyond_noise() && !of(99).is_beyond_noise());
    assert!((of(120).median - 1.21).abs() < 0.015);
}
