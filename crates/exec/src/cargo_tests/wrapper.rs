//! Cargo runs the compiler through this program, which adds the flags for coverage.
//!
//! `RUSTFLAGS` would replace the user's own flags, and would instrument this library too. libFuzzer remembers only the
//! latest few comparisons, and the library's would crowd out the user's.

use std::ffi::OsString;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;
use std::{env, fs, io};

use dissent_engine::text::about;

use super::stdout_of;

/// This variable holds the folder of the build.
pub const VARIABLE: &str = "DISSENT_RUSTC_WRAPPER";
const UNINSTRUMENTED: [&str; 3] = ["dissent", "dissent_engine", "libfuzzer_sys"];
const COVERAGE: [&str; 8] = [
    "-Cpasses=sancov-module",
    "-Cllvm-args=-sanitizer-coverage-level=4",
    "-Cllvm-args=-sanitizer-coverage-inline-8bit-counters",
    "-Cllvm-args=-sanitizer-coverage-pc-table",
    "-Cllvm-args=-sanitizer-coverage-trace-compares",
    // Otherwise a chain of conditions becomes one branch, which gives no guidance.
    "-Cllvm-args=-simplifycfg-branch-fold-threshold=0",
    // libFuzzer sees the bytes that a string is compared with only in a call of `memcmp`.
    "-Cllvm-args=-max-loads-per-memcmp=0",
    "-Ccodegen-units=1",
];
/// Instrumented code calls these. A program of the crate that does not use the library has no libFuzzer to define them.
const CALLBACKS: [&str; 12] = [
    "8bit_counters_init",
    "pcs_init",
    "trace_pc_indir",
    "trace_switch",
    "trace_cmp1",
    "trace_cmp2",
    "trace_cmp4",
    "trace_cmp8",
    "trace_const_cmp1",
    "trace_const_cmp2",
    "trace_const_cmp4",
    "trace_const_cmp8",
];
const FALLBACKS: &str = "no_coverage";

/// A name for these flags. Cargo does not see them, so it would not build again for other ones.
pub fn version() -> String {
    blake3::hash(COVERAGE.concat().as_bytes()).to_hex()[..8].to_owned()
}

/// Compiles weak definitions of the callbacks, which do nothing.
pub fn prepare(folder: &Path) -> Result<(), String> {
    let source = folder.join(FALLBACKS).with_extension("c");
    let definition = |name| format!("__attribute__((weak)) void __sanitizer_cov_{name}(void) {{}}\n");
    fs::write(&source, CALLBACKS.map(definition).concat()).map_err(about(&source))?;
    stdout_of(Command::new("cc").args(["-fPIC", "-c"]).arg(&source).arg("-o").arg(source.with_extension("o")))
        .map(drop)
}

/// Becomes the compiler if Cargo has started this program as its wrapper. The error is why that has failed.
pub fn act_as_rustc_if_asked() -> Option<io::Error> {
    let folder = env::var_os(VARIABLE)?;
    let arguments: Vec<OsString> = env::args_os().skip(1).collect();
    // A build script inherits the variable, and may run this program for its own sake.
    let (compiler, arguments) =
        arguments.split_first().filter(|(first, _)| first.to_string_lossy().contains("rustc"))?;
    let mut command = Command::new(compiler);
    command.args(arguments);
    if arguments.iter().any(|argument| argument == "--target") {
        command.arg("--cfg=dissent_fuzz");
        let name = arguments.iter().skip_while(|&argument| argument != "--crate-name").nth(1);
        if name.is_some_and(|name| UNINSTRUMENTED.iter().all(|own| name != own)) {
            let mut fallbacks = OsString::from("-Clink-arg=");
            fallbacks.push(Path::new(&folder).join(FALLBACKS).with_extension("o"));
            command.args(COVERAGE).arg(fallbacks);
        }
    }
    Some(command.exec())
}
