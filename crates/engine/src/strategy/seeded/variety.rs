//! Counts how many different inputs and answers a search has seen, since a repeat is no evidence.

use std::collections::HashSet;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};

use crate::diagnostic::Diagnostic;
use crate::oracle::{Expected, Judge};
use crate::space::{Input, Space};
use crate::strategy::Observation;
use crate::work::locked;

/// A pass needs this many different cases. By then the sizes have climbed to any limit.
pub const ENOUGH_CASES: u64 = 300;
/// Where a new case takes more draws than this on average, new ones are rare.
const MOST_DRAWS_FOR_A_NEW_CASE: u64 = 4;
/// Fewer answers than this say nothing about their variety.
const ENOUGH_ANSWERS: u64 = 5;
/// Fewer rejections than this say nothing about a validator.
const ENOUGH_REJECTIONS: u64 = 20;

#[derive(Default)]
pub struct Variety {
    generated: DistinctHashes,
    /// The cases that count toward a pass: the judged ones, or without a reference all that were run.
    counted: DistinctHashes,
    answers: DistinctHashes,
    accepted: AtomicU64,
    rejected: AtomicU64,
    largest_made: AtomicUsize,
    largest_accepted: AtomicUsize,
    first_single_answer: OnceLock<String>,
    has_reference: bool,
    /// The cases that were run in order to be judged. One that is rejected would otherwise be new each time.
    tried_within_reach: Mutex<HashSet<blake3::Hash>>,
    is_reach_exhausted: AtomicBool,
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

    /// Returns whether the case is a repeat.
    fn note_case<S: Space>(&self, space: &S, case: &S::Case) -> bool {
        let hash = hash_of(space, case);
        let mut seen = locked(&self.seen);
        let is_new = seen.insert(hash);
        self.cases.fetch_add(1, Relaxed);
        self.is_varied.store(seen.len() as u64 >= ENOUGH_CASES, Relaxed);
        !is_new
    }
}

impl Variety {
    pub(super) fn new(most_cases: Option<f64>, has_reference: bool) -> Self {
        Self { most_cases, has_reference, ..Self::default() }
    }

    /// Returns whether the case is a repeat. Once there are enough different ones, none is taken for one.
    #[inline]
    pub fn note_input<S: Space>(&self, space: &S, case: &S::Case) -> bool {
        raise(&self.largest_made, space.size(case));
        !self.generated.is_varied.load(Relaxed) && self.generated.note_case(space, case)
    }

    /// Returns whether the case has been judged, or noted here, before.
    pub(super) fn note_input_within_reach<S: Space>(&self, space: &S, case: &S::Case) -> bool {
        let hash = hash_of(space, case);
        locked(&self.counted.seen).contains(&hash) || !locked(&self.tried_within_reach).insert(hash)
    }

    pub(super) fn lacks_only_judged_cases(&self) -> bool {
        self.is_generator_varied() && !self.counted.is_varied.load(Relaxed)
    }

    pub(super) fn set_reach_exhausted(&self, is_exhausted: bool) {
        self.is_reach_exhausted.store(is_exhausted, Relaxed);
    }

    /// Whether a varied generator has stopped making new cases that the reference can judge.
    pub fn is_reach_exhausted(&self) -> bool {
        self.is_reach_exhausted.load(Relaxed)
    }

    pub fn are_new_cases_frequent(&self) -> bool {
        let different = locked(&self.generated.seen).len() as u64;
        self.generated.cases.load(Relaxed) <= MOST_DRAWS_FOR_A_NEW_CASE * different
    }

    pub fn learn<S: Space>(&self, observation: &Observation<S>) {
        match observation {
            Observation::Rejected => _ = self.rejected.fetch_add(1, Relaxed),
            Observation::Expected(input, expected) => {
                self.note_counted(input, expected);
                self.note_answers(input, expected);
            }
            Observation::Timed(_) => {}
        }
    }

    /// Counts the different cases of another strategy, whose rejections and answers say nothing about the generator.
    pub fn learn_of_cases<S: Space>(&self, observation: &Observation<S>) {
        if let Observation::Expected(input, expected) = observation {
            self.note_counted(input, expected);
        }
    }

    /// How many different cases are among `cases` that count toward a pass. It is exact only below [`ENOUGH_CASES`].
    pub fn different_among(&self, cases: u64) -> u64 {
        let different = locked(&self.counted.seen).len() as u64;
        let repeats = self.counted.cases.load(Relaxed) - different;
        cases.saturating_sub(repeats).max(different).min(cases)
    }

    /// Whether the generator has made enough different cases, judged or not.
    pub fn is_generator_varied(&self) -> bool {
        self.generated.is_varied.load(Relaxed)
    }

    fn note_counted<S: Space>(&self, input: &Input<S>, expected: &Expected<S::Answer>) {
        let is_counting = |_: &_| !self.counted.is_varied.load(Relaxed);
        for (at, case) in input.cases.iter().enumerate().take_while(is_counting) {
            if !self.has_reference || expected.judge(at).is_some() {
                self.counted.note_case(input.space, case);
            }
        }
    }

    /// Answers vary once there are more different lines than the first case had, or two single cases have different ones.
    fn note_answers<S: Space>(&self, input: &Input<S>, expected: &Expected<S::Answer>) {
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
        let whole = || Vec::from_iter(text.lines().map(without_label)).join("\n");
        let differs = cases == 1 && *self.first_single_answer.get_or_init(whole) != whole();
        answers.is_varied.fetch_or(differs || seen.len() > lines_of_a_case, Relaxed);
    }

    pub fn rejected(&self) -> u64 {
        self.rejected.load(Relaxed)
    }

    /// The largest size that the validator let through, if far larger cases were made.
    pub fn rejected_above(&self) -> Option<usize> {
        let accepted = self.largest_accepted.load(Relaxed);
        (self.rejected() > 0 && self.largest_made.load(Relaxed) > 4 * accepted.max(1)).then_some(accepted)
    }

    pub fn few_accepted(&self, rejecter_name: &'static str) -> Option<Diagnostic> {
        let rejected = self.rejected.load(Relaxed);
        let all = rejected + self.accepted.load(Relaxed);
        let rejects_nine_in_ten = 10 * rejected >= 9 * all;
        (all >= ENOUGH_REJECTIONS && rejects_nine_in_ten).then_some(Diagnostic::MostlyRejected {
            rejecter: rejecter_name,
            rejected,
            all,
        })
    }

    /// The number of judged cases, if they have all had the same answer.
    pub fn same_answers(&self) -> Option<u64> {
        self.answers.unvaried_cases().filter(|&cases| cases >= ENOUGH_ANSWERS)
    }
}

fn hash_of<S: Space>(space: &S, case: &S::Case) -> blake3::Hash {
    let mut text = space.capabilities().counting.and_then(|it| it.input_of(case)).unwrap_or_default();
    if text.is_empty() {
        space.write(case, &mut text);
    }
    blake3::hash(text.as_bytes())
}

/// Reads before it writes, so that the threads do not all write to one place for every case.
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
