//! An input of a model is a list of steps. Arguments may depend on the model's state, so the model runs while the steps
//! are generated, and each step keeps its answer. Judging then runs only the real structure.

use std::fmt::Debug;

use dissent_engine::space::Choices;

use super::Model;
use crate::debug_text::as_arguments;
use crate::judging::{Calls, Judgement, Reply, Rules};
use crate::recorded::{InputBuffer, Kind, Subject};

const NO_STEPS: &str = "(no steps)";

/// An operation, behind a type that names neither its arguments nor its answer.
pub trait Operation<R, M>: Sync {
    fn name(&self) -> &str;

    /// Draws arguments and applies the operation to the model, unless its precondition fails.
    fn step(&self, choices: &mut Choices, model: &mut M) -> Option<Box<dyn Step<R> + '_>>;
}

pub trait Step<R> {
    /// The `Debug` text of the arguments.
    fn arguments(&self) -> String;

    /// Whether the model can go on after this step.
    fn is_answered(&self, rules: Rules) -> bool;

    fn judge(&self, real: &mut R, calls: &Calls, rules: Rules) -> Judgement;
}

type Arguments<'a, M, A> = Box<dyn Fn(&mut Choices, &M) -> A + Sync + 'a>;
type Method<'a, S, A, X> = Box<dyn Fn(&mut S, A) -> X + Sync + 'a>;

pub struct Closures<'a, R, M, A, X> {
    pub name: &'a str,
    pub precondition: Box<dyn Fn(&M) -> bool + Sync + 'a>,
    pub arguments: Arguments<'a, M, A>,
    pub on_real: Method<'a, R, A, X>,
    pub on_model: Method<'a, M, A, X>,
}

impl<R, M, A: Clone + Debug, X: PartialEq + Debug> Operation<R, M> for Closures<'_, R, M, A, X> {
    fn name(&self) -> &str {
        self.name
    }

    fn step(&self, choices: &mut Choices, model: &mut M) -> Option<Box<dyn Step<R> + '_>> {
        if !(self.precondition)(model) {
            return None;
        }
        let arguments = (self.arguments)(choices, model);
        let expected = Reply::of_reference(|| (self.on_model)(model, arguments.clone()));
        Some(Box::new(AnsweredStep { on_real: &self.on_real, arguments, expected }))
    }
}

struct AnsweredStep<'o, R, A, X> {
    on_real: &'o Method<'o, R, A, X>,
    arguments: A,
    expected: Reply<X>,
}

impl<R, A: Clone + Debug, X: PartialEq + Debug> Step<R> for AnsweredStep<'_, R, A, X> {
    fn arguments(&self) -> String {
        format!("{:?}", self.arguments)
    }

    fn is_answered(&self, rules: Rules) -> bool {
        match self.expected {
            Reply::Answer(_) => true,
            Reply::Panic(_) => rules.allows_panics,
            Reply::OutOfReach => false,
        }
    }

    fn judge(&self, real: &mut R, calls: &Calls, rules: Rules) -> Judgement {
        let mut judgement = calls.judgement_of(&self.expected, rules);
        if let Some(actual) = calls.solver(0, &judgement, || (self.on_real)(real, self.arguments.clone())) {
            let objection = |actual: &X, expected: &X| Ok(rules.difference(actual, expected, Some(X::eq)));
            judgement.compare(0, actual, &self.expected, rules, objection);
        }
        judgement
    }
}

pub struct Operations<'m, R, M>(pub &'m Model<'m, R, M>);

impl<R, M> Subject for Operations<'_, R, M> {
    fn buffer(&self, room: usize) -> Box<dyn InputBuffer + '_> {
        Box::new(Sequences { model: self.0, sequences: Vec::with_capacity(room) })
    }

    fn kind(&self) -> Kind {
        Kind::Model
    }

    fn examples(&self) -> usize {
        0
    }

    fn labels(&self) -> Vec<&str> {
        self.0.operations.iter().map(|operation| operation.name()).collect()
    }
}

/// Each step has the place of its operation.
type Sequence<'m, R> = Vec<(usize, Box<dyn Step<R> + 'm>)>;

struct Sequences<'m, R, M> {
    model: &'m Model<'m, R, M>,
    sequences: Vec<Sequence<'m, R>>,
}

impl<R, M> Sequences<'_, R, M> {
    fn line(&self, at: usize, number: usize) -> String {
        let (place, step) = &self.sequences[at][number];
        format!("{}{}", self.model.operations[*place].name(), as_arguments(&step.arguments()))
    }
}

impl<R, M> InputBuffer for Sequences<'_, R, M> {
    fn add(&mut self, choices: &mut Choices) -> bool {
        let Model { operations, options, new_model, .. } = self.model;
        assert!(!operations.is_empty(), "the model has no operations; add them with `op`");
        let mut model = new_model();
        let mut steps = Vec::new();
        choices.list_while(0..=usize::MAX, &mut |choices| {
            let place = choices.below(operations.len());
            let Some(step) = operations[place].step(choices, &mut model) else { return true };
            let is_answered = step.is_answered(options.rules);
            steps.push((place, step));
            is_answered
        });
        self.sequences.push(steps);
        true
    }

    fn add_example(&mut self, _: usize) -> bool {
        false
    }

    fn text(&self, at: usize) -> String {
        let lines: Vec<String> = (0..self.sequences[at].len()).map(|number| self.line(at, number)).collect();
        if lines.is_empty() { NO_STEPS.to_owned() } else { lines.join("\n") }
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
        for (number, (_, step)) in self.sequences[at].iter().enumerate() {
            whole = whole.followed_by(step.judge(&mut real, calls, rules));
            if let Judgement::Failed(failed) = &mut whole {
                failed.locate(&format!("at step {}, {}", number + 1, self.line(at, number)));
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
