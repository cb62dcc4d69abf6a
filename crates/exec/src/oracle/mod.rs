//! The oracle of a problem whose judges are other people's programs.
//!
//! It has three parts: a filter that rejects illegal inputs, a source of right answers, and a way to compare outputs.

mod filter;
mod majority;
mod overflow;
mod reach;
mod reference;
mod steady_answer;
mod validator;
mod vote;

pub use filter::InputFilter;
pub use majority::{Majority, Voter};
pub use reach::Reach;
pub use reference::Reference;
pub use validator::{Call, Validator};
pub use vote::Vote;

use dissent_engine::oracle::compare::{Comparer, Outputs};
use dissent_engine::oracle::{
    Answered, Expectation, Expected, Judge, JudgingLevel, Legality, NotPassed, Objection, Oracle,
};
use dissent_engine::runner::{Answers, FailureKind, Mode};
use dissent_engine::space::{Input, Space, Values};
use dissent_engine::text::first_tokens;

use crate::compare::AllowedTokens;

pub struct ProgramOracle<S: Space> {
    pub filter: InputFilter<S>,
    pub source: AnswerSource<S>,
    pub comparer: Box<dyn Comparer>,
    pub allowed_tokens: Option<AllowedTokens>,
}

/// Where the right output comes from.
pub enum AnswerSource<S: Space> {
    /// There is no source, so only stored answers and other solvers can judge.
    None,
    Reference(Reference<S>),
    /// A package's accepted submissions.
    Majority(Majority<S>),
    /// A run that ends well is accepted by the interactor. A checker is then shown what the interactor has left.
    Interactor {
        has_checker: bool,
    },
}

impl<S: Space> ProgramOracle<S> {
    fn reference(&self) -> Option<&Reference<S>> {
        if let AnswerSource::Reference(reference) = &self.source { Some(reference) } else { None }
    }

    /// What is expected of the first few of some legal inputs.
    fn answers(&self, legal: &[&Input<S>], level: JudgingLevel, mode: Mode) -> Vec<Expectation<S>> {
        match &self.source {
            AnswerSource::Reference(reference) if level != JudgingLevel::Unjudged => {
                self.by_reference(reference, legal, level, mode)
            }
            AnswerSource::Majority(majority) if level != JudgingLevel::Unjudged => {
                majority.expect(legal, level, mode, &self.filter, &*self.comparer)
            }
            AnswerSource::Interactor { .. } if level != JudgingLevel::Unjudged => {
                legal.iter().map(|_| Ok(Expected::InteractorDecides)).collect()
            }
            _ => legal.iter().map(|_| Ok(Expected::Unknown)).collect(),
        }
    }

    fn by_reference(
        &self,
        reference: &Reference<S>,
        legal: &[&Input<S>],
        level: JudgingLevel,
        mode: Mode,
    ) -> Vec<Expectation<S>> {
        // This has to be known before the reference is asked, since a slow run lowers its reach.
        let should_be_quick = |input: &&Input<S>| {
            level == JudgingLevel::Quick
                && matches!(input.cases, [case] if reference.reaches(input.space, case))
        };
        let should_be_quick: Vec<bool> = legal.iter().map(should_be_quick).collect();
        let answers = legal.iter().zip(should_be_quick).zip(reference.expect(legal, level, mode));
        let interpreted =
            |((input, should_be_quick), answer): ((&&Input<S>, bool), Expectation<S>)| match answer {
                Err(NotPassed::Failed(failure))
                    if failure.kind == FailureKind::Crash
                        && self.filter.legality.crash_means_illegal(level) =>
                {
                    Err(NotPassed::Rejected)
                }
                Ok(Expected::Unknown) if should_be_quick => {
                    self.rule_out_a_hang(input).map(|()| Expected::Unknown)
                }
                answer => answer,
            };
        answers.map(interpreted).collect()
    }

    /// Holds an output to the allowed tokens. If the right output breaks them too, it is the rule that is wrong.
    fn forbidden_token(
        &self,
        input: &Input<S>,
        expected: &Expected<S::Answer>,
        answers: &Answers<S::Answer>,
    ) -> Result<Objection, NotPassed> {
        let Some(allowed) = &self.allowed_tokens else { return Ok(None) };
        let Some(reason) = allowed.objection(&answers.text()) else { return Ok(None) };
        let right_output = expected.text().filter(|_| expected.judge(0).is_some_and(Judge::is_authority));
        match right_output.and_then(|text| allowed.objection(&text)) {
            Some(reason) => Err(NotPassed::fatal(format!(
                "on the input `{}`, the expected output breaks its own rule: {reason}",
                first_tokens(input.text())
            ))),
            None => Ok(Some(reason)),
        }
    }

