//! Adding a test. Nothing else writes into a package, and this overwrites nothing.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::{fs, io};

use dissent_engine::oracle::NotPassed;
use dissent_engine::store::{draft, hash};
use dissent_engine::text::about;
use dissent_exec::Convention;

use crate::{Boundary, Judges, Package, SubmissionResults, Test};

/// A new test comes last in its folder, so that no other submission's first failing test changes.
const PREFIX: &str = "z-dissent-";

/// Adds a test, and returns the path of its input. Polygon's packages are made by Polygon, so their tests go to
/// `for_upload`.
pub fn add_test(
    (package, judges, submission_results): (&Package, &Judges, &SubmissionResults),
    input: &str,
    answer: &str,
    for_upload: &Path,
) -> Result<PathBuf, String> {
    let group = judges.group_of(input).map_err(|fatal| fatal.to_string())?;
    if let Some(words) =
        judges.validators()?.objection(group, input).map_err(|not_passed| not_passed.to_string())?
    {
        return Err(format!("a validator rejects it: {words}"));
    }
    for (voter, program) in submission_results.voters() {
        let failure =
            |not_passed: NotPassed| format!("{} would fail it too: {not_passed}", voter.submission.name());
        Test { judges, group, input, answer }.expect_a_pass(program).map_err(failure)?;
    }
    let (folder, extensions) = match (package.convention, &package.groups[group].new_tests_folder) {
        (Convention::Testlib, _) => (for_upload.to_owned(), ["", "a"]),
        (Convention::Kattis, new_tests_folder) => {
            let folder = new_tests_folder.clone().unwrap_or(package.folder.join("data/secret"));
            Boundary::of(&package.folder)?.check(&folder)?;
            (folder, ["in", "ans"])
        }
    };
    let [input_path, answer_path] =
        extensions.map(|it| folder.join(format!("{PREFIX}{}", hash(input))).with_extension(it));
    // The input comes last, since that is what makes it a test.
    for (path, text) in [(&answer_path, answer), (&input_path, input)] {
        write_new(&folder, path, text).map_err(about(path))?;
    }
    Ok(input_path)
}

/// Writes a file unless it is there already, since the same test may be found for two submissions.
fn write_new(folder: &Path, path: &Path, text: &str) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    match draft(folder, text)?.persist_noclobber(path) {
        Err(failure) if failure.error.kind() != ErrorKind::AlreadyExists => Err(failure.error),
        Err(_) if super::tidy_text_of(path).is_ok_and(|there| there.trim_end() != text.trim_end()) => {
            Err(io::Error::other("another file is in the way"))
        }
        _ => Ok(()),
    }
}
