//! What a command found out about one problem.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use dissent_engine::execution::{Finding, Job, Results, Tally};
use dissent_engine::oracle::{Basis, Role};
use dissent_engine::runner::Solver;
use dissent_engine::space::{Space, file_limits};
use dissent_engine::text::grouped;
use dissent_engine::verdict::{DoubtKind, Verdict};
use dissent_packages::{JudgeFinding, Unmet};

use super::{Against, ProofSummary, VerdictTable};
use crate::load::{Guess, GuessSource, Naming, ProgramStatus, SlowReference};
use crate::task::{Guidance, Refreshed, SlowestSearch};

/// One of the two sources of a problem's inputs.
#[derive(Clone, Copy, PartialEq)]
pub enum InputsFrom {
    Generator,
    Statement,
}

impl InputsFrom {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Generator => "generator",
            Self::Statement => "statement",
        }
    }
}

pub struct Section {
    /// The problem's name.
    pub(super) problem: String,
    pub(super) naming: Naming,
    /// The description that its inputs came from, if the user did not write it.
    pub guess: Option<Guess>,
    /// The results on the stored tests, for a package.
    pub(super) verdict_table: Option<VerdictTable>,
    pub solvers: Vec<SolverInfo>,
    pub(super) start: Instant,
    pub(super) took: Duration,
    pub(super) largest_size: usize,
    /// The most cases in a file, if there is such a limit.
    pub(super) most_cases: Option<u64>,
    pub(super) has_reference: bool,
    pub(super) rejecter_name: &'static str,
    /// Whether nothing but the user's generator says what the inputs are.
    pub(super) has_only_a_generator: bool,
    /// The source of its inputs, if its problem has two.
    pub inputs_from: Option<InputsFrom>,
    pub warm_statuses: Vec<ProgramStatus>,
    pub slow_reference: Option<SlowReference>,
    /// The folder that the problem's corpus is in, and whether `last.in` there is this section's input.
    pub corpus_root: Option<PathBuf>,
    pub has_last_input: bool,
    /// Whether earlier failures now pass, which could not be said until the checked builds had run them.
    pub reports_a_fix: bool,
    pub against: Option<Against>,
    pub results: Results,
    pub evidence: Evidence,
}

pub struct SolverInfo {
    pub name: String,
    pub time_limit: Option<Duration>,
}

/// What says how much a pass covered.
pub enum Evidence {
    /// The engine's count for each solver.
    Tallies,
    Proof(Box<ProofSummary>),
    FuzzRuns(u64),
    /// The tallies, and what was never reached.
    Guidance(Guidance),
    SlowestSearch(SlowestSearch),
    Refresh(Vec<Refreshed>),
    /// Only a package's stored tests were run.
    StoredTests,
}

impl Section {
    pub fn new<S: Space>(
        problem: &str,
        naming: &Naming,
        job: &Job<S>,
        results: Results,
        start: Instant,
    ) -> Self {
        let Job { space, solvers, oracle, .. } = *job;
        let listed = |solver: &Solver<S>| SolverInfo {
            name: solver.name.clone(),
            time_limit: solver.runner.time_limit(),
        };
        let status = |solver: &Solver<S>| {
            Some(ProgramStatus {
                role: Role::Solver.name(),
                program: solver.name.clone(),
                warm_status: solver.runner.warm_status()?,
            })
        };
        let warm_statuses = solvers.iter().filter_map(status).collect();
        let solvers = solvers.iter().map(listed).collect();
        let limits = file_limits(space);
        let most_cases = limits.is_bounded().then(|| *limits.cases.end());
        Self {
            solvers,
            largest_size: space.max_size(),
            most_cases,
            has_reference: oracle.has_reference(),
            rejecter_name: oracle.legality().rejecter_name(),
            has_only_a_generator: (oracle.legality().generated, oracle.legality().edited)
                == (Basis::Stated, Basis::Guessed),
            warm_statuses,
            corpus_root: job.corpus.folder.parent().map(PathBuf::from),
            ..Self::bare(problem, naming, results, Evidence::Tallies, start)
        }
    }

