//! What the commands that run the engine share: building a job and showing its progress.

use std::time::{Duration, Instant};

use dissent_engine::diagnostic::Diagnostic;
use dissent_engine::execution::{CaseVerdict, Job, Results, Run, judge_case};
use dissent_engine::oracle::{Oracle, SharedOracle};
use dissent_engine::runner::{Solver, watchdog};
use dissent_engine::space::{Input, Space, read_all};
use dissent_engine::store::Corpus;
use dissent_engine::strategy::{Given, Once, Plan};
use dissent_engine::task::{
    CheckedInputs, TimeRatio, beside_checked_builds, checked_search, failed_sample, time_ratio,
};
use dissent_engine::work::{Budget, Shard, both};
use dissent_exec::contradicted_programs;

use super::options::Reporting;
use super::progress::{self, Goal};
use super::time_bound::TimeBound;
use super::{signals, task, terminal};
use crate::load::{self, Naming, SolverOptions, Subject, UserDefined};
use crate::report::{Page, Section, announcement_of, for_a_command, refresh_command};

/// The time of the search for one problem when neither `--cases` nor `--time` is given. Programs are slower to ask than
/// functions, and each further one adds a little.
const FUNCTION_TIME: Duration = Duration::from_secs(2);
const PROGRAM_TIME: Duration = Duration::from_secs(3);
const TIME_PER_PROGRAM: Duration = Duration::from_secs(2);

/// One problem with its programs built.
pub struct Session<'a, S: Space> {
    naming: &'a Naming,
    pub subject: &'a dyn Subject<S>,
    oracle: Box<dyn Oracle<S> + Sync>,
    pub solvers: Vec<Solver<'static, S>>,
    pub options: SolverOptions,
    pub corpus: Corpus,
    /// The command line that brings the corpus up to date.
    refresh: String,
    pub budget: Budget,
    pub keep_going: bool,
    jobs: usize,
    pub warnings: Vec<String>,
}

impl<'a, S: Space> Session<'a, S> {
    pub fn new(
        naming: &'a Naming,
        subject: &'a dyn Subject<S>,
        solvers: &[String],
        reporting: &Reporting,
    ) -> Result<Self, String> {
        Self::with(naming, subject, Some(solvers), reporting, reporting.options())
    }

    /// A session for a solver and its peer. With no `solver`, it is the problem's solution. It comes after its peer.
    pub fn with_peer(
        naming: &'a Naming,
        subject: &'a dyn Subject<S>,
        solver: Option<String>,
        peer: Option<&str>,
        reporting: &Reporting,
    ) -> Result<Self, String> {
        let solver = solver.or_else(|| subject.user_defined()?.solution_name());
        Self::new(
            naming,
            subject,
            &Vec::from_iter(peer.map(String::from).into_iter().chain(solver)),
            reporting,
        )
    }

    /// A session for a command that makes too few runs to keep any program warm.
    pub fn cold(
        naming: &'a Naming,
        subject: &'a dyn Subject<S>,
        solvers: &[String],
        reporting: &Reporting,
    ) -> Result<Self, String> {
        Self::with(
            naming,
            subject,
            Some(solvers),
            reporting,
            SolverOptions { cold: true, ..reporting.options() },
        )
    }

    pub fn without_solvers(
        naming: &'a Naming,
        subject: &'a dyn Subject<S>,
        reporting: &Reporting,
    ) -> Result<Self, String> {
        Self::with(naming, subject, None, reporting, SolverOptions { cold: true, ..reporting.options() })
    }

