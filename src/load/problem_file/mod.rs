//! A problem file as a subject: the input is described or generated, and other programs judge.

mod cast;
mod generator;
mod keys;
mod values;

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use self::cast::Part;
use self::generator::UsersGenerator;
use self::keys::{NEEDLESS, Settings};
use super::solvers::{RunOptions, program_solver, runner_of};
use super::subject::{Routed, SolverOf, Subject};
use crate::oracle::compare::{Checker, Comparison, Tokens};
use crate::oracle::{Oracle, Panel, Reference, Role, Validator};
use crate::runner::Limits;
use crate::runner::program::{NamedFiles, Program, Setup, Spec, as_seen_from_here};
use crate::space::{Described, Opaque, Space};
use crate::store::{Corpus, open_bounded};
use crate::text::{Place, ReadError, about, decode};

const NO_REFERENCE: &str = "the problem file names no `reference`";

pub struct ProblemFile<S> {
    space: S,
    name: String,
    /// The file's folder, which its paths are relative to.
    folder: PathBuf,
    settings: Settings,
    generator: Option<Arc<UsersGenerator>>,
    is_described: bool,
    warnings: Vec<String>,
    /// The programs besides solvers, once they are built.
    cast: OnceLock<Vec<(Part, Arc<Program>)>>,
}

pub enum Opened {
    Described(Box<ProblemFile<Described>>),
    Opaque(Box<ProblemFile<Opaque>>),
}

pub fn open(path: &Path) -> Result<Opened, String> {
    let text = open_bounded(path).and_then(decode).map_err(about(path))?;
    parse(&text, path).map_err(|error| error.in_file(path.display()))
}

/// The inputs that the text of a problem file describes, whatever generator it names.
pub fn described_in(text: &str) -> Result<Described, ReadError> {
    let (description, _) = keys::parse(text)?;
    Described::new(description.ok_or_else(|| ReadError::at(Place::START, "expected the key `input`"))?)
}

fn parse(text: &str, path: &Path) -> Result<Opened, ReadError> {
    let (description, settings) = keys::parse(text)?;
    let generator =
        settings.generator.as_ref().map(|spec| Arc::new(UsersGenerator::new(spec, folder_of(path))));
    let Some(description) = description else {
        let script = generator
            .clone()
            .ok_or_else(|| ReadError::at(Place::START, "expected the key `input`, or a `generator`"))?;
        return Ok(Opened::Opaque(Box::new(ProblemFile::new(Opaque(script), path, settings, generator))));
    };
    let space = match generator.clone() {
        Some(script) => Described::with_script(description, script),
        None => Described::new(description)?,
    };
    let warnings = space.warnings().iter().map(|warning| warning.in_file(path.display())).collect();
    let file = ProblemFile::new(space, path, settings, generator);
    Ok(Opened::Described(Box::new(ProblemFile { is_described: true, warnings, ..file })))
}

fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}

impl<S: Space> ProblemFile<S> {
    fn new(space: S, path: &Path, settings: Settings, generator: Option<Arc<UsersGenerator>>) -> Self {
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let folder = folder_of(path).to_owned();
        Self {
            space,
            name,
            folder,
            settings,
            generator,
            is_described: false,
            warnings: Vec::new(),
            cast: OnceLock::new(),
        }
    }

    /// A naive program is not held to a solver's limits, nor to its files.
    fn reference_setup(&self) -> Setup {
        let files = NamedFiles { are_optional: true, ..self.settings.files.clone() };
        Setup { files, ..Setup::within(self.settings.limits.at_least(Limits::default())) }
    }

    fn comparison(&self, checker: Option<Arc<Program>>, ignore_case: bool) -> Box<dyn Comparison> {
        let Settings { checker_style, tokens, .. } = &self.settings;
        match checker {
            Some(program) => Box::new(Checker { program, style: *checker_style }),
            None => Box::new(Tokens { ignore_case: ignore_case || tokens.ignore_case, ..*tokens }),
        }
    }
}

