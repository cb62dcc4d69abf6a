//! Notices a search that passes only because it tests next to nothing.

use std::collections::HashSet;
use std::fmt::Display;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use crate::oracle::{Expected, Judge};
use crate::space::Space;
use crate::text::{counted, grouped};
use crate::work::locked;

/// Fewer cases than this say nothing about variety.
const ENOUGH: u64 = 20;
/// This many different inputs settle that the generator varies.
const VARIED: usize = 20;
/// With fewer, it is repeating itself once each has come this often on average.
const REPEATS: u64 = 5;

#[derive(Default)]
pub struct Variety {
    inputs: Sameness,
    answers: Sameness,
    accepted: AtomicU64,
    rejected: AtomicU64,
}

/// Collects hashes until they are seen to differ enough, and from then on costs nothing.
#[derive(Default)]
struct Sameness {
    is_varied: AtomicBool,
    seen: Mutex<HashSet<blake3::Hash>>,
    cases: AtomicU64,
}

impl Sameness {
    /// The number of cases, if they have not varied.
    fn unvaried_cases(&self) -> Option<u64> {
        (!self.is_varied.load(Relaxed)).then(|| self.cases.load(Relaxed))
    }
}

impl Variety {
    #[inline]
    pub fn note_input<S: Space>(&self, space: &S, case: &S::Case) {
        let inputs = &self.inputs;
        if inputs.is_varied.load(Relaxed) {
            return;
        }
        let mut text = String::new();
        space.write(case, &mut text);
        let mut seen = locked(&inputs.seen);
        seen.insert(blake3::hash(text.as_bytes()));
        inputs.cases.fetch_add(1, Relaxed);
        inputs.is_varied.store(seen.len() >= VARIED, Relaxed);
    }

    /// Answers vary once a line appears that the first output did not have.
    pub fn note_answers(&self, cases: usize, expected: &Expected<impl Display>) {
        let answers = &self.answers;
        self.accepted.fetch_add(cases as u64, Relaxed);
        if answers.is_varied.load(Relaxed) || expected.judge(0) != Some(Judge::Reference) {
            return;
        }
        let Some(text) = expected.text() else { return };
        let mut seen = locked(&answers.seen);
        let is_first_output = answers.cases.fetch_add(cases as u64, Relaxed) == 0;
        let lines_before = seen.len();
        seen.extend(text.lines().map(|line| blake3::hash(line.as_bytes())));
        answers.is_varied.fetch_or(!is_first_output && seen.len() > lines_before, Relaxed);
    }

    pub fn note_rejection(&self) {
        self.rejected.fetch_add(1, Relaxed);
    }

    pub fn warnings(&self, space: &impl Space) -> Vec<String> {
        [self.same_inputs(space), self.few_accepted(), self.same_answers()].into_iter().flatten().collect()
    }

    fn same_inputs(&self, space: &impl Space) -> Option<String> {
        let distinct = locked(&self.inputs.seen).len() as u64;
        let cases = self.inputs.unvaried_cases().filter(|&cases| cases >= ENOUGH.max(REPEATS * distinct))?;
        Some(format!(
            "the generator keeps producing the same input ({} in {}); {}",
            counted(distinct, "distinct input"),
            counted(cases, "case"),
            space.repetition_hint()
        ))
    }

    fn few_accepted(&self) -> Option<String> {
        let rejected = self.rejected.load(Relaxed);
        let all = rejected + self.accepted.load(Relaxed);
        let rejects_nine_in_ten = 10 * rejected >= 9 * all;
        (all >= ENOUGH && rejects_nine_in_ten).then(|| {
            format!(
                "the validator rejects nearly everything ({} of {} inputs); state more of its rules in `input`",
                grouped(rejected),
                grouped(all)
            )
        })
    }

    fn same_answers(&self) -> Option<String> {
        let cases = counted(self.answers.unvaried_cases().filter(|&cases| cases >= ENOUGH)?, "case");
        Some(format!("the reference always gives the same answer ({cases}), so a pass says little"))
    }
}
