//! An input of a model is a list of steps. Arguments may depend on the model's state, so the model runs while the steps
//! are generated, and each step keeps its answer. Judging then runs only the real structure.

use std::mem;

use dissent_engine::space::Choices;
use dissent_engine::text::suggestion;

use super::example::source_of_a_step;
use super::operation::TypedStep;
use super::{Model, Step};
use crate::debug_text::{as_arguments, written_type};
use crate::judging::{Calls, Judgement, Reply};
use crate::recorded::{InputBuffer, Kind, Subject};

const NO_STEPS: &str = "(no steps)";

pub struct ModelSubject<'m, R, M>(pub &'m Model<'m, R, M>);

impl<R, M> Subject for ModelSubject<'_, R, M> {
    fn buffer(&self, room: usize) -> Box<dyn InputBuffer + '_> {
        Box::new(Sequences { model: self.0, sequences: Vec::with_capacity(room), unfinished: Vec::new() })
    }

    fn kind(&self) -> Kind {
        Kind::Model
    }

    fn examples(&self) -> usize {
        self.0.examples.len()
    }

    fn as_an_example(&self, input: &str) -> String {
        let source = |line: &str| {
            self.0.operations.iter().find_map(|operation| {
                let arguments = line.strip_prefix(operation.name()).filter(|rest| rest.starts_with('('))?;
                let step = source_of_a_step(operation.name(), arguments, operation.type_of_arguments());
                Some(format!("\n    {step},"))
            })
        };
        format!("[{}\n]", String::from_iter(input.lines().filter_map(source)))
    }

    fn labels(&self) -> Vec<&str> {
        self.0.operations.iter().map(|operation| operation.name()).collect()
    }
}

/// A step, with the place of its operation.
type PlacedStep<'m, R, M> = (usize, Box<dyn TypedStep<R, M> + 'm>);

struct Sequences<'m, R, M> {
    model: &'m Model<'m, R, M>,
    sequences: Vec<Vec<PlacedStep<'m, R, M>>>,
    /// The steps of the sequence that is being made.
    unfinished: Vec<PlacedStep<'m, R, M>>,
}

impl<'m, R, M> Sequences<'m, R, M> {
    /// Returns whether the model can go on. The step is added first, so that it shows if the model hangs in it.
    fn take_step(&mut self, step: PlacedStep<'m, R, M>, model: &mut M) -> bool {
        self.unfinished.push(step);
        let rules = self.model.options.rules;
        self.unfinished.last_mut().is_some_and(|(_, step)| step.apply_to_model(model, rules))
    }

    /// `Err` says why the step cannot be taken.
    fn placed(&self, given: &Step, model: &M) -> Result<PlacedStep<'m, R, M>, String> {
        let operations = &self.model.operations;
        let name = &given.name;
        let Some(place) = operations.iter().position(|operation| operation.name() == name) else {
            let names = operations.iter().map(|operation| operation.name());
            return Err(format!("there is no operation `{name}`{}", suggestion(name, names)));
        };
        let operation = &operations[place];
        let Some(step) = operation.given_step(&*given.arguments) else {
            let [wanted, actual] = [operation.type_of_arguments(), given.type_of_arguments].map(written_type);
            return Err(format!("`{name}` takes `{wanted}`, not `{actual}`; write `step::<{wanted}>`"));
        };
        match operation.is_allowed(model) {
            true => Ok((place, step)),
            false => Err(format!("the precondition of `{name}` does not hold")),
        }
    }

    fn line(&self, (place, step): &PlacedStep<R, M>) -> String {
        format!("{}{}", self.model.operations[*place].name(), as_arguments(&step.arguments()))
    }

    fn lines(&self, steps: &[PlacedStep<R, M>]) -> String {
        Vec::from_iter(steps.iter().map(|step| self.line(step))).join("\n")
    }
}

impl<R, M> InputBuffer for Sequences<'_, R, M> {
    fn add(&mut self, choices: &mut Choices) -> bool {
        let Model { operations, new_model, .. } = self.model;
        assert!(!operations.is_empty(), "the model has no operations; add them with `op`");
        self.unfinished.clear();
        let mut model = new_model();
        choices.list_while(0..=usize::MAX, &mut |choices| {
            let place = choices.below(operations.len());
            let operation = &operations[place];
            !operation.is_allowed(&model)
                || self.take_step((place, operation.drawn_step(choices, &model)), &mut model)
        });
        self.sequences.push(mem::take(&mut self.unfinished));
        true
    }

    fn add_example(&mut self, number: usize) -> Result<(), String> {
        self.unfinished.clear();
        let mut model = (self.model.new_model)();
        for (at, given) in
            self.model.examples.get(number).ok_or("there is no such example")?.iter().enumerate()
        {
            let step =
                self.placed(given, &model).map_err(|reason| format!("at step {}, {reason}", at + 1))?;
            if !self.take_step(step, &mut model) {
                break;
            }
        }
        self.sequences.push(mem::take(&mut self.unfinished));
        Ok(())
    }

    fn unfinished_text(&self) -> String {
        self.lines(&self.unfinished)
    }

    fn text(&self, at: usize) -> String {
        let steps = &self.sequences[at];
        if steps.is_empty() { NO_STEPS.to_owned() } else { self.lines(steps) }
    }

    fn judge(&self, at: usize, calls: &Calls) -> Judgement {
        let rules = self.model.options.rules;
        // This hash stays as it is while every step returns nothing, so that such a model gets a warning.
        let mut whole = calls.judgement_of(&Reply::Answer(()), rules);
        let mut real = match calls.solver(0, &whole, &self.model.new_real) {
            Some(Ok(real)) => real,
            Some(Err(panic)) => return Judgement::crashed(0, panic),
            None => return Judgement::Unjudged,
        };
        for (number, placed @ (_, step)) in self.sequences[at].iter().enumerate() {
            whole = whole.followed_by(step.judge(&mut real, calls, rules));
            if let Judgement::Failed(failed) = &mut whole {
                failed.locate(&format!("at step {}, {}", number + 1, self.line(placed)));
                // A structure that has gone wrong may well panic again as it is dropped.
                _ = calls.solver(0, &Judgement::Unjudged, || drop(real));
                return whole;
            }
        }
        match calls.solver(0, &whole, || drop(real)) {
            Some(Err(panic)) => Judgement::crashed(0, panic),
            _ => whole,
        }
    }

    fn count_labels(&self, at: usize, counts: &mut [u64]) {
        self.sequences[at].iter().for_each(|&(place, _)| counts[place] += 1);
    }
}
