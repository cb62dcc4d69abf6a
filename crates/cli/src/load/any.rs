//! Whatever PROBLEM can name.

use std::path::{Path, PathBuf};

use dissent_engine::text::suggestion;
use dissent_exec::is_source;
use dissent_format::Described;
use dissent_infer::Opaque;
use dissent_packages::Package;

use super::PROBLEM_FILE;
use super::naming::{Naming, Opening};
use super::package::{AnyPackage, OpenPackage, with_inputs};
use super::problem_file::{self, Opened};
use super::subject::Subject;

/// A subject with any of the spaces that the command knows. Each space has its own type of case, so they cannot
/// hide behind one trait object.
pub enum AnySubject {
    BuiltIn(AnyBuiltIn),
    Described(Box<dyn Subject<Described>>),
    Opaque(Box<dyn Subject<Opaque>>),
}

#[derive(Clone, Copy)]
pub enum AnyBuiltIn {
    FatMouse,
    SquareDestroyer,
}

/// Evaluates an expression with `$problem` as whichever built-in problem it is.
macro_rules! with_built_in {
    ($any:expr, |$problem:ident| $body:expr) => {
        match $any {
            $crate::load::AnyBuiltIn::FatMouse => {
                let $problem = &dissent_problems::fatmouse::FatMouse;
                $body
            }
            $crate::load::AnyBuiltIn::SquareDestroyer => {
                let $problem = &dissent_problems::square_destroyer::SquareDestroyer;
                $body
            }
        }
    };
}

/// Evaluates an expression with `$subject` as a `&dyn Subject` of whichever space it has.
macro_rules! with_subject {
    ($any:expr, |$subject:ident| $body:expr) => {
        match $any {
            $crate::load::AnySubject::BuiltIn(built_in) => {
                $crate::load::with_built_in!(built_in, |problem| {
                    let $subject: &dyn $crate::load::Subject<_> = problem;
                    $body
                })
            }
            $crate::load::AnySubject::Described(boxed) => {
                let $subject = &**boxed;
                $body
            }
            $crate::load::AnySubject::Opaque(boxed) => {
                let $subject = &**boxed;
                $body
            }
        }
    };
}
pub(crate) use {with_built_in, with_subject};

impl AnyBuiltIn {
    pub const ALL: [Self; 2] = [Self::FatMouse, Self::SquareDestroyer];

    pub fn name(self) -> &'static str {
        with_built_in!(self, |problem| problem.corpus_name())
    }
}

impl AnySubject {
    pub fn open(naming: &Naming, opening: &Opening) -> Result<Self, String> {
        let Naming { problem, flags } = naming;
        let built_in = Self::built_in(naming);
        match (built_in, flags.first()) {
            (Some(built_in), None) => return Ok(Self::BuiltIn(built_in)),
            (Some(built_in), Some(flag)) => {
                return Err(format!(
                    "--{} is for a problem of your own, and {} is built in",
                    flag.key,
                    built_in.name()
                ));
            }
            (None, None) if problem.is_none() => return Err("name a PROBLEM".to_owned()),
            (None, _) => {}
        }
        if let Some(open_package) = Self::open_package(naming, opening)? {
            return Ok(match with_inputs(open_package, opening)? {
                AnyPackage::Described(package) => Self::Described(package),
                AnyPackage::Opaque(package) => Self::Opaque(package),
            });
        }
        let path = problem.as_deref().map(Self::problem_file).transpose()?;
        Ok(match problem_file::open(path.as_deref(), flags)? {
            Opened::Described(file) => Self::Described(file),
            Opened::Opaque(file) => Self::Opaque(file),
        })
    }

    /// The package that is named, before anything is learned from it.
    pub fn open_package(naming: &Naming, opening: &Opening) -> Result<Option<OpenPackage>, String> {
        if Self::built_in(naming).is_some() { Ok(None) } else { OpenPackage::open(naming, opening) }
    }

    /// Whether an operand is the problem, where flags make that optional.
    pub fn is_named_by(operand: &Path) -> bool {
        AnyBuiltIn::ALL.iter().any(|any| operand.as_os_str() == any.name())
            || operand.is_dir()
            || Package::folder_at(operand).is_some()
            || operand.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
    }

    pub(super) fn built_in(naming: &Naming) -> Option<AnyBuiltIn> {
        AnyBuiltIn::ALL.into_iter().find(|any| Some(any.name()) == naming.problem.as_deref())
    }

    fn problem_file(name: &str) -> Result<PathBuf, String> {
        let path = if Path::new(name).is_dir() { Path::new(name).join(PROBLEM_FILE) } else { name.into() };
        if is_source(&path) {
            return Err(format!(
                "`{name}` is a solver; name the problem before it, or say where inputs come from: --input, --like or --generator; a brute force is a --reference"
            ));
        }
        if path.extension().is_some_and(|extension| extension == "zip" || extension == "kpp") {
            return Err(format!("`{name}` is an archive; unpack it, and name the package's folder"));
        }
        if !path.exists() && Path::new(name).is_dir() {
            return Err(format!("{name} has no problem.toml, nor a package's problem.yaml or problem.xml"));
        }
        if !path.exists() && !name.contains(['/', '.']) {
            let hint = suggestion(name, AnyBuiltIn::ALL.map(AnyBuiltIn::name));
            return Err(format!("`{name}` is neither a built-in problem nor a problem file{hint}"));
        }
        Ok(path)
    }
}
