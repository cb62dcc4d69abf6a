//! The environment of a program. What it prints must not depend on the user's terminal or locale, as it does not on a
//! judge.

use std::env;
use std::ffi::OsString;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use super::Invocation;
use super::online_judge::definitions;

/// These variables keep runtimes from leaving files behind. They are set unless the user has set them.
const USUAL: [(&str, &str); 2] = [("PYTHONDONTWRITEBYTECODE", "1"), ("DOTNET_EnableDiagnostics", "0")];
/// These are always set. A locale changes decimal points and encodings, and colours hide what a traceback says.
const FIXED: [(&str, &str); 2] = [("LC_ALL", "C.UTF-8"), ("PYTHON_COLORS", "0")];
/// These are always removed. They would hide a missing flush, skip a validator's assertions, or change what is printed.
const REMOVED: [&str; 7] = [
    "PYTHONUNBUFFERED",
    "PYTHONOPTIMIZE",
    "PYTHONIOENCODING",
    "LANGUAGE",
    "FORCE_COLOR",
    "CLICOLOR_FORCE",
    "RUST_BACKTRACE",
];

/// The options of the address sanitizer and of the undefined-behaviour one. The user's own follow them, and so win.
#[derive(Clone, Copy)]
pub struct SanitizerOptions {
    pub address: &'static str,
    pub undefined: &'static str,
}

impl SanitizerOptions {
    pub const USUAL: Self = Self { address: "", undefined: "print_stacktrace=1" };
    /// Contest programs rightly leave their memory for the system to free.
    const FOR_ANY_ADDRESS: &str = "detect_leaks=0:print_legend=0";
}

/// The command with everything that a program is given except its streams.
pub fn command(program: &[OsString], folder: &Path, invocation: &Invocation) -> Command {
    let hash_seed = invocation.hash_seed.map(|seed| seed.to_string());
    let defined = definitions().iter().map(|&name| (name, "1"));
    let usual = defined.chain(USUAL).chain(hash_seed.as_deref().map(|seed| ("PYTHONHASHSEED", seed)));
    let SanitizerOptions { address, undefined } = invocation.sanitizer_options;
    let address = format!("{}:{address}", SanitizerOptions::FOR_ANY_ADDRESS);
    let sanitizers = [("ASAN_OPTIONS", address.as_str()), ("UBSAN_OPTIONS", undefined)]
        .map(|(name, ours)| (name, format!("{ours}:{}", env::var(name).unwrap_or_default())));
    let mut command = Command::new(&program[0]);
    command.args(&program[1..]).args(invocation.arguments).current_dir(folder).process_group(0);
    command.envs(usual.filter(|(name, _)| env::var_os(name).is_none())).envs(FIXED).envs(sanitizers);
    for name in REMOVED {
        command.env_remove(name);
    }
    command
}
