//! A case from text.

mod measure;
mod text;
mod tokens;

use dissent_engine::text::{ReadError, Reader};

use self::text::Text;
use super::ambiguity::is_unambiguous;
use super::language::Description;
use super::walk::walk;
use crate::Case;

pub fn read(description: &Description, reader: &mut Reader) -> Result<Case, ReadError> {
    let unwritten = measure::unwritten(description, reader)?;
    let mut text = Text::new(description, reader, unwritten);
    walk(description, &mut text).map_err(|walk_error| text.error(walk_error))
}

/// Reads a case. Only a case that can be written again is of any use.
pub fn read_writable(description: &Description, reader: &mut Reader) -> Result<Case, ReadError> {
    let case = read(description, reader)?;
    match is_unambiguous(description, &case) {
        true => Ok(case),
        false => Err(reader.error(super::ambiguity::COMPLAINT)),
    }
}
