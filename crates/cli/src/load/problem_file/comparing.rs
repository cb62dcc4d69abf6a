//! How a problem file's outputs are compared, and what a run's comparisons leave in doubt.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use dissent_engine::execution::Results;
use dissent_engine::oracle::compare::{Comparer, Tokens};
use dissent_engine::text::{clipped, first_tokens};
use dissent_engine::verdict::{Doubt, DoubtKind, Example};
use dissent_exec::{
    AllowedTokens, Checker, FormDifferences, JunkTest, Lenient, LetterCase, Program, TestedChecker,
    USUAL_TOLERANCE, online_judge,
};

use super::keys::Settings;
use super::other_answers::GIVE_A_CHECKER;

const LETTER_CASE: &str = "the outputs differ only in letter case; give --ignore-case if the judge allows that, and \
                           --ignore-case=false if not";
const OTHER_ANSWER: &str = "the outputs differ, but the problem allows several right answers. If only one is right, give \
                            --several-answers=false";
const MAYBE_OTHER_ANSWER: &str = "the outputs differ, as two right answers might. If only one answer is right, this is a \
                                  bug: give --several-answers=false";
const IDLE_CHECKER: &str = "there is no reference, so the checker ran only on inputs with stored answers; name the \
                            solution as the --reference too, and it runs on all";

const LONGEST_QUOTED: usize = 40;

/// What the comparisons of a run have shown besides wrong answers.
#[derive(Default)]
pub struct Comparisons {
    differences: Arc<FormDifferences>,
    junk_test: Arc<JunkTest>,
    /// Whether an output has looked like another right answer, although no key allows several.
    assumes_several_answers: Arc<AtomicBool>,
}

impl Comparisons {
    /// Lets other answers pass from now on, as a doubt. Returns whether that is a change.
    pub fn assume_several_answers(&self, example: Example) -> bool {
        self.differences.other_answer.note(example);
        !self.assumes_several_answers.swap(true, Relaxed)
    }

    /// `ignore_case` is the flag, which overrides the key.
    pub fn comparer(
        &self,
        settings: &Settings,
        checker: Option<Arc<Program>>,
        ignore_case: Option<bool>,
    ) -> Box<dyn Comparer> {
        let Some(program) = checker else {
            let ignore_case = ignores_case(settings, ignore_case);
            return Box::new(Lenient {
                tokens: Tokens { ignore_case: ignore_case == Some(true), ..settings.tokens },
                absolute_tolerance: settings.absolute_tolerance,
                is_case_settled: ignore_case.is_some(),
                ignores_case_of_yes_and_no: ignore_case.is_none()
                    && online_judge().is_some_and(|judge| judge.letter_case == LetterCase::IgnoredInYesAndNo),
                are_digits_settled: settings.has_tolerance_key,
                has_several_answers: match settings.several_answers {
                    Some(is_set) => Arc::new(is_set.into()),
                    None => self.assumes_several_answers.clone(),
                },
                differences: self.differences.clone(),
            });
        };
        let checker = Checker::new(program.clone(), settings.checker_style, program.arguments.clone());
        // What an interactor leaves for its checker is the judge's own text, which the checker may trust.
        if settings.interactor.is_some() {
            return Box::new(checker);
        }
        Box::new(TestedChecker { checker, test: self.junk_test.clone() })
    }

    /// Adds what keeps a run without findings from being a plain pass.
    pub fn annotate(&self, settings: &Settings, results: &mut Results) {
        if !results.is_clean() {
            return;
        }
        let FormDifferences { letter_case, layout, other_answer, .. } = &*self.differences;
        let (digits, of_digits) = difference_of_digits(&self.differences);
        let of_answers = if settings.several_answers.is_some() { OTHER_ANSWER } else { MAYBE_OTHER_ANSWER };
        let of_answers = &format!("{of_answers}. If several are, {GIVE_A_CHECKER}");
        for (example, message) in
            [(letter_case.get(), LETTER_CASE), (digits, &of_digits), (other_answer.get(), of_answers)]
        {
            if example.is_some() {
                results.add_doubt(Doubt { example, ..Doubt::new(DoubtKind::Form, message) });
            }
        }
        results.warnings.extend(layout.get().map(|example| of_layout(&example).into()));
        self.junk_test.annotate(results);
        let is_checker_idle =
            settings.checker.is_some() && settings.reference.is_none() && settings.interactor.is_none();
        if is_checker_idle && results.unjudged() > 0 {
            results.add_doubt(Doubt::new(DoubtKind::Judge, IDLE_CHECKER));
        }
    }
}

/// The most telling difference in the digits of numbers, and what is said of it.
fn difference_of_digits(
    FormDifferences { digits, precision, .. }: &FormDifferences,
) -> (Option<Example>, String) {
    let if_exact = "--tolerance=false if the digits have to match";
    if let Some(example) = precision.get() {
        let message = format!(
            "one output is the other with fewer digits, an error above the usual tolerance of {USUAL_TOLERANCE:e}; print \
             more digits, or give the judge's --tolerance, or {if_exact}"
        );
        return (Some(example), message);
    }
    let example = digits.get();
    let expected = example.as_ref().and_then(|it| it.expected.as_ref());
    let message = if expected.is_some_and(|it| !it.contains(['.', 'e', 'E'])) {
        format!(
            "the outputs differ only in the digits of numbers, where integers are expected; print integers, or if the \
             answers may be decimals, give the judge's --tolerance, such as {USUAL_TOLERANCE:e}"
        )
    } else {
        format!(
            "the outputs differ only in the digits of numbers; give the judge's --tolerance, such as {USUAL_TOLERANCE:e}, \
             or {if_exact}"
        )
    };
    (example, message)
}

/// Whether letter case is ignored, if the flag, the key or the online judge says.
fn ignores_case(settings: &Settings, flag: Option<bool>) -> Option<bool> {
    flag.or(settings.ignore_case).or_else(|| match online_judge()?.letter_case {
        LetterCase::Exact => Some(false),
        LetterCase::Ignored => Some(true),
        LetterCase::IgnoredInYesAndNo => None,
    })
}

pub fn allowed_tokens(settings: &Settings, ignore_case: Option<bool>) -> Option<AllowedTokens> {
    let is_case_exact = ignores_case(settings, ignore_case) == Some(false);
    let mut allowed = AllowedTokens { is_case_exact, ..settings.output.clone()? };
    // A tolerance shows that the answers are decimals, also where their range is written as `0..1`.
    if settings.tokens.tolerance.or(settings.absolute_tolerance).is_some() {
        allowed
            .decimals
            .extend(allowed.integers.iter().map(|range| *range.start() as f64..=*range.end() as f64));
    }
    Some(allowed)
}

fn of_layout(Example { input, expected, actual, .. }: &Example) -> String {
    let [expected, actual] =
        [expected, actual].map(|output| clipped(output.as_deref().unwrap_or_default(), LONGEST_QUOTED));
    let input = first_tokens(input);
    format!(
        "the tokens agree but their layout does not, which some judges reject: on `{input}`, expected {expected:?} and got {actual:?}"
    )
}
