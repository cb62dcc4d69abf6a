//! Makes a doubt of a wrong answer whose expected output the reference has most likely got wrong itself.

use std::fs;

use dissent_engine::execution::{Finding, Results};
use dissent_engine::oracle::Judge;
use dissent_engine::space::Space;
use dissent_engine::verdict::{Doubt, DoubtKind};
use dissent_exec::integers_may_overflow;

use super::ProblemFile;
use super::keys::Placed;
use crate::load::doubted::turn_into_doubts;

/// The sizes about which `1 << n` overflows an integer of 32 or 64 bits.
const SIZES_OF_AN_OVERFLOW: [usize; 6] = [31, 32, 33, 63, 64, 65];
/// A reference that tries every subset can answer about this size.
const SIZE_FOR_SUBSETS: usize = 16;

impl<S: Space> ProblemFile<S> {
    pub(super) fn doubt_an_overflowing_reference(&self, results: &mut Results) {
        let Some(Placed { spec, folder }) = &self.settings.reference else { return };
        let reference = &spec.name;
        if results.findings.is_empty() || !integers_may_overflow(reference.as_ref()) {
            return;
        }
        let source = fs::read(folder.join(reference)).unwrap_or_default();
        let tries_subsets =
            !self.settings.has_small && has_a_variable_shift(&String::from_utf8_lossy(&source));
        // The sign of an overflow at some size, and a size that is safely below it.
        let sign = |Finding { failure, shrunk, .. }: &Finding| {
            let rests_on_it = failure.is_solver_failure()
                && failure.is_wrong_answer()
                && failure.judge == Some(Judge::Reference);
            match self.reach.overflow_signs.slow_size_below(shrunk.size) {
                _ if !rests_on_it => None,
                Some(slow) => Some((
                    format!(
                        "which {reference} answers at once although it is too slow for size {slow}, so it may overflow there, as `1 << n` does"
                    ),
                    slow / 2,
                )),
                None => (tries_subsets && SIZES_OF_AN_OVERFLOW.contains(&shrunk.size)).then(|| {
                    (format!("where a shift such as the `1 << n` in {reference} overflows"), SIZE_FOR_SUBSETS)
                }),
            }
        };
        turn_into_doubts(
            results,
            |finding| sign(finding).is_some(),
            |finding| {
                let (sign, safe_size) = sign(finding).unwrap_or_default();
                let message = format!(
                    "{} and {reference} differ at size {}, {sign}; if `expected` is wrong, say how far the \
                     reference is right, with --small and a size of about {safe_size}",
                    finding.solver, finding.shrunk.size
                );
                Doubt::new(DoubtKind::Judge, message)
            },
        );
    }
}

/// Whether a source shifts 1 by something other than a number.
fn has_a_variable_shift(source: &str) -> bool {
    let text = source.replace(' ', "");
    text.match_indices("<<").any(|(at, shift)| {
        let shifted = text[..at].trim_end_matches(['l', 'L', 'u', 'U']);
        // In `cout << 1 << x` and `cout << -1 << x`, the 1 is printed.
        let is_one = shifted.strip_suffix('1').is_some_and(|before| {
            !before.ends_with(|c: char| c.is_alphanumeric() || c == '-') && !before.ends_with("<<")
        });
        is_one && text[at + shift.len()..].starts_with(|c: char| c.is_alphabetic() || c == '(')
    })
}

#[test]
fn a_shift_is_told_from_printing() {
    assert_eq!(["k<1<<n", "(1LL << (n - 1))"].map(has_a_variable_shift), [true; 2]);
    assert_eq!(
        ["cout << 1 << endl", "cout << -1 << x", "a1 << n", "1 << 20"].map(has_a_variable_shift),
        [false; 4]
    );
}
