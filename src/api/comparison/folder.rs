//! The corpus that is named after a test.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::{env, thread};

use crate::api::tell;

/// The hexadecimal digits that Cargo adds to the name of a test program.
const HASH_DIGITS: usize = 16;

thread_local! {
    static HANDED_OUT: RefCell<HandedOut> = RefCell::default();
}

/// The folders that were given to one test's comparisons.
#[derive(Default)]
struct HandedOut {
    first: PathBuf,
    count: usize,
}

/// `corpus/PROGRAM/TEST`. `function` is the type name of a closure that the test has written.
pub fn first_of_the_test(function: &str) -> PathBuf {
    let test = test(function).replace("::", ".").replace(['/', '\\'], "_");
    Path::new("corpus").join(program()).join(test)
}

/// A test's second comparison gets `TEST-2`, since its generator may read the first one's entries differently.
pub fn next_of_the_test(function: &str) -> PathBuf {
    HANDED_OUT.with_borrow_mut(|folders| {
        folders.first = first_of_the_test(function);
        folders.count += 1;
        folders.numbered(folders.count)
    })
}

impl HandedOut {
    fn numbered(&self, number: usize) -> PathBuf {
        let mut folder = self.first.clone().into_os_string();
        if number > 1 {
            folder.push(format!("-{number}"));
        }
        folder.into()
    }
}

/// Taking a comparison out of a test leaves the last folder without one.
impl Drop for HandedOut {
    fn drop(&mut self) {
        let next = self.numbered(self.count + 1);
        if next.is_dir() {
            tell(&format!(
                "warning: {} was not replayed, since its test ran no such comparison",
                next.display()
            ));
        }
    }
}

/// The test runner names each thread after its test. On any other, the function around the closure stands in.
pub fn test(function: &str) -> String {
    // libFuzzer's thread has no name, and its function's is libfuzzer-sys's to change.
    if cfg!(fuzzing) {
        return "main".to_owned();
    }
    let enclosing =
        || function.replace("::{{closure}}", "").replace(|c: char| !c.is_alphanumeric() && c != ':', "_");
    thread::current().name().map_or_else(enclosing, String::from)
}

fn program() -> String {
    let path = PathBuf::from(env::args_os().next().unwrap_or_default());
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let is_hash = |text: &str| text.len() == HASH_DIGITS && text.bytes().all(|byte| byte.is_ascii_hexdigit());
    name.rsplit_once('-').filter(|(_, end)| is_hash(end)).map_or(&*name, |(stem, _)| stem).to_owned()
}
