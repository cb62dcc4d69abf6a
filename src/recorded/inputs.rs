//! The inputs of a batch as the user's own values, behind types that do not name them. Otherwise the whole engine would
//! be compiled once more for each comparison.

use std::cell::{Cell, OnceCell};

use dissent_engine::space::Choices;

use crate::judging::{Calls, Judgement};

/// A comparison or a model.
pub trait Subject: Sync {
    /// An empty buffer, with room for a number of inputs.
    fn buffer(&self, room: usize) -> Box<dyn InputBuffer + '_>;

    fn kind(&self) -> Kind;

    fn examples(&self) -> usize;

    /// The Rust that gives `example` the input with this text.
    fn as_an_example(&self, input: &str) -> String;

    /// The names of what is counted: a comparison's labels, or a model's operations.
    fn labels(&self) -> Vec<&str>;
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Comparison,
    /// A comparison in which an input may have several right answers.
    ComparisonWithChecker,
    Model,
}

/// Some inputs, with the generator that makes more and the functions that are compared on them.
pub trait InputBuffer {
    /// Adds the input that the choices make. False if it is not to be run.
    fn add(&mut self, choices: &mut Choices) -> bool;

    /// `Err` says why the example cannot be run.
    fn add_example(&mut self, number: usize) -> Result<(), String>;

    /// What there is to show of an input whose making was abandoned.
    fn unfinished_text(&self) -> String {
        String::new()
    }

    /// The `Debug` text of an input.
    fn text(&self, at: usize) -> String;

    fn judge(&self, at: usize, calls: &Calls) -> Judgement;

    fn count_labels(&self, at: usize, counts: &mut [u64]);
}

pub struct Inputs<'a> {
    /// This is `None` only as it is dropped.
    buffer: Option<Box<dyn InputBuffer + 'a>>,
    /// The number of elements in each input.
    pub sizes: Vec<usize>,
    pub judgements: OnceCell<Vec<Judgement>>,
    is_kept_for_ever: Cell<bool>,
}

impl<'a> Inputs<'a> {
    pub(super) fn new(buffer: Box<dyn InputBuffer + 'a>, sizes: Vec<usize>) -> Self {
        Self { buffer: Some(buffer), sizes, judgements: OnceCell::new(), is_kept_for_ever: false.into() }
    }

    #[inline]
    pub fn buffer(&self) -> &(dyn InputBuffer + 'a) {
        self.buffer.as_deref().expect("the inputs have not been dropped")
    }

    /// Threads that an abandoned call has started may still be reading its input.
    pub fn keep_for_ever(&self) {
        self.is_kept_for_ever.set(true);
    }
}

impl Drop for Inputs<'_> {
    fn drop(&mut self) {
        if self.is_kept_for_ever.get() {
            std::mem::forget(self.buffer.take());
        }
    }
}
