//! The Kattis problem package format, in its legacy and its current version.

mod data;
mod judges;
mod limits;
mod metadata;
mod misnamed;
mod names;
mod submissions;
mod version;
mod yaml;
mod yaml_value;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use dissent_exec::{Convention, NamedFiles};

use self::judges::{CHECKERS, Finder, GRADERS, VALIDATORS};
use self::metadata::Metadata;
use self::misnamed::misnamed;
use self::version::Version;
use super::files::{children, name_of};
use crate::{BearsOn, Boundary, BuildContext, Group, Package, Skipped};

pub const MAIN_FILE: &str = "problem.yaml";
/// The places of an English statement, in the legacy format and in later ones.
pub const STATEMENTS: [&str; 5] = [
    "problem_statement/problem.en.tex",
    "problem_statement/problem.tex",
    "problem_statement/problem.en.md",
    "statement/problem.en.tex",
    "statement/problem.en.md",
];
const NO_VALIDATOR: &str =
    "there is no input validator, which the format asks for, so the tests are not validated";
/// The format's other folders, and the corpus of a run from within the package.
const KNOWN_FOLDERS: [&str; 13] = [
    "attachments",
    "corpus",
    "data",
    "generators",
    GRADERS,
    "include",
    "input_visualizer",
    "output_visualizer",
    "problem_statement",
    "solution",
    "statement",
    "static_validator",
    "submissions",
];

/// All that is read besides the main file and the judges. Links elsewhere, such as to a contest's shared scripts, do no
/// harm.
const OPENED: [&str; 9] = [
    ".timelimit",
    "domjudge-problem.ini",
    "data/sample",
    "data/secret",
    "data/testdata.yaml",
    "data/test_group.yaml",
    GRADERS,
    "include",
    "submissions",
];

/// In the legacy version, the main file may be left out.
pub fn is_at(folder: &Path) -> bool {
    let has = |name: &str| folder.join(name).exists();
    has(MAIN_FILE) || (has("data/secret") && has("submissions"))
}

pub fn read(folder: &Path) -> Result<Package, String> {
    let boundary = Boundary::of(folder)?;
    let for_judges = data::FOR_JUDGES.map(|(name, _)| format!("data/{name}"));
    for name in [&OPENED[..], &VALIDATORS, &CHECKERS, &for_judges.each_ref().map(String::as_str)].concat() {
        boundary.join(name)?;
    }
    let main_file = &boundary.join(MAIN_FILE)?;
    let metadata = &Metadata::read(main_file)?;
    let context = context_of(folder, metadata)?;
    let mut skipped = [metadata.unknown_keys(main_file), unknown_entries(folder)?].concat();
    let mut finder = Finder { folder, context: &context, skipped: &mut skipped };
    let validators = finder.input_validators()?;
    let judge = finder.output_validator(metadata)?;
    let (data, grading, scoring) = data::read(folder, boundary, metadata, &validators, &context)?;
    if judge.is_none() && metadata.version == Version::Current {
        require_single_tolerances(&data.groups)?;
    }
    let grader = finder.grader(&grading)?;
    let unvalidated = validators.is_empty().then(|| NO_VALIDATOR.to_owned());
    let notes = unvalidated.into_iter().chain(metadata.odd_time_limit()).collect();
    let mut package = Package {
        folder: folder.to_owned(),
        convention: Convention::Kattis,
        time_limit: metadata.time_limit(folder)?,
        time_margins: metadata.time_margins(),
        memory_limit: metadata.memory_limit(),
        output_rules: metadata.output_rules(),
        checker_limits: metadata.checker_limits(),
        files: NamedFiles::default(),
        groups: data.groups,
        tests: data.tests,
        converts_line_ends: false,
        grading,
        runs_left_out_tests: false,
        scoring,
        judge_tests: data.judge_tests,
        validators,
        checker: judge.clone().filter(|_| !metadata.is_interactive()),
        shows_submissions_to_the_checker: metadata.version == Version::Current,
        interactor: judge.filter(|_| metadata.is_interactive()),
        grader,
        submissions: Vec::new(),
        context,
        skipped: [skipped, data.skipped].concat(),
        notes,
        made: None,
    };
    submissions::read(&mut package, metadata)?;
    Ok(package)
}

/// What submissions are built with.
fn context_of(folder: &Path, metadata: &Metadata) -> Result<BuildContext, String> {
    let included =
        children(&folder.join("include"))?.into_iter().map(|it| (name_of(&it).to_owned(), vec![it]));
    Ok(BuildContext {
        included: Arc::new(included.collect()),
        constants: Arc::new(metadata.constants()),
        prefers_pypy: true,
        code_limit: Some(metadata.code_limit()),
        compilation_time: metadata.compilation_time(),
        compilation_memory: metadata.compilation_memory(),
        languages: metadata.languages(),
        ..BuildContext::default()
    })
}

fn unknown_entries(folder: &Path) -> Result<Vec<Skipped>, String> {
    let known = [&KNOWN_FOLDERS[..], &VALIDATORS, &CHECKERS, &[MAIN_FILE]].concat();
    let unknown = children(folder)?.into_iter().filter(|path| !known.contains(&name_of(path)));
    let skipped = |path: PathBuf| match path.is_dir() {
        true => Some(BearsOn::Nothing.skipping(&path, "the format has no such folder")),
        false => misnamed(&path),
    };
    Ok(unknown.filter_map(skipped).collect())
}

/// The current version forbids the default comparison to be given a tolerance twice.
fn require_single_tolerances(groups: &[Group]) -> Result<(), String> {
    let sets_twice = |flags: &&Vec<String>| {
        ["float_absolute_tolerance", "float_relative_tolerance"]
            .iter()
            .any(|one| flags.iter().filter(|&flag| flag == one || flag == "float_tolerance").count() > 1)
    };
    match groups.iter().map(|group| &group.checker_arguments).find(sets_twice) {
        Some(flags) => Err(format!("`output_validator_args`: `{}` sets a tolerance twice", flags.join(" "))),
        None => Ok(()),
    }
}
