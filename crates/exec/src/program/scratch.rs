//! Empty working folders for a program's runs.

use std::fs::File;
use std::path::Path;
use std::sync::Mutex;
use std::{fs, io};

use dissent_engine::work::locked;
use tempfile::TempDir;

/// A folder that is removed when it is dropped.
pub fn temporary_folder() -> io::Result<TempDir> {
    tempfile::Builder::new().prefix("dissent-").tempdir()
}

/// A file without a name, in memory where the system allows.
pub fn anonymous_file() -> io::Result<File> {
    #[cfg(target_os = "linux")]
    return Ok(rustix::fs::memfd_create("dissent", rustix::fs::MemfdFlags::CLOEXEC)?.into());
    #[cfg(not(target_os = "linux"))]
    return tempfile::tempfile();
}

/// A folder that a run left empty serves the next one, since making and removing it can take longer
/// than the run does, and waits whenever the disk is busy.
#[derive(Default)]
pub struct Scratch(Mutex<Vec<TempDir>>);

impl Scratch {
    pub fn with<T>(&self, work: impl FnOnce(&Path) -> T) -> io::Result<T> {
        let spare = locked(&self.0).pop();
        let folder = spare.map_or_else(temporary_folder, Ok)?;
        let result = work(folder.path());
        let is_empty = fs::read_dir(&folder).is_ok_and(|mut files| files.next().is_none());
        if is_empty {
            locked(&self.0).push(folder);
        }
        Ok(result)
    }
}
