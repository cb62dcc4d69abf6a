//! A problem of the user's own as a subject: the input is described or generated, and other programs judge.

mod cast;
mod flags;
mod generator;
mod keys;
mod open;
mod source;
mod values;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

pub use open::{Opened, described_in, open};

use self::cast::Part;
use self::generator::UsersGenerator;
use self::keys::{NEEDLESS, Placed, Settings};
use super::solvers::{RunOptions, program_solver, runner_of};
use super::subject::{Routed, SolverOf, Subject};
use crate::oracle::compare::{Checker, Comparison, Tokens};
use crate::oracle::{Basis, Legality, Oracle, Panel, Reference, Role, Validator};
use crate::runner::Limits;
use crate::runner::program::{NamedFiles, Program, Setup, Spec, as_seen_from_here, local_modules};
use crate::space::Space;
use crate::store::{Corpus, Entry, fingerprint, hash};

const IDLE_CHECKER: &str = "with no reference, the checker sees an output only beside a stored answer or another \
                            solver's; to have it see every one, name the solution as the reference too";

/// The keys of a problem file, or the flags that stand for them.
pub struct ProblemFile<S> {
    space: S,
    name: String,
    /// The file's folder, or else the current one.
    folder: PathBuf,
    settings: Settings,
    generator: Option<Arc<UsersGenerator>>,
    /// The text of its description, if it has one.
    input: String,
    knowledge: Knowledge,
    warnings: Vec<String>,
    /// The programs besides solvers, once they are built.
    cast: OnceLock<Vec<(Part, Arc<Program>)>>,
}

/// Of what inputs are like.
enum Knowledge {
    Described,
    /// From the samples.
    Guessed,
    GeneratorOnly,
}

impl<S: Space> ProblemFile<S> {
    /// A naive program is not held to a solver's limits, nor to its files.
    fn reference_setup(&self, options: &RunOptions) -> Setup {
        let files = NamedFiles { are_optional: true, ..self.settings.files.clone() };
        Setup { files, ..Setup::within(self.limits_at_least(Limits::default(), options)) }
    }

    /// A flag may give a solver less than the file does, but not the programs that judge it.
    fn limits_at_least(&self, least: Limits, options: &RunOptions) -> Limits {
        options.limits(self.settings.limits).at_least(self.settings.limits).at_least(least)
    }

    fn legality(&self) -> Legality {
        let (generated, edited) = match (&self.knowledge, &self.settings.validator, &self.generator) {
            (Knowledge::GeneratorOnly, ..) => (Basis::Stated, Basis::Guessed),
            (Knowledge::Guessed, None, _) => (Basis::Guessed, Basis::Guessed),
            (Knowledge::Described, None, Some(_)) => (Basis::Stated, Basis::PartlyStated),
            _ => (Basis::Stated, Basis::Stated),
        };
        Legality { generated, edited, has_validator: self.settings.validator.is_some() }
    }

    fn comparison(&self, checker: Option<Arc<Program>>, ignore_case: Option<bool>) -> Box<dyn Comparison> {
        let Settings { checker_style, tokens, .. } = &self.settings;
        match checker {
            Some(program) => Box::new(Checker { program, style: *checker_style }),
            None => Box::new(Tokens { ignore_case: ignore_case.unwrap_or(tokens.ignore_case), ..*tokens }),
        }
    }
}

