//! A problem package as a subject: its inputs are learned from its tests, and its accepted submissions judge.

mod contest;
mod inputs;
mod offer;
mod sides;

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

pub use contest::Contest;
pub use inputs::with_inputs;

use super::solvers::{RunOptions, runner_of};
use super::subject::{Guess, NO_ANSWERS, Routed, SolverOf, Subject};
use crate::engine::{Finding, Results};
use crate::oracle::{Basis, Interaction, Judge, Juror, Jury, Legality, Oracle, Panel, Role, Validator};
use crate::package::{Entrant, Field};
use crate::runner::program::{Program, Setup};
use crate::runner::{FreshProcess, Interactive, Runner, Solver};
use crate::space::{Space, read_all};
use crate::store::{Corpus, fingerprint, hash};
use crate::work::Halt;

/// So many jurors have a say in fast paths, unless the jury is on trial itself.
const PROPOSERS: usize = 2;
const DIVIDED: &str = "the accepted submissions disagreed on some inputs, so this pass rests on one side of them; \
                       `check` on the package alone shows where";
const PARTLY_VALIDATED: &str =
    "not every input validator could be run, so an input may break the rules of one";
const NO_VALIDATOR: &str = "no input validator could be run, so legality was guessed from the stored tests";

pub struct Packaged<S> {
    space: S,
    pub contest: Contest,
    inputs: Inputs,
}

/// What is known of them, besides the space.
struct Inputs {
    /// Empty if there is none.
    description: String,
    is_guessed: bool,
    legality: Legality,
    /// Stored tests.
    examples: Vec<String>,
    warnings: Vec<String>,
    /// In a search that is not for that.
    has_divided_the_jury: Arc<AtomicBool>,
}

impl<S: Space + 'static> Packaged<S> {
    /// The only accepted submission, if it is on trial and so cannot be its own reference.
    fn lone_juror_among<'f>(&self, field: &'f Field, on_trial: &[String]) -> Option<&'f Entrant> {
        let [(juror, _)] = Vec::from_iter(field.jurors())[..] else { return None };
        is_among(on_trial, juror).then_some(juror)
    }

    /// The accepted submissions, the quickest first, unless one of them is on trial.
    fn witnesses(
        &self,
        field: &Field,
        on_trial: &[String],
        options: &RunOptions,
    ) -> Result<Vec<Box<dyn Runner<S>>>, String> {
        let mut jurors: Vec<_> = field.jurors().collect();
        if jurors.iter().any(|(juror, _)| is_among(on_trial, juror)) {
            return Ok(Vec::new());
        }
        jurors.sort_by_key(|(juror, _)| juror.standing.slowest);
        jurors.into_iter().map(|(_, program)| self.runner(program.clone(), options)).collect()
    }

    fn jury(&self, field: &Field, on_trial: &[String], options: &RunOptions) -> Result<Jury<S>, String> {
        let is_on_trial = |juror: &Entrant| is_among(on_trial, juror);
        let mut by_seniority: Vec<_> = field.jurors().collect();
        // A tie is no pass.
        by_seniority.sort_by_key(|(juror, _)| is_on_trial(juror));
        let mut seated: Vec<_> = by_seniority.into_iter().enumerate().collect();
        seated.sort_by_key(|(_, (juror, _))| juror.standing.slowest);
        let (judges, mut jurors) = (&self.contest.judges, Vec::new());
        let proposers = match seated.iter().any(|(_, (juror, _))| is_on_trial(juror)) {
            false => PROPOSERS,
            // Nobody can outvote a majority, but with a checker anybody can beat it.
            true if judges.has(Role::Checker) => seated.len(),
            true => seated.len() / 2 + 1,
        };
        for (place, (seniority, (_, program))) in seated.into_iter().enumerate() {
            jurors.push(Juror {
                runner: self.runner(program.clone(), options)?,
                seniority,
                proposes: place < proposers,
            });
        }
        Ok(Jury {
            jurors,
            validator: judges.validator.clone(),
            legality: self.inputs.legality,
            comparison: Box::new(judges.clone()),
            has_checker: judges.has(Role::Checker),
            has_been_divided: if on_trial.is_empty() {
                Arc::default()
            } else {
                self.inputs.has_divided_the_jury.clone()
            },
        })
    }
}

