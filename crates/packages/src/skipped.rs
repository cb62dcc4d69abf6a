//! What a package holds that is not run or not understood, and whose verdict that leaves open.

use std::path::{Path, PathBuf};

use dissent_engine::verdict::{Doubt, DoubtKind};

/// A doubt names this many of the things that were skipped.
const MOST_NAMED: usize = 3;

#[derive(Clone)]
pub struct Skipped {
    pub path: PathBuf,
    pub reason: String,
    pub bears_on: BearsOn,
}

#[derive(Clone, Copy, PartialEq)]
pub enum BearsOn {
    Nothing,
    /// The verdict on the package, though not that on a program of the user's.
    ThePackage,
    AnySubmission,
}

impl BearsOn {
    /// The doubt that comes of those of the `skipped` things which bear on this.
    pub fn doubt_about<'a>(self, skipped: impl Iterator<Item = &'a Skipped>) -> Option<Doubt> {
        let unchecked = Vec::from_iter(skipped.filter(|it| it.bears_on == self));
        let named =
            unchecked.iter().take(MOST_NAMED).map(|it| format!("\n{}: {}", it.path.display(), it.reason));
        let more =
            (unchecked.len() > MOST_NAMED).then(|| format!("\nand {} more", unchecked.len() - MOST_NAMED));
        let list: String = named.chain(more).collect();
        let message = format!("what was skipped could change the verdict; fix or remove it:{list}");
        (!unchecked.is_empty()).then(|| Doubt::new(DoubtKind::Unfinished, message))
    }

    pub(crate) fn skipping(self, path: &Path, reason: impl Into<String>) -> Skipped {
        Skipped { path: path.to_owned(), reason: reason.into(), bears_on: self }
    }
}
