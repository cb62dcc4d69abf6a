//! For each kind of space, the description by which its cases are mutated.

use crate::builtin::BuiltIn;
use crate::space::{ByText, Described, Description, Opaque, Space, Structure};
use crate::text::Place;

pub trait Structured: Space {
    /// `Err` says why there is none.
    fn structure(&self) -> Result<Box<dyn Structure<Self> + '_>, String>;
}

impl Structured for Described {
    fn structure(&self) -> Result<Box<dyn Structure<Self> + '_>, String> {
        Ok(Box::new(self))
    }
}

impl Structured for Opaque {
    fn structure(&self) -> Result<Box<dyn Structure<Self> + '_>, String> {
        Ok(Box::new(ByText { space: self, described: described(&self.study()?)? }))
    }
}

impl<P: BuiltIn> Structured for P {
    fn structure(&self) -> Result<Box<dyn Structure<P> + '_>, String> {
        Ok(Box::new(ByText { space: self, described: described(P::DESCRIPTION)? }))
    }
}

fn described(text: &str) -> Result<Described, String> {
    Description::parse(text, Place::START)
        .and_then(Described::new)
        .map_err(|error| error.message().to_owned())
}
