//! Keeps the cache's folders whole, and the cache within its size.
//!
//! Each folder has a manifest with the hashes of its files, and the manifest's time is that of the folder's last use. A
//! run holds a shared lock on each folder that it uses, so that no other run removes it.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::SystemTime;

use dissent_engine::runner::parse_memory;
use dissent_engine::store::listing;
use dissent_engine::work::locked;
use walkdir::WalkDir;

/// The names of unfinished builds start with this.
pub const UNFINISHED: &str = "dissent-building-";
const MANIFEST: &str = ".dissent-manifest";
const SIZE_VARIABLE: &str = "DISSENT_CACHE_SIZE";
const USUAL_SIZE: u64 = 2 << 30;
const HASH_DIGITS: usize = 32;

type Manifest = Vec<(PathBuf, String)>;

/// Keeps a folder from being removed until this process ends.
pub fn hold(folder: &Path) -> io::Result<()> {
    static HELD: Mutex<BTreeMap<PathBuf, File>> = Mutex::new(BTreeMap::new());
    let lock = File::open(folder)?;
    // A file system without locks only loses the protection.
    _ = lock.lock_shared();
    locked(&HELD).insert(folder.to_owned(), lock);
    Ok(())
}

pub fn write_manifest(folder: &Path) -> io::Result<()> {
    let entry = |file: walkdir::DirEntry| {
        Ok((file.path().strip_prefix(folder).unwrap_or(file.path()).to_owned(), hash_of(file.path())?))
    };
    let manifest: Manifest = files_in(folder).map(entry).collect::<io::Result<_>>()?;
    fs::write(folder.join(MANIFEST), serde_json::to_vec(&manifest)?)
}

/// Holds a folder if it is as it was built. A damaged one is removed, so that it is built again.
pub fn take_into_use(folder: &Path) -> bool {
    let is_usable = hold(folder).is_ok() && is_whole(folder);
    if is_usable {
        // A cache that cannot be written is still good to read.
        _ = File::open(folder.join(MANIFEST)).and_then(|manifest| manifest.set_modified(SystemTime::now()));
    } else {
        _ = fs::remove_dir_all(folder);
    }
    is_usable
}

pub fn size_limit() -> Result<u64, String> {
    match std::env::var(SIZE_VARIABLE) {
        Ok(text) => parse_memory(&text).map_err(|error| format!("{SIZE_VARIABLE}: {error}")),
        Err(_) => Ok(USUAL_SIZE),
    }
}

/// Removes what was used longest ago, until the rest fits in `limit`. Names that the cache does not give are left alone.
pub fn trim(root: &Path, limit: u64) {
    let mut entries: Vec<(SystemTime, u64, PathBuf)> = Vec::new();
    for path in listing(root).unwrap_or_default().into_iter().filter(|path| is_ours(path)) {
        let modified = |path: &Path| path.metadata().and_then(|metadata| metadata.modified());
        let last_use = modified(&path.join(MANIFEST)).or_else(|_| modified(&path));
        let bytes =
            files_in(&path).filter_map(|file| file.metadata().ok()).map(|metadata| metadata.len()).sum();
        entries.extend(last_use.map(|last_use| (last_use, bytes, path)));
    }
    entries.sort();
    let mut total: u64 = entries.iter().map(|(_, bytes, _)| bytes).sum();
    for (_, bytes, path) in entries {
        if total > limit && remove_if_unused(&path).is_ok() {
            total -= bytes;
        }
    }
}

fn remove_if_unused(path: &Path) -> io::Result<()> {
    let lock = File::open(path)?;
    lock.try_lock()?;
    if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) }
}

fn is_ours(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let stem = name.strip_suffix(".json").unwrap_or(&name);
    name.starts_with(UNFINISHED)
        || (stem.len() == HASH_DIGITS && stem.bytes().all(|byte| byte.is_ascii_hexdigit()))
}

fn is_whole(folder: &Path) -> bool {
    let manifest = fs::read(folder.join(MANIFEST))
        .ok()
        .and_then(|bytes| serde_json::from_slice::<Manifest>(&bytes).ok());
    manifest.is_some_and(|files| {
        files.iter().all(|(file, hash)| hash_of(&folder.join(file)).is_ok_and(|now| now == *hash))
    })
}

fn files_in(path: &Path) -> impl Iterator<Item = walkdir::DirEntry> {
    WalkDir::new(path).into_iter().flatten().filter(|entry| entry.file_type().is_file())
}

fn hash_of(file: &Path) -> io::Result<String> {
    Ok(blake3::Hasher::new().update_reader(File::open(file)?)?.finalize().to_string())
}
