//! The library's front door: a problem, a solver, and the things to do with them.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::Failure;
use crate::engine::{Job, Results, Ruling, judge_case};
use crate::problem::{OwnJudges, Problem, case_from_bytes};
use crate::runner::{Function, Solver};
use crate::space::Input;
use crate::store::Corpus;
use crate::strategy::{Given, Plan, fresh_seed};
use crate::task;
use crate::work::{Monitor, Shard, all_cores};

/// How long [`Harness::check`] searches when given neither cases nor time.
const DEFAULT_TIME: Duration = Duration::from_secs(2);

/// Checks a solver, a Rust function, against a [`Problem`].
///
/// A panic in the solver is a failure like any other. A solver that never returns cannot be stopped;
/// cargo-fuzz's `-timeout` finds those.
///
/// ```
/// use dissent::{FatMouse, Harness};
///
/// # let folder = tempfile::tempdir().unwrap();
/// let never_moves = Harness::new(FatMouse, |grid| grid.cheese(0, 0).into()).corpus(&folder);
/// let failure = never_moves.check().unwrap_err();
/// assert!(failure.input().unwrap().starts_with("2 1\n"));
/// // The input is in the corpus now, and fails until the bug is fixed.
/// assert_eq!(never_moves.replay().unwrap_err().path(), failure.path());
/// ```
pub struct Harness<P: Problem> {
    problem: P,
    solver: Solver<'static, P>,
    corpus: PathBuf,
    seed: Option<u64>,
    cases: Option<u64>,
    time: Option<Duration>,
    size: Option<usize>,
    jobs: Option<usize>,
}

/// What a run that found nothing covered.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// The cases that the reference, a certificate or a stored answer judged. Never 0.
    pub judged: u64,
    /// The cases that the solver only had to survive.
    pub unjudged: u64,
    /// Signs that the pass says little, such as a generator that repeats itself.
    pub warnings: Vec<String>,
}

impl<P: Problem> Harness<P> {
    /// A harness with its corpus in `./corpus` and a fresh seed for each search.
    pub fn new(problem: P, solver: impl Fn(&P::Case) -> P::Answer + Send + Sync + 'static) -> Self {
        let solver = Solver::new("solver", Function(solver));
        Self {
            problem,
            solver,
            corpus: "corpus".into(),
            seed: None,
            cases: None,
            time: None,
            size: None,
            jobs: None,
        }
    }

    /// Keeps failures in `folder`, below the problem's name.
    #[must_use]
    pub fn corpus(self, folder: impl AsRef<Path>) -> Self {
        Self { corpus: folder.as_ref().to_owned(), ..self }
    }

    /// Fixes the seed. With [`cases`](Self::cases) too, the result is the same on every run.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Ends the search after this many cases.
    #[must_use]
    pub fn cases(self, cases: u64) -> Self {
        Self { cases: Some(cases), ..self }
    }

    /// Ends the search after this long. With neither this nor [`cases`](Self::cases), it takes two seconds,
    /// or up to 30 if some hundreds of cases need that.
    #[must_use]
    pub fn time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Makes [`check`](Self::check) run no case larger than this.
    #[must_use]
    pub fn size(self, size: usize) -> Self {
        Self { size: Some(size), ..self }
    }

    /// Searches on this many threads, not on all cores.
    #[must_use]
    pub fn jobs(self, jobs: usize) -> Self {
        Self { jobs: Some(jobs), ..self }
    }

    /// Replays the corpus, then searches. What fails is shrunk and saved.
    pub fn check(&self) -> Result<Summary, Failure> {
        let plan = Plan {
            seed: self.seed.unwrap_or_else(fresh_seed),
            cases: self.cases,
            time: self.time,
            longest: None,
            size: self.size,
            shard: Shard::WHOLE,
            jobs: self.jobs.unwrap_or_else(all_cores),
        };
        self.run(|job| Ok(task::check(job, plan.or_for(DEFAULT_TIME), true)))
    }

    /// Runs the corpus alone. An empty corpus is a failure, since nothing was judged.
    pub fn replay(&self) -> Result<Summary, Failure> {
        self.run(|job| Ok(task::replay(job, Shard::WHOLE)))
    }

    /// Runs the case that [`Failure::case_id`] names, and shrinks and saves it if it fails.
    pub fn repro(&self, case_id: &str) -> Result<Summary, Failure> {
        self.run(|job| task::shrink(job, &Given::from_id(job.space, &case_id.parse()?)?))
    }

    /// Runs the case that a fuzzer's artifact stands for, and shrinks and saves it if it fails.
    pub fn shrink_bytes(&self, bytes: &[u8]) -> Result<Summary, Failure> {
        self.run(|job| task::shrink(job, &Given::from_bytes(job.space, bytes, "a fuzzer's bytes")?))
    }

    /// Judges one case, without shrinking or saving. `Ok(false)` means that nothing could judge it.
    ///
    /// ```
    /// use dissent::{Harness, SquareDestroyer, StickGrid};
    ///
    /// let always_three = Harness::new(SquareDestroyer, |_| 3);
    /// assert!(always_three.judge(&StickGrid::new(2, vec![]).unwrap()).unwrap());
    /// assert!(always_three.judge(&StickGrid::new(1, vec![]).unwrap()).is_err());
    /// ```
    pub fn judge(&self, case: &P::Case) -> Result<bool, Failure> {
        match judge_case(Input::single(&self.problem, case), &OwnJudges, &self.solver) {
            Ok(Ruling::Passed { is_judged }) => Ok(is_judged),
            Ok(Ruling::Failed(finding)) => Err(Failure::new(Some(*finding), Vec::new())),
            Err(stop) => Err(Failure::trouble(stop.to_string())),
        }
    }

    /// The whole body of a cargo-fuzz target: `fuzz_target!(|bytes: &[u8]| harness().fuzz(bytes))`.
    ///
    /// # Panics
    ///
    /// With the report, if the solver fails on the case that `bytes` stand for.
    pub fn fuzz(&self, bytes: &[u8]) {
        if let Err(failure) = self.judge(&case_from_bytes(&self.problem, bytes)) {
            panic!("{failure}");
        }
    }

    fn run(&self, task: impl FnOnce(&Job<P>) -> Result<Results, String>) -> Result<Summary, Failure> {
        let job = Job {
            space: &self.problem,
            oracle: &OwnJudges,
            solvers: std::slice::from_ref(&self.solver),
            corpus: &Corpus::new(&self.corpus, self.problem.name()),
            monitor: &Monitor::default(),
            keep_going: false,
            may_break_rules: false,
        };
        summary(task(&job).map_err(Failure::trouble)?)
    }
}

fn summary(mut results: Results) -> Result<Summary, Failure> {
    if results.is_clean() {
        let unjudged = results.tallies.iter().map(|tally| tally.total().unjudged).sum();
        return Ok(Summary { judged: results.judged(), unjudged, warnings: results.warnings });
    }
    Err(Failure::new(results.findings.pop(), [results.troubles, results.warnings].concat()))
}