    /// Whether the checker rejects what the trusted solvers answer. Then nobody can win, and nobody else is blamed.
    fn is_unwinnable(&self, outputs: &Outputs, mode: Mode) -> Result<bool, NotPassed> {
        let AnswerSource::Majority(Majority { has_checker: true, is_trusted: true, .. }) = self.source else {
            return Ok(false);
        };
        let own = &Outputs { actual: outputs.expected, ..*outputs };
        Ok(outputs.judge == Judge::Reference && self.comparer.objection(own, mode)?.is_some())
    }

    /// The reference was too slow on a single case. If its values were the reason, the simplest ones have to be quick.
    fn rule_out_a_hang(&self, input: &Input<S>) -> Result<(), NotPassed> {
        let simplest =
            |values: &dyn Values<S::Case>| values.simplest(&input.cases[0]).filter(|it| values.is_tiny(it));
        let Some(simplest) = input.space.capabilities().values.and_then(simplest) else { return Ok(()) };
        let simplest = [Input::single(input.space, &simplest)];
        let is_legal = self.expect(&simplest, JudgingLevel::Unjudged, Mode::Isolated)[0].is_ok();
        match self.reference().filter(|_| is_legal) {
            Some(reference) => {
                reference.expect(&[&simplest[0]], JudgingLevel::Thorough, Mode::Isolated).remove(0).map(drop)
            }
            None => Ok(()),
        }
    }
}

impl<S: Space> Oracle<S> for ProgramOracle<S> {
    fn expect(&self, inputs: &[Input<S>], level: JudgingLevel, mode: Mode) -> Vec<Expectation<S>> {
        let inputs = if mode == Mode::Isolated { &inputs[..1] } else { inputs };
        // A majority that speculates holds the same dialogues anyway, and turns to the trusted solvers only if it is
        // divided.
        let votes_first = mode == Mode::Speculative && matches!(self.source, AnswerSource::Majority(_));
        self.filter.with_legal(inputs, mode, |legal| match legal.first() {
            // A dialogue is never speculative, so none is held ahead of its time.
            Some(first) if !self.filter.trusted_solvers.is_empty() && !votes_first => {
                match self.filter.require_a_trusted_pass(first) {
                    Ok(()) => self.answers(&legal[..1], level, mode),
                    Err(not_passed) => vec![Err(not_passed)],
                }
            }
            Some(_) => self.answers(legal, level, mode),
            None => Vec::new(),
        })
    }

    fn objection(
        &self,
        input: &Input<S>,
        expected: &Expected<S::Answer>,
        answers: &Answers<S::Answer>,
        mode: Mode,
    ) -> Result<Objection, NotPassed> {
        if let Some(reason) = self.forbidden_token(input, expected, answers)? {
            return Ok(Some(reason));
        }
        let (expected, judge) = match (&self.source, expected.text().zip(expected.judge(0))) {
            (AnswerSource::Interactor { has_checker: true }, _) => (answers.text(), Judge::Peer),
            (AnswerSource::Interactor { .. }, _) | (_, None) => return Ok(None),
            (_, Some(known)) => known,
        };
        let outputs = Outputs { input: input.text(), expected: &expected, judge, actual: &answers.text() };
        match self.comparer.objection(&outputs, mode)? {
            Some(_) if self.is_unwinnable(&outputs, mode)? => Err(NotPassed::Rejected),
            objection => Ok(objection),
        }
    }

    fn look_ahead(&self, coming: &[Answered<S>]) {
        if !self.comparer.can_speculate() {
            return;
        }
        let texts = coming.iter().filter_map(|&(input, expected, answers)| {
            Some((input, expected.text()?, expected.judge(0)?, answers.text()))
        });
        let texts = Vec::from_iter(texts);
        let outputs = texts.iter().map(|(input, expected, judge, actual)| Outputs {
            input: input.text(),
            expected,
            judge: *judge,
            actual,
        });
        self.comparer.look_ahead(&Vec::from_iter(outputs));
    }

    fn can_speculate(&self) -> bool {
        // Every program is asked, so that each can say later why it was not kept warm.
        match &self.source {
            // Asking only some of the voters is a shortcut too.
            AnswerSource::Majority(_) => true,
            AnswerSource::Interactor { .. } => self.filter.can_speculate(),
            _ => {
                self.filter.can_speculate()
                    | self.reference().is_some_and(Reference::can_speculate)
                    | self.comparer.can_speculate()
            }
        }
    }

    fn within_reach(&self, space: &S, case: &S::Case) -> bool {
        self.reference().is_none_or(|reference| reference.reaches(space, case))
    }

    fn legality(&self) -> Legality {
        self.filter.legality
    }

    fn turns_out_illegal(&self, input: &Input<S>) -> bool {
        self.filter.legality.generated.treats_a_crash_as_rejection()
            && self.reference().is_some_and(|reference| reference.crashes_at_once(input))
    }

    fn has_reference(&self) -> bool {
        !matches!(self.source, AnswerSource::None)
    }

    fn reads_files(&self) -> bool {
        true
    }
}
