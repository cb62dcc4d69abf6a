//! Runs programs on the stored tests, on all cores, and as far as their claims need.

use std::collections::HashMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use dissent_engine::execution::{CaseVerdict, Finding};
use dissent_engine::oracle::NotPassed;
use dissent_engine::work::{FatalError, Monitor, interrupted, locked, on_threads};
use dissent_exec::Program;

use super::files::text_of;
use crate::{Claim, Judges, Package, StoredTest, Test, Verdict};

pub struct Judging<'a> {
    package: &'a Package,
    judges: &'a Judges,
    tests: &'a [StoredTest],
    /// For each test, the first that is the same in all that a submission meets. Groups share tests through links.
    originals: Vec<usize>,
    jobs: usize,
    monitor: &'a Monitor,
}

pub struct Candidate<'a> {
    pub name: String,
    pub program: &'a Program,
    pub claim: &'a Claim,
}

/// What came of one test.
#[derive(Clone)]
pub enum TestResult {
    Passed(Duration),
    Failed(Box<Finding>),
}

/// One candidate's results so far.
struct CandidateResults {
    results: Mutex<HashMap<usize, TestResult>>,
    /// The test after which no other matters.
    last_needed: AtomicUsize,
    is_cut_short: AtomicBool,
}

/// One candidate's results on as many of the first tests as were needed.
pub struct TestResults {
    pub in_order: Vec<TestResult>,
    /// Whether the run was interrupted before all of those.
    pub is_cut_short: bool,
}

impl<'a> Judging<'a> {
    pub fn new(
        package: &'a Package,
        judges: &'a Judges,
        tests: &'a [StoredTest],
        jobs: usize,
        monitor: &'a Monitor,
    ) -> Self {
        let mut seen = HashMap::new();
        let original = |(at, test): (usize, &StoredTest)| {
            let files =
                [&test.input, &test.answer].map(|file| file.canonicalize().unwrap_or_else(|_| file.clone()));
            *seen.entry((files, &package.groups[test.group].checker_arguments)).or_insert(at)
        };
        Self {
            package,
            judges,
            tests,
            originals: tests.iter().enumerate().map(original).collect(),
            jobs,
            monitor,
        }
    }

    pub fn results(&self, candidates: &[Candidate]) -> Result<Vec<TestResults>, FatalError> {
        let new_results = |_| CandidateResults {
            results: Mutex::default(),
            last_needed: usize::MAX.into(),
            is_cut_short: false.into(),
        };
        let all_results: Vec<CandidateResults> = candidates.iter().map(new_results).collect();
        let distinct: Vec<usize> =
            (0..self.tests.len()).filter(|&test| self.originals[test] == test).collect();
        // A submission that may well time out has a thread to itself, so that it does so only once.
        let (right, others): (Vec<usize>, Vec<usize>) =
            (0..candidates.len()).partition(|&at| candidates[at].claim.is_right());
        let shares = others.iter().map(|&at| (at, &distinct[..]));
        let shares =
            shares.chain(distinct.chunks(1).flat_map(|test| right.iter().map(move |&at| (at, test))));
        let done = on_threads(self.jobs, &Vec::from_iter(shares), |&(at, tests)| {
            match tests.iter().try_for_each(|&test| self.enter(&candidates[at], test, &all_results[at])) {
                Err(FatalError::Interrupted) => all_results[at].is_cut_short.store(true, Relaxed),
                ended => ended?,
            }
            Ok(())
        });
        done.into_iter().collect::<Result<(), FatalError>>()?;
        Ok(all_results.iter().map(|results_so_far| self.in_order(results_so_far)).collect())
    }

    /// What the validators say against the stored tests.
    pub fn objections_to_inputs(&self) -> Result<Vec<String>, FatalError> {
        let objection = |test: &StoredTest| {
            if interrupted() {
                return Ok(None);
            }
            let path = self.package.path_of(test).unwrap_or(test.name.clone());
            match self.judges.objection_to_input(test.group, &text_of(&test.input).map_err(FatalError::new)?)
            {
                Ok(objection) => Ok(objection.map(|words| format!("a validator rejects {path}: {words}"))),
                Err(NotPassed::Fatal(FatalError::Interrupted)) => Ok(None),
                Err(NotPassed::Fatal(fatal)) => Err(fatal),
                Err(not_passed) => Ok(Some(format!("a validator is broken, on {path}: {not_passed}"))),
            }
        };
        let tests = if self.judges.validator.is_some() { self.tests } else { &[] };
        on_threads(self.jobs, tests, objection).into_iter().filter_map(Result::transpose).collect()
    }

    fn enter(
        &self,
        candidate: &Candidate,
        at: usize,
        results_so_far: &CandidateResults,
    ) -> Result<(), FatalError> {
        let test = &self.tests[at];
        if at > results_so_far.last_needed.load(Relaxed) || !(test.counts || candidate.claim.is_right()) {
            return Ok(());
        }
        let mut result = self.result(candidate, test)?;
        // Another program beside this one may have slowed it down.
        if result.verdict() == Verdict::TimeLimitExceeded
            && !candidate.claim.permits((&test.name, result.verdict()))
        {
            result = self.result(candidate, test)?;
        }
        let is_judges_failure =
            matches!(&result, TestResult::Failed(finding) if !finding.failure.is_solver_failure());
        if is_judges_failure || candidate.claim.is_settled_by((&test.name, result.verdict())) {
            results_so_far.last_needed.fetch_min(at, Relaxed);
        }
        locked(&results_so_far.results).insert(at, result);
        self.monitor.advance(1);
        Ok(())
    }

    fn result(&self, candidate: &Candidate, test: &StoredTest) -> Result<TestResult, FatalError> {
        if interrupted() {
            return Err(FatalError::Interrupted);
        }
        let (input, answer) = test.texts().map_err(FatalError::new)?;
        let stored = Test { judges: self.judges, group: test.group, input: &input, answer: &answer };
        match stored.verdict(candidate.program, &candidate.name, &test.name) {
            Ok(CaseVerdict::Passed { cpu, .. }) => Ok(TestResult::Passed(cpu.unwrap_or_default())),
            Ok(CaseVerdict::Failed(finding)) => Ok(TestResult::Failed(finding)),
            Err(NotPassed::Fatal(fatal)) => Err(fatal),
            Err(not_passed) => Err(FatalError::new(not_passed.to_string())),
        }
    }

    fn in_order(&self, results_so_far: &CandidateResults) -> TestResults {
        let results = locked(&results_so_far.results);
        let last = results_so_far.last_needed.load(Relaxed);
        let needed = self.originals.iter().take(last.saturating_add(1));
        TestResults {
            in_order: needed.map_while(|original| results.get(original).cloned()).collect(),
            is_cut_short: results_so_far.is_cut_short.load(Relaxed),
        }
    }
}

impl TestResult {
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::Passed(_) => Verdict::Accepted,
            Self::Failed(finding) => Verdict::of(finding.failure.kind),
        }
    }
}

impl StoredTest {
    /// The test's input and its answer. Only an interactive problem may lack the second.
    pub fn texts(&self) -> Result<(String, String), String> {
        let answer = if self.answer.exists() { text_of(&self.answer)? } else { String::new() };
        Ok((text_of(&self.input)?, answer))
    }
}
