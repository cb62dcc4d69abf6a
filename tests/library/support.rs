//! What the tests share.

use std::fmt::Debug;
use std::path::Path;
use std::process::Command;

use arbitrary::Arbitrary;
use dissent::{Choices, Comparison, Failure, Input, Summary, compare, compare_on};

/// With a fixed seed and a corpus of its own.
pub fn check<T, A>(comparison: Comparison<T, A>) -> Result<Summary, Failure>
where
    T: Input<Owned: Debug> + ?Sized,
    A: PartialEq + Debug,
{
    comparison.seed(1).cases(20_000).corpus(tempfile::tempdir().unwrap()).check()
}

/// The smallest value of its type that `matches`.
pub fn smallest<T: for<'a> Arbitrary<'a> + Debug>(matches: fn(&T) -> bool) -> String {
    input_of(check(compare(matches, |_| false)))
}

pub fn smallest_from<T: Debug>(generator: fn(&mut Choices) -> T, matches: fn(&T) -> bool) -> String {
    input_of(check(compare_on(generator, matches, |_| false)))
}

pub fn input_of(result: Result<Summary, Failure>) -> String {
    let failure = result.unwrap_err();
    failure.input().unwrap_or_else(|| panic!("{failure}")).to_owned()
}

#[track_caller]
pub fn assert_says(report: impl ToString, words: &str) {
    let report = report.to_string();
    assert!(report.contains(words), "no `{words}` in:\n{report}");
}

/// Runs some ignored tests of this program in `folder`. Says whether they passed, and what they printed.
pub fn run_ignored(folder: &Path, filter: &str, variables: &[(&str, &str)]) -> (bool, String) {
    let mut command = Command::new(std::env::current_exe().unwrap());
    let output = command
        .args(["--ignored", filter])
        .envs(variables.iter().copied())
        .current_dir(folder)
        .output()
        .unwrap();
    (output.status.success(), String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned())
}

/// The paragraph of a report that has this label.
#[track_caller]
pub fn paragraph(report: impl ToString, label: &str) -> String {
    let report = report.to_string();
    let mut lines = report.lines().skip_while(|line| !line.starts_with(&format!("  {label} ")));
    let first = lines.next().unwrap_or_else(|| panic!("no `{label}` in:\n{report}"));
    let rest = lines.take_while(|line| line.starts_with("   "));
    [first].into_iter().chain(rest).map(|line| &line[12..]).collect::<Vec<_>>().join("\n")
}

/// The texts of a folder's entries.
pub fn entries(folder: &Path) -> Vec<String> {
    let paths = std::fs::read_dir(folder).into_iter().flatten().map(|file| file.unwrap().path());
    paths
        .filter(|path| path.extension().is_some_and(|end| end == "in"))
        .map(|path| std::fs::read_to_string(path).unwrap())
        .collect()
}
