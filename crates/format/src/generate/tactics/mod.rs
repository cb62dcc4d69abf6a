//! The ways to choose values. A new one is a function, and a row in one of the tables.

pub mod arrangements;
pub mod copies;
pub mod mentioned;
pub mod numerals;
pub mod palettes;
mod plain;
mod related;
mod round;

use super::canvas::Canvas;
use super::mood::Mood;
use crate::language::{Interval, Sort, Variable};

/// Draws a number, which may lie outside the range. Then the tactic is asked again.
type Tactic = fn(&mut Canvas, &mut Manner, Interval) -> Option<i128>;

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
    (1, related::stretches),
    (4, mixed),
];

/// Where a range holds few values, an even mix comes upon every relation by itself.
const FOR_SMALL_VALUES: [(usize, Tactic); 2] = [(5, plain::uniform), (2, plain::all_different)];

/// How one variable draws its values throughout a case.
#[derive(Clone)]
pub struct Manner {
    tactic: Tactic,
    /// The distance within which a value counts as near.
    width: i128,
    /// A random number, for the decisions that a tactic makes once for the whole case.
    pub quirk: usize,
    /// The values that the variable keeps coming back to.
    anchors: Vec<i128>,
    /// A decimal is a multiple of this.
    unit: i128,
}

impl Manner {
    /// A distribution for each variable. Often most of them share one, since an overflow needs everything huge at once.
    pub fn for_each_of(variables: &[Variable], canvas: &mut Canvas, mood: &Mood) -> Vec<Self> {
        let shared = canvas.choices.one_in(2).then(|| Self::any(canvas, mood));
        let strays = canvas.choices.one_in(2);
        let for_one = |variable: &Variable| {
            let mut manner = match &shared {
                Some(shared) if !(strays && canvas.choices.one_in(3)) => shared.clone(),
                _ => Self::any(canvas, mood),
            };
            if variable.is_ruled && variable.sort == Sort::Number && canvas.choices.one_in(6) {
                manner.tactic = related::stretches;
            }
            if variable.digits > 0 && !canvas.choices.one_in(3) {
                manner.unit = 10i128.pow(variable.digits.saturating_sub(canvas.choices.below(3) as u32));
            }
            manner
        };
        variables.iter().map(for_one).collect()
    }

    fn any(canvas: &mut Canvas, mood: &Mood) -> Self {
        let tactic = match canvas.mentions {
            Some(_) if canvas.choices.one_in(2) => mentioned::number,
            _ if mood.has_small_values() && !canvas.choices.one_in(4) => canvas.weighted(&FOR_SMALL_VALUES),
            _ => canvas.weighted(&TACTICS),
        };
        let (width, quirk) = (canvas.choices.pick(&WIDTHS), canvas.choices.below(1 << 16));
        Self { tactic, width, quirk, anchors: Vec::new(), unit: 1 }
    }

    pub fn draw_evenly(&mut self) {
        (self.tactic, self.unit) = (plain::uniform, 1);
    }

    #[inline]
    pub fn draw(&mut self, canvas: &mut Canvas, range: Interval) -> i128 {
        if self.unit == 1 {
            return self.draw_by(self.tactic, canvas, range);
        }
        let units =
            Interval { low: -(-range.low).div_euclid(self.unit), high: range.high.div_euclid(self.unit) };
        if units.is_empty() {
            canvas.uniform(range)
        } else {
            self.unit * self.draw_by(self.tactic, canvas, units)
        }
    }

    #[inline]
    fn draw_by(&mut self, tactic: Tactic, canvas: &mut Canvas, range: Interval) -> i128 {
        let drawn =
            (0..TRIES).find_map(|_| tactic(canvas, self, range).filter(|&number| range.contains(number)));
        drawn.unwrap_or_else(|| canvas.uniform(range))
    }

    /// One of `count` values, which are drawn as they are first needed.
    fn anchor(&mut self, canvas: &mut Canvas, count: usize, range: Interval) -> i128 {
        if let Some(&known) = self.anchors.get(canvas.choices.below(count)) {
            return known;
        }
        let value = self.draw_by(mixed, canvas, range);
        self.anchors.push(value);
        value
    }
}

/// Picks another tactic for each value.
fn mixed(canvas: &mut Canvas, manner: &mut Manner, range: Interval) -> Option<i128> {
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
    canvas.choices.pick(&WITHOUT_MEMORY)(canvas, manner, range)
}

/// The greatest distance from zero within a range, and at least 1.
fn farthest(range: Interval) -> i128 {
    range.low.abs().max(range.high.abs()).max(1)
}
