//! Proof by exhaustion: every input up to a size, in units that can be split, resumed and added up.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::finding::{Origin, Suspect};
use super::{Outcome, Run};
use crate::oracle::{Fault, Stop};
use crate::problem::{Doubt, Provable, Stage, Sums};
use crate::runner::{Answers, Kind, Patience, Terms};
use crate::space::Input;
use crate::store::{Bounds, ProofRecord, SizeProgress};
use crate::work::{in_parallel, interrupted, locked};

/// A kill loses at most this much work.
const SAVE_EVERY: Duration = Duration::from_secs(1);

pub struct ProofPlan<'a> {
    pub bounds: Bounds,
    pub jobs: usize,
    pub time: Option<Duration>,
    /// Where the record is kept.
    pub path: &'a Path,
}

/// The finished units of one stage. They count only once all before them are finished too.
struct Ledger<'a, C> {
    record: &'a mut ProofRecord,
    ahead: BTreeMap<u64, Sums>,
    saved: Instant,
    /// The earliest unit that went wrong.
    failure: Option<(u64, Doubt<C>)>,
    save_error: Option<std::io::Error>,
}

impl<P: Provable> Run<'_, P> {
    /// Carries the proof of the first solver on from `record`, and keeps the record up to date.
    pub fn prove(&self, stages: &[Stage], plan: &ProofPlan, record: &mut ProofRecord) -> Outcome {
        self.monitor.begin("proving");
        self.monitor.advance(record.sizes.iter().map(|size| size.units_done).sum());
        let deadline = plan.time.and_then(|time| Instant::now().checked_add(time));
        let ledger =
            Ledger { record, ahead: BTreeMap::new(), saved: Instant::now(), failure: None, save_error: None };
        let ledger = Mutex::new(ledger);
        for (at, stage) in stages.iter().enumerate() {
            let SizeProgress { units, units_done, .. } = locked(&ledger).record.sizes[at];
            let next = AtomicU64::new(units_done);
            let goes_on = || {
                !interrupted()
                    && deadline.is_none_or(|end| Instant::now() < end)
                    && locked(&ledger).failure.is_none()
            };
            locked(&ledger).ahead.clear();
            in_parallel(plan.jobs, || {
                while goes_on()
                    && let position = next.fetch_add(1, Relaxed)
                    && position < units
                {
                    let unit = self.shard.index_at(position);
                    let result =
                        self.problem.prove_unit(stage, plan.bounds, unit, &|cases| self.answers(cases));
                    locked(&ledger).enter(at, position, result, plan.path);
                    self.monitor.advance(1);
                }
            });
        }
        let mut ledger = locked(&ledger);
        let mut outcome = self.outcome();
        let saved = ledger.record.conclude(plan.path, ledger.failure.is_some() && !interrupted());
        if let Some(error) = saved.err().or(ledger.save_error.take()) {
            outcome.warnings.push(format!("progress could not be saved in {}: {error}", plan.path.display()));
        }
        let Some((_, Doubt(cases))) = ledger.failure.take() else { return outcome };
        let fault = match self.verdict(0, &cases) {
            Err(Stop::Fault(fault)) => *fault,
            Err(Stop::Halt(crate::work::Halt::Interrupted)) => return outcome,
            Err(stop) => return Outcome { troubles: vec![stop.to_string()], ..outcome },
            Ok(_) => {
                Fault::new(Kind::WrongAnswer, "its answers broke the proof, and were right when asked again")
            }
        };
        let suspect =
            Suspect { solver: 0, peer: None, cases, fault, origin: Origin::Given("the proof".to_owned()) };
        self.conclude(&[suspect], outcome)
    }

    /// The solver's answers, if it gives one number for each case. The verdict explains any failure.
    fn answers(&self, cases: &[P::Case]) -> Option<Vec<u32>> {
        let output = self.solvers[0]
            .runner
            .run(&Input::new(self.problem, cases), Terms::blind(Patience::Full))
            .ok()?;
        let answers: Vec<u32> = match output.answers {
            Answers::Values(values) => values,
            Answers::Text(text) => {
                let is_plain = |token: &str| token == "0" || !token.starts_with(['0', '+']);
                let number = |token: &str| token.parse().ok().filter(|_| is_plain(token));
                text.split_whitespace().map(number).collect::<Option<_>>()?
            }
        };
        (answers.len() == cases.len()).then_some(answers)
    }
}

impl<C> Ledger<'_, C> {
    fn enter(&mut self, stage: usize, position: u64, result: Result<Sums, Doubt<C>>, path: &Path) {
        match result {
            Ok(sums) => _ = self.ahead.insert(position, sums),
            Err(_) if self.failure.as_ref().is_some_and(|&(earlier, _)| earlier < position) => {}
            Err(doubt) => self.failure = Some((position, doubt)),
        }
        let progress = &mut self.record.sizes[stage];
        while let Some(sums) = self.ahead.remove(&progress.units_done) {
            progress.units_done += 1;
            progress.inputs += sums.inputs;
            progress.answer_sum += sums.answer_sum;
        }
        if self.saved.elapsed() > SAVE_EVERY {
            self.save_error = self.record.save(path).err();
            self.saved = Instant::now();
        }
    }
}
