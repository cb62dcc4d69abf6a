//! Reading files within a limit, writing them whole, and naming them by their contents.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::text::to_bytes;

/// The largest input or answer that is read into memory.
pub const LARGEST_FILE: u64 = 256 << 20;
const HASH_DIGITS: usize = 12;

/// Opens a file that is to be held in memory.
pub fn open_bounded(path: &Path) -> io::Result<impl Read + use<>> {
    let file = File::open(path)?;
    if file.metadata()?.len() > LARGEST_FILE {
        return Err(too_large());
    }
    Ok(file.take(LARGEST_FILE))
}

pub fn too_large() -> io::Error {
    io::Error::other(format!("larger than the limit of {} MiB", LARGEST_FILE >> 20))
}

/// Whether the error only says that nothing is stored there.
pub fn is_absent(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
}

/// What a folder holds: nothing, if it is not there.
pub fn listing(folder: &Path) -> io::Result<Vec<PathBuf>> {
    match fs::read_dir(folder) {
        Err(error) if is_absent(&error) => Ok(Vec::new()),
        listing => listing?.map(|file| Ok(file?.path())).collect(),
    }
}

/// A complete file under a hidden name in `folder`, ready to be renamed into place.
pub fn draft(folder: &Path, contents: &str) -> io::Result<NamedTempFile> {
    // Opening it ourselves gives it the usual permissions, not a temporary file's private ones.
    let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    file.write_all(&to_bytes(contents))?;
    file.as_file().sync_all()?;
    Ok(file)
}

pub fn hash(text: &str) -> String {
    blake3::hash(text.as_bytes()).to_hex()[..HASH_DIGITS].to_owned()
}

pub fn hash_of_tokens(text: &str) -> String {
    hash(&text.split_whitespace().collect::<Vec<_>>().join(" "))
}

/// A hash of a command line, in which a file stands for its contents, wherever it is.
pub fn fingerprint(command: &[impl AsRef<OsStr>]) -> String {
    let mut hasher = blake3::Hasher::new();
    for word in command.iter().map(AsRef::as_ref) {
        let read_as_file = File::open(word).and_then(|file| hasher.update_reader(file).map(drop));
        if read_as_file.is_err() {
            hasher.update(word.as_encoded_bytes());
        }
        hasher.update(b"\0");
    }
    hasher.finalize().to_hex()[..32].to_owned()
}

pub fn is_hash(name: &str) -> bool {
    name.len() == HASH_DIGITS && name.bytes().all(|byte| byte.is_ascii_hexdigit())
}
