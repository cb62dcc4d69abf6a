//! A space, a runner, an oracle and a strategy that do just what a test says.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use crate::oracle::{Expected, Judge, JudgingLevel, Legality, NotPassed, Oracle, Role};
use crate::runner::{
    Answers, FailureKind, Identity, Mode, Outcome, Output, RunError, RunFailure, RunOptions, RunRequest,
    Runner, Runs, TimeoutPolicy, WarmStatus,
};
use crate::space::{Capabilities, Choices, GeneratorKind, Input, Layout, Shrinker, Space, Values, Weight};
use crate::strategy::{Batch, Executor, InputResult, Origin, Pacing, Step, Strategy};
use crate::text::{ReadError, Reader};
use crate::work::{FatalError, locked};

pub struct Numbers;

impl Space for Numbers {
    type Case = u32;
    type Answer = u32;
    type Argument = ();

    fn max_size(&self) -> usize {
        1
    }

    fn size(&self, _: &u32) -> usize {
        1
    }

    fn generate_into(&self, choices: &mut Choices, _: usize, cases: &mut Vec<u32>) -> Result<(), FatalError> {
        cases.push(choices.below(1000) as u32);
        Ok(())
    }

    fn generator(&self) -> GeneratorKind<'_> {
        GeneratorKind::Sized { version: 1 }
    }

    fn read(&self, reader: &mut Reader) -> Result<u32, ReadError> {
        reader.integer("a number", 0..=999)
    }

    fn write(&self, case: &u32, text: &mut String) {
        *text += &format!("{case}\n");
    }

    fn layout(&self) -> Layout {
        Layout::UntilEof
    }

    fn weight(&self, &case: &u32) -> Weight {
        vec![case.into()]
    }

    fn shrink(&self, shrinker: &mut Shrinker<u32>) {
        shrinker.integer(|case| case, 0);
    }

    fn capabilities(&self) -> Capabilities<'_, u32> {
        Capabilities { values: Some(self), ..Capabilities::NONE }
    }
}

impl Values<u32> for Numbers {
    fn magnitude(&self, &case: &u32) -> u32 {
        case.checked_ilog2().unwrap_or(0)
    }

    fn is_tiny(&self, &case: &u32) -> bool {
        case < 10
    }

    fn is_small(&self, &case: &u32) -> bool {
        case < 500
    }

    fn simplest(&self, _: &u32) -> Option<u32> {
        Some(0)
    }
}

type Behaviour = dyn Fn(&[u32]) -> Result<Vec<u32>, RunError> + Send + Sync;
type Log = Vec<(Vec<u32>, TimeoutPolicy)>;

/// A solver or a reference. Its clones share one log of runs.
#[derive(Clone)]
pub struct Fake {
    behaviour: Arc<Behaviour>,
    log: Arc<Mutex<Log>>,
    /// Whether it reports that each case took as many milliseconds as its number.
    pub is_timed: bool,
    /// How it behaves in a speculative run.
    pub speculative: Option<Box<Fake>>,
    /// After this many speculative runs, it reports that an isolated run has contradicted one.
    pub differs_after: usize,
}

impl Fake {
    pub fn new(behaviour: impl Fn(&[u32]) -> Result<Vec<u32>, RunError> + Send + Sync + 'static) -> Self {
        Self {
            behaviour: Arc::new(behaviour),
            log: Arc::default(),
            is_timed: false,
            speculative: None,
            differs_after: usize::MAX,
        }
    }

    pub fn right() -> Self {
        Self::wrong_on(|_| false)
    }

    /// A solver whose answer is 1 too high on the cases that `is_hit`.
    pub fn wrong_on(is_hit: fn(u32) -> bool) -> Self {
        Self::new(move |cases| Ok(cases.iter().map(|&case| case + u32::from(is_hit(case))).collect()))
    }

    /// The same solver, except that a run on cases that `is_hit` fails with `kind`.
    pub fn but(self, kind: FailureKind, is_hit: impl Fn(&[u32]) -> bool + Send + Sync + 'static) -> Self {
        Self::new(move |cases| match is_hit(cases) {
            true => Err(RunFailure::new(kind, "as planned").into()),
            false => (self.behaviour)(cases),
        })
    }

    pub fn speculating_as(self, speculative: &Self) -> Self {
        Self { speculative: Some(Box::new(speculative.clone())), ..self }
    }

    fn run_one(&self, input: &Input<Numbers>, run_options: RunOptions) -> Outcome<u32> {
        locked(&self.log).push((input.cases.to_vec(), run_options.timeout));
        let cpu = self.is_timed.then(|| Duration::from_millis(input.cases.iter().sum::<u32>().into()));
        Ok(Output { cpu, ..Output::of(Answers::Values((self.behaviour)(input.cases)?)) })
    }

    pub fn inputs(&self) -> Vec<Vec<u32>> {
        locked(&self.log).iter().map(|(cases, _)| cases.clone()).collect()
    }

    pub fn timeouts(&self) -> Vec<TimeoutPolicy> {
        locked(&self.log).iter().map(|&(_, timeout)| timeout).collect()
    }
}

impl Runner<Numbers> for Fake {
    fn run(&self, requests: &[RunRequest<Numbers>], mode: Mode) -> Runs<u32> {
        let fake = if mode == Mode::Isolated { Some(self) } else { self.speculative.as_deref() };
        requests.iter().map(|&(input, run_options)| Some(fake?.run_one(input, run_options))).collect()
    }

