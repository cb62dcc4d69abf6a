//! The two kinds of space that a problem of the user's own can have.

use dissent_engine::space::Space;
use dissent_engine::text::Place;
use dissent_format::{ByText, Described, Description, Structure};
use dissent_infer::Opaque;

pub trait UserSpace: Space + 'static {
    /// The description by which its cases are mutated. `Err` says why there is none.
    fn structure(&self) -> Result<Box<dyn Structure<Self> + '_>, String>;

    /// Takes constants and words from the source code of the programs, if it has a use for them.
    fn take_dictionary(&self, sources: &[String]);
}

impl UserSpace for Described {
    fn structure(&self) -> Result<Box<dyn Structure<Self> + '_>, String> {
        Ok(Box::new(self))
    }

    fn take_dictionary(&self, sources: &[String]) {
        self.read_dictionary(sources);
    }
}

impl UserSpace for Opaque {
    fn structure(&self) -> Result<Box<dyn Structure<Self> + '_>, String> {
        by_text(self, &self.study()?)
    }

    fn take_dictionary(&self, _: &[String]) {}
}

/// The structure of a space whose text a description can read.
pub fn by_text<'s, S: Space>(space: &'s S, description: &str) -> Result<Box<dyn Structure<S> + 's>, String> {
    let described = Description::parse(description, Place::START).and_then(Described::new);
    Ok(Box::new(ByText { space, described: described.map_err(|error| error.message().to_owned())? }))
}
