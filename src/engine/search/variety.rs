//! Notices a search that passes only because it tests next to nothing.

use std::collections::HashSet;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use crate::engine::trial::Trial;
use crate::oracle::Judge;
use crate::space::Space;
use crate::text::{counted, grouped};
use crate::work::locked;

/// Fewer cases than this say nothing about variety.
const ENOUGH: u64 = 20;
/// This many different inputs settle that the generator varies.
const VARIED: usize = 20;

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

impl Variety {
    #[inline]
    pub fn generated<P: Space>(&self, problem: &P, case: &P::Case) {
        let inputs = &self.inputs;
        if !inputs.is_varied.load(Relaxed) {
            let mut text = String::new();
            problem.write(case, &mut text);
            let mut seen = locked(&inputs.seen);
            seen.insert(blake3::hash(text.as_bytes()));
            inputs.cases.fetch_add(1, Relaxed);
            inputs.is_varied.store(seen.len() >= VARIED, Relaxed);
        }
    }

    /// Answers vary once a line appears that the first output did not have.
    pub fn judged<P: Space>(&self, trial: &Trial<P>) {
        let (answers, cases) = (&self.answers, trial.input.cases.len() as u64);
        self.accepted.fetch_add(cases, Relaxed);
        if answers.is_varied.load(Relaxed) || trial.expected.judge(0) != Some(Judge::Reference) {
            return;
        }
        let Some(text) = trial.expected.text() else { return };
        let mut seen = locked(&answers.seen);
        let (known, is_first) = (seen.len(), answers.cases.fetch_add(cases, Relaxed) == 0);
        seen.extend(text.lines().map(|line| blake3::hash(line.as_bytes())));
        answers.is_varied.fetch_or(!is_first && seen.len() > known, Relaxed);
    }

    pub fn reject(&self) {
        self.rejected.fetch_add(1, Relaxed);
    }

    pub fn rejected(&self) -> u64 {
        self.rejected.load(Relaxed)
    }

    pub fn warnings(&self, problem: &impl Space) -> Vec<String> {
        let mut warnings = Vec::new();
        let (inputs, distinct) = (self.inputs.cases.load(Relaxed), locked(&self.inputs.seen).len() as u64);
        if !self.inputs.is_varied.load(Relaxed) && inputs >= ENOUGH.max(5 * distinct) {
            let (distinct, inputs) = (counted(distinct, "distinct input"), counted(inputs, "case"));
            warnings.push(format!(
                "the generator keeps producing the same input ({distinct} in {inputs}); {}",
                problem.repetition_hint()
            ));
        }
        let (rejected, all) = (self.rejected(), self.rejected() + self.accepted.load(Relaxed));
        if all >= ENOUGH && 10 * rejected >= 9 * all {
            let (rejected, all) = (grouped(rejected), grouped(all));
            warnings.push(format!(
                "the validator rejects nearly everything ({rejected} of {all} inputs); state more of its rules in `input`"
            ));
        }
        let answers = self.answers.cases.load(Relaxed);
        if !self.answers.is_varied.load(Relaxed) && answers >= ENOUGH {
            let cases = counted(answers, "case");
            warnings
                .push(format!("the reference always gives the same answer ({cases}), so a pass says little"));
        }
        warnings
    }
}
