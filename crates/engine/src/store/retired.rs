//! Setting aside what a corpus no longer needs. It goes to a subfolder that is never replayed.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::answer_names::ANSWER_EXTENSIONS;
use super::entry::Entry;
use super::files::{draft, hash_of_tokens};
use super::side_file::SideFile;

const RETIRED: &str = "retired";

impl Entry<'_> {
    /// Moves the entry's files aside, the input first so that the entry is never seen without the others.
    pub fn retire(&self) -> io::Result<PathBuf> {
        let others =
            ANSWER_EXTENSIONS.iter().chain(&["json"]).map(|extension| self.path.with_extension(extension));
        let files: Vec<PathBuf> =
            [self.path.clone()].into_iter().chain(others).filter(|file| file.exists()).collect();
        let places = self.free_places(&files)?;
        for (file, place) in files.iter().zip(&places) {
            fs::rename(file, place)?;
        }
        Ok(places.into_iter().next().unwrap_or_default())
    }

    /// Replaces the answer, and returns the place of the old answer, if there was one.
    pub fn replace_answer(&self, answer: &str, side_file: Option<SideFile>) -> io::Result<Option<PathBuf>> {
        let old = ANSWER_EXTENSIONS
            .iter()
            .map(|extension| self.path.with_extension(extension))
            .find(|file| file.exists());
        let copy = self.free_places(old.as_slice())?.pop();
        if let (Some(old), Some(copy)) = (&old, &copy) {
            fs::copy(old, copy)?;
        }
        draft(self.folder(), answer)?.persist(old.unwrap_or(self.path.with_extension("ans")))?;
        if let Some(side_file) = side_file {
            let side_file = SideFile { answer: Some(hash_of_tokens(answer)), ..side_file };
            draft(self.folder(), &side_file.to_json())?.persist(self.path.with_extension("json"))?;
        }
        Ok(copy)
    }

    fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    /// A place for each file, under one name that none of them has there yet.
    fn free_places(&self, files: &[PathBuf]) -> io::Result<Vec<PathBuf>> {
        let retired = self.folder().join(RETIRED);
        let mut suffix = String::new();
        for copy in 2.. {
            let place = |file: &PathBuf| {
                retired.join(format!(
                    "{}{suffix}.{}",
                    self.stem(),
                    file.extension().unwrap_or_default().display()
                ))
            };
            let places: Vec<PathBuf> = files.iter().map(place).collect();
            if !places.iter().any(|place| place.exists()) {
                if !places.is_empty() {
                    fs::create_dir_all(&retired)?;
                }
                return Ok(places);
            }
            suffix = format!("-{copy}");
        }
        unreachable!("a folder holds only so many files")
    }
}
