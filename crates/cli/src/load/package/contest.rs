//! A package with its judges built, and the submissions that have been run on its stored tests.

use std::convert::Infallible;
use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use dissent_engine::oracle::{Role, Stop};
use dissent_engine::runner::Limits;
use dissent_engine::store::Corpus;
use dissent_engine::text::about;
use dissent_engine::work::{Monitor, all_cores};
use dissent_exec::{Program, Setup};
use dissent_packages::{
    Boundary, Bundle, Claim, Field, Judges, Package, StoredTest, Submission, Test, TimeLimit, Tryout,
};

use crate::load::naming::{Naming, Opening};
use crate::load::problem_file::Addendum;
use crate::load::solvers::RunOptions;

pub const NO_JUROR: &str =
    "no accepted submission runs here and passes the stored tests, so nothing can answer a new input";

pub struct Contest {
    pub package: Package,
    pub judges: Arc<Judges>,
    /// The name of the package's folder.
    pub name: String,
    pub(super) addendum: Addendum,
    /// The submissions' results. The first caller decides which submissions are run.
    field: OnceLock<Result<Field, String>>,
    /// Whether new inputs can be judged. Finding out takes a run for each group, and every search asks.
    can_judge: OnceLock<Result<(), String>>,
}

impl Contest {
    /// Opens the named package, unless there is none or it has a problem file that stands on its own.
    pub fn open(naming: &Naming, opening: &Opening) -> Result<Option<Self>, String> {
        let Some(folder) = naming.package() else { return Ok(None) };
        let Some(addendum) = Addendum::open(folder, &naming.flags)? else { return Ok(None) };
        let whole_path = folder.canonicalize().map_err(about(folder))?;
        let name = whole_path.file_name().unwrap_or("package".as_ref()).to_string_lossy().into_owned();
        let works_inside = Path::new(".").canonicalize().is_ok_and(|here| here.starts_with(&whole_path));
        if works_inside && opening.corpus.is_none() {
            // The usual corpus is then one of the package's folders, and it is both read and written.
            Boundary::of(folder)?.join("corpus")?;
        }
        let (package, judges) = Package::open(folder, opening.may_run_warm)?;
        Ok(Some(Self {
            package,
            judges: Arc::new(judges),
            name,
            addendum,
            field: OnceLock::new(),
            can_judge: OnceLock::new(),
        }))
    }

    /// Runs these programs on all stored tests, or else all the package's own submissions.
    pub fn try_out(
        &self,
        guests: &[String],
        options: &RunOptions,
        jobs: usize,
        monitor: &Monitor,
    ) -> Result<&Field, String> {
        let tryout = self.tryout(options, jobs, monitor)?;
        let guest = |name: &String| Submission { claim: Claim::of_a_guest(), ..self.submission(name) };
        let tryout = match guests {
            [] => Tryout { submissions: self.package.submissions.clone(), is_thorough: true, ..tryout },
            _ => Tryout { guests: guests.iter().map(guest).collect(), ..tryout },
        };
        self.field_of(&tryout)
    }

    /// The results of [`run_submissions`](Self::run_submissions), or else only those that the time limit and the
    /// majority vote need.
    pub fn field(&self, options: &RunOptions) -> Result<&Field, String> {
        self.field_of(&self.tryout(options, all_cores(), &Monitor::default())?)
    }

    /// An answer file may be other than an output, and then only the setter can write one.
    pub fn can_judge_new_inputs(&self, field: &Field) -> Result<(), String> {
        self.can_judge.get_or_init(|| self.try_judging_without_answers(field)).clone()
    }

    fn try_judging_without_answers(&self, field: &Field) -> Result<(), String> {
        let needs_answers = self.judges.has(Role::Checker) || !self.judges.has(Role::Interactor);
        let Some((_, juror)) = field.jurors().next() else {
            return if needs_answers { Err(NO_JUROR.to_owned()) } else { Ok(()) };
        };
        if !self.judges.has(Role::Checker) && !self.judges.has(Role::Interactor) {
            return Ok(());
        }
        let smallest_of = |group| {
            let tests = self.package.tests.iter().filter(|test| test.group == group && test.counts);
            tests.min_by_key(|test| test.input.metadata().map_or(0, |it| it.len()))
        };
        for test in (0..self.package.groups.len()).filter_map(smallest_of) {
            self.mark_without_its_answer(juror, test).map_err(|stop| {
                let name = &test.name;
                format!("an accepted submission fails {name} without its answer file, so a new input cannot be judged: {stop}")
            })?;
        }
        Ok(())
    }

