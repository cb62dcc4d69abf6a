//! What searches keep beside the regression corpus, for one solver. None of it is replayed.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use dissent_engine::store::{Corpus, Entry, draft, hash, is_hash, listing};
use dissent_engine::text::to_bytes;

/// An input that is larger than this is cheaper to find again than to keep.
const LARGEST_SEED: usize = 1 << 20;

/// The inputs from which a guided search starts.
pub struct SeedCorpus {
    pub folder: PathBuf,
}

/// Saves the slowest input found for a solver, in the place of its last one.
pub fn save_slowest(corpus: &Corpus, solver: &str, input: &str) -> io::Result<PathBuf> {
    let folder = corpus.folder.join("slowest");
    let path = folder.join(format!("{}.in", label(solver)));
    fs::create_dir_all(&folder)?;
    draft(&folder, input)?.persist(&path)?;
    Ok(path)
}

impl SeedCorpus {
    pub fn beside(corpus: &Corpus, solver: &str) -> Self {
        Self { folder: corpus.folder.join("guided").join(label(solver)) }
    }
    pub fn entries(&self) -> Vec<Entry<'static>> {
        self.paths().iter().map(|path| Entry::on_disk(path)).collect()
    }

    /// Makes the folder hold these, and whatever the user has put there. Returns how many were small enough.
    pub fn replace(&self, inputs: impl Iterator<Item = String>) -> io::Result<usize> {
        fs::create_dir_all(&self.folder)?;
        let mut kept = HashSet::new();
        for input in inputs.filter(|input| input.len() <= LARGEST_SEED) {
            let path = self.folder.join(hash(&input)).with_extension("in");
            // A file that is cut short is merely skipped next time, so none is worth waiting for the disk.
            fs::write(&path, to_bytes(&input))?;
            kept.insert(path);
        }
        let is_ours = |path: &PathBuf| path.file_stem().is_some_and(|stem| is_hash(&stem.to_string_lossy()));
        self.paths()
            .iter()
            .filter(|path| is_ours(path) && !kept.contains(*path))
            .for_each(|path| _ = fs::remove_file(path));
        Ok(kept.len())
    }

    fn paths(&self) -> Vec<PathBuf> {
        let mut paths = listing(&self.folder).unwrap_or_default();
        paths.retain(|path| path.extension().is_some_and(|it| it == "in"));
        paths.sort();
        paths
    }
}

/// A file name that tells solvers apart, whatever they are called.
fn label(solver: &str) -> String {
    let name = Path::new(solver).file_name().unwrap_or_default().to_string_lossy();
    let plain: String =
        name.chars().map(|it| if it.is_ascii_alphanumeric() { it } else { '-' }).take(40).collect();
    format!("{plain}-{}", &hash(solver.trim_start_matches("./"))[..6])
}
