//! Notices a search that passes only because it tests next to nothing.

use std::collections::HashSet;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};

use crate::diagnostic::{Advice, Diagnostic};
use crate::oracle::{Expected, Judge};
use crate::space::{GeneratorKind, Input, Space};
use crate::work::locked;

/// Fewer cases than this say nothing about variety.
const ENOUGH: u64 = 5;
/// Fewer rejections than this say nothing about a validator.
const ENOUGH_REJECTIONS: u64 = 20;
/// This many different inputs settle that the generator varies.
const VARIED: usize = 20;
/// With fewer different inputs, a generator is repeating itself once each has come this often on average.
const REPEATS: u64 = 5;

#[derive(Default)]
pub struct Variety {
    inputs: DistinctHashes,
    answers: DistinctHashes,
    accepted: AtomicU64,
    rejected: AtomicU64,
    largest_made: AtomicUsize,
    largest_accepted: AtomicUsize,
    /// A bound on the number of different cases.
    pub most_cases: Option<f64>,
}

/// Collects hashes until they are seen to differ enough, and from then on costs nothing.
#[derive(Default)]
struct DistinctHashes {
    is_varied: AtomicBool,
    seen: Mutex<HashSet<blake3::Hash>>,
    cases: AtomicU64,
}

impl DistinctHashes {
    /// The number of cases, if they have not varied.
    fn unvaried_cases(&self) -> Option<u64> {
        (!self.is_varied.load(Relaxed)).then(|| self.cases.load(Relaxed))
    }
}

impl Variety {
    pub(super) fn new(most_cases: Option<f64>) -> Self {
        Self { most_cases, ..Self::default() }
    }

    #[inline]
    pub fn note_input<S: Space>(&self, space: &S, case: &S::Case) {
        raise(&self.largest_made, space.size(case));
        let inputs = &self.inputs;
        if inputs.is_varied.load(Relaxed) {
            return;
        }
        let mut text = space.capabilities().counting.and_then(|it| it.input_of(case)).unwrap_or_default();
        if text.is_empty() {
            space.write(case, &mut text);
        }
        let mut seen = locked(&inputs.seen);
        seen.insert(blake3::hash(text.as_bytes()));
        inputs.cases.fetch_add(1, Relaxed);
        inputs.is_varied.store(seen.len() >= VARIED, Relaxed);
    }

    /// Answers vary once there are more different lines than the first case had.
    pub fn note_answers<S: Space>(&self, input: &Input<S>, expected: &Expected<S::Answer>) {
        let answers = &self.answers;
        let cases = input.cases.len();
        self.accepted.fetch_add(cases as u64, Relaxed);
        input.cases.iter().for_each(|case| raise(&self.largest_accepted, input.space.size(case)));
        if answers.is_varied.load(Relaxed) || expected.judge(0) != Some(Judge::Reference) {
            return;
        }
        let Some(text) = expected.text() else { return };
        let mut seen = locked(&answers.seen);
        let is_first_output = answers.cases.fetch_add(cases as u64, Relaxed) == 0;
        let lines_of_a_case = if is_first_output { text.lines().count().div_ceil(cases) } else { seen.len() };
        seen.extend(text.lines().map(without_label).map(|line| blake3::hash(line.as_bytes())));
        answers.is_varied.fetch_or(seen.len() > lines_of_a_case, Relaxed);
    }

    pub fn rejected(&self) -> u64 {
        self.rejected.load(Relaxed)
    }

    /// The largest size that the validator let through, if far larger cases were made.
    pub fn rejected_above(&self) -> Option<usize> {
        let accepted = self.largest_accepted.load(Relaxed);
        (self.rejected() > 0 && self.largest_made.load(Relaxed) > 4 * accepted.max(1)).then_some(accepted)
    }

    pub fn note_rejection(&self) {
        self.rejected.fetch_add(1, Relaxed);
    }

    pub fn warnings(&self, space: &impl Space, rejecter_name: &'static str) -> Vec<Diagnostic> {
        let unless_small = |warning: Option<Diagnostic>| warning.filter(|_| !self.is_simply_small());
        [
            unless_small(self.same_inputs(space)),
            self.few_accepted(rejecter_name),
            unless_small(self.same_answers()),
        ]
        .into_iter()
        .flatten()
        .collect()
    }

    /// Whether a fair share of all the inputs that there are has been seen. The bound on them is loose.
    fn is_simply_small(&self) -> bool {
        let distinct = locked(&self.inputs.seen).len();
        self.most_cases
            .is_some_and(|most| most <= (distinct * distinct) as f64 && most <= (3 * VARIED) as f64)
    }

    fn same_inputs(&self, space: &impl Space) -> Option<Diagnostic> {
        let distinct = locked(&self.inputs.seen).len() as u64;
        let cases = self.inputs.unvaried_cases().filter(|&cases| cases >= ENOUGH.max(REPEATS * distinct))?;
        let advice = match space.generator() {
            GeneratorKind::Sized { .. } => Advice::RaiseSize,
            GeneratorKind::Recorded => Advice::UseChoices,
            GeneratorKind::Described { .. } | GeneratorKind::Program(_) => Advice::UseSeed,
        };
        Some(Diagnostic::SameInputs { distinct, cases, advice })
    }

    fn few_accepted(&self, rejecter_name: &'static str) -> Option<Diagnostic> {
        let rejected = self.rejected.load(Relaxed);
        let all = rejected + self.accepted.load(Relaxed);
        let rejects_nine_in_ten = 10 * rejected >= 9 * all;
        (all >= ENOUGH_REJECTIONS && rejects_nine_in_ten).then_some(Diagnostic::MostlyRejected {
            rejecter: rejecter_name,
            rejected,
            all,
        })
    }

    fn same_answers(&self) -> Option<Diagnostic> {
        Some(Diagnostic::SameAnswers {
            cases: self.answers.unvaried_cases().filter(|&cases| cases >= ENOUGH)?,
        })
    }
}

/// Reading first keeps the threads from writing to one place for every case.
#[inline]
fn raise(largest: &AtomicUsize, size: usize) {
    if size > largest.load(Relaxed) {
        largest.fetch_max(size, Relaxed);
    }
}

/// `Case #3: NO` is the same answer as `Case #4: NO`.
fn without_label(line: &str) -> &str {
    match line.split_once(':') {
        Some((label, answer)) if label.starts_with(char::is_alphabetic) => answer,
        _ => line,
    }
}