    fn can_speculate(&self) -> bool {
        self.speculative.is_some()
    }

    fn warm_status(&self) -> Option<WarmStatus> {
        let runs = self.speculative.as_ref()?.inputs().len();
        let has_differed = runs >= self.differs_after;
        Some(WarmStatus {
            level: crate::runner::FallbackLevel::Fork,
            reason: None,
            warm_runs: runs as u64,
            has_differed,
        })
    }

    fn reads_files(&self) -> bool {
        true
    }

    fn time_limit(&self) -> Option<Duration> {
        Some(Duration::from_secs(1))
    }

    fn startup(&self) -> Duration {
        Duration::ZERO
    }

    fn runs_to_confirm(&self) -> usize {
        2
    }

    fn identity(&self) -> Result<Identity, String> {
        Ok(Identity::default())
    }
}

/// A test that is true for the first `count` runs only.
pub fn first_runs(count: usize) -> impl Fn(&[u32]) -> bool {
    let runs = AtomicUsize::new(0);
    move |_| runs.fetch_add(1, Relaxed) < count
}

pub struct FakeOracle {
    pub reference: Fake,
    /// An input with a larger number is not judged.
    pub reach: u32,
    /// An input with a larger number is not judged as one of many.
    pub quick_reach: u32,
    pub is_illegal: fn(u32) -> bool,
    /// Whether it knows each answer within its reach, and needs no reference.
    pub is_case_by_case: bool,
    pub legality: Legality,
    pub has_a_fast_path: bool,
}

impl FakeOracle {
    fn expect_one(&self, input: &Input<Numbers>, level: JudgingLevel) -> Result<Expected<u32>, NotPassed> {
        if input.cases.iter().any(|&case| (self.is_illegal)(case)) {
            return Err(NotPassed::Rejected);
        }
        if level == JudgingLevel::Unjudged {
            return Ok(Expected::Unknown);
        }
        if self.is_case_by_case {
            let known = |&case: &u32| (case <= self.reach).then_some((case, Judge::Reference));
            return Ok(Expected::Each(input.cases.iter().map(known).collect()));
        }
        let reach = if level == JudgingLevel::Quick { self.quick_reach.min(self.reach) } else { self.reach };
        if input.cases.iter().any(|&case| case > reach) {
            return Ok(Expected::Unknown);
        }
        let outcome =
            self.reference.run_one(input, RunOptions::without_expected_output(TimeoutPolicy::PerCase));
        let output = outcome.map_err(|error| Role::Reference.blame(error))?;
        Ok(Expected::Text(output.answers.into_text(), Judge::Reference))
    }
}

impl Oracle<Numbers> for FakeOracle {
    fn expect(
        &self,
        inputs: &[Input<Numbers>],
        level: JudgingLevel,
        _: Mode,
    ) -> Vec<Result<Expected<u32>, NotPassed>> {
        inputs.iter().map(|input| self.expect_one(input, level)).collect()
    }

    fn can_speculate(&self) -> bool {
        self.has_a_fast_path
    }

    fn within_reach(&self, _: &Numbers, &case: &u32) -> bool {
        case <= self.reach.min(self.quick_reach) || self.is_case_by_case
    }

    fn legality(&self) -> Legality {
        self.legality
    }

    fn turns_out_illegal(&self, input: &Input<Numbers>) -> bool {
        self.reference.run_one(input, RunOptions::without_expected_output(TimeoutPolicy::Brief)).is_err()
    }
}

/// Tries the given batches in the given order. A case's number is the case itself.
pub struct Scripted {
    batches: Vec<Vec<u32>>,
    next: AtomicUsize,
    pub jobs: usize,
    pub pacing: Pacing,
    pub origin: Origin,
    pub is_all_at_once: bool,
    /// What came of each batch.
    pub tried: Mutex<Vec<InputResult>>,
}

impl Scripted {
    pub fn new(batches: &[&[u32]]) -> Self {
        let batches = batches.iter().map(|batch| batch.to_vec()).collect();
        // The start-up is so long that the parts of a batch are quick beside it, on any machine.
        let pacing = Pacing { startup: Duration::from_secs(60), ..Pacing::default() };
        Self {
            batches,
            next: AtomicUsize::new(0),
            jobs: 1,
            pacing,
            origin: Origin::Given("the script".to_owned()),
            is_all_at_once: false,
            tried: Mutex::default(),
        }
    }
}

impl Strategy<Numbers> for Scripted {
    fn activity(&self) -> &'static str {
        "testing"
    }

    fn jobs(&self) -> usize {
        self.jobs
    }

    fn step(&self, executor: &mut dyn Executor<Numbers>) -> Result<Step, FatalError> {
        let count = if self.is_all_at_once { self.batches.len() } else { 1 };
        let first = self.next.fetch_add(count, Relaxed);
        let Some(taken) = self.batches.get(first..first + count) else { return Ok(Step::Finished) };
        let batch = |cases: &Vec<u32>| Batch {
            cases: cases.clone(),
            numbers: cases.iter().map(|&case| case.into()).collect(),
            origin: self.origin.clone(),
            pacing: self.pacing,
        };
        executor.try_batches(&taken.iter().map(batch).collect::<Vec<_>>(), &mut |_, tried| {
            locked(&self.tried).push(tried)
        })?;
        Ok(Step::Took(1))
    }
}
