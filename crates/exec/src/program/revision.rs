//! A program as it was at a git revision, which users write `git:REV:FILE`.
//!
//! The revision's files are copied into the cache through an index of their own, so the user's checkout is left alone.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::os::unix::ffi::OsStrExt;
use std::path::{self, Path, PathBuf};
use std::process::Command;

use dissent_engine::text::about;

use super::{cache, temporary_folder};

const PREFIX: &str = "git:";
/// A repository may hold many large tests, and no source is as large as this.
const LARGEST_COPIED: u64 = 4 << 20;
const TEST_EXTENSIONS: [&str; 2] = ["in", "ans"];

/// The copy of a repository at one revision.
#[derive(Debug, Clone)]
pub struct Checkout {
    work_tree: PathBuf,
    copy: PathBuf,
}

/// The name of a file at a revision.
pub fn at_revision(revision: &str, file: &str) -> String {
    format!("{PREFIX}{revision}:{file}")
}

/// The revision and the file in such a name.
pub fn revision_in(name: &str) -> Option<(&str, &str)> {
    name.strip_prefix(PREFIX)?.split_once(':')
}

impl Checkout {
    /// Copies the repository that `file` is in, and gives the file's copy too.
    pub(super) fn of(revision: &str, file: &Path) -> Result<(Self, PathBuf), String> {
        let name = file.display();
        let real = match file.canonicalize() {
            Ok(real) => real,
            // The file may have been deleted since.
            Err(_) => path::absolute(file).map_err(about(file))?,
        };
        let folder = real.parent().unwrap_or(&real);
        let work_tree = git(folder, &["rev-parse", "--show-toplevel"], |_| ())
            .map_err(|why| format!("{name} has no earlier version in git: {why}"))?;
        let work_tree = PathBuf::from(OsStr::from_bytes(work_tree.trim_ascii_end()));
        let tree = git(
            &work_tree,
            &["rev-parse", "--verify", "--end-of-options", &format!("{revision}^{{tree}}")],
            |_| (),
        )
        .map_err(|_| format!("git knows no revision `{revision}`"))?;
        let tree = String::from_utf8_lossy(tree.trim_ascii_end()).into_owned();
        let copy =
            cache::made(format!("git tree {tree}").as_bytes(), |out| copy_tree(&work_tree, &tree, out))?;
        let checkout = Self { work_tree, copy };
        let copied =
            checkout.copy_of(&real).ok_or_else(|| format!("{name} is not in the revision `{revision}`"))?;
        Ok((checkout, copied))
    }

    /// What stands for a file or a folder of the work tree, if the revision has it.
    pub(super) fn copy_of(&self, path: &Path) -> Option<PathBuf> {
        let real = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        Some(self.copy.join(real.strip_prefix(&self.work_tree).ok()?)).filter(|copy| copy.exists())
    }

    pub(super) fn original_of(&self, copy: &Path) -> PathBuf {
        self.work_tree.join(copy.strip_prefix(&self.copy).unwrap_or(copy))
    }

    /// Puts the revision in the place of the copy's folder, in a compiler's message.
    pub(super) fn with_names_at(&self, revision: &str, message: &str) -> String {
        message.replace(&format!("{}/", self.copy.display()), &at_revision(revision, ""))
    }
}

fn copy_tree(repository: &Path, tree: &str, out: &Path) -> Result<(), String> {
    let mut wanted = Vec::new();
    for entry in git(repository, &["ls-tree", "-r", "-l", "-z", tree], |_| ())?.split(|&byte| byte == 0) {
        let Some(tab) = entry.iter().position(|&byte| byte == b'\t') else { continue };
        let path = Path::new(OsStr::from_bytes(&entry[tab + 1..]));
        let is_a_test = path.extension().is_some_and(|own| TEST_EXTENSIONS.iter().any(|&it| own == it));
        match Vec::from_iter(String::from_utf8_lossy(&entry[..tab]).split_whitespace())[..] {
            // A submodule that was never fetched is missing for the present version too.
            [_, "commit", commit, _] if repository.join(path).join(".git").exists() => {
                copy_tree(&repository.join(path), commit, &out.join(path))?;
            }
            [_, "blob", _, size]
                if !is_a_test && size.parse().is_ok_and(|size: u64| size <= LARGEST_COPIED) =>
            {
                wanted.extend([path.as_os_str().as_bytes(), b"\0"].concat());
            }
            _ => {}
        }
    }
    let scratch = temporary_folder().map_err(about(out))?;
    let list = &scratch.path().join("list");
    let list = fs::write(list, wanted).and_then(|()| File::open(list)).map_err(about(list))?;
    let index = &scratch.path().join("index");
    git(repository, &["read-tree", "--no-sparse-checkout", tree], |git| {
        _ = git.env("GIT_INDEX_FILE", index)
    })?;
    git(repository, &["checkout-index", "--stdin", "-z"], |git| {
        let mut prefix = OsStr::new("--prefix=").to_owned();
        prefix.push(out.join(""));
        git.arg(prefix).env("GIT_INDEX_FILE", index).env("GIT_LFS_SKIP_SMUDGE", "1").stdin(list);
    })
    .map(drop)
}

/// What git prints. `prepare` adds to its command.
fn git(folder: &Path, arguments: &[&str], prepare: impl FnOnce(&mut Command)) -> Result<Vec<u8>, String> {
    let mut command = Command::new("git");
    // A split index would leave its shared part in the repository.
    prepare(command.arg("-C").arg(folder).args(["-c", "core.splitIndex=false"]).args(arguments));
    let output = command.output().map_err(|error| format!("git cannot be run: {error}"))?;
    match output.status.success() {
        true => Ok(output.stdout),
        false => Err(String::from_utf8_lossy(&output.stderr).trim().trim_start_matches("fatal: ").to_owned()),
    }
}
