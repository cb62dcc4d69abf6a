//! The regression corpus on disk.
//!
//! An entry is `HASH.in`, `HASH.ans` and the side file `HASH.json`. Each appears by an atomic rename,
//! the input last, so an entry is whole as soon as it can be seen at all.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

use super::finding::Finding;
use crate::problem::{Problem, read_all, write_all};
use crate::text::decode;

/// The version of the side file that this release writes, and the newest that it reads.
const FORMAT: u32 = 1;
/// The largest input or answer that is read into memory.
pub const LARGEST_FILE: u64 = 256 << 20;

#[derive(Serialize, Deserialize)]
struct SideFile {
    format: u32,
    solver: String,
    kind: String,
    case_id: Option<String>,
    /// The hash of the answer's tokens, or none if nothing could judge the input.
    answer: Option<String>,
}

/// One problem's folder of a corpus, together with the entries built into the binary.
pub struct Corpus {
    pub folder: PathBuf,
    /// File names and contents.
    pub shipped: Vec<(String, &'static [u8])>,
}

/// An input file, not yet read.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entry {
    bytes: u64,
    pub path: PathBuf,
    is_shipped: bool,
}

pub struct Loaded<P: Problem> {
    pub cases: Vec<P::Case>,
    pub answer: Option<String>,
}

impl Entry {
    /// A file outside any corpus.
    pub fn at(path: &Path) -> Self {
        Self { bytes: 0, path: path.to_owned(), is_shipped: false }
    }

    pub fn label(&self) -> String {
        match self.is_shipped {
            true => format!("{} (shipped)", self.path.display()),
            false => self.path.display().to_string(),
        }
    }

    pub fn is_on_disk(&self) -> bool {
        !self.is_shipped
    }
}

impl Corpus {
    pub fn new(root: &Path, problem: &impl Problem) -> Self {
        Self { folder: root.join(problem.name()), shipped: Vec::new() }
    }