    /// The section for a package in which no search was made.
    pub fn of_stored_tests(problem: &str, naming: &Naming, results: Results) -> Self {
        Self::bare(problem, naming, results, Evidence::StoredTests, Instant::now())
    }

    /// The section for a command whose time ran out in its set-up, which then ended with `error`.
    pub fn unfinished(error: &str, start: Instant) -> Self {
        let mut results = Results::default().requiring_an_end();
        results.warnings.push(format!("the set-up did not finish: {error}").into());
        Self::bare("", &Naming::default(), results, Evidence::Tallies, start)
    }

    fn bare(problem: &str, naming: &Naming, results: Results, evidence: Evidence, start: Instant) -> Self {
        Self {
            problem: problem.to_owned(),
            naming: naming.clone(),
            guess: None,
            verdict_table: None,
            solvers: Vec::new(),
            start,
            took: start.elapsed(),
            largest_size: 0,
            most_cases: None,
            has_reference: true,
            rejecter_name: "",
            has_only_a_generator: false,
            inputs_from: None,
            warm_statuses: Vec::new(),
            slow_reference: None,
            corpus_root: None,
            has_last_input: false,
            reports_a_fix: false,
            against: None,
            results,
            evidence,
        }
    }

    pub fn with_inputs_from(self, inputs_from: Option<InputsFrom>) -> Self {
        Self { inputs_from, ..self }
    }

    /// Puts what has come of a package's stored tests before the rest. Its time counts from `start`.
    pub fn add_verdict_table(&mut self, verdict_table: Option<VerdictTable>, start: Instant) {
        if let Some(verdict_table) = &verdict_table {
            self.results.findings.splice(..0, verdict_table.distinct_findings());
            self.results.warnings.splice(..0, verdict_table.warnings().map(Into::into));
            self.results.doubts.retain(|doubt| !verdict_table.doubts.contains(doubt));
            self.results.doubts.splice(..0, verdict_table.doubts.clone());
            self.results.errors.splice(..0, verdict_table.errors.iter().map(Into::into));
        }
        self.verdict_table = verdict_table;
        self.start = start;
        self.took = start.elapsed();
    }

    /// A claim that is not met, or a judge that is shown to be wrong, is a failure of the package.
    pub fn verdict(&self) -> Verdict {
        self.results.verdict().max(if self.package_findings() > 0 { Verdict::Fail } else { Verdict::Pass })
    }

    /// What a search has covered that has run each of its few inputs.
    pub(super) fn every_case(&self) -> String {
        match self.results.exhausted.and_then(|it| it.up_to) {
            Some(size) => format!("every case up to size {}", grouped(size)),
            None => "every case within the limits".to_owned(),
        }
    }

    pub fn has_findings(&self) -> bool {
        !self.results.findings.is_empty() || self.package_findings() > 0
    }

    /// The number of findings that are against a package, and have no failing run of a solver.
    pub(super) fn package_findings(&self) -> usize {
        self.unmet_claims().count() + self.judge_findings().count()
    }

    pub(super) fn judge_findings(&self) -> impl Iterator<Item = &JudgeFinding> {
        self.verdict_table.iter().flat_map(|verdict_table| &verdict_table.judge_findings)
    }

    /// The input of the first finding, or else of the first doubt that has one, with its answer if that is known.
    pub fn first_failing_input(&self) -> Option<(&str, Option<&str>)> {
        let of_a_finding = self.results.findings.first().map(|it| (&it.input, &it.failure.expected));
        // Where the judge is in doubt, so is its answer.
        let of_a_doubt = self.results.doubts.iter().find_map(|doubt| {
            let example = doubt.example.as_ref()?;
            Some((&example.input, if doubt.kind == DoubtKind::Judge { &None } else { &example.expected }))
        });
        of_a_finding.or(of_a_doubt).map(|(input, answer)| (input.as_str(), answer.as_deref()))
    }

