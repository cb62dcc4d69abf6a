//! Keeps every path that comes from a package inside that package.
//!
//! A package is often somebody else's, so neither a path in its files nor a symbolic link in it may make dissent read,
//! write or delete anything else. Each format checks all that it will open before it opens any of it.

use std::path::{Component, Path, PathBuf};

use dissent_engine::text::about;
use walkdir::{DirEntry, WalkDir};

use super::files::is_ignored;

pub struct Boundary {
    /// The package's folder, as the user named it.
    folder: PathBuf,
    /// The same folder with every link resolved.
    resolved: PathBuf,
}

impl Boundary {
    pub fn of(folder: &Path) -> Result<Self, String> {
        Ok(Self { folder: folder.to_owned(), resolved: folder.canonicalize().map_err(about(folder))? })
    }

    /// The path that the package means by `relative`, if that and everything below it stay inside.
    pub fn join(&self, relative: impl AsRef<Path>) -> Result<PathBuf, String> {
        let path = self.folder.join(require_relative_path(relative.as_ref())?);
        self.check(&path).map(|()| path)
    }

    /// Refuses a path that leads outside, or a folder with a link to the outside somewhere below it.
    pub fn check(&self, path: &Path) -> Result<(), String> {
        self.check_below(path, |entry| !is_ignored(entry))
    }

    /// Like [`check`](Self::check), for a folder that is copied whole, with the files that a reader passes over.
    pub fn check_whole(&self, folder: &Path) -> Result<(), String> {
        self.check_below(folder, |_| true)
    }

    fn check_below(&self, path: &Path, is_opened: fn(&DirEntry) -> bool) -> Result<(), String> {
        self.check_one(path)?;
        let walk = WalkDir::new(path).follow_links(true).min_depth(1).into_iter();
        // What cannot be listed cannot be read either, and the reader has the better message for that.
        let entries = walk.filter_entry(is_opened).flatten();
        entries.filter(|entry| entry.path_is_symlink()).try_for_each(|link| self.check_one(link.path()))
    }

    /// A file that is not there yet would be made in the nearest folder that is.
    fn check_one(&self, path: &Path) -> Result<(), String> {
        let nearest = path.ancestors().find_map(|it| Path::new(".").join(it).canonicalize().ok());
        if nearest.is_some_and(|it| it.starts_with(&self.resolved)) {
            return Ok(());
        }
        Err(format!(
            "{} leads outside the package; put a copy of what it links to in its place",
            path.display()
        ))
    }
}

/// Refuses a path that could leave the folder that it is relative to.
pub fn require_relative_path(path: &Path) -> Result<&Path, String> {
    if path.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir)) {
        return Ok(path);
    }
    Err(format!("`{}` may lead outside the package; write a relative path without `..`", path.display()))
}
