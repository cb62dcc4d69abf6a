//! A program that has started again may never come to the call that died, or to any other. It must not pass.
#![expect(unsafe_code, reason = "the standard library has no way to run before or after `main`")]

use std::path::PathBuf;
use std::sync::OnceLock;
use std::{env, process};

use super::announce;
use super::handover::{VARIABLE, unclaimed};

/// The exit status of a failed test.
const FAILED: i32 = 101;

/// The folder in which the program was started, and is to start again.
pub static FIRST_FOLDER: OnceLock<PathBuf> = OnceLock::new();
static RESTARTED: OnceLock<u32> = OnceLock::new();

// SAFETY: The loader calls each function in this section once, and this one needs nothing that `main` sets up.
#[cfg_attr(target_vendor = "apple", unsafe(link_section = "__DATA,__mod_init_func"))]
#[cfg_attr(not(target_vendor = "apple"), unsafe(link_section = ".init_array"))]
#[used]
static BEFORE_MAIN: extern "C" fn() = before_main;

extern "C" fn before_main() {
    if let Ok(folder) = env::current_dir() {
        _ = FIRST_FOLDER.set(folder);
    }
    // The deaths are read now, while the file that has them is sure to be open.
    if env::var_os(VARIABLE).is_some() && !unclaimed().is_empty() {
        _ = RESTARTED.set(process::id());
        // SAFETY: The function lives as long as the program.
        unsafe { libc::atexit(after_main) };
    }
}

extern "C" fn after_main() {
    // A function that calls `exit` in a fork gets here too.
    if RESTARTED.get() != Some(&process::id()) {
        return;
    }
    let deaths = unclaimed();
    for death in &deaths {
        announce(&format!(
            "the second run did not come to this call, so it is not shrunk or saved\n{}",
            death.report()
        ));
    }
    if !deaths.is_empty() {
        // SAFETY: `_exit` may be called at any time.
        unsafe { libc::_exit(FAILED) };
    }
}
