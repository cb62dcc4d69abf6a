//! For each kind of problem, the description by which its cases are mutated.

use super::package::Packaged;
use super::problem_file::ProblemFile;
use super::subject::Subject;
use crate::builtin::BuiltIn;
use crate::space::{ByText, Described, Description, Opaque, Structure};
use crate::text::Place;

pub trait Structured: Subject {
    /// `Err` says why there is none.
    fn structure(&self) -> Result<Box<dyn Structure<Self::Space> + '_>, String>;
}

impl Structured for ProblemFile<Described> {
    fn structure(&self) -> Result<Box<dyn Structure<Described> + '_>, String> {
        Ok(Box::new(self.space()))
    }
}

impl Structured for ProblemFile<Opaque> {
    fn structure(&self) -> Result<Box<dyn Structure<Opaque> + '_>, String> {
        studied(self.space())
    }
}

impl Structured for Packaged<Described> {
    fn structure(&self) -> Result<Box<dyn Structure<Described> + '_>, String> {
        Ok(Box::new(self.space()))
    }
}

impl Structured for Packaged<Opaque> {
    fn structure(&self) -> Result<Box<dyn Structure<Opaque> + '_>, String> {
        studied(self.space())
    }
}

impl<P: BuiltIn + 'static> Structured for P {
    fn structure(&self) -> Result<Box<dyn Structure<P> + '_>, String> {
        Ok(Box::new(ByText { space: self, described: described(P::DESCRIPTION)? }))
    }
}

fn studied(space: &Opaque) -> Result<Box<dyn Structure<Opaque> + '_>, String> {
    Ok(Box::new(ByText { space, described: described(&space.study()?)? }))
}

fn described(text: &str) -> Result<Described, String> {
    Description::parse(text, Place::START)
        .and_then(Described::new)
        .map_err(|error| error.message().to_owned())
}
