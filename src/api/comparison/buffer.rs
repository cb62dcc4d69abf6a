//! A comparison's inputs and closures, behind a type that names only their answers.

use std::fmt::Debug;

use dissent_engine::space::Choices;

use super::Comparison;
use crate::recorded::InputBuffer;

/// Printing is too slow for all inputs. The first hundred of a search come in batches of at most this size.
const FEW_INPUTS: usize = 32;
const CHANGES_ITS_INPUT: &str =
    "it has changed the input, which the fast function gets too; let each work on a copy";

/// The closures, each on the input at some place.
pub trait Calls<A>: InputBuffer<Answer = A> {
    fn fast(&self, at: usize) -> A;
    fn naive(&self, at: usize) -> A;
    fn agree(&self, at: usize, fast: &A, naive: &A) -> bool;
}

pub struct Inputs<'c, T, A> {
    pub comparison: &'c Comparison<'c, T, A>,
    pub inputs: Vec<T>,
}

impl<T: Debug, A: PartialEq + Debug> InputBuffer for Inputs<'_, T, A> {
    type Answer = A;

    fn add(&mut self, choices: &mut Choices) -> bool {
        (self.comparison.generator)(choices).map(|input| self.inputs.push(input)).is_some()
    }

    fn text(&self) -> String {
        format!("{:?}", self.inputs[0])
    }
}

impl<T: Debug, A: PartialEq + Debug> Calls<A> for Inputs<'_, T, A> {
    fn fast(&self, at: usize) -> A {
        (self.comparison.fast)(&self.inputs[at])
    }

    fn naive(&self, at: usize) -> A {
        let input = &self.inputs[at];
        let before = (self.inputs.len() <= FEW_INPUTS).then(|| format!("{input:?}"));
        let answer = (self.comparison.naive)(input);
        assert!(before.is_none_or(|before| before == format!("{input:?}")), "{CHANGES_ITS_INPUT}");
        answer
    }

    fn agree(&self, at: usize, fast: &A, naive: &A) -> bool {
        (self.comparison.agree)(&self.inputs[at], fast, naive)
    }
}
