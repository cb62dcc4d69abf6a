//! A problem with a format of its own, a solver, and the things to do with them.

use std::path::{Path, PathBuf};
use std::time::Duration;

use dissent_engine::diagnostic::Diagnostic;
use dissent_engine::execution::{Job, Results};
use dissent_engine::problem::{Problem, case_from_bytes, known_answer};
use dissent_engine::store::Corpus;
use dissent_engine::strategy::Given;
use dissent_engine::task;
use dissent_engine::work::Shard;

use super::function_pair::FunctionPair;
use super::settings::Settings;
use super::{Failure, Summary};

type Solve<P> = dyn Fn(&<P as Problem>::Case) -> <P as Problem>::Answer + Send + Sync;

/// How long [`Harness::check`] searches when given neither cases nor time.
const DEFAULT_TIME: Duration = Duration::from_secs(2);

/// Checks a solver, a Rust function, against a [`Problem`].
///
/// A solver's panic, hang or crash is a failure like any other. `DISSENT_SEED`, `DISSENT_CASES` and
/// `DISSENT_TIME` in the environment override what the code says.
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
    solver: Box<Solve<P>>,
    corpus: PathBuf,
    settings: Settings,
}

impl<P: Problem> Harness<P> {
    /// A harness with its corpus in `./corpus` and a fresh seed for each search.
    pub fn new(problem: P, solver: impl Fn(&P::Case) -> P::Answer + Send + Sync + 'static) -> Self {
        Self { problem, solver: Box::new(solver), corpus: "corpus".into(), settings: Settings::default() }
    }

    /// Keeps failures in `folder`, below the problem's name.
    #[must_use]
    pub fn corpus(self, folder: impl AsRef<Path>) -> Self {
        Self { corpus: folder.as_ref().to_owned(), ..self }
    }

    /// Fixes the seed. With [`cases`](Self::cases) too, the result is the same on every run.
    #[must_use]
    pub fn seed(mut self, seed: u64) -> Self {
        self.settings.seed = Some(seed);
        self
    }

    /// Ends the search after this many cases.
    #[must_use]
    pub fn cases(mut self, cases: u64) -> Self {
        self.settings.cases = Some(cases);
        self
    }

    /// Ends the search after this long. With neither this nor [`cases`](Self::cases), it takes two seconds,
    /// or up to 30 if some hundreds of cases need that.
    #[must_use]
    pub fn time(mut self, time: Duration) -> Self {
        self.settings.time = Some(time);
        self
    }

    /// Makes [`check`](Self::check) run no case larger than this.
    #[must_use]
    pub fn size(mut self, size: usize) -> Self {
        self.settings.size = Some(size);
        self
    }

    /// Searches on this many threads, not on all cores.
    #[must_use]
    pub fn jobs(mut self, jobs: usize) -> Self {
        self.settings.jobs = Some(jobs);
        self
    }

    /// Takes the solver to hang once it has spent this long on one case, not ten seconds.
    #[must_use]
    pub fn time_limit(mut self, time_limit: Duration) -> Self {
        self.settings.time_limit = Some(time_limit);
        self
    }

    /// Replays the corpus, then searches. What fails is shrunk and saved.
    pub fn check(&self) -> Result<Summary, Failure> {
        let (plan, budget) = self.settings.plan(DEFAULT_TIME).map_err(Failure::error)?;
        self.run(|job| Ok(task::check(&Job { budget, ..*job }, plan, true)))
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
    /// The solver runs on this thread; if it hangs or crashes, the case is shown and the program aborts.
    ///
    /// ```
    /// use dissent::{Harness, SquareDestroyer, StickGrid};
    ///
    /// let always_three = Harness::new(SquareDestroyer, |_| 3);
    /// assert!(always_three.judge(&StickGrid::new(2, vec![]).unwrap()).unwrap());
    /// assert!(always_three.judge(&StickGrid::new(1, vec![]).unwrap()).is_err());
    /// ```
    pub fn judge(&self, case: &P::Case) -> Result<bool, Failure> {
        self.with_function_pair(|function_pair| function_pair.judge(case))
    }

    /// The whole body of a cargo-fuzz target: `fuzz_target!(|bytes: &[u8]| harness().fuzz(bytes))`.
    ///
    /// # Panics
    ///
    /// With the report, if the solver fails on the case that `bytes` stand for.
    pub fn fuzz(&self, bytes: &[u8]) {
        if let Err(failure) = self
            .with_function_pair(|function_pair| function_pair.fuzz(&case_from_bytes(&self.problem, bytes)))
        {
            failure.end_fuzzing();
        }
    }

    fn run(
        &self,
        task: impl FnOnce(&Job<P>) -> Result<Results, Diagnostic> + Send,
    ) -> Result<Summary, Failure> {
        self.with_function_pair(|function_pair| function_pair.run(task))
    }

    fn with_function_pair<R>(&self, work: impl FnOnce(&FunctionPair<P>) -> R) -> R {
        work(&FunctionPair {
            space: &self.problem,
            name: std::any::type_name::<P>(),
            solver: &|input, at| (self.solver)(&input.cases[at]),
            reference: &|input, at| known_answer(&self.problem, &input.cases[at]),
            agree: &|_, _, actual, expected| actual == expected,
            corpus: &|| Corpus::new(&self.corpus, self.problem.name()),
            time_limit: self.settings.time_limit(),
            // A problem's reference has a budget of its own.
            is_reference_timed: false,
        })
    }
}
