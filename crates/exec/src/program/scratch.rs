//! Empty working folders for a program's runs.

use std::fs::File;
use std::path::Path;
use std::sync::{Mutex, Once};
use std::{env, fs, io, process};

use dissent_engine::store::listing;
use dissent_engine::work::locked;
use rustix::io::Errno;
use rustix::process::{Pid, test_kill_process};
use tempfile::TempDir;

/// The name of a temporary folder starts with this, and then has the number of the process that made it.
const PREFIX: &str = "dissent-scratch-";

/// A folder that is removed when it is dropped or, if this process is killed, by the next run.
pub struct TemporaryFolder {
    folder: TempDir,
    /// A run in another container cannot see this process, but it can see the lock.
    _lock: File,
}

impl TemporaryFolder {
    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

impl AsRef<Path> for TemporaryFolder {
    fn as_ref(&self) -> &Path {
        self.path()
    }
}

pub fn temporary_folder() -> io::Result<TemporaryFolder> {
    static CLEARED: Once = Once::new();
    CLEARED.call_once(|| {
        for path in listing(&env::temp_dir()).unwrap_or_default() {
            _ = remove_if_abandoned(&path);
        }
    });
    let folder = tempfile::Builder::new().prefix(&format!("{PREFIX}{}-", process::id())).tempdir()?;
    let lock = File::open(&folder)?;
    // A file system without locks only loses the protection.
    _ = lock.try_lock_shared();
    Ok(TemporaryFolder { folder, _lock: lock })
}

fn remove_if_abandoned(path: &Path) -> Option<()> {
    let (owner, _) = path.file_name()?.to_str()?.strip_prefix(PREFIX)?.split_once('-')?;
    let has_ended = test_kill_process(Pid::from_raw(owner.parse().ok()?)?) == Err(Errno::SRCH);
    let is_a_folder = path.symlink_metadata().ok()?.is_dir();
    let lock = (has_ended && is_a_folder).then(|| File::open(path))?.ok()?;
    lock.try_lock().ok()?;
    fs::remove_dir_all(path).ok()
}

/// Makes a folder, or removes what is in it.
pub fn make_empty(folder: &Path) -> io::Result<()> {
    if fs::read_dir(folder).is_ok_and(|mut files| files.next().is_none()) {
        return Ok(());
    }
    _ = fs::remove_dir_all(folder);
    fs::create_dir_all(folder)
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
pub struct Scratch(Mutex<Vec<TemporaryFolder>>);

impl Scratch {
    pub fn with<T>(&self, work: impl FnOnce(&Path) -> T) -> io::Result<T> {
        let spare = locked(&self.0).pop();
        let folder = spare.map_or_else(temporary_folder, Ok)?;
        let result = work(folder.path());
        let is_empty = fs::read_dir(folder.path()).is_ok_and(|mut files| files.next().is_none());
        if is_empty {
            locked(&self.0).push(folder);
        }
        Ok(result)
    }
}
