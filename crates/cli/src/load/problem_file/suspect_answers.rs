//! Doubts about large answers that nothing has judged, where there is a sign that they are wrong.

use std::path::Path;

use dissent_engine::execution::{Results, Tally};
use dissent_engine::space::Space;
use dissent_engine::strategy::{Fall, Growing, WrappedAnswer};
use dissent_engine::verdict::{Doubt, DoubtKind, Example};
use dissent_exec::{AllowedTokens, Spec, integers_may_overflow, prints_six_digits};

use super::{Knowledge, ProblemFile};

/// Fewer judged cases than this do not show that no answer is negative.
const LEAST_JUDGED: u64 = 100;
/// The largest relative error of a number that is rounded to six digits.
const ERROR_OF_SIX_DIGITS: f64 = 5e-6;

impl<S: Space> ProblemFile<S> {
    pub(super) fn doubt_suspect_answers(&self, results: &mut Results, solvers: &[&str]) {
        if !results.is_clean() {
            return;
        }
        let range = self.settings.output.as_ref();
        for (solver, tally) in solvers.iter().zip(&results.tallies) {
            results.doubts.extend(rounded(solver, tally));
            // An answer that has been held to a range is negative only if the range allows that.
            let negative =
                negative(solver, tally).filter(|_| range.is_none() && integers_may_overflow(solver.as_ref()));
            results.doubts.extend(negative.or_else(|| fallen(solver, tally.wrapped_answer.as_ref()?, range)));
            results.doubts.extend(self.too_few_digits(solver, tally));
        }
    }

    /// Small answers such as 2.5 are exact in six digits, so only a search at the real limits would show the loss.
    fn too_few_digits(&self, solver: &str, tally: &Tally) -> Option<Doubt> {
        let tolerance = self.settings.tokens.tolerance.or(self.settings.absolute_tolerance)?;
        let is_in_doubt = tolerance < ERROR_OF_SIX_DIGITS
            && !matches!(self.knowledge, Knowledge::Described)
            && self.settings.description_beside_the_generator().is_none()
            && tally.total().all() > tally.given
            && tally.has_printed_a_point
            && prints_six_digits(&Spec::named(solver).sources(Path::new("")).concat());
        let message = format!(
            "{solver} prints decimals through `cout` with no precision set, which gives six digits. An answer that needs \
             more would miss the tolerance of {tolerance:e}; use `setprecision`, or give the real limits as --input"
        );
        is_in_doubt.then(|| Doubt::new(DoubtKind::Evidence, message))
    }
}

fn rounded(solver: &str, tally: &Tally) -> Option<Doubt> {
    let example = tally.large_answers.rounded_example()?;
    let message = format!(
        "the answers of {solver} above 2^53, such as {example}, could not be checked, and all look rounded by \
         floating point; compute them in integers (`//` in Python, `BigInt` in JavaScript, no `pow` in C++), or if \
         they are right, add a sample with such an answer"
    );
    Some(Doubt::new(DoubtKind::Evidence, message))
}

fn negative(solver: &str, tally: &Tally) -> Option<Doubt> {
    let wrapped = tally.negative_answers.wrapped().filter(|_| tally.total().judged() >= LEAST_JUDGED)?;
    let message = format!(
        "{solver} prints {} on this input, which could not be checked, and no checked answer is that far below 0, so an \
         integer may overflow; use a wider type, or give the range of the answers, as in --output 0..1e18 or \
         --output=-1e18..1e18",
        wrapped.number
    );
    let example =
        Example { input: wrapped.input.clone(), actual: Some(wrapped.output.clone()), ..Example::default() };
    Some(Doubt { example: Some(example), ..Doubt::new(DoubtKind::Evidence, message) })
}

/// A `range` that has no room for the unwrapped answer says that the fall is meant, as in an answer modulo 2^32.
fn fallen(solver: &str, wrapped: &WrappedAnswer, range: Option<&AllowedTokens>) -> Option<Doubt> {
    let Fall { before, after, integer_type } = wrapped.fall;
    let unwrapped = integer_type.unwrapped(after.answer);
    if range.is_some_and(|range| range.objection(&unwrapped.to_string()).is_some()) {
        return None;
    }
    let growing = match wrapped.growing {
        Growing::Counts => "counts and lengths",
        Growing::Values => "values",
    };
    let message = format!(
        "an answer of {solver} grows steadily to {} with {growing} up to {}. On this input, with {}, it prints {} where \
         the trend gives 2^{} more, and nothing could check it, so an integer may overflow; use a wider type, or if \
         the answer is meant to wrap around, say so with --output={}..{}",
        before.answer,
        before.size,
        after.size,
        after.answer,
        (unwrapped - after.answer).ilog2(),
        integer_type.min,
        integer_type.max
    );
    let example = Example { input: wrapped.input.clone(), ..Example::default() };
    Some(Doubt { example: Some(example), ..Doubt::new(DoubtKind::Evidence, message) })
}

#[test]
fn a_fall_is_a_doubt_unless_the_range_ends_where_its_type_does() {
    use dissent_engine::strategy::{IntegerType, Point};

    let max = u64::MAX.into();
    let fall = Fall {
        before: Point { size: 90, answer: max - 5 },
        after: Point { size: 99, answer: 7 },
        integer_type: IntegerType { min: 0, max },
    };
    let wrapped = &WrappedAnswer { fall, growing: Growing::Counts, input: "99\n".into() };
    let up_to = |most| AllowedTokens { integers: vec![0..=most], ..AllowedTokens::default() };
    let doubt = fallen("a.c", wrapped, None).unwrap();
    assert!(doubt.diagnostic.to_string().ends_with("--output=0..18446744073709551615"));
    assert!(fallen("a.c", wrapped, Some(&up_to(2 * max))).is_some());
    assert!(fallen("a.c", wrapped, Some(&up_to(max))).is_none());
}
