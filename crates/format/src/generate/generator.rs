//! The source of values for one attempt at a case.

use dissent_engine::space::Choices;

use super::context::Context;
use super::graphs;
use super::pass::Pass;
use super::swarm::{CaseRequest, SwarmParameters};
use super::tactics::copies::Originals;
use super::tactics::{Distribution, palettes};
use crate::generate::attempts::Aim;
use crate::language::{Description, Edge, Id, Interval, Known, OneOf, Repeat, Sort, Value, Word};
use crate::shapes::SequenceShape;
use crate::walk::{At, Row, Source, WalkError};

/// Up to this many distinct rows, drawing each again costs nothing.
const MANY_ROWS: usize = 64;

pub struct Generator<'a, 'c> {
    pub description: &'a Description,
    pub context: Context<'a, 'c>,
    pub swarm: SwarmParameters,
    pub originals: Originals,
    /// The state of each variable.
    pub columns: Vec<Column>,
}

pub struct Column {
    pub distribution: Distribution,
    /// The letters that its strings are drawn from, once there has been one.
    pub palette: Vec<i128>,
    rule_values: RuleValues,
    pub pass: Pass,
    /// How many passes have been planned.
    pub passes: usize,
    /// The variable's range is narrowed to no fewer values than this.
    pub needs: usize,
}

/// What a rule has made for all the rows of a repeat.
#[derive(Default)]
struct RuleValues {
    run: Vec<i128>,
    in_a_row: usize,
}

impl<'a, 'c> Generator<'a, 'c> {
    pub fn new(
        description: &'a Description,
        choices: &'a mut Choices<'c>,
        aim: Aim,
        request: CaseRequest<'a>,
    ) -> Self {
        let swarm = SwarmParameters::new(description, choices, aim, request);
        let mut context = Context::new(choices, request.dictionary);
        let distributions = Distribution::for_each_of(&description.variables, &mut context, &swarm);
        let column = |distribution| Column {
            distribution,
            palette: Vec::new(),
            rule_values: RuleValues::default(),
            pass: Pass::default(),
            passes: 0,
            needs: 1,
        };
        let originals = Originals::new(if swarm.copies { description.variables.len() } else { 0 });
        Self {
            description,
            context,
            swarm,
            originals,
            columns: distributions.into_iter().map(column).collect(),
        }
    }

    /// This row's share of the values that a rule has made.
    pub fn made(&self, id: Id, row: Row) -> Option<&[i128]> {
        let RuleValues { run, in_a_row } = &self.columns[id].rule_values;
        run.get(row.position * in_a_row..)?.get(..*in_a_row).filter(|share| !share.is_empty())
    }

    /// `count` values in the shape that the case's pattern has for a variable, if there is a pattern.
    pub fn in_shape(&mut self, id: Id, count: usize, range: Interval, line: usize) -> Option<Vec<i128>> {
        Some(self.swarm.pattern.as_ref()?.values(id, count, range, line, self.context.choices))
    }

    fn no_value_left(&self, value: &Value) -> WalkError {
        let variable = &self.description.variables[value.id];
        let kinds = value
            .filters
            .iter()
            .map(|filter| filter.wanted())
            .chain(value.distinct.then(|| "distinct".to_owned()));
        let message = format!(
            "`{}` must be {}, and no such value is left",
            variable.name,
            Vec::from_iter(kinds).join(" and ")
        );
        // Another line of a `oneof`, or other bounds, may leave one.
        if value.is_steady && variable.is_in_every_row() {
            WalkError::broken(variable.place, message)
        } else {
            WalkError::unmet(variable.place, message)
        }
    }

    /// Ties would have nearly every one of many distinct rows drawn again. One number with room enough prevents that.
    fn spread_out(&mut self, key: &[Id], rows: usize) {
        let variables = &self.description.variables;
        let mut numbers: Vec<Id> =
            key.iter().copied().filter(|&id| variables[id].sort == Sort::Number).collect();
        self.context.choices.shuffle(&mut numbers);
        for id in numbers {
            self.columns[id].distribution.draw_evenly();
            self.columns[id].needs = 4 * rows;
            if variables[id].range.width() >= 4 * rows as i128 {
                return;
            }
        }
    }

