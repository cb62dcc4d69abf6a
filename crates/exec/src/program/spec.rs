//! How a user names a program, and how it is to be built and run.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use dissent_engine::runner::Limits;
use dissent_engine::text::decode_any;

use super::revision::Checkout;
use super::{NamedFiles, is_source};

/// This much of a source file is read for the dictionary.
const LONGEST_SOURCE: u64 = 1 << 20;

#[derive(Debug, Clone)]
pub struct Spec {
    /// A source file, an executable, `git:REV:FILE`, or `cmd:` and a command line. With arguments, also any command.
    pub name: String,
    /// The arguments, which are passed as written.
    pub arguments: Vec<String>,
}

impl Spec {
    pub fn named(name: &str) -> Self {
        Self { name: name.to_owned(), arguments: Vec::new() }
    }

    /// The text of each source file that the program names, itself or in its command line. Paths are relative to
    /// `base`.
    pub fn sources(&self, base: &Path) -> Vec<String> {
        let files = self.files(base).into_iter().filter_map(|path| File::open(path).ok());
        files.filter_map(|file| decode_any(file.take(LONGEST_SOURCE)).ok()).collect()
    }

    /// The paths of those source files.
    pub fn files(&self, base: &Path) -> Vec<PathBuf> {
        let command =
            command_line_in(&self.name).and_then(shlex::split).unwrap_or_else(|| vec![self.name.clone()]);
        let paths = command.iter().chain(&self.arguments).map(|word| base.join(word));
        paths.filter(|path| is_source(path) && path.is_file()).collect()
    }
}

pub fn command_line_in(name: &str) -> Option<&str> {
    name.strip_prefix("cmd:")
}

#[derive(Debug, Clone, Default)]
pub struct Setup {
    pub limits: Limits,
    pub sanitize: bool,
    /// Turns on the assertions of a language in which they are off by default.
    pub asserts: bool,
    pub files: NamedFiles,
    pub may_run_warm: bool,
    /// The language's name, where the extension is not to decide.
    pub language: Option<&'static str>,
    /// The name of a language that runs the same source, and is better at warm runs.
    pub warm_language: Option<&'static str>,
    /// The flag for a C++ standard, which overrides the judge's.
    pub cpp_standard: Option<String>,
    /// Whether so many programs are being built that `bits/stdc++.h` is precompiled first, and not in the background.
    pub precompiles_first: bool,
    /// Whether its [`BuildCost`](super::BuildCost) has to be a judge's, which has no precompiled header.
    pub has_its_build_measured: bool,
    /// Whether a Java source has to be named after its public class already.
    pub keeps_file_name: bool,
    /// The folders whose contents every run finds in its working folder.
    pub working_files: Vec<PathBuf>,
    /// More sources that the compiler is to be given. Their paths have to change whenever their contents do.
    pub companions: Vec<PathBuf>,
    /// The copy of a repository that the source is in, if it is from an earlier revision.
    pub checkout: Option<Checkout>,
}

impl Setup {
    pub fn within(limits: Limits) -> Self {
        Self { limits, ..Self::default() }
    }
}
