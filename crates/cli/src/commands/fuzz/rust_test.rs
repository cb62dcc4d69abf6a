//! `dissent fuzz --test`: a comparison or a model in a user's own test, under libFuzzer.

use std::fs;
use std::path::Path;
use std::process::Output;
use std::time::Instant;

use dissent_engine::text::{about, closest};
use dissent_engine::work::{Budget, interrupted};
use dissent_exec::{CargoTests, Test, temporary_folder};
use serde_json::json;

use super::{Fuzz, USUAL_TIME};
use crate::progress::{self, Goal};
use crate::report::{TestOutcome, TestReport};
use crate::status::Done;
use crate::{seed, signals, terminal};

/// The test's own code says all that these would.
pub const OTHER_ARGUMENTS: [&str; 12] = [
    "problem",
    "solver",
    "slowest",
    "size",
    "KeyFlags",
    "corpus",
    "ignore_case",
    "time_limit",
    "memory_limit",
    "sanitize",
    "isolate",
    "cold",
];

pub fn fuzz(args: &Fuzz, name: &str) -> Done {
    let cargo = CargoTests::here(&args.cargo_arguments)?;
    terminal::status("building the tests for libFuzzer, which takes a minute or two the first time");
    let tests = cargo.build()?;
    let test = named(name, &tests)?;

    let seed = seed::asked_for_or_fresh(args.seed);
    let time = Budget::new(args.time).or_fixed(USUAL_TIME, args.cases).search;
    let request = json!({
        "seed": seed.to_string(),
        "seconds": time.map(|time| time.as_secs_f64()),
        "runs": args.cases,
        "jobs": args.reporting.jobs(),
        "replays": !args.no_replay,
    });
    let shared = temporary_folder().map_err(|error| format!("cannot make a temporary folder: {error}"))?;
    fs::write(shared.path().join("request.json"), request.to_string()).map_err(about(shared.path()))?;

    signals::catch();
    let start = Instant::now();
    let output = progress::shown(&test.name, Goal { time, ..Goal::default() }, |monitor| {
        monitor.begin("fuzzing");
        test.run(shared.path())
    })?;
    let outcomes = outcomes_in(shared.path())?;
    let error = error_of(test, &outcomes, &output).filter(|_| !interrupted());
    let report = TestReport {
        test,
        command: cargo.command_for(test),
        outcomes,
        seed,
        took: start.elapsed(),
        interrupted: interrupted(),
        error,
    };
    if args.reporting.json {
        terminal::print_plain(report.to_json())
    } else {
        terminal::print(&report.to_text())
    }?;
    report.warnings().iter().for_each(|warning| terminal::warning(warning));
    report.error.iter().for_each(|error| terminal::error(error));
    Ok(report.verdict().into())
}

/// A test may be named by its whole path, or by any end of that which no other has.
fn named<'t>(name: &str, tests: &'t [Test]) -> Result<&'t Test, String> {
    let path_of = |test: &Test| format!("{}::{}", test.target, test.name);
    let with_name: Vec<&Test> = tests.iter().filter(|test| test.name == name).collect();
    let with_end = tests.iter().filter(|test| format!("::{}", path_of(test)).ends_with(&format!("::{name}")));
    match &if with_name.is_empty() { with_end.collect() } else { with_name }[..] {
        [test] => Ok(test),
        [] => {
            let names: Vec<&str> = tests.iter().map(|test| test.name.as_str()).collect();
            let advice = closest(name, &names)
                .map_or("`cargo test -- --list` shows them".to_owned(), |it| format!("did you mean `{it}`?"));
            Err(format!("no test named `{name}` uses this version of the library; {advice}"))
        }
        several => {
            let paths: Vec<String> = several.iter().map(|test| path_of(test)).collect();
            Err(format!("`{name}` may be any of `{}`; name one", paths.join("`, `")))
        }
    }
}

/// The outcomes of the test's comparisons, in their order.
fn outcomes_in(folder: &Path) -> Result<Vec<TestOutcome>, String> {
    let mut paths: Vec<_> =
        fs::read_dir(folder).map_err(about(folder))?.flatten().map(|file| file.path()).collect();
    paths.retain(|path| path.file_name().is_some_and(|name| name.to_string_lossy().starts_with("outcome-")));
    paths.sort();
    let read = |path: &Path| {
        let text = fs::read_to_string(path).map_err(about(path))?;
        serde_json::from_str(&text).map_err(|error| format!("the library's outcome cannot be read: {error}"))
    };
    paths.iter().map(|path| read(path)).collect()
}

/// What is wrong with a test that has failed by itself, or that has nothing to fuzz.
fn error_of(test: &Test, outcomes: &[TestOutcome], output: &Output) -> Option<String> {
    let name = &test.name;
    if !output.status.success() && outcomes.iter().all(TestOutcome::is_a_pass) {
        let printed =
            String::from_utf8_lossy(if output.stdout.is_empty() { &output.stderr } else { &output.stdout });
        return Some(format!("{name} fails outside its comparisons:\n{}", printed.trim()));
    }
    outcomes
        .is_empty()
        .then(|| format!("{name} has nothing to fuzz; it has to call the library's `run` or `check`"))
}