    /// What a line about the problem begins with. One that is made of flags has no name that its user knows.
    pub(super) fn title_prefix(&self) -> String {
        self.naming.problem.as_ref().map(|_| format!("{}: ", self.problem)).unwrap_or_default()
    }

    /// Whether its cases have counts or lengths, which is what a size is.
    pub(super) fn has_sizes(&self) -> bool {
        self.largest_size > 1
    }

    /// The submissions whose claims the stored tests do not meet, each with what it lacks. One that only has to fail is
    /// left out if the search has made it.
    pub(super) fn unmet_claims(&self) -> impl Iterator<Item = (&str, &Unmet)> {
        let rows = self.verdict_table.iter().flat_map(|verdict_table| &verdict_table.rows);
        let unmet = rows.filter_map(|row| Some((row.path.as_str(), row.unmet.as_ref()?)));
        unmet
            .filter(|&(path, unmet)| !unmet.survives || self.findings().all(|finding| finding.solver != path))
    }

    pub(super) fn cases(&self) -> u64 {
        let stored = self.verdict_table.iter().flat_map(|it| &it.rows).map(|row| row.tests_run as u64).max();
        match &self.evidence {
            Evidence::Tallies
            | Evidence::Guidance(_)
            | Evidence::SlowestSearch(_)
            | Evidence::StoredTests => self.results.judged() + stored.unwrap_or(0),
            Evidence::Proof(proof) => proof.record.inputs(),
            Evidence::FuzzRuns(runs) => *runs,
            Evidence::Refresh(_) => 0,
        }
    }

    /// The number of cases that were run, judged or not.
    pub(super) fn cases_run(&self) -> u64 {
        self.results.tallies.iter().map(|tally| tally.total().all()).max().unwrap_or_else(|| self.cases())
    }

    /// What a pass lacks for want of a reference.
    pub(super) fn shortfall(&self) -> Option<&'static str> {
        let is_compared = self.results.tallies.iter().any(|tally| tally.total().compared > 0);
        if let Evidence::SlowestSearch(_) = self.evidence {
            Some("only times were checked")
        } else if let Evidence::StoredTests = self.evidence {
            Some("only the stored tests were run")
        } else if self.has_reference || self.cases() == self.cases_run() {
            None
        } else if is_compared {
            Some("the solvers were only compared with each other")
        } else if self.cases() == 0 {
            Some("no answer was checked")
        } else {
            Some("no answer was checked but the stored ones")
        }
    }

    /// Whether its inputs were made within limits that only examples have suggested.
    pub(super) fn has_guessed_limits(&self) -> bool {
        let has_generated = self.results.tallies.iter().any(|tally| tally.total().all() > tally.given);
        has_generated && matches!(self.guess, Some(Guess { source: GuessSource::Examples(_), .. }))
    }

    pub(super) fn proof(&self) -> Option<&ProofSummary> {
        match &self.evidence {
            Evidence::Proof(proof) => Some(proof),
            _ => None,
        }
    }

    pub(super) fn refreshed(&self) -> Option<&[Refreshed]> {
        match &self.evidence {
            Evidence::Refresh(entries) => Some(entries),
            _ => None,
        }
    }

    /// Each solver with its tally. libFuzzer does not say which solver a run was of.
    pub(super) fn tallied(&self) -> Vec<(&SolverInfo, &Tally)> {
        match self.evidence {
            Evidence::FuzzRuns(_) => Vec::new(),
            _ => self.solvers.iter().zip(&self.results.tallies).collect(),
        }
    }

    /// The failures of solvers.
    pub(super) fn findings(&self) -> impl Iterator<Item = &Finding> {
        self.results.findings.iter().filter(|finding| finding.failure.is_solver_failure())
    }

    /// The failures of references, checkers and validators.
    pub(super) fn judge_failures(&self) -> impl Iterator<Item = &Finding> {
        self.results.findings.iter().filter(|finding| !finding.failure.is_solver_failure())
    }
}
