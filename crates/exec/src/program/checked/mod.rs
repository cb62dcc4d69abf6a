//! Copies of a program that are built to show its undefined behaviour, or in Rust its overflows.
//!
//! In C and C++, the first copy has sanitizers and the library's assertions, and fills each local variable with a negative pattern
//! before use. A negative value can pass for a right start, as that of a maximum. So if the compiler suspects a variable,
//! a second copy starts on a stack that is full of a positive pattern.

mod report;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::SystemTime;

use dissent_engine::runner::UninitializedUse;
use dissent_engine::text::about;

pub use self::report::{Report, is_overflow};
use super::build::Built;
use super::cache::{self, Probed};
use super::compiler::{Compiler, OVERFLOW_CHECKS};
use super::environment::SanitizerOptions;
use super::{Program, precompiled};

const ALWAYS: &[&str] = &["-O1", "-g1", "-D_GLIBCXX_ASSERTIONS", "-Wuninitialized", "-Wno-error"];
/// An overflow is reported and the program goes on, since it may be a hash's. The checks that are left out, such as those
/// of alignment and of empty arrays, find faults that no judge's machine shows.
const SANITIZERS: &[&str] = &[
    ADDRESSES,
    "-fsanitize=bounds,null,return,unreachable,bool,integer-divide-by-zero",
    "-fsanitize=signed-integer-overflow,shift,float-cast-overflow,builtin",
    "-fno-sanitize-recover=bounds,null,bool,integer-divide-by-zero",
];
const ADDRESSES: &str = "-fsanitize=address";
/// These checks need no library, since they only stop the program.
const TRAPS: &[&str] =
    &["-fsanitize=bounds,null,return,unreachable,bool", "-fsanitize-undefined-trap-on-error"];
const PATTERN: &[&str] = &["-ftrivial-auto-var-init=pattern"];
/// The checks to try, from the most to the fewest. An older compiler has no patterns.
const LEVELS: [[&[&str]; 2]; 5] =
    [[SANITIZERS, PATTERN], [SANITIZERS, &[]], [TRAPS, PATTERN], [TRAPS, &[]], [&[], &[]]];

const FILL_STACK: &str = include_str!("fill_stack.h");
const WARNINGS: &str = "warnings";

/// Looking up the lines of a stack trace takes many times as long as a run does, so a search goes without.
const QUIET: SanitizerOptions = SanitizerOptions {
    address: "symbolize=0:alloc_dealloc_mismatch=0:new_delete_type_mismatch=0:max_malloc_fill_size=1048576",
    undefined: "symbolize=0:print_stacktrace=0",
};
const VERBOSE: SanitizerOptions = SanitizerOptions {
    address: "handle_abort=1:alloc_dealloc_mismatch=0:new_delete_type_mismatch=0:max_malloc_fill_size=1048576",
    undefined: "print_stacktrace=1",
};

pub struct CheckedProgram {
    pub quiet: Program,
    /// The same executable, whose reports name lines.
    pub verbose: Program,
    pub warnings: Vec<UninitializedUse>,
    /// The folder of the user's source, in which the user's own lines are.
    pub source_folder: PathBuf,
}

impl CheckedProgram {
    pub fn finds_nothing_on(&self, input: &str) -> bool {
        let run = self.quiet.run(&self.quiet.invocation(input));
        run.is_ok_and(|finished| {
            finished.status.success() && Report(&finished.stderr).overflows().next().is_none()
        })
    }
}

impl Program {
    /// A program that the user has had built with sanitizers needs no copy.
    pub fn has_checked_programs(&self) -> bool {
        self.built.as_ref().is_some_and(|Built { compiler, .. }| {
            (compiler.language.is_c_family || compiler.is_rust()) && !compiler.sanitizes()
        })
    }

    pub fn checked_programs(&self) -> Result<Vec<CheckedProgram>, String> {
        let built = self.built.as_ref().ok_or("it is not named as a source file")?;
        let source_folder = built.source.parent().unwrap_or(&built.source);
        let first =
            if built.compiler.is_rust() { with_overflow_checks(built) } else { with_most_checks(built) }?;
        let warnings = fs::read_to_string(first.join(WARNINGS)).unwrap_or_default();
        let warnings = report::uninitialized_uses(&warnings, source_folder);
        let second = (!warnings.is_empty()).then(|| with_filled_stack(built).ok()).flatten();
        let copy = |folder: PathBuf| CheckedProgram {
            quiet: self.copy_in(&folder, QUIET),
            verbose: self.copy_in(&folder, VERBOSE),
            warnings: warnings.clone(),
            source_folder: source_folder.to_owned(),
        };
        Ok([first].into_iter().chain(second).map(copy).collect())
    }

