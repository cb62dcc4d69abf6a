//! What the preprocessor of C and C++ is told, beyond the flags in the environment.

use std::path::Path;
use std::sync::OnceLock;

use super::revision::Checkout;

const INCLUDE_FLAGS: [&str; 3] = ["-I", "-iquote", "-isystem"];

/// A judge has each of these folders on its include path, and contestants keep a copy beside their source.
const JUDGES_LIBRARIES: [&str; 1] = ["atcoder"];

static USERS_FLAGS: OnceLock<Vec<String>> = OnceLock::new();

/// Sets `-D` and `-I` for every program that this process builds, as `CPPFLAGS` does. Only the first call counts.
pub fn set_preprocessor_flags(flags: Vec<String>) {
    _ = USERS_FLAGS.set(flags);
}

pub fn preprocessor_flags() -> &'static [String] {
    USERS_FLAGS.get().map_or(&[], Vec::as_slice)
}

/// Puts before each folder of headers its copy in a checkout, or an earlier version would get today's headers.
pub fn with_headers_from(checkout: &Checkout, flags: &[String]) -> Vec<String> {
    let for_the_copy = |at: usize| {
        let (flag, folder) =
            INCLUDE_FLAGS.iter().find_map(|flag| Some((flag, flags[at].strip_prefix(flag)?)))?;
        let folder = if folder.is_empty() { flags.get(at + 1)? } else { folder };
        Some(format!("{flag}{}", checkout.copy_of(Path::new(folder))?.display()))
    };
    (0..flags.len()).flat_map(|at| for_the_copy(at).into_iter().chain([flags[at].clone()])).collect()
}

/// The flag that finds a judge's library beside the source. The folder is searched last, since a program in it may well
/// be called `queue` or `map`.
pub fn flag_for_libraries_beside(source: &Path) -> Option<String> {
    let folder = source.parent()?;
    JUDGES_LIBRARIES
        .iter()
        .any(|name| folder.join(name).is_dir())
        .then(|| format!("-idirafter{}", folder.display()))
}
