//! A proof's rule. It knows no right output in advance, but can tell whether some answers obey it.

use std::borrow::Cow;

use super::{Effort, Expected, Objection, Oracle, Stop};
use crate::runner::Answers;
use crate::space::{Input, Space};
use crate::text::tokens;

/// The usual oracle looks at the input again before anything is shown, and its reason then takes the
/// place of this one. So this is seen only if it has none, or was interrupted.
const UNEXPLAINED: &str = "its answers broke the proof, and were not found wrong again";

/// The rule is given one number for each case.
pub struct ByRule<F>(pub F);

impl<S: Space<Answer = u32>, F: Fn(&[u32]) -> bool> Oracle<S> for ByRule<F> {
    fn expect(&self, _: &Input<S>, _: Effort) -> Result<Expected<u32>, Stop> {
        Ok(Expected::Unknown)
    }

    fn objection(
        &self,
        input: &Input<S>,
        _: &Expected<u32>,
        answers: &Answers<u32>,
    ) -> Result<Objection, Stop> {
        let holds =
            numbers(answers).is_some_and(|numbers| numbers.len() == input.cases.len() && self.0(&numbers));
        Ok((!holds).then(|| UNEXPLAINED.to_owned()))
    }
}

fn numbers(answers: &Answers<u32>) -> Option<Cow<'_, [u32]>> {
    match answers {
        Answers::Values(values) => Some(values.into()),
        Answers::Text(text) => tokens(text).map(plain_number).collect(),
    }
}

/// A judge compares tokens, so it would take neither `+5` nor `05` for `5`.
fn plain_number(token: &str) -> Option<u32> {
    let is_plain = token == "0" || !token.starts_with(['0', '+']);
    if is_plain { token.parse().ok() } else { None }
}
