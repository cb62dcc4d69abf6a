//! From a source file to the command line that runs it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::cache::Probed;
use super::compiler::Compiler;
use super::languages::{Language, Launch};
use super::{Setup, cache, java, precompiled};
use crate::text::clipped;

/// The first errors are the ones that matter.
const LONGEST_MESSAGE: usize = 8_000;

pub struct Built {
    pub command: Vec<OsString>,
    pub compiler: Compiler,
    pub probed: Probed,
    source: PathBuf,
}

impl Built {
    pub fn new(language: &'static Language, source: &Path, setup: &Setup) -> Result<Self, String> {
        let compiler = Compiler::new(language, setup.sanitize)?;
        let refusal = |message: String| does_not_compile(source, &message);
        let probed = Probed { at: SystemTime::now(), identity: compiler.identity(source) };
        let command = match language.launch {
            Launch::Native => {
                let build = |out: &Path| compile_native(&compiler, source, out).map_err(refusal);
                vec![cache::built(source, &probed, build)?.join("program").into()]
            }
            Launch::Jvm => {
                let build = |out: &Path| compile_java(&compiler, source, out).map_err(refusal);
                java::command(&cache::built(source, &probed, build)?, setup)?
            }
            Launch::Interpreted => {
                compiler.compile(source, Path::new(""), &[]).map_err(refusal)?;
                compiler.tool.words().chain([source.into()]).collect()
            }
        };
        Ok(Self { command, compiler, probed, source: source.to_owned() })
    }

    /// A second copy of a native program, with one more object file in it: in C and C++, before its own.
    pub fn linked_with(&self, object: &Path) -> Result<PathBuf, String> {
        let identity = [&self.probed.identity, object.as_os_str().as_encoded_bytes()].concat();
        let folder = if self.compiler.language.is_c_family {
            let own_object = Path::new(&self.command[0]).with_extension("o");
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

fn compile_native(compiler: &Compiler, source: &Path, out: &Path) -> Result<Vec<PathBuf>, String> {
    precompiled::with_header(compiler, source, |flags| compiler.compile(source, out, flags))?;
    Ok(cache::listed_in_makefile(&out.join("deps")))
}

/// The files beside the source are a second resort, since one of them may hide a class of the library.
fn compile_java(compiler: &Compiler, source: &Path, out: &Path) -> Result<Vec<PathBuf>, String> {
    let copy = java::named_copy(source, out)?;
    if compiler.compile(&copy, out, &[]).is_err() {
        let beside = source.parent().unwrap_or(source).to_string_lossy();
        compiler.compile(&copy, out, &["-sourcepath", &beside])?;
    }
    Ok(java::files_read(source, out))
}

fn does_not_compile(source: &Path, message: &str) -> String {
    format!("{} does not compile:\n{}", source.display(), clipped(message.trim_end(), LONGEST_MESSAGE))
}