    /// An empty list of `solvers` stands for the usual ones.
    fn with(
        naming: &'a Naming,
        subject: &'a dyn Subject<S>,
        solvers: Option<&[String]>,
        reporting: &Reporting,
        options: SolverOptions,
    ) -> Result<Self, String> {
        let user_defined = subject.user_defined();
        announce(user_defined, reporting)?;
        let (oracle, solvers) = both(
            || subject.oracle(solvers.unwrap_or_default(), &options),
            || solvers.map_or(Ok(Vec::new()), |names| load::solvers(subject, names, &options)),
        );
        let solvers = solvers?;
        let oracle = oracle?;
        let names: Vec<&str> = solvers.iter().map(|solver| solver.name.as_str()).collect();
        let mut warnings = subject.warnings();
        if let Some(problem) = user_defined {
            problem.read_dictionary(&names);
            warnings.extend(problem.blind_spots(&names));
        }
        let corpus = subject.corpus(reporting.corpus.as_deref());
        let refresh = refresh_command(naming, &reporting.to_repeat());
        watchdog::start();
        signals::catch();
        Ok(Self {
            naming,
            subject,
            oracle,
            solvers,
            options,
            corpus,
            refresh,
            budget: Budget::default(),
            keep_going: false,
            jobs: reporting.jobs(),
            warnings,
        })
    }

    pub fn oracle(&self) -> SharedOracle<'_, S> {
        &*self.oracle
    }

    /// Goes on with one other solver, whose warnings start afresh.
    pub fn turn_to(&mut self, solver: &str) -> Result<(), String> {
        self.oracle = self.subject.oracle(&[solver.to_owned()], &self.options)?;
        self.solvers = vec![self.subject.solver(solver, &self.options)?];
        self.warnings.clear();
        Ok(())
    }

    /// The time that the user has set or, if they have set no end at all, the usual time for these solvers.
    pub fn budget_for(&self, plan: Plan, time: Option<Duration>) -> Budget {
        let usual = match self.solvers.iter().filter(|solver| solver.runner.reads_files()).count() {
            0 => FUNCTION_TIME,
            programs => PROGRAM_TIME + TIME_PER_PROGRAM * programs as u32,
        };
        Budget::new(time).or_usual(usual, plan.cases)
    }

    pub fn worded(&self, error: &Diagnostic) -> String {
        error.worded(&|advice| for_a_command(advice, self.naming, Some(&self.refresh)))
    }

    /// How a solver does on the input with this text, if that can be found out.
    pub fn verdict_of(&self, solver: &Solver<S>, input: &str) -> Option<CaseVerdict> {
        let space = self.subject.space();
        let cases = read_all(space, input.as_bytes()).ok()?;
        judge_case(Input::new(space, &cases), "", self.oracle(), std::slice::from_ref(solver)).ok()
    }

    /// The time of the first solver over that of another.
    pub fn time_ratio_to(&self, other: &Solver<S>, plan: Plan) -> Option<TimeRatio> {
        let end = Budget::default().deadline(TimeBound::time_left().map(|left| left / 2));
        time_ratio(self.subject.space(), self.oracle(), [&*other.runner, &*self.solvers[0].runner], plan, end)
    }

    /// Does a `task` that searches by this plan, and a shorter search on the solvers' checked builds.
    pub fn search(
        &self,
        plan: Plan,
        replays: bool,
        mut task: impl FnMut(&Job<S>) -> Results,
    ) -> Result<Section, String> {
        let examples = self.subject.user_defined().map(UserDefined::examples).unwrap_or_default();
        let inputs =
            CheckedInputs { try_on: &|run| checked_search(run, plan, replays, examples), saves: true };
        self.run_checked(Goal::of(plan, self.budget), &inputs, |job| Ok(task(job)))
    }

    pub fn replay(&self, shard: Shard) -> Result<Section, String> {
        let inputs = CheckedInputs { try_on: &|run| run.replay(shard, None), saves: false };
        self.run_checked(Goal::default(), &inputs, |job| Ok(task::replay(job, shard)))
    }

    /// Runs one input, and shrinks it if it fails.
    pub fn shrink(&self, given: &Given<S>) -> Result<Section, String> {
        let try_on = &|run: &mut Run<S>| {
            let job = run.job();
            run.follow_despite_error(
                &Once { space: job.space, given, oracle: job.oracle },
                &job.all_solvers(),
            );
        };
        self.run_checked(Goal::default(), &CheckedInputs { try_on, saves: true }, |job| {
            task::shrink(job, given)
        })
    }

    /// Does `task`, and runs the solvers' checked builds on `inputs` meanwhile.
    pub fn run_checked(
        &self,
        goal: Goal,
        inputs: &CheckedInputs<S>,
        mut task: impl FnMut(&Job<S>) -> Result<Results, Diagnostic>,
    ) -> Result<Section, String> {
        match self.options.sanitize {
            None => self.run(goal, |job| beside_checked_builds(job, inputs, || task(job))),
            Some(_) => self.run(goal, task),
        }
    }

    /// Does `task` behind a progress bar.
    pub fn run(
        &self,
        goal: Goal,
        mut task: impl FnMut(&Job<S>) -> Result<Results, Diagnostic>,
    ) -> Result<Section, String> {
        let Self { naming, subject, ref oracle, ref solvers, ref corpus, budget, keep_going, .. } = *self;
        let name = naming.problem.as_deref().unwrap_or(subject.corpus_name());
        let title =
            naming.problem.as_ref().or(solvers.first().map(|solver| &solver.name)).map_or(name, |it| it);
        let space = subject.space();
        let start = Instant::now();
        let budget = TimeBound::time_left().map_or(budget, |left| budget.within(left));
        let _bound = TimeBound::of(budget);
        let mut section = progress::shown(title, goal, |monitor| {
            let job = &Job {
                space,
                oracle: &**oracle,
                solvers,
                corpus,
                monitor,
                budget: budget.started(),
                keep_going,
                // A function takes less time than starting a thread.
                runs_at_once: if solvers.iter().all(|it| it.runner.reads_files()) { self.jobs } else { 1 },
            };
            let has_samples = subject.user_defined().is_some() && !solvers.is_empty();
            let results = match has_samples.then(|| failed_sample(job)).flatten() {
                Some(error) => Ok(Results { errors: vec![error], ..Results::default() }),
                None => repeated_while_in_doubt(job, subject.user_defined(), &mut task),
            };
            results.map(|results| Section::new(name, naming, job, results, start))
        })
        .map_err(|error| self.worded(&error))?;
        section.results.warnings.splice(..0, self.warnings.iter().map(Into::into));
        if let Some(problem) = subject.user_defined() {
            section.warm_statuses.extend(problem.warm_statuses());
            section.guess = problem.guess();
            section.slow_reference = problem.slow_reference();
            let solvers = Vec::from_iter(section.solvers.iter().map(|solver| solver.name.as_str()));
            problem.annotate(&mut section.results, &solvers, &self.options);
        }
        Ok(section)
    }
}

