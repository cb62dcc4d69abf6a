//! One operation of a model, and one step of it, behind types that name neither its arguments nor its answer.

use std::any::{Any, type_name};
use std::fmt::Debug;

use dissent_engine::space::Choices;

use crate::judging::{Calls, Judgement, Reply, Rules};

pub trait Operation<R, M>: Sync {
    fn name(&self) -> &str;

    fn type_of_arguments(&self) -> &'static str;

    fn is_allowed(&self, model: &M) -> bool;

    fn drawn_step(&self, choices: &mut Choices, model: &M) -> Box<dyn TypedStep<R, M> + '_>;

    /// It is `None` if the arguments are of another type.
    fn given_step(&self, arguments: &dyn Any) -> Option<Box<dyn TypedStep<R, M> + '_>>;
}

/// An operation with its arguments.
pub trait TypedStep<R, M> {
    /// The `Debug` text of the arguments.
    fn arguments(&self) -> String;

    /// Keeps the model's answer, and returns whether the model can go on after that.
    fn apply_to_model(&mut self, model: &mut M, rules: Rules) -> bool;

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

impl<R, M, A: Clone + Debug + 'static, X: PartialEq + Debug> Operation<R, M> for Closures<'_, R, M, A, X> {
    fn name(&self) -> &str {
        self.name
    }

    fn type_of_arguments(&self) -> &'static str {
        type_name::<A>()
    }

    fn is_allowed(&self, model: &M) -> bool {
        (self.precondition)(model)
    }

    fn drawn_step(&self, choices: &mut Choices, model: &M) -> Box<dyn TypedStep<R, M> + '_> {
        Box::new(StepOf::new(self, (self.arguments)(choices, model)))
    }

    fn given_step(&self, arguments: &dyn Any) -> Option<Box<dyn TypedStep<R, M> + '_>> {
        Some(Box::new(StepOf::new(self, arguments.downcast_ref::<A>()?.clone())))
    }
}

struct StepOf<'o, R, M, A, X> {
    operation: &'o Closures<'o, R, M, A, X>,
    arguments: A,
    expected: Reply<X>,
}

impl<'o, R, M, A, X> StepOf<'o, R, M, A, X> {
    fn new(operation: &'o Closures<'o, R, M, A, X>, arguments: A) -> Self {
        Self { operation, arguments, expected: Reply::OutOfReach }
    }
}

impl<R, M, A: Clone + Debug, X: PartialEq + Debug> TypedStep<R, M> for StepOf<'_, R, M, A, X> {
    fn arguments(&self) -> String {
        format!("{:?}", self.arguments)
    }

    fn apply_to_model(&mut self, model: &mut M, rules: Rules) -> bool {
        self.expected = Reply::of_reference(|| (self.operation.on_model)(model, self.arguments.clone()));
        match self.expected {
            Reply::Answer(_) => true,
            Reply::Panic(_) => rules.allows_panics,
            Reply::OutOfReach => false,
        }
    }

    fn judge(&self, real: &mut R, calls: &Calls, rules: Rules) -> Judgement {
        let mut judgement = calls.judgement_of(&self.expected, rules);
        let on_real = || (self.operation.on_real)(real, self.arguments.clone());
        if let Some(actual) = calls.solver(0, &judgement, on_real) {
            let objection = |actual: &X, expected: &X| Ok(rules.difference(actual, expected, Some(X::eq)));
            judgement.compare(0, actual, &self.expected, rules, objection);
        }
        judgement
    }
}
