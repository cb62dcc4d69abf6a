//! A program as a package holds it: a file or a folder, to be built with files and constants of the package's.
//!
//! It is built from a copy in the cache, so that it sees none of its neighbours and leaves nothing in the package.

mod checktestdata;
mod language;
mod scripts;

use std::collections::BTreeMap;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use dissent_engine::store::open_bounded;
use dissent_engine::text::{about, from_bytes, to_bytes};
use dissent_exec::{Program, Setup, Spec, cached_folder, missing_tool};

use self::language::Language;
use super::files::{children, extension_of, files_in, is_a_header, name_of};

#[derive(Clone)]
pub struct ProgramFiles {
    pub path: PathBuf,
    /// Kattis's code for the language, if the package says which it is.
    pub language: Option<String>,
    /// The file or the class to start, if the package says.
    pub entry: Option<String>,
    pub context: BuildContext,
    /// Whether the program is the user's, and no part of the package.
    pub is_the_users: bool,
}

#[derive(Clone, Default)]
pub struct BuildContext {
    /// The included files, by Kattis's code for the language that they are for, or under `default` for any other.
    pub included: Arc<BTreeMap<String, Vec<PathBuf>>>,
    /// What stands for each `{{name}}`.
    pub constants: Arc<BTreeMap<String, String>>,
    /// Whether to prefer PyPy. Kattis runs Python under it, so that is what its time limits are made for.
    pub prefers_pypy: bool,
    /// Whether the program is a judge, which may be a checktestdata file, or have `build` and `run` scripts.
    pub is_a_judge: bool,
}

pub enum BuildError {
    /// The file is no program, or none that can be run here.
    Skipped(String),
    Broken(String),
}

/// Contents, by their paths within a program's folder.
type Files = BTreeMap<PathBuf, Vec<u8>>;

impl ProgramFiles {
    pub fn new(path: &Path, context: &BuildContext) -> Self {
        Self {
            path: path.to_owned(),
            language: None,
            entry: None,
            context: context.clone(),
            is_the_users: false,
        }
    }

    pub fn of_the_users(name: &str, context: &BuildContext) -> Self {
        Self { is_the_users: true, ..Self::new(Path::new(name), context) }
    }

    pub fn name(&self) -> &str {
        let stem = self.path.file_stem().and_then(|stem| stem.to_str());
        stem.filter(|_| !self.path.is_dir()).unwrap_or(name_of(&self.path))
    }

    pub fn build(&self, setup: Setup) -> Result<Program, BuildError> {
        let mut files = self.read(&self.path)?;
        if self.context.is_a_judge && scripts::are_among(&files) {
            return scripts::build(&files, setup).map_err(|error| self.broken(&error));
        }
        if self.context.is_a_judge && extension_of(&self.path) == "ctd" {
            return checktestdata::build(&files, setup).map_err(|error| self.broken(&error));
        }
        let language = self.language_of(&files)?;
        let built_as = language.built_as(self.context.prefers_pypy);
        if let Some(message) = missing_tool(built_as) {
            return Err(BuildError::Skipped(message));
        }
        for path in self.headers_beside()?.iter().chain(self.context.included_for(language.code)) {
            files.extend(self.read(path)?);
        }
        let (entry, others) = language.entry_among(&files, self.entry.as_deref());
        let folder = copy(&files, |_| Ok(()))?;
        let companions = others.iter().map(|source| folder.join(source)).collect();
        let spec = Spec::named(&folder.join(entry).to_string_lossy());
        let own_folder =
            if self.path.is_dir() { &self.path } else { self.path.parent().unwrap_or(&self.path) };
        let as_in_the_package = |error: String| {
            error.replace(&*folder.join("").to_string_lossy(), &own_folder.join("").to_string_lossy())
        };
        let setup = Setup { language: Some(built_as), companions, ..setup };
        Ok(Program::new(&spec, Path::new(""), setup).map_err(as_in_the_package)?)
    }

