//! Builds, kept by content.
//!
//! `KEY.json` lists the other files that the last build of a source read. The hash of the key and of
//! those files' contents names the folder with the result. Both appear by an atomic rename, so any
//! number of runs can share the cache.

mod texts;
mod upkeep;

use std::collections::BTreeMap;
use std::path::{self, Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::SystemTime;
use std::{env, fs, io};

use dissent_engine::store::draft;
use dissent_engine::text::about;
use dissent_engine::work::locked;
use tempfile::TempDir;

pub use texts::{cache_text, cached_text};

/// This stands for the source's folder in the list, so that a copy of a project hits the same entry.
const BESIDE: &str = "{source-folder}";

/// Everything but the source that decides what is built, as it was at some time.
pub struct Probed {
    pub identity: Vec<u8>,
    pub at: SystemTime,
}

/// The folder in which `source` is built, calling `build` to fill it if need be. `build` returns the files that it
/// read.
pub fn built(
    source: &Path,
    compiler: &Probed,
    build: impl Fn(&Path) -> Result<Vec<PathBuf>, String>,
) -> Result<PathBuf, String> {
    let start = compiler.at;
    let contents = fs::read(source).map_err(about(source))?;
    let builds = SourceBuilds::new(source.parent().unwrap_or(source), &[&compiler.identity, &contents])?;
    if let Some(folder) = builds.find() {
        return Ok(folder);
    }
    let out = builds.new_folder().map_err(|error| builds.error(error))?;
    let mut read = build(out.path())?;
    if was_edited_since(source, start) || read.iter().any(|file| was_edited_since(file, start)) {
        // The result may be of either version, so it is good for this run only.
        return Ok(out.keep());
    }
    read.retain(|file| file != source);
    builds.keep(out.path(), &read).map_err(|error| builds.error(error))
}

/// The folder for what `key` alone decides, calling `fill` to fill it if need be.
pub fn made(key: &[u8], fill: impl Fn(&Path) -> Result<(), String>) -> Result<PathBuf, String> {
    /// A lock for each key keeps programs that are built in parallel from each building their runtime.
    static LOCKS: Mutex<BTreeMap<[u8; blake3::OUT_LEN], Arc<Mutex<()>>>> = Mutex::new(BTreeMap::new());
    let builds = SourceBuilds::new(Path::new(""), &[key])?;
    let lock = locked(&LOCKS).entry(builds.key.into()).or_default().clone();
    let _turn = locked(&lock);
    if let Some(folder) = builds.find() {
        return Ok(folder);
    }
    let out = builds.new_folder().map_err(|error| builds.error(error))?;
    fill(out.path())?;
    builds.keep(out.path(), &[]).map_err(|error| builds.error(error))
}

/// The builds of one source by one compiler.
struct SourceBuilds<'a> {
    root: PathBuf,
    source_folder: &'a Path,
    key: blake3::Hash,
    /// The most bytes that the whole cache may take.
    size_limit: u64,
}

impl<'a> SourceBuilds<'a> {
    fn new(source_folder: &'a Path, parts_of_key: &[&[u8]]) -> Result<Self, String> {
        let root = root().ok_or("set DISSENT_CACHE to a folder for builds")?;
        Ok(Self {
            root,
            source_folder,
            key: blake3::hash(&parts_of_key.concat()),
            size_limit: upkeep::size_limit()?,
        })
    }

    /// The build that fits the listed files as they are now.
    fn find(&self) -> Option<PathBuf> {
        let listed: Vec<PathBuf> = serde_json::from_slice(&fs::read(self.list()).ok()?).ok()?;
        let folder = self.folder_for(&listed);
        upkeep::take_into_use(&folder).then_some(folder)
    }

    fn new_folder(&self) -> io::Result<TempDir> {
        fs::create_dir_all(&self.root)?;
        let folder = tempfile::Builder::new().prefix(upkeep::UNFINISHED).tempdir_in(&self.root)?;
        upkeep::hold(folder.path())?;
        Ok(folder)
    }

    /// Moves a finished build into place, and lists the files that it read.
    fn keep(&self, out: &Path, read: &[PathBuf]) -> io::Result<PathBuf> {
        let listed: Vec<PathBuf> =
            read.iter().map(|file| rebased(file, self.source_folder, BESIDE)).collect();
        let folder = self.folder_for(&listed);
        upkeep::write_manifest(out)?;
        // If another run got there first, its result is as good.
        if fs::rename(out, &folder).is_err() && !upkeep::take_into_use(&folder) {
            fs::rename(out, &folder)?;
        }
        draft(&self.root, &serde_json::to_string(&listed)?)?.persist(self.list())?;
        upkeep::trim(&self.root, self.size_limit);
        Ok(folder)
    }

    fn list(&self) -> PathBuf {
        self.named(self.key).with_extension("json")
    }

    fn folder_for(&self, listed: &[PathBuf]) -> PathBuf {
        let mut hasher = blake3::Hasher::new_keyed(self.key.as_bytes());
        for file in listed {
            let contents = fs::read(rebased(file, BESIDE, self.source_folder)).unwrap_or_default();
            hasher.update(blake3::hash(&contents).as_bytes());
        }
        self.named(hasher.finalize())
    }

    fn named(&self, hash: blake3::Hash) -> PathBuf {
        self.root.join(&hash.to_hex()[..32])
    }

    fn error(&self, error: io::Error) -> String {
        format!("the build cache {}: {error}; set DISSENT_CACHE to another folder", self.root.display())
    }
}

fn root() -> Option<PathBuf> {
    let root = match env::var_os("DISSENT_CACHE") {
        Some(chosen) => PathBuf::from(chosen),
        None => dirs::cache_dir()?.join("dissent"),
    };
    path::absolute(root).ok()
}

/// `file` with `to` in the place of `from`, if it starts so.
fn rebased(file: &Path, from: impl AsRef<Path>, to: impl AsRef<Path>) -> PathBuf {
    file.strip_prefix(from).map_or_else(|_| file.to_owned(), |rest| to.as_ref().join(rest))
}

/// A time in the future is a wrong clock's, and no edit.
fn was_edited_since(file: &Path, start: SystemTime) -> bool {
    let modified = file.metadata().and_then(|metadata| metadata.modified());
    modified.is_ok_and(|at| (start..SystemTime::now()).contains(&at))
}

pub fn listed_in_makefile(path: &Path) -> Vec<PathBuf> {
    let makefile = fs::read(path).unwrap_or_default();
    prerequisites(&String::from_utf8_lossy(&makefile))
}

/// The files after the colon in the first rule of a makefile.
fn prerequisites(makefile: &str) -> Vec<PathBuf> {
    /// No file name holds a zero byte, so that can stand for an escaped space while the rest are split at.
    const KEPT_SPACE: &str = "\0";
    let joined = makefile.replace("\\\n", " ");
    let first_rule = joined.lines().next().unwrap_or_default();
    let (_, files) = first_rule.split_once(": ").unwrap_or_default();
    let unescaped = |word: &str| word.replace(KEPT_SPACE, " ").replace("\\#", "#").replace("$$", "$").into();
    files.replace("\\ ", KEPT_SPACE).split(' ').filter(|word| !word.is_empty()).map(unescaped).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn escaped_names_are_read_from_a_makefile() {
        let files = super::prerequisites("/out/program: /a\\ b/x.cpp \\\n /a\\ b/\\#1$$.h\n\nother: z\n");
        assert_eq!(files, ["/a b/x.cpp", "/a b/#1$.h"].map(std::path::PathBuf::from));
    }
}
