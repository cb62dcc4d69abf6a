//! Which runs a time limit is derived from, and the margins that it has to keep.

use std::fs;

use super::{CURRENT, LOOP, package, printing, submit};
use crate::support::Folder;

const LISTING: &str = "p/submissions/submissions.yaml";
/// With this multiplier, any run at all makes the longest limit.
const HUGE: &str = "limits: {time_multipliers: {ac_to_time_limit: 1e12}}";

fn without_a_limit(metadata: &str) -> Folder {
    let folder = package(metadata, &[]);
    fs::remove_file(folder.path("p/.timelimit")).unwrap();
    folder
}

#[test]
fn every_rule_that_permits_no_timeout_bounds_the_limit_unless_it_opts_out() {
    let folder = without_a_limit(&format!("{CURRENT}\n{HUGE}"));
    submit(&folder, &[("rejected/zero", "0")]);
    let opting_out = "accepted: {use_for_time_limit: false}";
    folder.write(LISTING, opting_out).run("replay p").exits(2).says("no time to derive the limit from");
    for rule in ["permitted: [WA]", "use_for_time_limit: lower"] {
        folder.write(LISTING, format!("{opting_out}\nrejected/*: {{sample: {{{rule}}}}}"));
        assert_eq!(folder.run("replay p --json").exits(0).json()["time_limit"], 3600.0);
    }
}

#[test]
fn a_limit_is_derived_once() {
    let folder = without_a_limit("");
    let logging = format!("(fputs(\"x\", fopen(\"{}\", \"a\")), 2 * n)", folder.path("log").display());
    submit(folder.write("mine.c", printing("n + n")), &[("accepted/right", &logging)]);
    for _ in 0..2 {
        folder.run("replay p mine.c").exits(0).says("from 5 times the slowest run");
        assert_eq!(folder.read("log"), "xxx");
    }
    super::add_test(&folder, "secret/3", 7);
    folder.run("replay p mine.c").exits(0);
    assert_eq!(folder.read("log").len(), 3 + 4);
}

#[test]
fn a_stated_limit_keeps_its_margin_to_the_accepted_submissions() {
    let folder =
        without_a_limit(&format!("{CURRENT}\n{}", HUGE.replace("limits: {", "limits: {time_limit: 1, ")));
    folder.run("replay p").exits(2).says("the limit of 1s has to be at least 1000000000000 times that");
    folder.run("replay p --time-limit 1").exits(0);
}

#[test]
fn a_slow_submission_keeps_its_margin_to_the_limit() {
    let limits = "limits: {time_limit: 0.1, time_resolution: 0.1, time_multipliers: {ac_to_time_limit: 1, time_limit_to_tle: 10}}";
    let folder = without_a_limit(&format!("{CURRENT}\n{limits}"));
    submit(&folder, &[("time_limit_exceeded/slow", &format!("n == 99 ? {LOOP} : 2 * n"))]);
    folder.run("replay p").exits(0);
    let briefly = "({ long clock(); while (n == 99 && clock() < 200000); 2 * n; })";
    submit(&folder, &[("time_limit_exceeded/slow", briefly)]);
    folder.run("replay p").exits(2).says("its slowest run has to take at least 10 times the limit");
}

#[test]
fn a_legacy_safety_margin_that_is_not_kept_is_noted() {
    let folder = package("limits: {time_safety_margin: 10}", &[]);
    let briefly = "({ long clock(); while (n == 99 && clock() < 200000); 2 * n; })";
    submit(&folder, &[("time_limit_exceeded/slow", briefly)]);
    folder
        .write("p/.timelimit", "0.1")
        .run("replay p")
        .exits(0)
        .says("has to take at least 10 times the limit");
}

#[test]
fn a_limit_in_a_file_of_its_own_keeps_its_margin_too() {
    package(&format!("{CURRENT}\n{HUGE}"), &[])
        .run("replay p")
        .exits(2)
        .says("the limit of 1s has to be at least");
}
