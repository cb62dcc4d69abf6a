//! This very program, as a file.

use std::path::PathBuf;

pub fn own_executable() -> Result<PathBuf, String> {
    std::env::current_exe().map_err(|error| format!("cannot find this program's own file: {error}"))
}
