//! One input that somebody names: a file, a case id, or a fuzzer's bytes.

use std::io::Read;
use std::path::Path;

use super::{Executor, InputResult, Origin, Step, Strategy, WholeInput};
use crate::diagnostic::Diagnostic;
use crate::oracle::{Oracle, SharedOracle, WithStoredAnswer};
use crate::space::{CaseId, Space, decode_bytes, fit_in_one_file, generated, read_all, read_verbatim};
use crate::store::{Entry, has_a_sure_answer, open_bounded};
use crate::text::{ReadError, about};
use crate::work::FatalError;

pub struct Given<S: Space> {
    pub cases: Vec<S::Case>,
    /// The text of its answer file.
    pub answer: Option<String>,
    pub origin: Origin,
    pub must_be_judged: bool,
    /// Whether it is an entry of the corpus.
    pub is_an_entry: bool,
}

pub enum Unusable {
    Illegal(ReadError),
    Unreadable(String),
}

impl Unusable {
    pub(super) fn message(self, entry: &Entry, is_an_entry: bool) -> Diagnostic {
        match self {
            Self::Illegal(error) => Diagnostic::of_input(error.in_file(entry.label()), is_an_entry),
            Self::Unreadable(message) => message.into(),
        }
    }
}

impl<S: Space> Given<S> {
    pub fn new(cases: Vec<S::Case>, origin: Origin) -> Self {
        Self { cases, answer: None, origin, must_be_judged: false, is_an_entry: false }
    }

    pub fn from_id(space: &S, id: &CaseId) -> Result<Self, String> {
        let cases = id.cases(space).map_err(|fatal| fatal.to_string())?;
        if !fit_in_one_file(space, &cases) {
            return Err(format!("the cases of {id} do not fit in one input"));
        }
        // Where a user's generator makes several cases from one call, none has an id of its own.
        let origin = match cases.len() == id.case_indexes.len() {
            true => Origin::Generated(id.clone()),
            false => Origin::Given(format!("case {id}")),
        };
        Ok(Self::new(cases, origin))
    }

    /// Reads a user's file. An answer file beside it judges where the oracle cannot.
    pub fn from_file(space: &S, oracle: &dyn Oracle<S>, path: &Path) -> Result<Self, String> {
        let entry = Entry::on_disk(path);
        let mut given = Self::from_entry(space, &entry, Origin::Given(entry.label()))
            .map_err(|unusable| unusable.message(&entry, false).to_string())?;
        // A `.out` may well be the solver's own wrong output, so it counts only where it is needed.
        let is_within_reach =
            oracle.has_reference() && given.cases.iter().all(|case| oracle.within_reach(space, case));
        if is_within_reach && !has_a_sure_answer(path) {
            given.answer = None;
        }
        Ok(given)
    }

    pub fn from_entry(space: &S, entry: &Entry, origin: Origin) -> Result<Self, Unusable> {
        let cases = match entry.as_saved().map_err(Unusable::Unreadable)? {
            Some(text) => read_verbatim(space, text),
            None => read_all(space, entry.input().map_err(Unusable::Unreadable)?),
        };
        let given = Self::new(cases.map_err(Unusable::Illegal)?, origin);
        Ok(Self { answer: entry.answer().map_err(Unusable::Unreadable)?, ..given })
    }

    /// Reads a file that libFuzzer left.
    pub fn from_artifact(space: &S, path: &Path) -> Result<Self, String> {
        let mut bytes = Vec::new();
        open_bounded(path).and_then(|mut file| file.read_to_end(&mut bytes)).map_err(about(path))?;
        Self::from_bytes(space, &bytes, &path.to_string_lossy())
    }

    pub fn from_bytes(space: &S, bytes: &[u8], label: &str) -> Result<Self, String> {
        let (mut choices, size) = decode_bytes(bytes, space.max_size());
        let cases = generated(space, &mut choices, size).map_err(|fatal| fatal.to_string())?;
        Ok(Self::new(cases, Origin::Given(label.to_owned())))
    }

    /// Tries the input. Any error names it.
    pub fn try_on(
        &self,
        executor: &mut dyn Executor<S>,
        space: &S,
        usual: &dyn Oracle<S>,
        number: u64,
    ) -> Result<InputResult, FatalError> {
        self.try_with_parts(executor, space, usual, number).map_err(|fatal| match fatal {
            FatalError::Error(cause) => {
                FatalError::new(Diagnostic::At { place: self.origin.to_string(), cause })
            }
            FatalError::Interrupted => FatalError::Interrupted,
        })
    }

    /// Where some cases are beyond the reference, the others are judged apart.
    fn try_with_parts(
        &self,
        executor: &mut dyn Executor<S>,
        space: &S,
        usual: &dyn Oracle<S>,
        number: u64,
    ) -> Result<InputResult, FatalError> {
        if self.cases.is_empty() {
            return Ok(InputResult::Passed);
        }
        let Self { ref origin, is_an_entry, .. } = *self;
        let oracle = &WithStoredAnswer { usual, answer: self.answer.as_deref(), is_an_entry };
        let is_within_reach = |case: &S::Case| usual.within_reach(space, case);
        let is_mixed = self.cases.iter().any(is_within_reach) && !self.cases.iter().all(is_within_reach);
        let whole = WholeInput { is_an_entry, ..WholeInput::new(&self.cases, number, origin, oracle) };
        if !is_mixed {
            return executor.try_whole(WholeInput { must_be_judged: self.must_be_judged, ..whole });
        }
        let (near, far): (Vec<_>, Vec<_>) = self.cases.iter().cloned().partition(is_within_reach);
        if self.answer.is_some() {
            // The answer file may be a solver's own wrong output.
            let of_near = executor.try_whole(WholeInput {
                is_tallied: false,
                ..WholeInput::new(&near, number, origin, usual)
            })?;
            let of_all = executor.try_whole(whole)?;
            return Ok(if of_near == InputResult::Stopped { of_near } else { of_all });
        }
        let mut tried = executor.try_whole(WholeInput { is_tallied: false, ..whole })?;
        tried = tried.and(executor.try_whole(WholeInput::new(&near, number, origin, usual))?);
        let must_be_judged = self.must_be_judged && tried <= InputResult::Unjudged;
        Ok(tried.and(
            executor
                .try_whole(WholeInput { must_be_judged, ..WholeInput::new(&far, number, origin, usual) })?,
        ))
    }
}

/// The strategy of trying one input and no other.
pub struct Once<'a, S: Space> {
    pub space: &'a S,
    pub given: &'a Given<S>,
    pub oracle: SharedOracle<'a, S>,
}

impl<S: Space> Strategy<S> for Once<'_, S> {
    fn activity(&self) -> &'static str {
        "judging"
    }

    fn step(&self, executor: &mut dyn Executor<S>) -> Result<Step, FatalError> {
        self.given.try_on(executor, self.space, self.oracle, 0)?;
        Ok(Step::Finished)
    }
}
