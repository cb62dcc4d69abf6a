//! A comparison's closures, and how they judge one input.

use std::any::type_name;
use std::fmt::Debug;

use dissent_engine::space::Choices;

use super::borrowed;
use crate::api::Input;
use crate::debug_text::as_source;
use crate::judging::{Calls, Difference, Equality, Judgement, Reply, Rules};
use crate::process::Callee;
use crate::recorded::{InputBuffer, Kind, Subject};

const CHANGES_ITS_INPUT: &str =
    "it has changed the input, which the fast function gets too; let each work on a copy";

/// A generator gives `None` for an input that is not to be run.
pub type Generator<'a, T> = Box<dyn Fn(&mut Choices) -> Option<<T as Input>::Owned> + Sync + 'a>;
type Example<'a, T> = Box<dyn Fn() -> <T as Input>::Owned + Sync + 'a>;
type Function<'a, T, A> = Box<dyn Fn(&T) -> A + Sync + 'a>;
type Checker<'a, T, A> = Box<dyn Fn(&T, &A, &A) -> bool + Sync + 'a>;

pub struct Sides<'a, T: Input + ?Sized, A> {
    generator: Generator<'a, T>,
    pub examples: Vec<Example<'a, T>>,
    pub assumptions: Vec<Function<'a, T, bool>>,
    pub solvers: Vec<Function<'a, T, A>>,
    reference: Function<'a, T, A>,
    pub checkers: Vec<Checker<'a, T, A>>,
    pub labels: Vec<(String, Function<'a, T, bool>)>,
}

impl<'a, T: Input + ?Sized, A> Sides<'a, T, A> {
    pub fn new(
        generator: Generator<'a, T>,
        solver: Function<'a, T, A>,
        reference: Function<'a, T, A>,
    ) -> Self {
        Self {
            generator,
            examples: Vec::new(),
            assumptions: Vec::new(),
            solvers: vec![solver],
            reference,
            checkers: Vec::new(),
            labels: Vec::new(),
        }
    }
}

/// The closures, with what it takes to judge their answers.
pub struct ComparisonSubject<'s, T: Input + ?Sized, A> {
    pub sides: &'s Sides<'s, T, A>,
    pub equality: Equality<A>,
    pub rules: Rules,
}

impl<T: Input<Owned: Debug> + ?Sized, A: Debug> Subject for ComparisonSubject<'_, T, A> {
    fn buffer(&self, room: usize) -> Box<dyn InputBuffer + '_> {
        Box::new(Inputs { judged: self, inputs: Vec::with_capacity(room) })
    }

    fn kind(&self) -> Kind {
        if self.sides.checkers.is_empty() { Kind::Comparison } else { Kind::ComparisonWithChecker }
    }

    fn examples(&self) -> usize {
        self.sides.examples.len()
    }

    fn as_an_example(&self, input: &str) -> String {
        as_source(input, type_name::<T::Owned>())
    }

    fn labels(&self) -> Vec<&str> {
        self.sides.labels.iter().map(|(name, _)| name.as_str()).collect()
    }
}

impl<T: Input + ?Sized, A: Debug> ComparisonSubject<'_, T, A> {
    fn objection(&self, input: &T, actual: &A, expected: &A) -> Option<Difference> {
        let checkers = &self.sides.checkers;
        if !checkers.iter().all(|checker| checker(input, actual, expected)) {
            return Some(Difference::Rejected);
        }
        let is_replaced = !checkers.is_empty() && self.rules.tolerance.is_none();
        if is_replaced { None } else { self.rules.difference(actual, expected, self.equality) }
    }
}

struct Inputs<'j, T: Input + ?Sized, A> {
    judged: &'j ComparisonSubject<'j, T, A>,
    inputs: Vec<T::Owned>,
}

impl<T: Input + ?Sized, A> Inputs<'_, T, A> {
    fn add_if_legal(&mut self, input: Option<T::Owned>) -> bool {
        let assumptions = &self.judged.sides.assumptions;
        let is_legal = |input: &T::Owned| assumptions.iter().all(|holds| holds(borrowed(input)));
        input.filter(is_legal).map(|input| self.inputs.push(input)).is_some()
    }
}

impl<T: Input<Owned: Debug> + ?Sized, A: Debug> InputBuffer for Inputs<'_, T, A> {
    fn add(&mut self, choices: &mut Choices) -> bool {
        self.add_if_legal((self.judged.sides.generator)(choices))
    }

    fn add_example(&mut self, number: usize) -> Result<(), String> {
        let is_legal = self.add_if_legal(self.judged.sides.examples.get(number).map(|example| example()));
        if is_legal { Ok(()) } else { Err("`assume` turns it down".to_owned()) }
    }

    fn text(&self, at: usize) -> String {
        format!("{:?}", self.inputs[at])
    }

    fn judge(&self, at: usize, calls: &Calls) -> Judgement {
        let ComparisonSubject { sides, rules, .. } = self.judged;
        let input = borrowed::<T>(&self.inputs[at]);
        let expected: Reply<A> = calls.reference(|| {
            let before = calls.may_be_thorough.then(|| self.text(at));
            let answer = (sides.reference)(input);
            assert!(before.is_none_or(|before| before == self.text(at)), "{CHANGES_ITS_INPUT}");
            answer
        });
        let mut judgement = calls.judgement_of(&expected, *rules);
        for (place, solver) in sides.solvers.iter().enumerate() {
            if let Some(actual) = calls.solver(place, &judgement, || solver(input)) {
                let objection = |actual: &A, expected: &A| {
                    calls.call(Callee::Checker, || self.judged.objection(input, actual, expected))
                };
                judgement.compare(place, actual, &expected, *rules, objection);
            }
        }
        judgement
    }

    fn count_labels(&self, at: usize, counts: &mut [u64]) {
        for ((_, applies), count) in self.judged.sides.labels.iter().zip(counts) {
            *count += u64::from(applies(borrowed(&self.inputs[at])));
        }
    }
}
