//! The proof of a described problem: every input within some bounds, against the reference.

mod stages;

use std::borrow::Cow;
use std::slice;

pub use stages::{ProofStages, RequestedBounds, TooLarge};

use dissent_engine::diagnostic::{Advice, Diagnostic};
use dissent_engine::oracle::{JudgingLevel, SharedOracle};
use dissent_engine::space::{Capacity, Space, file_limits, filler_for, loads};
use dissent_engine::strategy::{Batch, Executor, InputResult, Origin, Pacing, WholeInput};
use dissent_engine::text::clipped;
use dissent_engine::work::FatalError;
use dissent_proof::{Assignment, Bounds, Method, ProofRecord, Stage, Sums, Unproved};

use crate::Described;
use crate::case::Case;
use crate::enumerate::LayerPart;

/// This many ways to choose are taken at a time.
const ROUND: usize = 512;
/// The inputs of a unit are numbered within this many bits.
const NUMBER_BITS: u32 = 24;
const ORIGIN: Origin = Origin::Edited(Cow::Borrowed("the proof"));

pub struct Enumerated<'a> {
    pub space: &'a Described,
    pub oracle: SharedOracle<'a, Described>,
    pub proof_stages: &'a ProofStages<'a>,
}

impl Method<Described> for Enumerated<'_> {
    fn bounds(&self) -> Bounds {
        self.proof_stages.claim()
    }

    fn stages(&self) -> &[Stage] {
        &self.proof_stages.stages
    }

    fn prove(&self, executor: &mut dyn Executor<Described>, unit: Assignment) -> Result<Sums, Unproved> {
        let stage = &self.proof_stages.bounded_stages[unit.stage];
        let mut ways = self
            .proof_stages
            .enumerator
            .cases(stage.layer, LayerPart { index: unit.index, bits: stage.estimate.bits })
            .peekable();
        let mut inputs = 0;
        let mut taken = 0;
        while ways.peek().is_some() {
            if unit.deadline.has_passed() || executor.is_cancelled() {
                return Err(Unproved::Unfinished);
            }
            let number = |at: u64| {
                unit.number.saturating_mul(1 << NUMBER_BITS).saturating_add(at.min((1 << NUMBER_BITS) - 1))
            };
            let cases: Vec<_> = (taken..).map(number).zip(ways.by_ref().take(ROUND).flatten()).collect();
            taken += cases.len() as u64;
            inputs += self.judge(executor, &self.packed(cases))?;
        }
        Ok(Sums { inputs, answer_sum: 0 })
    }

    fn not_covered(&self, record: &ProofRecord) -> Vec<String> {
        let mut gaps = self.proof_stages.beyond(record);
        if Capacity::new(self.space).cases() > 1 {
            gaps.push("other files of the same cases: each was run once, among its neighbours".to_owned());
        }
        let limits = file_limits(self.space);
        if let Some(sum) = self.space.sum_that_may_hide_cases() {
            gaps.push(format!("a case that is legal only beside rare ones that bring `{sum}` down"));
        } else if let (fewest @ 2.., false) = (*limits.cases.start(), limits.sums.is_empty()) {
            gaps.push(format!("a case that would break a sum even among the simplest in a file of {fewest}"));
        }
        gaps
    }
}

impl Enumerated<'_> {
    fn packed(&self, cases: Vec<(u64, Case)>) -> Vec<Batch<Described>> {
        let empty = Capacity::leaving_room(self.space);
        let mut batches = Vec::<Batch<Described>>::new();
        let mut room = empty.clone();
        for (number, case) in cases {
            let loads = loads(self.space, &case);
            match batches.last_mut().filter(|_| room.take(&loads)) {
                Some(batch) => {
                    batch.cases.push(case);
                    batch.numbers.push(number);
                }
                None => {
                    room = empty.clone();
                    room.add(&loads);
                    batches.push(Batch {
                        cases: vec![case],
                        numbers: vec![number],
                        origin: ORIGIN,
                        pacing: Pacing::default(),
                    });
                }
            }
        }
        batches
    }

    /// The number of cases that are legal, all of which were judged and right.
    fn judge(
        &self,
        executor: &mut dyn Executor<Described>,
        batches: &[Batch<Described>],
    ) -> Result<u64, Unproved> {
        let mut results = Vec::new();
        executor.try_batches(batches, &mut |_, tried| results.push(tried))?;
        if executor.is_cancelled() {
            return Err(Unproved::Unfinished);
        }
        let mut inputs = 0;
        for (batch, tried) in batches.iter().zip(results) {
            inputs += match tried {
                InputResult::Stopped => return Err(Unproved::Refuted),
                InputResult::Passed => batch.cases.len() as u64,
                _ if !batch.is_single() => self.judge(executor, &batch.parts(batch.cases.len()))?,
                InputResult::Rejected => self.leave_out(executor, batch)?,
                InputResult::Unjudged => self.judge_thoroughly(executor, batch)?,
            };
        }
        Ok(inputs)
    }

    /// Judges one case, however slow the reference is. A search gives up on a slow reference early. A proof waits for
    /// it.
    fn judge_thoroughly(
        &self,
        executor: &mut dyn Executor<Described>,
        single: &Batch<Described>,
    ) -> Result<u64, Unproved> {
        let whole = WholeInput::new(&single.cases, single.number(), &single.origin, self.oracle);
        match executor.try_whole(WholeInput { is_tallied: false, ..whole })? {
            InputResult::Passed => Ok(1),
            InputResult::Rejected => self.leave_out(executor, single),
            InputResult::Stopped => Err(Unproved::Refuted),
            InputResult::Unjudged => {
                Err(self.hole("the reference does not reach", &single.cases[0], Advice::LowerBounds))
            }
        }
    }

    /// A search may take a reference's crash for a sign of an illegal input. A proof leaves a case out only if a
    /// validator rejects the case itself.
    fn leave_out(
        &self,
        executor: &mut dyn Executor<Described>,
        single: &Batch<Described>,
    ) -> Result<u64, Unproved> {
        if !self.oracle.legality().has_validator {
            return Err(self.hole("the reference crashes on", &single.cases[0], Advice::StateWhatIsIllegal));
        }
        let Some(filler) = filler_for(self.space, &single.cases) else { return Ok(0) };
        let fillers = WholeInput::new(slice::from_ref(filler), single.number(), &single.origin, self.oracle);
        match executor.try_whole(WholeInput {
            is_tallied: false,
            level: JudgingLevel::Optional,
            ..fillers
        })? {
            InputResult::Passed | InputResult::Unjudged => Ok(0),
            InputResult::Stopped => Err(Unproved::Refuted),
            InputResult::Rejected => {
                Err(self.hole("the validator rejects", filler, Advice::RuleOutTheFiller))
            }
        }
    }

    fn hole(&self, failure: &str, case: &Case, advice: Advice) -> Unproved {
        let mut text = String::new();
        self.space.write(case, &mut text);
        let text = clipped(&text.split_whitespace().collect::<Vec<_>>().join(" "), 60);
        FatalError::new(Diagnostic::Advised(format!("not proved: {failure} `{text}`"), advice)).into()
    }
}
