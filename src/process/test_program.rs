//! What the running program is: a test program of Cargo's, a doc test, or any other.

use std::path::{Path, PathBuf};
use std::{env, thread};

/// The hexadecimal digits that Cargo adds to the name of a test program.
const HASH_DIGITS: usize = 16;

/// The program's name, without Cargo's hash.
pub fn name() -> String {
    let stem = file_stem();
    without_hash(&stem).unwrap_or(&stem).to_owned()
}

/// rustdoc gives every doc test's program this name.
pub fn is_a_doc_test() -> bool {
    file_stem() == "rust_out"
}

pub fn was_given(argument: &str) -> bool {
    env::args_os().any(|given| given == argument)
}

/// The test that a thread runs. Rust's test runner names each thread after its test, and runs none on the main one.
pub fn test_of(thread: &thread::Thread) -> Option<&str> {
    thread.name().filter(|&name| name != "main" && without_hash(&file_stem()).is_some())
}

/// The command that runs this thread's test again. `file` is the source file that has its comparison.
pub fn command_for_this_test(file: &Path) -> Option<String> {
    let is_plain = |word: &str| word.chars().all(|c| c.is_alphanumeric() || "_-:".contains(c));
    let folder = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default());
    // Only a member of a workspace has no lock file of its own, and needs to be named.
    let package =
        env::var("CARGO_PKG_NAME").ok().filter(|name| is_plain(name) && !folder.join("Cargo.lock").exists());
    let mut command = package.map_or("cargo test".to_owned(), |name| format!("cargo test -p {name}"));
    if is_a_doc_test() {
        return Some(command + " --doc");
    }
    let thread = thread::current();
    let test = test_of(&thread).filter(|test| is_plain(test))?;
    if path().ancestors().nth(2).is_some_and(|profile| profile.ends_with("release")) {
        command += " --release";
    }
    // Another test program may have a test of the same name. The crate's own unit tests may have this program's name.
    let is_in = |folder: &str| file.components().any(|part| part.as_os_str() == folder);
    let is_an_integration_test = is_in("tests") && !is_in("src");
    let target = name();
    let root = folder.join("tests");
    let has_file = |target: &String| {
        [format!("{target}.rs"), format!("{target}/main.rs")].iter().any(|it| root.join(it).is_file())
    };
    if let Some(target) = [target.replace('_', "-"), target]
        .into_iter()
        .rfind(has_file)
        .filter(|it| is_plain(it) && is_an_integration_test)
    {
        command += &format!(" --test {target}");
    }
    let may_be_ignored = was_given("--ignored") || was_given("--include-ignored");
    Some(format!("{command} {test} -- --exact{}", if may_be_ignored { " --include-ignored" } else { "" }))
}

fn path() -> PathBuf {
    env::args_os().next().unwrap_or_default().into()
}

fn file_stem() -> String {
    Path::file_stem(&path()).unwrap_or_default().to_string_lossy().into_owned()
}

fn without_hash(stem: &str) -> Option<&str> {
    let (name, hash) = stem.rsplit_once('-')?;
    (hash.len() == HASH_DIGITS && hash.bytes().all(|byte| byte.is_ascii_hexdigit())).then_some(name)
}
