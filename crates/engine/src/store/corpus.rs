//! The regression corpus.
//!
//! An entry is `HASH.in`, `HASH.ans` and the side file `HASH.json`. Each appears by an atomic rename,
//! the input last, so an entry is whole as soon as it can be seen at all.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::answer_names::has_input_extension;
use super::entry::{Entry, ShippedFile};
use super::files::{draft, hash, hash_of_tokens, listing, open_bounded};
use super::side_file::SideFile;
use crate::text::{about, decode_any, same_tokens};

/// One problem's folder of a corpus, together with the entries built into the binary.
pub struct Corpus {
    pub folder: PathBuf,
    /// A second folder, whose entries count as its own. Nothing new is saved there.
    pub other_folder: Option<PathBuf>,
    pub shipped: Vec<ShippedFile>,
    /// The user's own inputs, outside the corpus. They are replayed, and never changed.
    pub samples: Vec<PathBuf>,
    pub keeps_answers: bool,
}

/// What is saved of a finding.
pub struct NewEntry<'a> {
    pub input: &'a str,
    pub answer: Option<&'a str>,
    pub solver: &'a str,
    pub kind: &'a str,
    pub case_id: Option<&'a str>,
}

impl Corpus {
    pub fn new(root: &Path, problem: &str) -> Self {
        Self::at(root.join(problem))
    }

    pub fn at(folder: PathBuf) -> Self {
        Self { folder, other_folder: None, shipped: Vec::new(), samples: Vec::new(), keeps_answers: true }
    }

    /// The place for inputs that were shrunk by a guess at the rules. It is never replayed.
    pub fn guessed(&self) -> Self {
        Self { keeps_answers: self.keeps_answers, ..Self::at(self.folder.join("guessed")) }
    }

    pub fn proofs_folder(&self) -> PathBuf {
        self.folder.join("proofs")
    }

    /// Every input, smallest first. A shipped one is left out if the folder has the same file.
    pub fn entries(&self) -> Result<Vec<Entry<'_>>, String> {
        let mut sized = Vec::new();
        for folder in [&self.folder].into_iter().chain(&self.other_folder) {
            let inputs =
                listing(folder).map_err(about(folder))?.into_iter().filter(|path| has_input_extension(path));
            sized.extend(inputs.map(|path| (length_of(&path), Entry::on_disk(&path))));
        }
        sized.extend(self.samples.iter().map(|path| (length_of(path), Entry::on_disk(path))));
        for file in &self.shipped {
            let path = self.folder.join(file.name);
            if has_input_extension(&path) && !holds(&path, file.contents) {
                sized.push((file.contents.len() as u64, Entry { path, shipped: Some(&self.shipped) }));
            }
        }
        sized.sort_by_cached_key(|(bytes, entry)| (*bytes, entry.path.clone()));
        sized.dedup_by(|(_, a), (_, b)| a.path == b.path);
        Ok(sized.into_iter().map(|(_, entry)| entry).collect())
    }

    pub fn is_sample(&self, entry: &Entry) -> bool {
        self.samples.contains(&entry.path)
    }

    /// Stores an entry, unless its input is there already, and returns the input's path.
    pub fn save(&self, entry: &NewEntry) -> io::Result<PathBuf> {
        // A copy of a sample's answer would outlive a correction of it.
        if let Some(sample) = self.samples.iter().find(|sample| has_tokens(sample, entry.input)) {
            return Ok(sample.clone());
        }
        let entry = &NewEntry { answer: entry.answer.filter(|_| self.keeps_answers), ..*entry };
        let path = self.path_of(entry.input);
        match File::open(&path).and_then(decode_any) {
            Ok(stored) if same_tokens(&stored, entry.input) => self.complete(entry, &path)?,
            Ok(_) => {
                return Err(io::Error::other(format!("{} is in the way, and is damaged", path.display())));
            }
            Err(_) => self.write(entry, &path)?,
        }
        Ok(path)
    }

    pub fn path_of(&self, input: &str) -> PathBuf {
        self.folder.join(hash(input)).with_extension("in")
    }

    /// Removes an entry that this run saved without an answer before shrinking it.
    pub fn withdraw(&self, path: &Path) {
        _ = fs::remove_file(path).and_then(|()| fs::remove_file(path.with_extension("json")));
    }

    /// Gives its answer to an entry that was saved before it had one.
    fn complete(&self, entry: &NewEntry, path: &Path) -> io::Result<()> {
        let stored = Entry::on_disk(path);
        match (entry.answer, stored.side_file(), stored.answer()) {
            (Some(answer), Ok(Some(_)), Ok(None)) => {
                stored.replace_answer(answer, Some(entry.side_file())).map(drop)
            }
            _ => Ok(()),
        }
    }

    /// Drafts every file before it renames any, so that a full disk leaves nothing behind.
    fn write(&self, entry: &NewEntry, path: &Path) -> io::Result<()> {
        fs::create_dir_all(&self.folder)?;
        let mut drafts = Vec::new();
        if let Some(answer) = entry.answer {
            drafts.push(("ans", draft(&self.folder, answer)?));
        }
        drafts.push(("json", draft(&self.folder, &entry.side_file().to_json())?));
        drafts.push(("in", draft(&self.folder, entry.input)?));
        for (extension, file) in drafts {
            // A file that is there already was saved by another run, and is as good.
            if let Err(failure) = file.persist_noclobber(path.with_extension(extension))
                && failure.error.kind() != ErrorKind::AlreadyExists
            {
                return Err(failure.error);
            }
        }
        Ok(())
    }
}

impl NewEntry<'_> {
    fn side_file(&self) -> SideFile {
        SideFile {
            solver: self.solver.to_owned(),
            kind: self.kind.to_owned(),
            case_id: self.case_id.map(String::from),
            answer: self.answer.map(hash_of_tokens),
        }
    }
}

/// Whether a file holds this input, however it is spaced. A file that cannot be read does not.
pub fn has_tokens(path: &Path, input: &str) -> bool {
    open_bounded(path).and_then(decode_any).is_ok_and(|stored| same_tokens(&stored, input))
}

fn length_of(path: &Path) -> u64 {
    path.metadata().map_or(0, |metadata| metadata.len())
}

fn holds(path: &Path, contents: &[u8]) -> bool {
    length_of(path) == contents.len() as u64 && fs::read(path).is_ok_and(|stored| stored == contents)
}
