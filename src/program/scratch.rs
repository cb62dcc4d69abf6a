//! Empty working folders for a program's runs.

use std::path::Path;
use std::sync::Mutex;
use std::{fs, io};

use tempfile::TempDir;

use crate::work::locked;

/// A folder that a run left empty serves the next one, since making and removing it can take longer
/// than the run does, and waits whenever the disk is busy.
#[derive(Default)]
pub struct Scratch(Mutex<Vec<TempDir>>);

impl Scratch {
    pub fn with<T>(&self, work: impl FnOnce(&Path) -> T) -> io::Result<T> {
        let spare = locked(&self.0).pop();
        let folder = spare.map_or_else(|| tempfile::Builder::new().prefix("dissent-").tempdir(), Ok)?;
        let result = work(folder.path());
        if fs::read_dir(&folder).is_ok_and(|mut files| files.next().is_none()) {
            locked(&self.0).push(folder);
        }
        Ok(result)
    }
}
