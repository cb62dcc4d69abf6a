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

/// A reference that tries every subset can answer about this size.
const SIZE_FOR_SUBSETS: usize = 16;

impl<S: Space> ProblemFile<S> {
    pub(super) fn doubt_an_overflowing_reference(&self, results: &mut Results) {
        let Some(Placed { spec, folder }) = &self.settings.reference else { return };
        let reference = &spec.name;
        if results.findings.is_empty() || !integers_may_overflow(reference.as_ref()) {
            return;
        }
        let widths = if self.settings.has_small {
            Vec::new()
        } else {
            let source = fs::read(folder.join(reference)).unwrap_or_default();
            widths_of_shifts(reference, &String::from_utf8_lossy(&source))
        };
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
                None => widths.iter().any(|width| width.abs_diff(shrunk.size) <= 1).then(|| {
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
                     reference is right, as with --small {safe_size}",
                    finding.solver, finding.shrunk.size
                );
                Doubt::new(DoubtKind::Judge, message)
            },
        );
    }
}

/// The bits of each 1 that a source shifts by something other than a number.
fn widths_of_shifts(file: &str, source: &str) -> Vec<usize> {
    let text = source.replace(' ', "");
    let width = |(at, shift): (usize, &str)| {
        let literal = text[..at].trim_end_matches(['l', 'L', 'u', 'U']);
        let before = literal.strip_suffix('1')?;
        // In `cout << 1 << x` and `cout << -1 << x`, the 1 is printed.
        let is_printed = before.ends_with("<<") || before.ends_with('-');
        let is_one = !before.ends_with(char::is_alphanumeric) && !is_printed;
        let is_by_a_variable = text[at + shift.len()..].starts_with(|c: char| c.is_alphabetic() || c == '(');
        let is_long = text[literal.len()..at].contains(['l', 'L']);
        (is_one && is_by_a_variable).then_some(if is_long { 64 } else { 32 })
    };
    let mut widths = Vec::from_iter(text.match_indices("<<").filter_map(width));
    // In Go and Rust, a plain 1 takes its type from its use.
    if !widths.is_empty() && [".go", ".rs"].iter().any(|extension| file.ends_with(extension)) {
        widths.push(64);
    }
    widths
}

#[test]
fn a_shift_has_the_width_of_its_literal_and_is_told_from_printing() {
    assert_eq!(widths_of_shifts("a.cpp", "k<1<<n; (1LL << (n - 1)); 1u << n"), [32, 64, 32]);
    assert_eq!(["a.go", "a.rs"].map(|file| widths_of_shifts(file, "1 << n")), [[32, 64]; 2]);
    assert_eq!(widths_of_shifts("a.cpp", "cout << 1 << endl; cout << -1 << x; a1 << n; 1 << 20"), [0; 0]);
}
