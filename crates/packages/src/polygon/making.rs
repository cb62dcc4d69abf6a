//! A package that is not a full one lacks its generated tests and its answers. They are made outside it.

use std::convert::Infallible;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use dissent_engine::runner::{Limits, RunError};
use dissent_engine::text::{about, to_bytes};
use dissent_engine::work::parallel_map;
use dissent_exec::{Invocation, NamedFiles, Program, Setup, temporary_folder};
use roxmltree::Node;

use super::programs::Programs;
use crate::boundary::require_relative_path;
use crate::files::text_of;
use crate::{Judges, Package, StoredTest};

pub struct Recipe {
    /// The generator's name, and its arguments.
    words: Vec<String>,
    /// Where the generator writes this test, if it writes several.
    file: Option<String>,
}

impl Recipe {
    pub fn of(test: Node) -> Result<Option<Self>, String> {
        let file = test.attribute("from-file").map(String::from);
        if let Some(file) = &file {
            // The file is read and then deleted, so it has to be in the generator's scratch folder.
            require_relative_path(Path::new(file))?;
        }
        let words = test.attribute("cmd").and_then(shlex::split).filter(|words| !words.is_empty());
        Ok(words.map(|words| Self { words, file }))
    }
}

pub fn complete(
    package: &mut Package,
    judges: &Judges,
    recipes: &[Option<Recipe>],
    programs: &Programs,
) -> Result<(), String> {
    let made = temporary_folder().map_err(|error| format!("cannot make a folder for tests: {error}"))?;
    let lacking = |file: fn(&StoredTest) -> &PathBuf, package: &Package| -> Vec<usize> {
        (0..package.tests.len()).filter(|&at| !file(&package.tests[at]).exists()).collect()
    };
    let without_input = lacking(|test| &test.input, package);
    let generators = generators(&without_input, recipes, programs)?;
    let inputs = parallel_map(&without_input, |&at| {
        let text = generate(&package.tests[at], recipes[at].as_ref(), &generators)?;
        write(&made.path().join(format!("{at}.in")), &text)
    });
    for (&at, input) in without_input.iter().zip(inputs) {
        package.tests[at].input = input?;
    }

    let without_answer = lacking(|test| &test.answer, package);
    if !without_answer.is_empty() {
        let main = main_solution(package, programs)?;
        let answers = parallel_map(&without_answer, |&at| {
            let test = &package.tests[at];
            let output = judges.run::<Infallible>(&main, test.group, &text_of(&test.input)?, "");
            let output = output.map_err(|error| failure(test, "the main solution", error))?;
            write(&made.path().join(format!("{at}.ans")), &output.answers.text())
        });
        for (&at, answer) in without_answer.iter().zip(answers) {
            package.tests[at].answer = answer?;
        }
    }
    package.made = Some(made);
    Ok(())
}

fn generators<'r>(
    tests: &[usize],
    recipes: &'r [Option<Recipe>],
    programs: &Programs,
) -> Result<Vec<(&'r str, Program)>, String> {
    let mut names: Vec<&str> =
        tests.iter().filter_map(|&at| Some(recipes[at].as_ref()?.words[0].as_str())).collect();
    names.sort();
    names.dedup();
    let bundles: Vec<_> = names.iter().filter_map(|&name| Some((name, programs.generator(name)?))).collect();
    let built = parallel_map(&bundles, |(name, program_files)| {
        Ok((*name, program_files.build_anyway(Setup::within(Limits::HELPER))?))
    });
    built.into_iter().collect()
}

fn generate(
    test: &StoredTest,
    recipe: Option<&Recipe>,
    generators: &[(&str, Program)],
) -> Result<String, String> {
    let missing = format!("{} is missing", test.input.display());
    let Recipe { words, file } = recipe.ok_or(format!("{missing}, and no generator makes it"))?;
    let found = generators.iter().find(|(name, _)| *name == words[0]);
    let (_, generator) = found.ok_or(format!("{missing}, and so is its generator `{}`", words[0]))?;
    let arguments: Vec<OsString> = words[1..].iter().map(OsString::from).collect();
    let files = NamedFiles { output: file.clone(), ..NamedFiles::default() };
    let ran =
        generator.run_with_files(&files, &Invocation { arguments: &arguments, ..generator.invocation("") });
    let finished = ran.and_then(|finished| Ok(finished.successful()?));
    Ok(finished.map_err(|error| failure(test, &format!("`{}`", words.join(" ")), error))?.stdout)
}

/// The main solution, with the limits of a checker. Whether it keeps its own limit shows when it is judged.
fn main_solution(package: &Package, programs: &Programs) -> Result<Program, String> {
    let lack = format!("{}: answers are missing, and no solution is tagged `main`", package.folder.display());
    let program_files = programs.main_solution().ok_or(lack)?;
    let setup = Setup { files: package.files.clone(), ..Setup::within(Limits::HELPER) };
    program_files.build_anyway(setup)
}

fn failure(test: &StoredTest, who: &str, error: RunError) -> String {
    match error {
        RunError::Failed(run_failure) => {
            let who = if run_failure.is_interactors { "the interactor" } else { who };
            format!(
                "{} cannot be made, since {who} fails: {}: {}",
                test.name, run_failure.kind, run_failure.detail
            )
        }
        RunError::Fatal(fatal) => fatal.to_string(),
    }
}

fn write(path: &Path, text: &str) -> Result<PathBuf, String> {
    fs::write(path, to_bytes(text)).map(|()| path.to_owned()).map_err(about(path))
}