impl<S: Space + 'static> Subject for ProblemFile<S> {
    type Space = S;

    fn space(&self) -> &S {
        &self.space
    }

    fn oracle(&self, options: &RunOptions) -> Result<Box<dyn Oracle<S> + Sync>, String> {
        if options.ignore_case && self.settings.checker.is_some() {
            return Err(format!("--ignore-case: {NEEDLESS}"));
        }
        let cast = self.build_cast(!options.cold)?;
        let playing = |part| cast.iter().find(|(its, _)| *its == part).map(|(_, program)| program.clone());
        let reference = playing(Part::Reference).ok_or(NO_REFERENCE)?;
        Ok(Box::new(Panel {
            reference: Reference::new(runner_of(reference), self.settings.has_small),
            comparison: self.comparison(playing(Part::Checker), options.ignore_case),
            validator: playing(Part::Validator).map(Validator),
        }))
    }

    fn validator(&self) -> Result<Option<Validator>, String> {
        self.build(Part::Validator, false).transpose().map(|program| program.map(Validator))
    }

    fn routes(&self) -> Vec<Routed> {
        let routed = |(part, program): &(Part, Arc<Program>)| {
            Some(Routed {
                role: part.name(),
                program: self.spec_of(*part)?.name.clone(),
                route: program.route()?,
            })
        };
        self.cast.get().into_iter().flatten().filter_map(routed).collect()
    }

    fn sources(&self, solvers: &[&str]) -> Vec<String> {
        let specs = [&self.settings.reference, &self.settings.solution].into_iter().flatten();
        let is_run = |spec: &&Spec| {
            self.settings.reference.as_ref().is_some_and(|it| it.name == spec.name)
                || self.solution_name().is_some_and(|name| solvers.contains(&name.as_str()))
        };
        let own = specs.filter(is_run).flat_map(|spec| spec.sources(&self.folder));
        own.chain(solvers.iter().flat_map(|name| Spec::named(name).sources(Path::new("")))).collect()
    }

    fn corpus_name(&self) -> &str {
        &self.name
    }

    fn corpus(&self, root: Option<&Path>) -> Corpus {
        Corpus::new(root.unwrap_or(&self.folder.join("corpus")), &self.name)
    }

    fn setup(&self) -> Setup {
        Setup { files: self.settings.files.clone(), ..Setup::within(self.settings.limits) }
    }

    fn solution_name(&self) -> Option<String> {
        let Spec { name, arguments } = self.settings.solution.as_ref()?;
        Some([&[as_seen_from_here(name, &self.folder)], &arguments[..]].concat().join(" "))
    }

    fn warnings(&self) -> Vec<String> {
        let of_generator = self.generator.as_ref().and_then(|generator| generator.warning());
        self.warnings.iter().cloned().chain(of_generator).collect()
    }

    fn may_have_unstated_rules(&self) -> bool {
        self.is_described && self.generator.is_some() && self.settings.validator.is_none()
    }

    fn functions(&self) -> Vec<SolverOf<Self>> {
        Vec::new()
    }

    fn usual_solvers(&self, options: &RunOptions) -> Result<Vec<SolverOf<Self>>, String> {
        let (Some(spec), Some(name)) = (&self.settings.solution, self.solution_name()) else {
            return Err("name the SOLVER to check, or set `solution` in the problem file".to_owned());
        };
        Ok(vec![program_solver(&name, Program::new(spec, &self.folder, options.applied_to(self.setup()))?)])
    }

    fn answerer(&self, options: &RunOptions) -> Result<(SolverOf<Self>, Role), String> {
        let spec = self.spec_of(Part::Reference).ok_or(NO_REFERENCE)?;
        let program = Program::new(spec, &self.folder, options.applied_to(self.reference_setup()))?;
        Ok((program_solver(&spec.name, program), Role::Reference))
    }

    fn explain(&self, case: &S::Case) -> String {
        self.space.draw(case).unwrap_or_default()
    }
}
