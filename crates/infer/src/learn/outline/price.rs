//! What "the simplest description" means: each field, array and repeat has a cost, and they add up.

use super::super::example::{Line, integer};
use super::super::formula::{Cost, Formula, ITSELF, ONE_LESS};
use super::shape::{Context, FIELD, Fields, LOOSE, LineGroup, MOST_FIELDS};
use super::{Block, Count, Gathered, LineShape, Outline, OutlineStep, TokenPosition};

/// Lines are written out one by one until there are more of them than this pays for.
const FIXED: Cost = 6 * FIELD;
const UNTIL: Cost = 25;
/// This is enough for a list of cases to win over a count that only happens to add up to all their lines.
const COINCIDENCE: Cost = 25;
/// Sizes use only this many of the latest numbers.
const MOST_IN_SIGHT: usize = 12;

impl Count {
    /// The least that a step can cost.
    pub(super) fn cost(&self) -> Cost {
        match self {
            Self::Of(formula) => FIELD + formula.form.cost,
            Self::Fixed(_) => FIXED,
            Self::Rest => LOOSE,
            Self::UntilLast => UNTIL,
        }
    }
}

impl<'a> Outline<'a> {
    /// The outline with its cost, unless some group of lines has no shape. `terminator` is the last line of every
    /// example, if that may end a list.
    pub(super) fn priced(
        steps: &[OutlineStep],
        gathered: Gathered<'a>,
        terminator: Option<&Line>,
    ) -> Option<Self> {
        let mut outline = Self { steps: steps.to_vec(), shapes: Vec::new(), gathered, cost: 0 };
        let mut used: Vec<TokenPosition> = Vec::new();
        for (at, step) in steps.iter().enumerate() {
            let in_sight = &outline.in_sight(at);
            let context = Context { in_sight, used: &used, needed: needed_of(at, steps) };
            let (cost, shape, formula) = match step {
                OutlineStep::Line => {
                    let group = LineGroup::all(&outline.gathered, at);
                    let (cost, shape) = group.cheapest(&context)?;
                    let is_terminator =
                        terminator.is_some_and(|it| group.lines().all(|line| line.tokens == it.tokens));
                    let formula = shape.formulas().first().copied();
                    (cost + if is_terminator { FIELD } else { 0 }, Some(shape), formula)
                }
                OutlineStep::Repeat(Count::Of(formula)) => (
                    FIELD
                        + context.cost_of(formula, FIELD / 2)
                        + outline.unlike_edges(at, formula)
                        + outline.coincidence(at, formula),
                    None,
                    Some(*formula),
                ),
                OutlineStep::Repeat(count) => (count.cost(), None, None),
                OutlineStep::End => (0, None, None),
            };
            used.extend(formula.iter().flat_map(|formula| formula.terms));
            outline.cost += cost;
            outline.shapes.push(shape);
        }
        (!outline.says_nothing()).then_some(outline)
    }

    /// The numbers that a size at this step could use.
    pub(super) fn in_sight(&self, at: usize) -> Vec<TokenPosition> {
        let block: Block = self.gathered.blocks[at];
        let mut spots = Vec::new();
        for step in (0..at).filter(|&step| self.gathered.is_in_sight(step, block)) {
            let tokens = match (&self.shapes[step], self.steps[step]) {
                (Some(shape), _) => shape.leading().min(MOST_FIELDS - 1),
                (_, OutlineStep::Repeat(Count::Of(_))) => 1,
                _ => 0,
            };
            spots.extend((0..tokens).map(|token| TokenPosition { step, token }));
        }
        spots.split_off(spots.len().saturating_sub(MOST_IN_SIGHT))
    }

    /// A repeat is seldom counted by the index of another, or the first thing in another. And a rare
    /// formula that has been seen only once may fit by chance.
    fn coincidence(&self, repeat: usize, formula: &Formula<TokenPosition>) -> Cost {
        let is_by_an_index =
            formula.terms.iter().any(|spot| matches!(self.steps[spot.step], OutlineStep::Repeat(_)));
        let opens_a_repeat = matches!(self.steps[..repeat].last(), Some(OutlineStep::Repeat(Count::Of(_))));
        let is_seen_once = self.gathered.ends.len() == 1 && self.gathered.blocks[repeat].is_none();
        let is_rare = !formula.is(ITSELF) && !formula.is(ONE_LESS);
        let has_one_number = self.in_sight(repeat).len() == 1;
        if is_by_an_index || opens_a_repeat || (is_seen_once && is_rare && has_one_number) {
            COINCIDENCE
        } else {
            0
        }
    }

    /// Where `n m` are equal in every example, it is by custom `m` that counts the edges or the queries.
    fn unlike_edges(&self, repeat: usize, formula: &Formula<TokenPosition>) -> Cost {
        let first_line = self.gathered.lines.get(repeat + 1).and_then(|lines| lines.first());
        let has_pairs =
            first_line.is_some_and(|line| line.tokens.len() > 1 && integer(line.tokens[1]).is_some());
        Cost::from(has_pairs && formula.terms[0].token == 0)
    }

    /// Any number of lines with any number of tokens is true of every file. Such an outline is allowed where the
    /// examples do not even agree on their first lines.
    fn says_nothing(&self) -> bool {
        let is_open =
            |block: Block| matches!(block.map(|at| self.steps[at]), Some(OutlineStep::Repeat(Count::Rest)));
        (0..self.steps.len()).any(|at| {
            let lines = &self.gathered.lines[at];
            let is_vague =
                !matches!(self.shapes[at], None | Some(LineShape::Fields(Fields { array: None, .. })))
                    && !self.shapes[at].as_ref().is_some_and(LineShape::has_count);
            let block = self.gathered.blocks[at];
            if !is_vague || !is_open(block) || !lines.iter().all(|line| line.is_numeric()) {
                return false;
            }
            let rows = block.map_or(&[][..], |repeat| &self.gathered.rows[repeat]);
            let mut widths =
                lines.iter().zip(rows).filter(|(_, row)| row.index == 1).map(|(line, _)| line.tokens.len());
            let first = widths.next();
            at > 1 || widths.all(|width| Some(width) == first)
        })
    }
}

/// How many leading tokens of the line at `at` the repeats use.
fn needed_of(at: usize, steps: &[OutlineStep]) -> usize {
    let terms = steps.iter().flat_map(|step| match step {
        OutlineStep::Repeat(Count::Of(formula)) => &formula.terms[..],
        _ => &[],
    });
    terms.filter(|spot| spot.step == at).map(|spot| spot.token + 1).max().unwrap_or(0)
}