    /// Every input, smallest first. A shipped one is left out if the folder has the same file.
    pub fn entries(&self) -> Result<Vec<Entry>, String> {
        let is_input = |path: &Path| path.extension().is_some_and(|end| end.eq_ignore_ascii_case("in"));
        let mut entries = BTreeSet::new();
        let listing = match fs::read_dir(&self.folder) {
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
                Ok(Vec::new())
            }
            listing => listing.and_then(|files| files.map(|file| Ok(file?.path())).collect()),
        };
        for path in listing.map_err(|error| format!("{}: {error}", self.folder.display()))? {
            if is_input(&path) {
                let bytes = path.metadata().map_or(0, |metadata| metadata.len());
                entries.insert(Entry { bytes, path, is_shipped: false });
            }
        }
        for (name, contents) in &self.shipped {
            let (bytes, path) = (contents.len() as u64, self.folder.join(name));
            let on_disk = Entry { bytes, path, is_shipped: false };
            let is_twin =
                entries.contains(&on_disk) && fs::read(&on_disk.path).is_ok_and(|text| text == *contents);
            if is_input(&on_disk.path) && !is_twin {
                entries.insert(Entry { is_shipped: true, ..on_disk });
            }
        }
        Ok(entries.into_iter().collect())
    }

    /// Reads an input and the answer beside it.
    pub fn load<P: Problem>(&self, problem: &P, entry: &Entry) -> Result<Loaded<P>, String> {
        let label = entry.label();
        let source = self.open(entry, &entry.path).map_err(|error| format!("{label}: {error}"))?;
        let cases = read_all(problem, source).map_err(|error| format!("{label}:{error}"))?;
        let mut answers =
            ["ans", "out", "ANS", "OUT"].into_iter().filter_map(|end| self.beside(entry, end).transpose());
        Ok(Loaded { cases, answer: answers.next().transpose()? })
    }

    /// Like [`load`](Self::load), and checks the entry against its side file, if it has one.
    pub fn load_checked<P: Problem>(&self, problem: &P, entry: &Entry) -> Result<Loaded<P>, String> {
        let stem = entry.path.file_stem().unwrap_or_default().to_string_lossy();
        let is_hash = stem.len() == hash("").len() && stem.bytes().all(|byte| byte.is_ascii_hexdigit());
        let side = if is_hash { self.beside(entry, "json")? } else { None };
        let Some(side) = side else { return self.load(problem, entry) };

        let damaged = |why: &dyn std::fmt::Display| format!("{}: damaged entry: {why}", entry.label());
        let unreadable =
            |error: serde_json::Error| damaged(&format_args!("{stem}.json is unreadable: {error}"));
        let side: serde_json::Value = serde_json::from_str(&side).map_err(unreadable)?;
        if let Some(format) = side["format"].as_u64().filter(|&format| format > FORMAT.into()) {
            return Err(format!(
                "{}: written in format {format} by a newer dissent; upgrade to replay it",
                entry.label()
            ));
        }
        let side: SideFile = serde_json::from_value(side).map_err(unreadable)?;
        let loaded = self.load(problem, entry)?;
        if hash(&write_all(problem, &loaded.cases)) != stem {
            return Err(damaged(&"the input does not match the hash in its name"));
        }
        if side.answer.is_some() && side.answer != loaded.answer.as_deref().map(hash_of_tokens) {
            return Err(damaged(&format_args!("{stem}.ans is missing or changed")));
        }
        Ok(loaded)
    }

    /// Stores a finding, unless its input is there already, and returns the input's path.
    pub fn save(&self, finding: &Finding) -> io::Result<PathBuf> {
        let path = self.folder.join(hash(&finding.input)).with_extension("in");
        match File::open(&path).and_then(decode) {
            Ok(stored) if crate::text::same_tokens(&stored, &finding.input) => return Ok(path),
            Ok(_) => {
                return Err(io::Error::other(format!("{} is in the way, and is damaged", path.display())));
            }
            Err(_) => fs::create_dir_all(&self.folder)?,
        }
        let side = SideFile {
            format: FORMAT,
            solver: finding.solver.clone(),
            kind: finding.fault.kind.to_string(),
            case_id: finding.case_id.clone(),
            answer: finding.answer().map(hash_of_tokens),
        };
        let side = serde_json::to_string_pretty(&side)? + "\n";
        let parts = [("ans", finding.answer()), ("json", Some(&side)), ("in", Some(&finding.input))];
        let mut drafts = Vec::new();
        for (extension, contents) in parts {
            drafts.extend(
                contents.map(|text| draft(&self.folder, text)).transpose()?.map(|file| (extension, file)),
            );
        }
        for (extension, file) in drafts {
            match file.persist_noclobber(path.with_extension(extension)) {
                Err(failure) if failure.error.kind() != ErrorKind::AlreadyExists => return Err(failure.error),
                _ => {}
            }
        }
        Ok(path)
    }

    /// The text of the file with the entry's name and another extension, if there is one.
    fn beside(&self, entry: &Entry, extension: &str) -> Result<Option<String>, String> {
        let path = entry.path.with_extension(extension);
        match self.open(entry, &path).and_then(decode) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            text => text
                .map(|text| Some(text).filter(|_| path != entry.path))
                .map_err(|error| format!("{}: {error}", path.display())),
        }
    }

    fn open(&self, entry: &Entry, path: &Path) -> io::Result<Box<dyn Read>> {
        if entry.is_shipped {
            let found = self.shipped.iter().find(|(name, _)| path.ends_with(name));
            return Ok(Box::new(found.ok_or(ErrorKind::NotFound)?.1));
        }
        Ok(Box::new(open_bounded(path)?))
    }
}

/// Opens a file that is to be held in memory.
pub fn open_bounded(path: &Path) -> io::Result<impl Read + use<>> {
    let file = File::open(path)?;
    match file.metadata()?.len() {
        ..=LARGEST_FILE => Ok(file.take(LARGEST_FILE)),
        _ => Err(io::Error::other(format!("larger than the limit of {} MiB", LARGEST_FILE >> 20))),
    }
}

/// A complete file under a hidden name in `folder`, ready to be renamed into place.
pub fn draft(folder: &Path, contents: &str) -> io::Result<NamedTempFile> {
    // Opening it ourselves gives it the usual permissions, not a temporary file's private ones.
    let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    file.write_all(contents.as_bytes())?;
    file.as_file().sync_all()?;
    Ok(file)
}

pub fn hash(text: &str) -> String {
    blake3::hash(text.as_bytes()).to_hex()[..12].to_owned()
}

fn hash_of_tokens(text: &str) -> String {
    hash(&text.split_whitespace().collect::<Vec<_>>().join(" "))
}