    fn mark_without_its_answer(&self, program: &Program, test: &StoredTest) -> Result<(), Stop> {
        let (input, _) = test.texts().map_err(Stop::trouble)?;
        let output = self.judges.run::<Infallible>(program, test.group, &input, "");
        let answer = output.map_err(|error| Role::Solver.blame(error))?.answers.into_text();
        Test { judges: &self.judges, group: test.group, input: &input, answer: &answer }
            .expect_a_pass(program)
    }

    /// The package's corpus. It keeps no answers, since the accepted submissions may yet be fixed.
    pub fn corpus(&self, root: Option<&Path>) -> Corpus {
        let (here, package) = (Path::new(".").canonicalize().ok(), self.package.folder.canonicalize().ok());
        // In one of the package's own folders, a corpus would be taken for tests or for a submission.
        let is_within =
            here.zip(package).is_some_and(|(here, package)| here != package && here.starts_with(package));
        let usual = if is_within { self.package.folder.join("corpus") } else { "corpus".into() };
        Corpus { keeps_answers: false, ..Corpus::new(root.unwrap_or(&usual), &self.name) }
    }

    pub(super) fn program(&self, name: &str, options: &RunOptions) -> Result<Arc<Program>, String> {
        let field = self.field(options)?;
        let mut ready =
            field.entrants.iter().filter(|it| it.submission.claim.is_right() && it.is_called(name));
        if let Some(program) = ready.find_map(|entrant| entrant.program.clone()) {
            return Ok(program);
        }
        let options = RunOptions { time_limit: Some(field.time_limit), ..*options };
        self.submission(name).bundle.build_anyway(options.applied_to(self.setup())).map(Arc::new)
    }

    /// The package's own submission of that name, or else the user's file.
    pub(super) fn submission(&self, name: &str) -> Submission {
        let own = self.package.submissions.iter().find(|it| it.is_called(name));
        let bundle =
            own.map_or_else(|| Bundle::of_the_users(name, &self.package.fittings), |it| it.bundle.clone());
        Submission {
            bundle: Bundle { path: name.into(), ..bundle },
            claim: own.map_or_else(Claim::of_a_guest, |it| it.claim.clone()),
        }
    }

    pub(super) fn setup(&self) -> Setup {
        let (time, memory) = self.stated_limits(&RunOptions::COLD);
        let limits = Limits { memory, ..Limits::default() }.with(time, None);
        Setup { files: self.package.files.clone(), ..Setup::within(limits) }
    }

    /// The limits from a flag, or else from the problem file, or else from the package.
    pub(super) fn stated_limits(&self, options: &RunOptions) -> (Option<Duration>, u64) {
        let own = if let TimeLimit::Stated(time) = self.package.time_limit { Some(time) } else { None };
        let memory = options.memory_limit.or(self.addendum.memory_limit).unwrap_or(self.package.memory_limit);
        (options.time_limit.or(self.addendum.time_limit).or(own), memory)
    }

    /// Warnings about accepted submissions that fail and so cannot vote, where no table shows that.
    pub(super) fn unseen_failures(&self) -> Vec<String> {
        let Some(Ok(field)) = self.field.get() else { return Vec::new() };
        let failed = field.entrants.iter().filter(|it| it.submission.claim.is_right() && !it.is_listed);
        let failed = failed.map(|it| &it.standing).filter(|it| !it.has_passed());
        failed
            .map(|it| format!("{} is filed as accepted and gets {}, so it has no say", it.path, it.got))
            .collect()
    }

    fn tryout<'m>(
        &self,
        options: &RunOptions,
        jobs: usize,
        monitor: &'m Monitor,
    ) -> Result<Tryout<'m>, String> {
        if options.ignore_case.is_some() {
            return Err("--ignore-case: a package says for itself how outputs are compared".to_owned());
        }
        let time_limit = self.stated_limits(options).0.map_or(self.package.time_limit, TimeLimit::Stated);
        let is_derived = matches!(time_limit, TimeLimit::Derived { .. });
        let is_needed = |it: &&Submission| it.claim.is_right() || (is_derived && it.claim.sets_the_limit);
        Ok(Tryout {
            submissions: self.package.submissions.iter().filter(is_needed).cloned().collect(),
            guests: Vec::new(),
            is_thorough: false,
            time_limit,
            setup: options.applied_to(self.setup()),
            jobs,
            monitor,
        })
    }

    fn field_of(&self, tryout: &Tryout) -> Result<&Field, String> {
        let run = || Field::run(&self.package, &self.judges, tryout).map_err(|halt| halt.to_string());
        self.field.get_or_init(run).as_ref().map_err(String::clone)
    }
}