impl<S: Space + 'static> Subject for Packaged<S> {
    type Space = S;

    fn space(&self) -> &S {
        &self.space
    }

    fn oracle(&self, solvers: &[String], options: &RunOptions) -> Result<Box<dyn Oracle<S> + Sync>, String> {
        let (field, judges) = (self.contest.field(options)?, &self.contest.judges);
        self.contest.can_judge_new_inputs(field)?;
        if judges.has(Role::Interactor) && !judges.has(Role::Checker) {
            let (validator, legality) = (judges.validator.clone(), self.inputs.legality);
            let witnesses = self.witnesses(field, solvers, options)?;
            return Ok(Box::new(Interaction { validator, legality, checker: None, witnesses }));
        }
        if self.lone_juror_among(field, solvers).is_some() && !judges.has(Role::Checker) {
            let (validator, legality) = (judges.validator.clone(), self.inputs.legality);
            return Ok(Box::new(Panel {
                validator,
                legality,
                reference: None,
                comparison: Box::new(judges.clone()),
            }));
        }
        Ok(Box::new(self.jury(field, solvers, options)?))
    }

    fn validator(&self) -> Result<Option<Validator>, String> {
        Ok(self.contest.judges.validator.clone())
    }

    fn program(&self, name: &str, options: &RunOptions) -> Result<Arc<Program>, String> {
        self.contest.program(name, options)
    }

    fn runner(&self, program: Arc<Program>, _: &RunOptions) -> Result<Box<dyn Runner<S>>, String> {
        let judges = self.contest.judges.clone();
        if !judges.has(Role::Interactor) {
            return Ok(runner_of(program));
        }
        let interactor_for = move |input: &str| {
            judges
                .interactor_for(input)?
                .ok_or_else(|| Halt::Trouble("a group of tests has no interactor".to_owned()))
        };
        Ok(Box::new(Interactive::new(program, Arc::new(interactor_for))))
    }

    fn routes(&self) -> Vec<Routed> {
        let routed = |(role, name, program): &(Role, String, Arc<Program>)| {
            Some(Routed { role: role.name(), program: name.clone(), route: program.route()? })
        };
        self.contest.judges.programs.iter().filter_map(routed).collect()
    }

    fn sources(&self, solvers: &[&str]) -> Vec<String> {
        solvers.iter().flat_map(|name| self.contest.submission(name).bundle.sources()).collect()
    }

    fn examples(&self) -> Vec<S::Case> {
        self.inputs
            .examples
            .iter()
            .flat_map(|text| read_all(&self.space, text.as_bytes()))
            .flatten()
            .collect()
    }

    fn fingerprint(&self, options: &RunOptions) -> Option<String> {
        let Contest { package, judges, .. } = &self.contest;
        let jurors = self.contest.field(options).ok()?.jurors().map(|(_, program)| program);
        let programs = judges.programs.iter().map(|(.., program)| program).chain(jurors);
        let arguments: Vec<_> =
            package.groups.iter().map(|it| (&it.validator_arguments, &it.checker_arguments)).collect();
        let rules =
            format!("{:?}", (&self.inputs.description, arguments, self.contest.stated_limits(options)));
        // Their paths in the cache stand for all their files.
        let of = |program: &Arc<Program>| {
            format!("{:?}{}", program.command_line(), fingerprint(&program.command_line()))
        };
        Some(hash(&programs.map(of).chain([rules]).collect::<String>()))
    }

    fn corpus_name(&self) -> &str {
        &self.contest.name
    }

    fn corpus(&self, root: Option<&Path>) -> Corpus {
        self.contest.corpus(root)
    }

    fn setup(&self) -> Setup {
        self.contest.setup()
    }

    fn warnings(&self) -> Vec<String> {
        let unvalidated = (self.inputs.legality.generated == Basis::Guessed).then(|| NO_VALIDATOR.to_owned());
        self.inputs
            .warnings
            .iter()
            .cloned()
            .chain(unvalidated)
            .chain(self.contest.unseen_failures())
            .collect()
    }

    fn blind_spots(&self, solvers: &[&str]) -> Vec<String> {
        let (judges, names) =
            (&self.contest.judges, Vec::from_iter(solvers.iter().map(|&name| name.to_owned())));
        let field = self.contest.field(&RunOptions::COLD).ok().filter(|_| judges.has(Role::Checker));
        let lone = field.and_then(|field| self.lone_juror_among(field, &names)).map(|juror| {
            format!(
                "{} is the only accepted submission, so its output is its own answer",
                juror.submission.name()
            )
        });
        let validators = judges.programs.iter().filter(|(role, ..)| *role == Role::Validator).count();
        let is_partial = (1..self.contest.package.validators.len()).contains(&validators);
        lone.into_iter().chain(is_partial.then(|| PARTLY_VALIDATED.to_owned())).collect()
    }

    fn guess(&self) -> Option<Guess> {
        self.inputs
            .is_guessed
            .then(|| Guess { text: self.inputs.description.clone(), from: "the stored tests" })
    }

    fn add_to(&self, results: &mut Results, options: &RunOptions) {
        let Ok(field) = self.contest.field(options) else { return };
        for finding in &mut results.findings {
            finding.split = sides::taken_on(finding, &self.contest.judges, field);
            finding.remark = doubt_about(finding, field);
            // The description follows the tests and the validators' speed, so a file is surer than an id.
            if self.inputs.is_guessed && finding.path.is_some() && finding.case_id.take().is_some() {
                finding.source = Some("a generated case".to_owned());
            }
        }
        if results.is_clean() && self.inputs.has_divided_the_jury.load(Relaxed) {
            results.warnings.push(DIVIDED.to_owned());
        }
    }

    fn functions(&self) -> Vec<SolverOf<Self>> {
        Vec::new()
    }

    fn usual_solvers(&self, options: &RunOptions) -> Result<Vec<SolverOf<Self>>, String> {
        let (field, mut solvers) = (self.contest.field(options)?, Vec::new());
        if let Some(failure) = self.contest.unseen_failures().first() {
            return Err(format!("{failure}; `dissent replay` on the package shows more"));
        }
        for (entrant, program) in field.jurors() {
            solvers.push(Solver {
                name: entrant.submission.name(),
                runner: self.runner(program.clone(), options)?,
            });
        }
        if solvers.is_empty() { Err(contest::NO_JUROR.to_owned()) } else { Ok(solvers) }
    }

    fn answerer(&self, options: &RunOptions) -> Result<(SolverOf<Self>, Role), String> {
        if self.contest.judges.has(Role::Interactor) {
            return Err(NO_ANSWERS.to_owned());
        }
        let (entrant, program) = self.contest.field(options)?.jurors().next().ok_or(contest::NO_JUROR)?;
        Ok((Solver::new(&entrant.submission.name(), FreshProcess::new(program.clone())), Role::Reference))
    }

    fn explain(&self, case: &S::Case) -> String {
        self.space.draw(case).unwrap_or_default()
    }
}

/// With no solver named, all jurors are on trial.
fn is_among(on_trial: &[String], juror: &Entrant) -> bool {
    on_trial.is_empty() || on_trial.iter().any(|name| juror.is_called(name))
}

/// Where the accepted submissions may be the ones at fault.
fn doubt_about(finding: &Finding, field: &Field) -> Option<String> {
    let is_a_lone_word = finding.fault.is_wrong_answer() && finding.fault.judge == Some(Judge::Reference);
    match Vec::from_iter(field.jurors())[..] {
        _ if finding.fault.role == Role::Checker => {
            Some(format!("a checker also gives up if {} has beaten the accepted submissions", finding.solver))
        }
        [(juror, _)] if is_a_lone_word => {
            Some(format!("`expected` is only the word of {}", juror.submission.name()))
        }
        _ => None,
    }
}
