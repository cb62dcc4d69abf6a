//! Whatever PROBLEM can name.

use std::path::{Path, PathBuf};

use super::naming::{Naming, Opening};
use super::package::{AnyPackage, Contest, Packaged, with_inputs};
use super::problem_file::{self, Opened, ProblemFile};
use super::subject::Subject;
use crate::builtin::fatmouse::FatMouse;
use crate::builtin::square_destroyer::SquareDestroyer;
use crate::package::Package;
use crate::runner::program::is_source;
use crate::space::{Described, Opaque};
use crate::text::suggestion;

/// Each has its own type of case, so they cannot hide behind one trait object.
pub enum AnySubject {
    FatMouse(FatMouse),
    SquareDestroyer(SquareDestroyer),
    Described(Box<ProblemFile<Described>>),
    Opaque(Box<ProblemFile<Opaque>>),
    DescribedPackage(Box<Packaged<Described>>),
    OpaquePackage(Box<Packaged<Opaque>>),
}

/// Evaluates an expression with `$subject` as whichever type it is. With `else`, only a built-in one is taken.
macro_rules! with_subject {
    ($any:expr, |$subject:ident| $body:expr) => {
        match $any {
            $crate::load::AnySubject::FatMouse($subject) => $body,
            $crate::load::AnySubject::SquareDestroyer($subject) => $body,
            $crate::load::AnySubject::Described(boxed) => {
                let $subject = &**boxed;
                $body
            }
            $crate::load::AnySubject::Opaque(boxed) => {
                let $subject = &**boxed;
                $body
            }
            $crate::load::AnySubject::DescribedPackage(boxed) => {
                let $subject = &**boxed;
                $body
            }
            $crate::load::AnySubject::OpaquePackage(boxed) => {
                let $subject = &**boxed;
                $body
            }
        }
    };
    ($any:expr, |$subject:ident| $body:expr, else $otherwise:expr) => {
        match $any {
            $crate::load::AnySubject::FatMouse($subject) => $body,
            $crate::load::AnySubject::SquareDestroyer($subject) => $body,
            _ => $otherwise,
        }
    };
}
pub(crate) use with_subject;

impl AnySubject {
    pub const BUILT_IN: [Self; 2] = [Self::FatMouse(FatMouse), Self::SquareDestroyer(SquareDestroyer)];

    pub fn open(naming: &Naming, opening: &Opening) -> Result<Self, String> {
        let (Naming { problem, flags }, built_in) = (naming, Self::built_in(naming));
        match (built_in, flags.first()) {
            (Some(built_in), None) => return Ok(built_in),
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
        if let Some(contest) = Self::contest(naming, opening)? {
            return Ok(match with_inputs(contest, opening)? {
                AnyPackage::Described(package) => Self::DescribedPackage(package),
                AnyPackage::Opaque(package) => Self::OpaquePackage(package),
            });
        }
        let path = problem.as_deref().map(Self::problem_file).transpose()?;
        Ok(match problem_file::open(path.as_deref(), flags)? {
            Opened::Described(file) => Self::Described(file),
            Opened::Opaque(file) => Self::Opaque(file),
        })
    }

    /// The package that is named, before anything is learned from it.
    pub fn contest(naming: &Naming, opening: &Opening) -> Result<Option<Contest>, String> {
        if Self::built_in(naming).is_some() { Ok(None) } else { Contest::open(naming, opening) }
    }

    /// The problem that was named, or else both built-in ones.
    pub fn named_or_all(naming: Naming, opening: &Opening) -> Result<Vec<(Naming, Self)>, String> {
        if naming.is_empty() {
            return Ok(Self::BUILT_IN.map(|any| (Naming::of(any.name()), any)).into());
        }
        Self::open(&naming, opening).map(|any| vec![(naming, any)])
    }

    /// Whether an operand is the problem, where flags make that optional.
    pub fn is_named_by(operand: &Path) -> bool {
        Self::BUILT_IN.iter().any(|any| operand.as_os_str() == any.name())
            || operand.is_dir()
            || Package::folder_at(operand).is_some()
            || operand.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
    }

    fn built_in(naming: &Naming) -> Option<Self> {
        Self::BUILT_IN.into_iter().find(|any| Some(any.name()) == naming.problem.as_deref())
    }

    fn problem_file(name: &str) -> Result<PathBuf, String> {
        let path = if Path::new(name).is_dir() { Path::new(name).join("problem.toml") } else { name.into() };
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
            let hint = suggestion(name, Self::BUILT_IN.iter().map(Self::name));
            return Err(format!("`{name}` is neither a built-in problem nor a problem file{hint}"));
        }
        Ok(path)
    }

    fn name(&self) -> &str {
        with_subject!(self, |subject| subject.corpus_name())
    }
}