/// Shows a guess before anything runs, so that a wrong one can be seen and stopped.
pub fn announce(problem: Option<&dyn UserDefined>, reporting: &Reporting) -> Result<(), String> {
    let guess = problem.and_then(UserDefined::guess).filter(|_| !reporting.is_announced);
    match guess.map(|guess| announcement_of(&guess, &reporting.options(), reporting.verbose)) {
        Some(message) if reporting.json => terminal::note(&message),
        Some(message) => terminal::print(Page::default().line(&message))?,
        None => {}
    }
    Ok(())
}

/// Does a task again if the problem judges otherwise from now on, or if a fresh run has contradicted a warm one, which puts
/// the passes before it in doubt. Each happens only once to a problem or a program, so this ends.
fn repeated_while_in_doubt<S: Space>(
    job: &Job<S>,
    problem: Option<&dyn UserDefined>,
    mut task: impl FnMut(&Job<S>) -> Result<Results, Diagnostic>,
) -> Result<Results, Diagnostic> {
    let mut budget = job.budget;
    loop {
        let before = contradicted_programs();
        let results = task(&Job { budget, ..*job })?;
        let has_a_failing_input = results.doubts.iter().any(|doubt| doubt.example.is_some());
        let are_passes_in_doubt =
            results.is_clean() && !has_a_failing_input && contradicted_programs() != before;
        if !are_passes_in_doubt && !problem.is_some_and(|it| it.revise_judging(&results)) {
            return Ok(results);
        }
        budget = budget.for_a_repeat();
        job.monitor.forget_cases();
    }
}