impl<S: Space + 'static> Subject for ProblemFile<S> {
    type Space = S;

    fn space(&self) -> &S {
        &self.space
    }

    fn oracle(&self, options: &RunOptions) -> Result<Box<dyn Oracle<S> + Sync>, String> {
        if options.ignore_case == Some(true) && self.settings.checker.is_some() {
            return Err(format!("--ignore-case: {NEEDLESS}"));
        }
        let cast = self.build_cast(options)?;
        let playing = |part| cast.iter().find(|(its, _)| *its == part).map(|(_, program)| program.clone());
        let reference = |program| Reference::new(runner_of(program), self.settings.has_small);
        Ok(Box::new(Panel {
            reference: playing(Part::Reference).map(reference),
            legality: self.legality(),
            comparison: self.comparison(playing(Part::Checker), options.ignore_case),
            validator: playing(Part::Validator).map(Validator),
        }))
    }

    fn validator(&self) -> Result<Option<Validator>, String> {
        self.build(Part::Validator, &RunOptions::COLD).transpose().map(|program| program.map(Validator))
    }

    fn routes(&self) -> Vec<Routed> {
        let routed = |(part, program): &(Part, Arc<Program>)| {
            Some(Routed {
                role: part.name(),
                program: self.placed(*part)?.spec.name.clone(),
                route: program.route()?,
            })
        };
        self.cast.get().into_iter().flatten().filter_map(routed).collect()
    }

    fn sources(&self, solvers: &[&str]) -> Vec<String> {
        let is_run = self.solution_name().is_some_and(|name| solvers.contains(&name.as_str()));
        let own = self.settings.reference.iter().chain(self.settings.solution.iter().filter(|_| is_run));
        let own = own.flat_map(|Placed { spec, folder }| spec.sources(folder));
        own.chain(solvers.iter().flat_map(|name| Spec::named(name).sources(Path::new("")))).collect()
    }

    fn fingerprint(&self, options: &RunOptions) -> Option<String> {
        let Settings { tokens, checker_style, files, limits, .. } = &self.settings;
        let rules = format!(
            "{:?}",
            (&self.input, tokens, checker_style, files, options.limits(*limits), options.ignore_case)
        );
        let commands = self
            .cast
            .get()?
            .iter()
            .filter(|(part, _)| *part != Part::Generator)
            .map(|(_, it)| it.command_line());
        let with_modules =
            |command: Vec<OsString>| fingerprint(&command) + &fingerprint(&local_modules(&command));
        Some(hash(&commands.map(with_modules).chain([rules]).collect::<String>()))
    }

    fn corpus_name(&self) -> &str {
        &self.name
    }

    fn corpus(&self, root: Option<&Path>) -> Corpus {
        let corpus = Corpus::new(root.unwrap_or(&self.folder.join("corpus")), &self.name);
        Corpus { samples: self.settings.samples.clone(), ..corpus }
    }

    fn setup(&self) -> Setup {
        Setup { files: self.settings.files.clone(), ..Setup::within(self.settings.limits) }
    }

    fn solution_name(&self) -> Option<String> {
        let Placed { spec: Spec { name, arguments }, folder } = self.settings.solution.as_ref()?;
        Some([&[as_seen_from_here(name, folder)], &arguments[..]].concat().join(" "))
    }

    fn warnings(&self) -> Vec<String> {
        let of_generator = self.generator.as_ref().and_then(|generator| generator.warning());
        let has_idle_checker = self.settings.checker.is_some() && self.settings.reference.is_none();
        let of_checker = has_idle_checker.then(|| IDLE_CHECKER.to_owned());
        self.warnings.iter().cloned().chain(of_generator).chain(of_checker).collect()
    }

    fn blind_spots(&self, solvers: &[&str]) -> Vec<String> {
        let Settings { reference, checker, samples, .. } = &self.settings;
        let Some(Placed { spec, folder }) = reference else {
            let unanswered = samples.iter().filter(|path| matches!(Entry::on_disk(path).answer(), Ok(None)));
            let warning = |path: &PathBuf| {
                format!("{} has no answer beside it, in a file that ends in .ans or .out", path.display())
            };
            return unanswered.map(warning).collect();
        };
        let own = folder
            .join(&spec.name)
            .canonicalize()
            .ok()
            .filter(|_| checker.is_none() && spec.arguments.is_empty());
        let twins = solvers.iter().filter(|name| own.is_some() && Path::new(name).canonicalize().ok() == own);
        twins.map(|name| format!("{name} is its own reference, so no wrong answer of its can show")).collect()
    }

    fn guess(&self) -> Option<&str> {
        matches!(self.knowledge, Knowledge::Guessed).then_some(&self.input)
    }

    fn functions(&self) -> Vec<SolverOf<Self>> {
        Vec::new()
    }

    fn usual_solvers(&self, options: &RunOptions) -> Result<Vec<SolverOf<Self>>, String> {
        let (Some(Placed { spec, folder }), Some(name)) = (&self.settings.solution, self.solution_name())
        else {
            return Err("name the SOLVER to check, or set `solution` in the problem file".to_owned());
        };
        Ok(vec![program_solver(&name, Program::new(spec, folder, options.applied_to(self.setup()))?)])
    }

    fn answerer(&self, options: &RunOptions) -> Result<(SolverOf<Self>, Role), String> {
        let Placed { spec, folder } = self
            .placed(Part::Reference)
            .ok_or("there is no `reference` to answer; name one, or a --solver")?;
        let program = Program::new(spec, folder, options.applied_to(self.reference_setup(options)))?;
        Ok((program_solver(&spec.name, program), Role::Reference))
    }

    fn explain(&self, case: &S::Case) -> String {
        self.space.draw(case).unwrap_or_default()
    }
}
