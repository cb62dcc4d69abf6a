//! Judges a batch of inputs under watch, and goes on after a reference that had to be abandoned.

use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use dissent_engine::oracle::Role;
use dissent_engine::runner::{Abandoned, Action, FailureKind, Progress, Stall, Watch, watched};
use dissent_engine::space::Input;
use dissent_engine::work::FatalError;

use super::reach::Reach;
use super::{Calls, Culprit, Judgement, Rules};
use crate::api::out_of_reach::set_is_in_reference;
use crate::process::Guard;
use crate::recorded::{Inputs, Recorded, Recording, Subject, Tally};

/// Printing is too slow for all inputs. The first hundred of a search come in batches of at most this size.
const FEW_INPUTS: usize = 32;
/// An input with more elements than this is timed, and is never printed only for a check.
const FEW_ELEMENTS: usize = 100;
/// Answers are hashed until this many have differed from the one before.
const ENOUGH_CHANGES: u32 = 200;

pub struct Judge<'a> {
    pub(super) subject: &'a dyn Subject,
    guard: &'a Guard,
    pub(super) rules: Rules,
    pub reach: Reach,
    latest_hash: AtomicU64,
    changes_of_answer: AtomicU32,
}

impl<'a> Judge<'a> {
    /// `time_limit` is the one that the user has set, if any.
    pub fn new(
        subject: &'a dyn Subject,
        guard: &'a Guard,
        time_limit: Option<Duration>,
        rules: Rules,
    ) -> Self {
        Self {
            subject,
            guard,
            rules,
            reach: Reach::new(time_limit),
            latest_hash: 0.into(),
            changes_of_answer: 0.into(),
        }
    }

    /// One judgement for each case. They are made once for an input, by whoever asks first.
    pub(super) fn judgements<'i>(
        &self,
        input: &'i Input<Recorded<'a>>,
        has_reference: bool,
    ) -> Result<&'i [Judgement], FatalError> {
        let inputs = inputs_of(input)?;
        if let Some(judgements) = inputs.judgements.get() {
            return Ok(judgements);
        }
        let judgements = self.judge_all(input, inputs, has_reference)?;
        Ok(inputs.judgements.get_or_init(|| judgements))
    }

    /// Calls one function and nothing else, without watching it. A checker needs them all.
    pub fn call_alone(&self, input: &Input<Recorded<'a>>, culprit: Culprit) {
        let (has_reference, solvers) = match culprit {
            Culprit::Solver(place) => (false, place..place + 1),
            Culprit::Reference | Culprit::Generator => (true, 0..0),
            Culprit::Checker => (true, 0..usize::MAX),
        };
        let progress = &Progress::default();
        let calls =
            Calls { progress, at: 0, has_reference, solvers, may_be_thorough: false, hashes_answers: false };
        _ = inputs_of(input).map(|inputs| inputs.buffer().judge(0, &calls));
    }

    fn judge_all(
        &self,
        input: &Input<Recorded<'a>>,
        inputs: &Inputs,
        has_reference: bool,
    ) -> Result<Vec<Judgement>, FatalError> {
        let (space, cases) = (input.space, input.cases);
        let watch = Watch {
            stack: self.guard.stack(),
            on_stall: &|call, stall| self.on_stall(space, cases, call, stall),
        };
        let mut judgements = Vec::with_capacity(cases.len());
        let mut tally = space.statistics.empty_tally();
        let mut is_out_of_reach = false;
        while judgements.len() < cases.len() && !self.guard.has_a_death() {
            let was_in_reference = set_is_in_reference(false);
            let ended = watched(watch, &mut |progress| {
                for (at, case) in cases.iter().enumerate().skip(judgements.len()) {
                    let calls = Calls {
                        progress,
                        at,
                        has_reference: has_reference
                            && !std::mem::take(&mut is_out_of_reach)
                            && !self.reach.excludes(space, case),
                        solvers: 0..usize::MAX,
                        may_be_thorough: cases.len() <= FEW_INPUTS && inputs.sizes[at] <= FEW_ELEMENTS,
                        hashes_answers: self.changes_of_answer.load(Relaxed) < ENOUGH_CHANGES,
                    };
                    judgements.push(self.judge_one(space, case, inputs, &calls, &mut tally));
                }
            });
            set_is_in_reference(was_in_reference);
            if let Err(Abandoned(_)) = ended {
                inputs.keep_for_ever();
                is_out_of_reach = true;
            }
        }
        space.statistics.add(&tally);
        if self.guard.has_a_death() { Err(FatalError::Interrupted) } else { Ok(judgements) }
    }

    #[inline]
    fn judge_one(
        &self,
        space: &Recorded,
        case: &Recording,
        inputs: &Inputs,
        calls: &Calls,
        tally: &mut Tally,
    ) -> Judgement {
        let (buffer, size) = (inputs.buffer(), inputs.sizes[calls.at]);
        let start = (size > FEW_ELEMENTS || calls.may_be_thorough).then(Instant::now);
        let judgement = buffer.judge(calls.at, calls);
        if let Some(took) = start.map(|start| start.elapsed()) {
            space.long_cases.note(case, took);
            if matches!(judgement, Judgement::Agreed(_)) {
                self.reach.note_time(took);
            }
        }
        match judgement {
            Judgement::Agreed(hash) => {
                if calls.hashes_answers && self.latest_hash.swap(hash, Relaxed) != hash {
                    self.changes_of_answer.fetch_add(1, Relaxed);
                }
                tally.count(size);
                if !tally.labels.is_empty()
                    && let Err(panic) =
                        calls.call(Culprit::Checker, || buffer.count_labels(calls.at, &mut tally.labels))
                {
                    return Judgement::broken(Role::Checker, &panic.message);
                }
            }
            Judgement::Failed(_) => self.reach.note_failure(),
            Judgement::Unjudged => {}
        }
        judgement
    }

    fn on_stall(&self, space: &Recorded, cases: &[Recording], call: usize, stall: Stall) -> Action {
        let (at, culprit) = Culprit::of_call(call);
        let case = &cases[at];
        let is_too_much = match &stall {
            _ if culprit != Culprit::Reference || self.guard.stack().is_none() => false,
            Stall::Slow { cpu, .. } => self.reach.gives_up_after(*cpu, space, case),
            Stall::Failed(failure) => failure.kind == FailureKind::Memory && self.reach.gives_up(space, case),
            Stall::Lost => false,
        };
        match is_too_much {
            true => Action::Abandon,
            false => self.guard.on_stall(culprit, stall, &|| Input::single(space, case).text().to_owned()),
        }
    }
}

fn inputs_of<'i, 'a>(input: &'i Input<Recorded<'a>>) -> Result<&'i Inputs<'a>, FatalError> {
    Ok(input.argument()?.as_ref().expect("a recorded space always makes its argument"))
}
