//! The corpus that is named after a test.

use std::cell::RefCell;
use std::panic::Location;
use std::path::{Path, PathBuf};
use std::thread;

use crate::debug_text::hash_of;
use crate::outcome::tell;
use crate::process::test_program;

/// Where a comparison was written.
#[derive(Clone, Copy)]
pub struct CallSite {
    /// The type names of a function that the user has given, and of the input.
    pub function: &'static str,
    pub input: &'static str,
    pub place: &'static Location<'static>,
}

thread_local! {
    static HANDED_OUT: RefCell<HandedOut> = RefCell::default();
}

/// The folders that were given to one test's comparisons.
#[derive(Default)]
struct HandedOut {
    first: PathBuf,
    count: usize,
}

/// `corpus/PROGRAM/TEST`.
pub fn first_of_the_test(site: CallSite) -> PathBuf {
    let test = test(site).replace("::", ".").replace(['/', '\\'], "_");
    let program = if test_program::is_a_doc_test() { "doc-tests".to_owned() } else { test_program::name() };
    Path::new("corpus").join(program).join(test)
}

/// A test's second comparison gets `TEST-2`, since its generator may read the first one's entries differently.
pub fn next_of_the_test(site: CallSite) -> PathBuf {
    HANDED_OUT.with_borrow_mut(|folders| {
        folders.first = first_of_the_test(site);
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
pub fn test(CallSite { function, input, place }: CallSite) -> String {
    // libFuzzer's thread has no name, and its function's is libfuzzer-sys's to change.
    if cfg!(fuzzing) {
        return "main".to_owned();
    }
    // A doc test has no name. The hash keeps one that comes to stand on this line from reading another's entries.
    if test_program::is_a_doc_test() {
        let file = Path::new(place.file());
        let name = file.file_stem().unwrap_or_default().to_string_lossy();
        let own_file = Some(file).filter(|file| file.is_relative());
        return format!("{name}-{}-{:04x}", place.line(), hash_of(&(own_file, function, input)) as u16);
    }
    let enclosing =
        || function.replace("::{{closure}}", "").replace(|c: char| !c.is_alphanumeric() && c != ':', "_");
    thread::current().name().map_or_else(enclosing, String::from)
}
