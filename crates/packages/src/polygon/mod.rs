//! Polygon's packages, which `problem.xml` describes.

mod making;
mod points;
mod programs;
mod tags;
mod testsets;
mod xml;

use std::path::Path;
use std::time::Duration;

use dissent_engine::runner::Limits;
use dissent_exec::{Convention, NamedFiles};
use roxmltree::{Document, Node};

use self::making::Recipe;
use self::programs::Programs;
use self::testsets::Tests;
use self::xml::{all, first, number_in};
use crate::files::tidy_text_of;
use crate::grading::GradedGroup;
use crate::{Boundary, Judges, OutputRules, Package, TimeLimit};

pub const MAIN_FILE: &str = "problem.xml";
pub const STATEMENTS: [&str; 1] = ["statements/english/problem.tex"];
/// The format has no limit on output.
const OUTPUT_RULES: OutputRules =
    OutputRules { limit: 64 << 20, counts_all_output: false, allows_files: true };

pub fn open(folder: &Path, may_run_warm: bool) -> Result<(Package, Judges), String> {
    let boundary = Boundary::of(folder)?;
    let path = boundary.join(MAIN_FILE)?;
    let text = tidy_text_of(&path)?;
    let in_file = |error: String| format!("{}: {error}", path.display());
    let document = Document::parse(&text).map_err(|error| in_file(error.to_string()))?;
    programs::check_paths(&boundary, document.root_element()).map_err(in_file)?;
    let programs = Programs { folder, problem: document.root_element() };
    let (mut package, recipes) = read(&programs).map_err(in_file)?;
    let judges = Judges::of(&package, may_run_warm);
    making::complete(&mut package, &judges, &recipes, &programs)?;
    Ok((package, judges))
}

/// Reads the package, with a recipe for each test that a generator makes.
fn read(
    programs @ &Programs { folder, problem }: &Programs,
) -> Result<(Package, Vec<Option<Recipe>>), String> {
    let judging = first(problem, &["judging"]).ok_or("there is no <judging>")?;
    if judging.attribute("run-count").is_some_and(|count| count != "1") {
        return Err(
            "this is a multi-pass problem, which runs a solution twice; dissent does not check those"
                .to_owned(),
        );
    }
    programs.require_to_be_runnable()?;
    let tests = Tests::of(judging)?;
    let interactor = programs.asset("interactor");
    let mut package = Package {
        folder: folder.to_owned(),
        convention: Convention::Testlib,
        time_limit: TimeLimit::Stated(Duration::from_millis(number_in(tests.main_testset, "time-limit")?)),
        time_margins: None,
        memory_limit: number_in(tests.main_testset, "memory-limit")?,
        output_rules: OUTPUT_RULES,
        checker_limits: Limits::HELPER,
        files: if interactor.is_some() { NamedFiles::default() } else { named_files(judging) },
        groups: Vec::new(),
        tests: Vec::new(),
        // A package for Windows has CRLF where Polygon's package for Linux has LF, unless its tests are no plain text.
        converts_line_ends: property(problem, "tests-wellformed") != Some("false"),
        grading: GradedGroup::pass_or_fail("", Vec::new()),
        runs_left_out_tests: true,
        scoring: None,
        judge_tests: Vec::new(),
        validators: programs.validators(),
        checker: programs.asset("checker"),
        shows_submissions_to_the_checker: false,
        interactor,
        grader: None,
        submissions: Vec::new(),
        context: programs.for_a_users_solution(),
        skipped: Vec::new(),
        notes: Vec::new(),
        made: None,
    };
    let recipes = tests.add_to(&mut package)?;
    points::add_grading(&mut package, judging, &tests);
    testsets::add_judge_tests(&mut package, problem)?;
    package.submissions = programs.solutions(&tests, &mut package.skipped);
    Ok((package, recipes))
}

fn named_files(judging: Node) -> NamedFiles {
    let file = |key| {
        let name = judging.attribute(key).filter(|name| !["", "stdin", "stdout"].contains(name))?;
        Path::new(name).file_name()?.to_str().map(String::from)
    };
    NamedFiles { input: file("input-file"), output: file("output-file"), are_optional: false }
}

fn property<'a>(problem: Node<'a, '_>, name: &str) -> Option<&'a str> {
    all(problem, &["properties", "property"])
        .iter()
        .find(|it| it.attribute("name") == Some(name))?
        .attribute("value")
}
