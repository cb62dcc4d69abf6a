//! From a source file to the command line that runs it.

use std::cell::Cell;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use dissent_engine::text::{about, clipped};

use super::cache::{self, Probed};
use super::compiler::Compiler;
use super::languages::{Language, UNUSED_FLAGS};
use super::{BuildCost, Setup, precompiled};

/// A compiler's message is cut at this length, since the first errors are the ones that matter.
const LONGEST_MESSAGE: usize = 8_000;
/// What GNU's, LLVM's and Apple's linkers say of a program without `main`.
const NO_MAIN: [&str; 3] =
    ["undefined reference to `main'", "undefined symbol: main\n", "\"_main\", referenced"];

pub struct Built {
    pub command: Vec<OsString>,
    pub compiler: Compiler,
    pub probed: Probed,
    pub source: PathBuf,
    /// The cost of the build, unless the source is only interpreted.
    pub cost: Option<BuildCost>,
}

impl Built {
    pub fn new(language: &'static Language, source: &Path, setup: &Setup) -> Result<Self, String> {
        let compiler = Compiler::new(language, source, setup)?;
        let mut probed = Probed { at: SystemTime::now(), identity: compiler.identity(source) };
        // A measured build is made without the precompiled header, so it needs a cache entry of its own.
        probed.identity.extend(setup.has_its_build_measured.then_some(b'!'));
        let build =
            SourceBuild { compiler: &compiler, source, setup, probed: &probed, cost: Cell::default() };
        let command = (language.start)(&build)?;
        let cost = build.cost.get();
        Ok(Self { command, compiler, probed, source: source.to_owned(), cost })
    }

    /// The text of the source, for guesses from the words in it.
    pub fn source_text(&self) -> Option<String> {
        Some(String::from_utf8_lossy(&fs::read(&self.source).ok()?).into_owned())
    }

    /// The object file of a program in C or C++.
    pub fn object(&self) -> Option<PathBuf> {
        self.compiler.language.is_c_family.then(|| Path::new(&self.command[0]).with_extension("o"))
    }

    /// A second copy of a native program, with one more object file in it: in C and C++, before its own.
    pub fn linked_with(&self, object: &Path) -> Result<PathBuf, String> {
        let identity = [&self.probed.identity, object.as_os_str().as_encoded_bytes()].concat();
        let folder = if let Some(own_object) = self.object() {
            cache::built(&own_object, &Probed { identity, at: SystemTime::now() }, |out| {
                self.compiler.link(object, out, &[&own_object.to_string_lossy()]).map(|()| Vec::new())
            })
        } else {
            cache::built(&self.source, &Probed { identity, ..self.probed }, |out| {
                self.compiler.compile(&self.source, out, &[&format!("-Clink-arg={}", object.display())])?;
                Ok(cache::listed_in_makefile(&out.join("deps")))
            })
        };
        Ok(folder?.join("program"))
    }
}

/// A source that is being built, with the steps that languages have in common.
pub struct SourceBuild<'a> {
    pub compiler: &'a Compiler,
    pub source: &'a Path,
    pub setup: &'a Setup,
    probed: &'a Probed,
    cost: Cell<Option<BuildCost>>,
}

impl SourceBuild<'_> {
    /// The folder that `build` fills, now or earlier. `build` returns the other files that it read.
    pub fn cached(&self, build: impl Fn(&Path) -> Result<Vec<PathBuf>, String>) -> Result<PathBuf, String> {
        let folder = cache::built(self.source, self.probed, |out| {
            BuildCost::record(out, || build(out).map_err(|message| self.refusal(&message)))
        })?;
        self.cost.set(BuildCost::recorded_in(&folder));
        Ok(folder)
    }

    /// Builds with a compiler that reads no other file of the user's.
    pub fn compiled_alone(&self) -> Result<PathBuf, String> {
        self.cached(|out| self.compiler.compile(self.source, out, &[]).map(|()| Vec::new()))
    }

    pub fn native(&self) -> Result<Vec<OsString>, String> {
        let Self { compiler, source, setup, .. } = *self;
        let out = self.cached(|out| {
            let compile = |flags: &[&str]| compiler.compile(source, out, flags);
            match setup.has_its_build_measured {
                true => compile(&[])?,
                false => precompiled::with_header(compiler, source, setup.precompiles_first, compile)?,
            }
            Ok(cache::listed_in_makefile(&out.join("deps")))
        })?;
        Ok(vec![out.join("program").into()])
    }

    /// Checks the syntax of a script, and gives the command that runs it.
    pub fn interpreted(&self, options: &[String]) -> Result<Vec<OsString>, String> {
        let contents = fs::read(self.source).map_err(about(self.source))?;
        let key = &[b"syntax", &self.probed.identity[..], &contents].concat();
        if cache::cached_text(key).is_none() {
            self.compiler
                .compile(self.source, Path::new(""), &[])
                .map_err(|message| self.refusal(&message))?;
            // Without the cache, the next command only has to check again.
            _ = cache::cache_text(key, "");
        }
        Ok(self
            .compiler
            .tool
            .words()
            .chain(options.iter().map(OsString::from))
            .chain([self.source.into()])
            .collect())
    }

    fn refusal(&self, message: &str) -> String {
        if NO_MAIN.iter().any(|words| message.contains(words)) {
            return format!(
                "{} has no `main`; a program has to read its input and print its answer",
                self.source.display()
            );
        }
        // After any error, GCC remarks on this flag, which is not the user's.
        let message = Vec::from_iter(message.lines().filter(|line| !line.contains(UNUSED_FLAGS))).join("\n");
        format!(
            "{} does not compile:\n{}",
            self.source.display(),
            clipped(message.trim_end(), LONGEST_MESSAGE)
        )
    }
}
