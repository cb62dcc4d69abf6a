//! Whatever PROBLEM can name.

use std::path::Path;

use super::problem_file::{self, Opened, ProblemFile};
use super::subject::Subject;
use crate::builtin::fatmouse::FatMouse;
use crate::builtin::square_destroyer::SquareDestroyer;
use crate::runner::program::is_source;
use crate::space::{Described, Opaque};
use crate::text::suggestion;

/// Each has its own type of case, so they cannot hide behind one trait object.
pub enum AnySubject {
    FatMouse(FatMouse),
    SquareDestroyer(SquareDestroyer),
    Described(Box<ProblemFile<Described>>),
    Opaque(Box<ProblemFile<Opaque>>),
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

    pub fn open(name: &str) -> Result<Self, String> {
        if let Some(built_in) = Self::BUILT_IN.into_iter().find(|any| any.name() == name) {
            return Ok(built_in);
        }
        let path = if Path::new(name).is_dir() { Path::new(name).join("problem.toml") } else { name.into() };
        if is_source(&path) {
            return Err(format!("`{name}` is a solver; name the problem before it"));
        }
        if !path.exists() && !name.contains(['/', '.']) {
            let hint = suggestion(name, Self::BUILT_IN.iter().map(Self::name));
            return Err(format!("`{name}` is neither a built-in problem nor a problem file{hint}"));
        }
        Ok(match problem_file::open(&path)? {
            Opened::Described(file) => Self::Described(file),
            Opened::Opaque(file) => Self::Opaque(file),
        })
    }

    /// The problem that was named, or else both built-in ones, each with the name to show.
    pub fn named_or_all(name: Option<&str>) -> Result<Vec<(String, Self)>, String> {
        match name {
            Some(name) => Ok(vec![(name.to_owned(), Self::open(name)?)]),
            None => Ok(Self::BUILT_IN.map(|any| (any.name().to_owned(), any)).into()),
        }
    }

    fn name(&self) -> &str {
        with_subject!(self, |subject| subject.corpus_name())
    }
}
