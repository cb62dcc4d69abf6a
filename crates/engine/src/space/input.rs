//! The cases of one file.

use std::cell::OnceCell;

use super::{Space, verbatim, write_all};
use crate::work::FatalError;

/// Cases that are run together. Their text is written only when it is needed.
pub struct Input<'a, S: Space> {
    pub space: &'a S,
    pub cases: &'a [S::Case],
    text: OnceCell<String>,
    argument: OnceCell<Result<S::Argument, FatalError>>,
}

impl<'a, S: Space> Input<'a, S> {
    pub fn new(space: &'a S, cases: &'a [S::Case]) -> Self {
        Self { space, cases, text: OnceCell::new(), argument: OnceCell::new() }
    }

    pub fn single(space: &'a S, case: &'a S::Case) -> Self {
        Self::new(space, std::slice::from_ref(case))
    }

    /// The cases as Rust values. They are made once, so that the solver and the reference see the very same values.
    pub fn argument(&self) -> Result<&S::Argument, FatalError> {
        self.argument.get_or_init(|| self.space.make_argument(self.cases)).as_ref().map_err(FatalError::clone)
    }

    pub fn text(&self) -> &str {
        verbatim(self.space, self.cases)
            .unwrap_or_else(|| self.text.get_or_init(|| write_all(self.space, self.cases)))
    }
}
