//! One stored input, with the answer and the side file beside it.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use super::answer_names::answer_paths;
use super::files::{hash, hash_of_tokens, is_hash, open_bounded};
use super::side_file::{SideFile, Unreadable};
use crate::text::{about, decode_any, from_bytes};

/// A file of the corpus that is built into the binary.
pub struct ShippedFile {
    pub name: &'static str,
    pub contents: &'static [u8],
}

/// An input file, not yet read.
pub struct Entry<'a> {
    pub path: PathBuf,
    /// The built-in files that the entry is among, if it is not on disk.
    pub(super) shipped: Option<&'a [ShippedFile]>,
}

impl Entry<'_> {
    pub fn on_disk(path: &Path) -> Self {
        Self { path: path.to_owned(), shipped: None }
    }

    pub fn is_on_disk(&self) -> bool {
        self.shipped.is_none()
    }

    pub fn label(&self) -> String {
        let note = if self.is_on_disk() { "" } else { " (shipped)" };
        format!("{}{note}", self.path.display())
    }

    pub fn input(&self) -> Result<impl Read + use<>, String> {
        self.open(&self.path).map_err(about(&self.path))
    }

    /// The input's exact bytes, if the file's name shows that they are as they were saved.
    pub fn as_saved(&self) -> Result<Option<String>, String> {
        if !is_hash(&self.stem()) {
            return Ok(None);
        }
        let mut bytes = Vec::new();
        self.input()?.read_to_end(&mut bytes).map_err(about(&self.path))?;
        Ok(Some(from_bytes(bytes)).filter(|text| hash(text) == self.stem()))
    }

    /// Whether another run has removed the entry since it was listed.
    pub fn has_vanished(&self) -> bool {
        self.is_on_disk() && self.path.symlink_metadata().is_err()
    }

    /// The text of the answer file. In a file of the user's own, a no-break space is read as a space.
    pub fn answer(&self) -> Result<Option<String>, String> {
        for path in answer_paths(&self.path) {
            if let Some(answer) = self.text_of(&path)? {
                return Ok(Some(if is_hash(&self.stem()) { answer } else { answer.replace('\u{a0}', " ") }));
            }
        }
        Ok(None)
    }

    /// The side file. Only an entry that is named by a hash has one.
    pub fn side_file(&self) -> Result<Option<SideFile>, String> {
        let stem = self.stem();
        let text = if is_hash(&stem) { self.text_of(&self.path.with_extension("json"))? } else { None };
        let Some(text) = text else { return Ok(None) };
        match SideFile::from_json(&text) {
            Ok(side_file) => Ok(Some(side_file)),
            Err(Unreadable::Damaged(error)) => {
                Err(self.damaged(format!("{stem}.json is unreadable: {error}")))
            }
            Err(Unreadable::Newer(format)) => Err(format!(
                "{}: written in format {format} by a newer dissent; upgrade to replay it",
                self.label()
            )),
        }
    }

    /// Checks that nothing has changed since it was saved. `input` is as the harness would write it.
    pub fn verify(&self, side_file: &SideFile, input: &str, answer: Option<&str>) -> Result<(), String> {
        let stem = self.stem();
        if hash(input) != stem {
            return Err(self.damaged("the input does not match the hash in its name"));
        }
        if side_file.answer.is_some() && side_file.answer != answer.map(hash_of_tokens) {
            return Err(self.damaged(format!(
                "{stem}.ans is missing or changed; restore it, or delete the files {stem}.*"
            )));
        }
        Ok(())
    }

    pub(super) fn stem(&self) -> Cow<'_, str> {
        self.path.file_stem().unwrap_or_default().to_string_lossy()
    }

    fn damaged(&self, why: impl Display) -> String {
        format!("{}: damaged entry: {why}", self.label())
    }

    /// The text of a file beside the entry, if there is one.
    fn text_of(&self, path: &Path) -> Result<Option<String>, String> {
        match self.open(path).and_then(decode_any) {
            Ok(text) => Ok(Some(text)),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            Err(error) => Err(about(path)(error)),
        }
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn Read>> {
        let Some(shipped) = self.shipped else { return Ok(Box::new(open_bounded(path)?)) };
        let file = shipped.iter().find(|file| path.ends_with(file.name)).ok_or(ErrorKind::NotFound)?;
        Ok(Box::new(file.contents))
    }
}