    /// Builds a program that cannot be done without. A user's stays where it is, unless the package adds to it.
    pub fn build_anyway(&self, setup: Setup) -> Result<Program, String> {
        let prefers_pypy = self.context.prefers_pypy;
        let language = Language::of_file(&self.path);
        let is_added_to = language.is_some_and(|it| !self.context.included_for(it.code).is_empty());
        if !self.is_the_users || self.path.is_dir() || is_added_to {
            return self.build(setup).map_err(|unbuilt| unbuilt.message(&self.path));
        }
        let language = language
            .filter(|it| prefers_pypy && it.code == language::PYTHON.code)
            .map(|it| it.built_as(true));
        Program::new(&Spec::named(&self.path.to_string_lossy()), Path::new(""), Setup { language, ..setup })
    }

    /// Whether the program is one file, in no language.
    pub fn is_a_stray(&self) -> bool {
        self.path.is_file() && Language::of_file(&self.path).is_none()
    }

    /// The text of its own source files, for the dictionary.
    pub fn sources(&self) -> Vec<String> {
        let files = files_in(&self.path).unwrap_or_default();
        files.iter().flat_map(|file| Spec::named(&file.to_string_lossy()).sources(Path::new(""))).collect()
    }

    fn language_of(&self, files: &Files) -> Result<&'static Language, BuildError> {
        let found = match &self.language {
            Some(code) => Language::coded(code).ok_or(format!("dissent does not run the language `{code}`")),
            None => Language::of(files).ok_or("it is in no language that dissent runs".to_owned()),
        };
        found.map_err(BuildError::Skipped)
    }

    /// The headers beside the program. A judge or a user's program that is a lone source in C or C++ may count on them.
    fn headers_beside(&self) -> Result<Vec<PathBuf>, String> {
        if self.path.is_dir() || !(self.context.is_a_judge || self.is_the_users) {
            return Ok(Vec::new());
        }
        let mut files = children(&Path::new(".").join(&self.path).with_file_name(""))?;
        files.retain(|file| is_a_header(file));
        Ok(files)
    }

    fn read(&self, path: &Path) -> Result<Files, String> {
        let base = if path.is_dir() { path } else { path.parent().unwrap_or(path) };
        let read = |file: PathBuf| {
            let mut bytes = Vec::new();
            open_bounded(&file).and_then(|mut it| it.read_to_end(&mut bytes)).map_err(about(&file))?;
            let filled_in = to_bytes(&self.context.filled_in(from_bytes(bytes))).into_owned();
            Ok((file.strip_prefix(base).unwrap_or(&file).to_owned(), filled_in))
        };
        path.metadata().map_err(about(path))?;
        files_in(path)?.into_iter().map(read).collect()
    }

    fn broken(&self, error: &str) -> BuildError {
        BuildError::Broken(format!("{}: {error}", self.path.display()))
    }
}

impl BuildContext {
    pub fn for_judges(&self) -> Self {
        Self {
            constants: self.constants.clone(),
            prefers_pypy: self.prefers_pypy,
            is_a_judge: true,
            ..Self::default()
        }
    }

    pub fn filled_in(&self, text: String) -> String {
        let fill_in =
            |text: String, (name, value): (&String, &String)| text.replace(&format!("{{{{{name}}}}}"), value);
        self.constants.iter().fold(text, fill_in)
    }

    fn included_for(&self, language: &str) -> &[PathBuf] {
        self.included.get(language).or(self.included.get("default")).map_or(&[], Vec::as_slice)
    }
}

impl BuildError {
    /// The error message, for a program that cannot be done without.
    pub fn message(self, path: &Path) -> String {
        match self {
            Self::Skipped(reason) => format!("{} cannot be run: {reason}", path.display()),
            Self::Broken(message) => message,
        }
    }
}

impl From<String> for BuildError {
    fn from(message: String) -> Self {
        Self::Broken(message)
    }
}

/// The folder in the cache with these files, and with what `prepare` has made of them.
fn copy(files: &Files, prepare: impl Fn(&Path) -> Result<(), String>) -> Result<PathBuf, String> {
    let key: Vec<_> = files.iter().map(|(path, contents)| (path, blake3::hash(contents))).collect();
    cached_folder(format!("{key:?}").as_bytes(), |folder| {
        for (path, contents) in files {
            let path = folder.join(path);
            let written =
                path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(&path, contents));
            written.map_err(about(&path))?;
        }
        prepare(folder)
    })
}
