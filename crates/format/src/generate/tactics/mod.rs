//! The ways to choose values. A new one is a function, and a row in one of the tables.

pub mod arrangements;
pub mod copies;
pub mod from_dictionary;
pub mod numerals;
pub mod palettes;
mod plain;
mod related;
mod round;

use super::context::Context;
use super::swarm::SwarmParameters;
use crate::language::{Interval, Sort, Variable};

/// Draws a number, which may lie outside the range. Then the tactic is asked again.
type Tactic = fn(&mut Context, &mut Distribution, Interval) -> Option<i128>;

const TRIES: usize = 3;
const WIDTHS: [i128; 8] = [1, 2, 3, 5, 10, 100, 0, 1000];

/// Each tactic with how often it is chosen.
const TACTICS: [(usize, Tactic); 17] = [
    (8, plain::uniform),
    (4, plain::near_zero),
    (1, plain::near_low_end),
    (4, plain::near_high_end),
    (2, plain::ends),
    (4, plain::any_magnitude),
    (2, plain::narrow_band),
    (3, plain::few_values),
    (2, plain::mostly_one),
    (1, plain::all_different),
    (5, round::round_number),
    (3, related::echo),
    (3, related::multiple),
    (2, related::shared_factor),
    (1, related::progression),
    (1, related::runs),
    (4, mixed),
];

/// Where a range holds few values, an even mix comes upon every relation by itself.
const FOR_SMALL_VALUES: [(usize, Tactic); 2] = [(5, plain::uniform), (2, plain::all_different)];

/// How one variable draws its values throughout a case.
#[derive(Clone)]
pub struct Distribution {
    tactic: Tactic,
    /// The distance within which a value counts as near.
    width: i128,
    /// A random number, for the decisions that a tactic makes once for the whole case.
    pub salt: usize,
    /// The values that the variable keeps coming back to.
    anchors: Vec<i128>,
    /// A decimal is a multiple of this.
    unit: i128,
}

impl Distribution {
    /// A distribution for each variable. Often most of them share one, since an overflow needs everything huge at once.
    pub fn for_each_of(variables: &[Variable], context: &mut Context, swarm: &SwarmParameters) -> Vec<Self> {
        let shared = context.choices.one_in(2).then(|| Self::any(context, swarm));
        let strays = context.choices.one_in(2);
        let for_one = |variable: &Variable| {
            let mut distribution = match &shared {
                Some(shared) if !(strays && context.choices.one_in(3)) => shared.clone(),
                _ => Self::any(context, swarm),
            };
            if variable.is_ruled && variable.sort == Sort::Number && context.choices.one_in(6) {
                distribution.tactic = related::runs;
            }
            if variable.digits > 0 && !context.choices.one_in(3) {
                distribution.unit =
                    10i128.pow(variable.digits.saturating_sub(context.choices.below(3) as u32));
            }
            distribution
        };
        variables.iter().map(for_one).collect()
    }

    fn any(context: &mut Context, swarm: &SwarmParameters) -> Self {
        let tactic = match context.dictionary {
            Some(_) if context.choices.one_in(2) => from_dictionary::number,
            _ if swarm.has_small_values() && !context.choices.one_in(4) => {
                context.weighted(&FOR_SMALL_VALUES)
            }
            _ => context.weighted(&TACTICS),
        };
        let width = context.choices.pick(&WIDTHS);
        let salt = context.choices.below(1 << 16);
        Self { tactic, width, salt, anchors: Vec::new(), unit: 1 }
    }

    pub fn draw_evenly(&mut self) {
        self.tactic = plain::uniform;
        self.unit = 1;
    }

    #[inline]
    pub fn draw(&mut self, context: &mut Context, range: Interval) -> i128 {
        if self.unit == 1 {
            return self.draw_by(self.tactic, context, range);
        }
        let units =
            Interval { low: -(-range.low).div_euclid(self.unit), high: range.high.div_euclid(self.unit) };
        if units.is_empty() {
            context.uniform(range)
        } else {
            self.unit * self.draw_by(self.tactic, context, units)
        }
    }

    #[inline]
    fn draw_by(&mut self, tactic: Tactic, context: &mut Context, range: Interval) -> i128 {
        let drawn =
            (0..TRIES).find_map(|_| tactic(context, self, range).filter(|&number| range.contains(number)));
        drawn.unwrap_or_else(|| context.uniform(range))
    }

    /// One of `count` values, which are drawn as they are first needed.
    fn anchor(&mut self, context: &mut Context, count: usize, range: Interval) -> i128 {
        if let Some(&known) = self.anchors.get(context.choices.below(count)) {
            return known;
        }
        let value = self.draw_by(mixed, context, range);
        self.anchors.push(value);
        value
    }
}

/// Picks another tactic for each value.
fn mixed(context: &mut Context, distribution: &mut Distribution, range: Interval) -> Option<i128> {
    const WITHOUT_MEMORY: [Tactic; 8] = [
        plain::uniform,
        plain::near_zero,
        plain::near_high_end,
        plain::ends,
        plain::any_magnitude,
        round::round_number,
        related::echo,
        related::multiple,
    ];
    context.choices.pick(&WITHOUT_MEMORY)(context, distribution, range)
}

/// The greatest distance from zero within a range, and at least 1.
fn farthest(range: Interval) -> i128 {
    range.low.abs().max(range.high.abs()).max(1)
}
