//! C, C++ and Rust, with the compiler's own calls at each block and each comparison.
//!
//! The copy is not optimized, since that would merge branches and lines.

use std::fs;
use std::path::Path;
use std::time::SystemTime;

use dissent_engine::runner::SourceMap;
use dissent_engine::text::about;

use super::lines;
use crate::program::build::Built;
use crate::program::cache::{self, Probed};
use crate::program::compiler::Compiler;
use crate::program::warm::recipe::{Recipe, native_runtime};

/// From GCC 15 on, `-O0` turns the library's assertions on, and they would end runs that the real build survives.
const C_FAMILY: &[&str] = &[
    "-O0",
    "-D_GLIBCXX_NO_ASSERTIONS",
    "-g1",
    "-gz=none",
    "-fno-lto",
    "-fsanitize-coverage=trace-pc,trace-cmp",
];
/// Without optimization, a plain `inline` function would have no definition.
const C: &[&str] = &["-fgnu89-inline"];
const CLANG: &[&str] = &["-fsanitize-coverage=no-prune", "-fno-sanitize-link-runtime"];
const RUST: &[&str] = &[
    "-Copt-level=0",
    "-Cdebug-assertions=off",
    "-Cdebuginfo=line-tables-only",
    "-Cstrip=none",
    "-Cpasses=sancov-module",
    "-Cllvm-args=-sanitizer-coverage-level=3",
    "-Cllvm-args=-sanitizer-coverage-trace-pc",
    "-Cllvm-args=-sanitizer-coverage-trace-compares",
    "-Cllvm-args=-sanitizer-coverage-prune-blocks=0",
];

pub fn traced(built: &Built) -> Result<(Recipe, SourceMap), String> {
    let source = &built.source;
    let compiler = built.compiler.without_sanitizers_but(flags(built, &native_runtime("traced.c", "-O2")?));
    // The line table names the source by its path, so a copy of it elsewhere needs a build of its own.
    let identity = [&compiler.identity(source), source.as_os_str().as_encoded_bytes()].concat();
    let folder = cache::built(source, &Probed { identity, at: SystemTime::now() }, |out| {
        compile(&compiler, source, out)?;
        let read = cache::listed_in_makefile(&out.join("deps"));
        Ok(read.into_iter().filter(|file| !file.starts_with(out)).collect())
    })?;
    let program = folder.join("program");
    let source_map =
        lines::source_map(&program, source).map_err(|error| format!("its line table: {error}"))?;
    Ok((Recipe::of(vec![program.into()]), source_map))
}

/// `#pragma GCC optimize` wins over `-O0`. A source that has one is built from a copy without it, under its own name.
fn compile(compiler: &Compiler, source: &Path, out: &Path) -> Result<(), String> {
    let text = fs::read(source).map_err(about(source))?;
    let lines = || text.split_inclusive(|&byte| byte == b'\n');
    let optimizes = |line: &[u8]| {
        let line = String::from_utf8_lossy(line).replace(['\u{feff}', ' ', '\t'], "");
        line.starts_with("#pragmaGCCoptimize") && !line.contains("/*") && !line.trim_end().ends_with('\\')
    };
    let (Some(folder), Some(name), true) = (source.parent(), source.file_name(), lines().any(optimizes))
    else {
        return compiler.compile(source, out, &[]);
    };
    let copy = out.join(name);
    let kept: Vec<&[u8]> = lines().map(|line| if optimizes(line) { b"\n" } else { line }).collect();
    fs::write(&copy, kept.concat()).map_err(about(&copy))?;
    let folder = folder.display();
    let from = out.display();
    compiler.compile(
        &copy,
        out,
        &[&format!("-iquote{folder}"), &format!("-fdebug-prefix-map={from}={folder}")],
    )
}

fn flags(built: &Built, runtime: &Path) -> Vec<String> {
    let language = built.compiler.language;
    let runtime = runtime.display().to_string();
    let owned = |flags: &[&str]| flags.iter().copied().map(String::from).collect::<Vec<_>>();
    if !language.is_c_family {
        return [owned(RUST), vec![format!("-Clink-arg={runtime}")]].concat();
    }
    let version = String::from_utf8_lossy(&built.probed.identity);
    let of_compiler = if version.contains("clang version") { CLANG } else { &[] };
    let of_language = if language.name == "C" { C } else { &[] };
    owned(&[C_FAMILY, of_compiler, of_language, &["-Xlinker", &runtime]].concat())
}
