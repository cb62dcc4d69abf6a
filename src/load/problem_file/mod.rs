//! A problem file as a subject: the input is described or generated, and other programs judge.

mod generator;
mod keys;
mod values;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use self::generator::UsersGenerator;
use self::keys::Settings;
use super::solvers::{RunOptions, program_solver};
use super::subject::{SolverOf, Subject};
use crate::oracle::compare::{Checker, Comparison, SameTokens, Tolerance};
use crate::oracle::{Oracle, Panel, Reference, Role, Validator};
use crate::runner::program::Program;
use crate::runner::{FreshProcess, Limits};
use crate::space::{Described, Opaque, Space};
use crate::store::{Corpus, open_bounded};
use crate::text::{Place, ReadError, about, decode};

pub struct ProblemFile<S> {
    space: S,
    name: String,
    /// The file's folder, which its paths are relative to.
    folder: PathBuf,
    settings: Settings,
    generator: Option<Arc<UsersGenerator>>,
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
    let users =
        |spec: &String| Arc::new(UsersGenerator::new(spec, folder_of(path), settings.helper_limits()));
    let generator = settings.generator.as_ref().map(users);
    Ok(match (description, generator.clone()) {
        (Some(description), None) => {
            Opened::Described(ProblemFile::new(Described::new(description)?, path, settings, generator))
        }
        (Some(description), Some(script)) => {
            let space = Described::with_script(description, script);
            Opened::Described(ProblemFile::new(space, path, settings, generator))
        }
        (None, Some(script)) => Opened::Opaque(ProblemFile::new(Opaque(script), path, settings, generator)),
        (None, None) => {
            return Err(ReadError::at(Place::START, "expected the key `input`, or a `generator`"));
        }
    })
}

fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}

impl<S: Space> ProblemFile<S> {
    fn new(space: S, path: &Path, settings: Settings, generator: Option<Arc<UsersGenerator>>) -> Box<Self> {
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        Box::new(Self { space, name, folder: folder_of(path).to_owned(), settings, generator })
    }

    fn reference_spec(&self) -> Result<&str, String> {
        self.settings.reference.as_deref().ok_or_else(|| "the problem file names no `reference`".to_owned())
    }

    fn helper(&self, spec: &str) -> Result<Program, String> {
        Program::new(spec, &self.folder, self.settings.helper_limits(), false)
    }

    /// One of the file's programs in the place of a solver, so under the user's options.
    fn as_solver(&self, spec: &str, limits: Limits, options: &RunOptions) -> Result<Program, String> {
        Program::new(spec, &self.folder, options.limits(limits), options.sanitize)
    }

    fn comparison(&self) -> Result<Box<dyn Comparison>, String> {
        Ok(match (&self.settings.checker, self.settings.tolerance) {
            (Some(spec), _) => {
                Box::new(Checker { program: self.helper(spec)?, style: self.settings.checker_style })
            }
            (None, Some(tolerance)) => Box::new(Tolerance(tolerance)),
            (None, None) => Box::new(SameTokens),
        })
    }
}

impl<S: Space + 'static> Subject for ProblemFile<S> {
    type Space = S;

    fn space(&self) -> &S {
        &self.space
    }

    fn oracle(&self) -> Result<Box<dyn Oracle<S> + Sync>, String> {
        let reference = FreshProcess::new(self.helper(self.reference_spec()?)?);
        let panel = Panel {
            reference: Reference::new(reference, self.settings.has_small),
            comparison: self.comparison()?,
            validator: self.validator()?,
        };
        if let Some(generator) = &self.generator {
            generator.built()?;
        }
        Ok(Box::new(panel))
    }

    fn validator(&self) -> Result<Option<Validator>, String> {
        self.settings.validator.as_ref().map(|spec| self.helper(spec).map(Validator)).transpose()
    }

    fn corpus_name(&self) -> &str {
        &self.name
    }

    fn corpus(&self, root: Option<&Path>) -> Corpus {
        Corpus::new(root.unwrap_or(&self.folder.join("corpus")), &self.name)
    }

    fn limits(&self) -> Limits {
        self.settings.limits
    }

    fn functions(&self) -> Vec<SolverOf<Self>> {
        Vec::new()
    }

    fn usual_solvers(&self, options: &RunOptions) -> Result<Vec<SolverOf<Self>>, String> {
        let solution = self.settings.solution.as_deref();
        let spec = solution.ok_or("name the SOLVER to check, or set `solution` in the problem file")?;
        let program = self.as_solver(spec, self.settings.limits, options)?;
        // The name has to work as a SOLVER from here, in the line that reproduces a finding.
        let name = if spec.starts_with("cmd:") { PathBuf::from(spec) } else { self.folder.join(spec) };
        Ok(vec![program_solver(&name.to_string_lossy(), program)])
    }

    fn answerer(&self, options: &RunOptions) -> Result<(SolverOf<Self>, Role), String> {
        let spec = self.reference_spec()?;
        let program = self.as_solver(spec, self.settings.helper_limits(), options)?;
        Ok((program_solver(spec, program), Role::Reference))
    }

    fn explain(&self, case: &S::Case) -> String {
        self.space.draw(case).unwrap_or_default()
    }
}
