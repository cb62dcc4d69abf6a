//! The statement beside a solution.

use std::path::{Path, PathBuf};

use dissent_infer::Markup;

use super::{GIVING_INPUTS, Operands, either_of, lowercase_stem};
use crate::load::naming::Flag;
use crate::load::sample_files;
use crate::load::statement::{description_of, read_statement};

pub fn is_a_statement(file: &Path) -> bool {
    is_markup_named("statement", file)
}

fn is_markup_named(stem: &str, file: &Path) -> bool {
    lowercase_stem(file) == stem && Markup::of(file).is_some()
}

/// A browser saves a page under its title, which does not say whose statement it is.
pub fn hint_at_saved_pages(files: &[PathBuf]) -> String {
    let pages = Vec::from_iter(files.iter().filter(|file| Markup::of(file) == Some(Markup::Html)));
    match pages[..] {
        [] => String::new(),
        _ => format!("\n{}", advice_to_name(&pages)),
    }
}

fn advice_to_name(candidates: &[&PathBuf]) -> String {
    format!("If {} is the statement, name it with --statement", either_of(candidates))
}

impl Operands {
    /// A statement that cannot be read is left out with a warning, unless there is nothing else to make inputs from.
    pub(super) fn take_a_statement(&mut self, files: &[PathBuf]) -> Result<(), String> {
        let named = |stem| Vec::from_iter(files.iter().filter(|file| is_markup_named(stem, file)));
        let candidates = ["statement", "problem"].into_iter().map(named).find(|files| !files.is_empty());
        let path = match candidates.unwrap_or_default()[..] {
            [] => return Ok(()),
            [only] => only,
            ref several => {
                return Err(format!("several files may be the statement. {}", advice_to_name(several)));
            }
        };
        let like = self.naming.flags.iter().filter(|flag| flag.key == "like").flat_map(|flag| &flag.values);
        let samples = sample_files(like.map(PathBuf::from))?;
        let is_described = self.naming.has("input") || self.naming.has("generator");
        let is_of_use =
            |statement| if is_described { Ok(()) } else { description_of(&statement, path).map(drop) };
        match read_statement(path, &samples).and_then(is_of_use).err() {
            None => {
                self.found.push(path.display().to_string());
                self.naming.flags.push(Flag { key: "statement", values: vec![path.display().to_string()] });
            }
            Some(why) if GIVING_INPUTS.iter().any(|key| self.naming.has(key)) => {
                self.found.push(format!("not the statement ({why})"))
            }
            Some(why) => return Err(why),
        }
        Ok(())
    }
}
