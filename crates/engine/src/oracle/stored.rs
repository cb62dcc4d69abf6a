//! An answer file. It judges where nothing else can, and has to agree where something does.

use super::{Expectation, Expected, Judge, JudgingLevel, NotPassed, Objection, Oracle};
use crate::diagnostic::{Advice, Diagnostic};
use crate::runner::{Answers, Mode};
use crate::space::{Input, Space};
use crate::text::{Difference, first_tokens, same_tokens};

/// Both answers are quoted whole if each is at most this long.
const SHORT_OUTPUT: usize = 60;

/// The usual oracle, for the one input that `answer` belongs to.
pub struct WithStoredAnswer<'a, S: Space> {
    pub usual: &'a dyn Oracle<S>,
    pub answer: Option<&'a str>,
    /// Whether the input is an entry of the corpus.
    pub is_an_entry: bool,
}

impl<S: Space> WithStoredAnswer<'_, S> {
    fn held_against(&self, input: &Input<S>, expected: Expected<S::Answer>, mode: Mode) -> Expectation<S> {
        let has_a_use = !matches!(expected, Expected::InteractorDecides);
        let Some(stored) = self.answer.filter(|_| has_a_use).map(String::from) else { return Ok(expected) };
        let Some(is_the_same) = expected.text().map(|text| same_tokens(&text, &stored)) else {
            return Ok(Expected::Text(stored, Judge::Stored));
        };
        // A checker need not accept the reference's own output, which may contain only the best value.
        if is_the_same {
            return Ok(expected);
        }
        if self.usual.objection(input, &expected, &Answers::Text(stored.clone()), mode)?.is_none() {
            return Ok(expected);
        }
        let disagreement = disagreement(&stored, &expected.text().unwrap_or_default());
        Err(NotPassed::fatal(match self.is_an_entry {
            true => Diagnostic::StaleEntry(disagreement),
            false => Diagnostic::Advised(disagreement, Advice::AllowSeveralAnswers),
        }))
    }
}

impl<S: Space> Oracle<S> for WithStoredAnswer<'_, S> {
    fn expect(&self, inputs: &[Input<S>], level: JudgingLevel, mode: Mode) -> Vec<Expectation<S>> {
        let usual = self.usual.expect(&inputs[..1], level, mode).remove(0);
        if level == JudgingLevel::Unjudged {
            return vec![usual];
        }
        vec![usual.and_then(|expected| self.held_against(&inputs[0], expected, mode))]
    }

    fn objection(
        &self,
        input: &Input<S>,
        expected: &Expected<S::Answer>,
        answers: &Answers<S::Answer>,
        mode: Mode,
    ) -> Result<Objection, NotPassed> {
        self.usual.objection(input, expected, answers, mode)
    }
}

fn disagreement(stored: &str, reference: &str) -> String {
    let is_short = stored.len().max(reference.len()) <= SHORT_OUTPUT;
    let values = match Difference::first(stored, reference, |one, other| one == other).filter(|_| !is_short) {
        Some(difference) => difference.to_string(),
        None => format!(
            "the file has `{}`, and the reference gives `{}`",
            first_tokens(stored),
            first_tokens(reference)
        ),
    };
    format!("its answer file disagrees with the reference: {values}")
}
