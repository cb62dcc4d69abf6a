//! The problem file in a package, and the flags for its keys. They may say only what the package does not.

use std::path::Path;
use std::time::Duration;

use dissent_packages::{Boundary, tidy_text_of};

use super::open::{Opened, open};
use super::source::Source;
use super::values::{Checked, Memory};
use crate::load::PROBLEM_FILE;
use crate::load::naming::Flag;

const KEYS: [&str; 5] = ["input", "like", "generator", "time-limit", "memory-limit"];

pub struct PackageOverrides {
    /// The inputs, if they are described or generated.
    pub inputs: Option<Opened>,
    /// The texts of the samples.
    pub samples: Vec<String>,
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<u64>,
}

impl PackageOverrides {
    /// Reads the problem file and the flags. The result is `None` for a file with a reference, which has no need of the
    /// package around it.
    pub fn open(folder: &Path, flags: &[Flag]) -> Result<Option<Self>, String> {
        let boundary = Boundary::of(folder)?;
        let path = Some(boundary.join(PROBLEM_FILE)?).filter(|path| path.exists());
        let source = Source::open(path.as_deref(), flags)?;
        let keys = source.keys()?;
        let names = source.names_of_keys();
        if path.is_some() && names.iter().any(|name| name == "reference") {
            return Ok(None);
        }
        if let Some(other) = names.iter().find(|name| !KEYS.contains(&name.as_str())) {
            return Err(source.error(other, format!("a package takes only `{}`", KEYS.join("`, `"))));
        }
        let settings = keys.settings(&source)?;
        let is_the_packages = |key: &str| flags.iter().all(|flag| flag.key != key);
        let samples = settings.samples.iter().filter(|_| is_the_packages("like")).cloned();
        let generator = settings.generator.iter().filter(|_| is_the_packages("generator"));
        for path in samples.chain(generator.flat_map(|it| it.spec.files(&it.folder))) {
            boundary.check(&path)?;
        }
        let are_stated = keys.input.is_some() || settings.generator.is_some();
        Ok(Some(Self {
            inputs: are_stated.then(|| open(path.as_deref(), flags)).transpose()?,
            samples: settings.samples.iter().map(|path| tidy_text_of(path)).collect::<Result<_, _>>()?,
            time_limit: keys.time_limit.map(|Checked(time)| time),
            memory_limit: keys.memory_limit.map(|Checked(Memory(bytes))| bytes),
        }))
    }
}