    fn copy_in(&self, folder: &Path, sanitizer_options: SanitizerOptions) -> Self {
        Self {
            arguments: self.arguments.clone(),
            files: self.files.clone(),
            working_files: self.working_files.clone(),
            limits: self.limits.with_sanitizers(),
            sanitizer_options,
            ..Self::from_command(vec![folder.join("program").into()], self.limits)
        }
    }
}

fn with_overflow_checks(built: &Built) -> Result<PathBuf, String> {
    let compiler = &built.compiler.without_sanitizers_but(vec![OVERFLOW_CHECKS.to_owned()]);
    cached(compiler, &built.source, |out| compiler.compile_with_warnings(&built.source, out, &[]))
}

fn with_most_checks(built: &Built) -> Result<PathBuf, String> {
    // The address sanitizer would free what a program's own allocator has handed out.
    let has_own_allocator = built.source_text().is_some_and(|it| it.contains("operator new"));
    let is_usable = |&flag: &&str| flag != ADDRESSES || !has_own_allocator;
    let mut reason = String::new();
    for [checks, pattern] in LEVELS {
        let flags =
            [ALWAYS, checks, pattern].concat().into_iter().filter(is_usable).map(String::from).collect();
        let compiler = &built.compiler.without_sanitizers_but(flags);
        let compile = |out: &Path| {
            precompiled::with_header(compiler, &built.source, false, |flags| {
                compiler.compile_with_warnings(&built.source, out, flags)
            })
        };
        match try_on_an_empty_program(compiler).and_then(|()| cached(compiler, &built.source, compile)) {
            Ok(folder) => return Ok(folder),
            Err(message) => reason = message,
        }
    }
    Err(reason.lines().next().unwrap_or_default().to_owned())
}

/// A machine may lack a sanitizer's library, or refuse it the addresses that it needs.
fn try_on_an_empty_program(compiler: &Compiler) -> Result<(), String> {
    let source = cached_file("empty.c", "int main(void) { return 0; }\n")?;
    let program =
        cached(compiler, &source, |out| compiler.compile_with_warnings(&source, out, &[]))?.join("program");
    let mut command = Command::new(&program);
    let ran = command
        .env("ASAN_OPTIONS", "detect_leaks=0")
        .stdin(Stdio::null())
        .output()
        .map_err(about(&program))?;
    if ran.status.success() { Ok(()) } else { Err(String::from_utf8_lossy(&ran.stderr).into_owned()) }
}

/// Without optimization every local variable is on the stack. From g++ 15 that turns on the library's assertions too,
/// which are the first copy's job.
fn with_filled_stack(built: &Built) -> Result<PathBuf, String> {
    let header = cached_file("fill_stack.h", FILL_STACK)?;
    let flags = ["-O0", "-D_GLIBCXX_NO_ASSERTIONS", "-include", &header.to_string_lossy(), "-Wl,--wrap=main"]
        .map(String::from);
    let compiler = &built.compiler.without_sanitizers_but(flags.into());
    cached(compiler, &built.source, |out| compiler.compile_with_warnings(&built.source, out, &[]))
}

/// The folder of a build, with the compiler's warnings beside the program. Both name the source by its path, so a copy
/// of it elsewhere needs a build of its own.
fn cached(
    compiler: &Compiler,
    source: &Path,
    compile: impl Fn(&Path) -> Result<String, String>,
) -> Result<PathBuf, String> {
    let at = SystemTime::now();
    let identity = [&compiler.identity(source), source.as_os_str().as_encoded_bytes()].concat();
    cache::built(source, &Probed { identity, at }, |out| {
        fs::write(out.join(WARNINGS), compile(out)?).map_err(about(out))?;
        Ok(cache::listed_in_makefile(&out.join("deps")))
    })
}

fn cached_file(name: &str, text: &str) -> Result<PathBuf, String> {
    let write = |folder: &Path| fs::write(folder.join(name), text).map_err(about(folder));
    Ok(cache::made(text.as_bytes(), write)?.join(name))
}