    fn draw_run(
        &mut self,
        id: Id,
        rows: usize,
        (in_a_row, range): (usize, Interval),
        known: &Known,
    ) -> Vec<i128> {
        if !self.description.variables[id].is_letters() {
            let range = self.swarm.narrowed(self.description, id, range, 1, Row::OUTSIDE);
            let count = rows * in_a_row;
            return self.in_shape(id, count, range, 0).unwrap_or_else(|| {
                (0..count).map(|_| self.columns[id].distribution.draw(&mut self.context, range)).collect()
            });
        }
        let alphabet = &self.description.variables[id].alphabet[..range.width() as usize];
        self.columns[id].palette = palettes::any(&mut self.context, alphabet);
        let row = Interval::only(in_a_row as i128);
        let corridor =
            self.context.choices.one_in(12).then(|| SequenceShape::any_corridor(self.context.choices));
        let mut run = Vec::new();
        for line in 0..rows {
            run.extend(match (self.in_shape(id, in_a_row, range, line), corridor) {
                (Some(shaped), _) => shaped,
                (None, Some(corridor)) => corridor.values(in_a_row, range, line, self.context.choices),
                (None, None) => self.letters(id, alphabet, row, in_a_row),
            });
        }
        self.meet_counts(id, &mut run, alphabet.len(), At { row: Row::OUTSIDE, known });
        run
    }
}

impl Source for Generator<'_, '_> {
    const IS_RANDOM: bool = true;

    #[inline]
    fn value(&mut self, value: &Value, range: Interval, at: At) -> Result<i128, WalkError> {
        if let Some(made) = self.made(value.id, at.row) {
            return Ok(range.nearest(made[value.part]));
        }
        let number = self.number(value, range, at).ok_or_else(|| self.no_value_left(value))?;
        self.context.remember(number);
        Ok(number)
    }

    fn word(
        &mut self,
        word: &Word,
        lengths: Interval,
        at: At,
        letters: &mut Vec<i128>,
    ) -> Result<(), WalkError> {
        match self.made(word.letters, at.row) {
            Some(made) => letters.extend(made),
            None => letters.extend(self.string(word, lengths, at)),
        }
        Ok(())
    }

    fn edge(&mut self, edge: &Edge, vertices: Interval, At { row, .. }: At) -> Result<[i128; 2], WalkError> {
        if self.columns[edge.id].pass.begin(row) {
            let run = match &self.swarm.pattern {
                Some(pattern) => pattern.edges(edge, vertices, &[], row.count, self.context.choices),
                None => {
                    let n = vertices.width().min(u32::MAX.into()) as usize;
                    let edges = graphs::edges(self.context.choices, edge, n, row.count);
                    edges.as_flattened().iter().map(|&end| edge.first + end as i128).collect()
                }
            };
            self.columns[edge.id].rule_values = RuleValues { run, in_a_row: 2 };
        }
        let ends = &self.columns[edge.id].rule_values.run[2 * row.position..];
        Ok(edge.oriented([ends[0], ends[1]]))
    }

    fn branch(&mut self, one_of: &OneOf, At { row, .. }: At) -> Result<usize, WalkError> {
        let id = one_of.id;
        let count = one_of.branches.len();
        if self.columns[id].pass.begin(row) {
            self.columns[id].pass.planned =
                self.in_shape(id, row.count, Interval::below(count), 0).unwrap_or_default();
        }
        if let Some(&planned) = self.columns[id].pass.planned.get(row.position).filter(|_| !row.is_retry()) {
            return Ok(planned as usize);
        }
        let choices = &mut *self.context.choices;
        let in_turn = row.position * count / row.count;
        Ok(match self.columns[one_of.id].distribution.salt % 8 {
            _ if row.is_retry() || !row.is_in_a_repeat() => choices.below(count),
            // All the updates come first and then all the queries, or the other way round.
            0 => in_turn,
            1 => count - 1 - in_turn,
            // Most rows are of one kind.
            2 | 3 if !choices.one_in(4) => self.columns[one_of.id].distribution.salt / 8 % count,
            _ => choices.below(count),
        })
    }

    fn begin(&mut self, repeat: &Repeat, rows: usize, known: &Known) -> Result<(), WalkError> {
        for rule in &repeat.rules {
            if let Some(key) = rule.key().filter(|_| rows > MANY_ROWS) {
                self.spread_out(&key.ids, rows);
            }
            if let Some(row @ (in_a_row, _)) = rule.row(known) {
                let mut run = self.draw_run(rule.id(), rows, row, known);
                rule.make(&mut run, known, self.context.choices);
                self.columns[rule.id()].rule_values = RuleValues { run, in_a_row };
            }
        }
        Ok(())
    }
}
