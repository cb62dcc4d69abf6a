//! The usual names of a problem's programs.

use std::path::{Path, PathBuf};

use dissent_exec::is_source;

use super::{either_of, lowercase_stem};

/// What the program in one role is usually called.
pub struct UsualName {
    pub key: &'static str,
    /// What contestants call it.
    pub name: &'static str,
    /// The names of its file, in lower case and with nothing between their words.
    stems: &'static [&'static str],
    /// The keys that take its place, or that cannot stand beside it.
    displaced_by: &'static [&'static str],
}

pub const BRUTE_FORCE: UsualName = UsualName {
    key: "reference",
    name: "brute force",
    stems: &["brute", "bruteforce", "bf", "naive", "slow", "stupid", "reference", "correct"],
    displaced_by: &["interactor"],
};
const GENERATOR: UsualName = UsualName {
    key: "generator",
    name: "generator",
    stems: &["gen", "generate", "generator"],
    displaced_by: &["input"],
};

pub const CHECKER: UsualName = UsualName {
    key: "checker",
    name: "checker",
    stems: &["check", "checker"],
    displaced_by: &["tolerance", "interactor"],
};
pub const VALIDATOR: UsualName = UsualName {
    key: "validator",
    name: "validator",
    stems: &["val", "validate", "validator"],
    displaced_by: &[],
};

/// The interactor comes first, since it displaces others.
pub const USUAL_NAMES: [UsualName; 5] = [
    UsualName { key: "interactor", name: "interactor", stems: &["interactor"], displaced_by: &[] },
    BRUTE_FORCE,
    GENERATOR,
    CHECKER,
    VALIDATOR,
];

impl UsualName {
    /// Whether these keys leave the role to be found.
    pub fn is_open(&self, keys: &[String]) -> bool {
        !keys.iter().any(|key| key == self.key || self.displaced_by.contains(&key.as_str()))
    }

    /// The file in this role. One that is named after the solution, as `a_brute.py` is, comes before a plain `brute.py`.
    pub fn find(&self, solution: &Path, files: &[PathBuf]) -> Result<Option<PathBuf>, String> {
        let named_after = |owner: &str| Vec::from_iter(files.iter().filter(|file| self.fits(file, owner)));
        let own = Some(named_after(&letters_of(solution))).filter(|own| !own.is_empty());
        match &own.unwrap_or_else(|| named_after(""))[..] {
            [] => Ok(None),
            [only] => Ok(Some(only.to_path_buf())),
            several => Err(format!(
                "which is the {}, {}? Say so with --{} {}",
                self.name,
                either_of(several),
                self.key,
                crate::report::quoted(&[several[0].to_string_lossy()])
            )),
        }
    }

    fn fits(&self, file: &Path, owner: &str) -> bool {
        let name = letters_of(file);
        let is_its_name = |stem: &&str| name == format!("{owner}{stem}") || name == format!("{stem}{owner}");
        self.stems.iter().any(is_its_name) && is_source(file) && file.is_file()
    }
}

/// Whether a source is named like a program in some role, for any of these files.
pub fn has_a_role(source: &Path, files: &[PathBuf]) -> bool {
    let mut owners =
        files.iter().filter(|file| is_source(file)).map(|file| letters_of(file)).chain([String::new()]);
    owners.any(|owner| USUAL_NAMES.iter().any(|role| role.fits(source, &owner)))
}

pub fn has_a_brute_force_or_generator(solution: &Path, files: &[PathBuf]) -> bool {
    [BRUTE_FORCE, GENERATOR].iter().any(|role| role.find(solution, files) != Ok(None))
}

fn letters_of(file: &Path) -> String {
    lowercase_stem(file).chars().filter(|c| c.is_alphanumeric()).collect()
}
