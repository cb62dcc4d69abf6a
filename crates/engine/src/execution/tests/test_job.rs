//! Puts a job together from fakes.

use tempfile::TempDir;

use crate::diagnostic::Diagnostic;
use crate::execution::run::Run;
use crate::execution::{Job, Results};
use crate::fakes::{Fake, FakeOracle, Numbers, Scripted};
use crate::oracle::Legality;
use crate::runner::Solver;
use crate::store::{Corpus, Entry};
use crate::strategy::{Given, Once, Origin};
use crate::work::{Budget, Monitor};

pub struct TestJob {
    solvers: Vec<Solver<'static, Numbers>>,
    pub oracle: FakeOracle,
    pub keep_going: bool,
    pub runs_at_once: usize,
    pub budget: Budget,
    pub corpus: Corpus,
    monitor: Monitor,
    _folder: TempDir,
}

impl TestJob {
    /// The solvers are named `a`, `b` and so on. The oracle is right, and reaches everything.
    pub fn new(solvers: &[&Fake]) -> Self {
        let named = ('a'..).zip(solvers).map(|(name, &fake)| Solver::new(&name.to_string(), fake.clone()));
        let folder = tempfile::tempdir().unwrap();
        Self {
            solvers: named.collect(),
            oracle: FakeOracle {
                reference: Fake::right(),
                reach: u32::MAX,
                quick_reach: u32::MAX,
                is_illegal: |_| false,
                is_case_by_case: false,
                has_a_fast_path: false,
                legality: Legality { has_validator: true, ..Legality::STATED },
            },
            keep_going: false,
            runs_at_once: 1,
            budget: Budget::default(),
            corpus: Corpus::new(folder.path(), "numbers"),
            monitor: Monitor::default(),
            _folder: folder,
        }
    }

    pub fn job(&self) -> Job<'_, Numbers> {
        let Self { solvers, oracle, keep_going, corpus, monitor, .. } = self;
        Job {
            space: &Numbers,
            oracle,
            solvers,
            corpus,
            monitor,
            budget: self.budget,
            keep_going: *keep_going,
            runs_at_once: self.runs_at_once,
        }
    }

    /// Follows a script, and reports what fails as the loop leaves it.
    pub fn follow(&self, script: &Scripted) -> Results {
        let job = self.job();
        let mut run = Run::new(&job);
        run.follow_despite_error(script, &job.all_solvers());
        run.time_slowest_cases();
        run.report_as_found()
    }

    pub fn search(&self, batches: &[&[u32]]) -> Results {
        self.follow(&Scripted::new(batches))
    }

    /// Searches, and then confirms, shrinks and saves what fails.
    pub fn pursue(&self, batches: &[&[u32]]) -> Results {
        let job = self.job();
        let mut run = Run::new(&job);
        run.follow_despite_error(&Scripted::new(batches), &job.all_solvers());
        run.shrink_and_save()
    }

    /// Runs one input as a whole, with its answer file.
    pub fn once(&self, cases: &[u32], answer: Option<&str>) -> Result<Results, String> {
        let origin = Origin::Given("the file".to_owned());
        let given = &Given { answer: answer.map(String::from), ..Given::new(cases.to_vec(), origin) };
        let job = self.job();
        let mut run = Run::new(&job);
        run.follow(&Once { space: job.space, given, oracle: job.oracle }, &job.all_solvers())
            .map_err(|it| it.to_string())?;
        Ok(run.report_as_found())
    }

    /// The input and the answer of each entry of the corpus.
    pub fn saved(&self) -> Vec<(String, Option<String>)> {
        let entries = self.corpus.entries().unwrap();
        let text = |entry: &Entry| std::io::read_to_string(entry.input().unwrap()).unwrap();
        entries.iter().map(|entry| (text(entry), entry.answer().unwrap())).collect()
    }
}

/// Each finding as `headline on cases`.
pub fn found(results: &Results) -> Vec<String> {
    let cases = |input: &str| input.split_whitespace().collect::<Vec<_>>().join(" ");
    let findings = results.findings.iter();
    findings.map(|finding| format!("{} on {}", finding.headline(), cases(&finding.input))).collect()
}

/// Each diagnostic's fact, without advice.
pub fn facts(diagnostics: &[Diagnostic]) -> Vec<String> {
    diagnostics.iter().map(ToString::to_string).collect()
}

pub const NOTHING: [&str; 0] = [];
