//! `--time` ends a run whichever of its programs is stuck. Each of these would otherwise take a minute or an hour.

use std::thread;

use serde_json::{Value, json};

use crate::support::{Folder, problem};

const STUCK: &str = "sleep 3600";

/// The runs only wait, so they are made side by side.
fn reports<const N: usize>(runs: [(Folder, &str); N]) -> [Value; N] {
    thread::scope(|scope| {
        let start = |(folder, command): (Folder, &str)| {
            let command = format!("{command} --time 0.1s --time-limit 1h --json");
            scope.spawn(move || folder.run(&command).json())
        };
        runs.map(start).map(|run| run.join().unwrap())
    })
}

fn package(submission: &str) -> Folder {
    let folder = Folder::new();
    folder.write("p/problem.yaml", "").write("p/data/secret/1.in", "1\n").write("p/data/secret/1.ans", "1\n");
    folder.write("p/submissions/accepted/a.py", submission);
    folder.write("p/submissions/accepted/stuck.py", "import time\ntime.sleep(3600)");
    folder
}

#[test]
fn a_run_that_outlasts_its_time_is_stopped_and_keeps_what_it_has_found() {
    let with = |keys: &str, solver: &str| {
        problem(keys, "x: 1..9999", &[("reference", "cat"), ("solver", solver), ("stuck", STUCK)])
    };
    let answers_once = with("", "cat");
    let marker = answers_once.path("has answered");
    answers_once.write("reference", format!("mkdir '{}' && echo 0 || {STUCK}", marker.display()));
    let [failed, undecided @ ..] = reports([
        (package("print(2)"), "check p"),
        (answers_once, "check p.toml --cases 1 --jobs 1"),
        (package("print(1)"), "check p"),
        (with("", STUCK), "check p.toml"),
        (with("", STUCK), "prove p.toml"),
        (with("validator = 'cmd:sh stuck'", "cat"), "fuzz p.toml"),
        (with("", "cat"), "check 'cmd:cat' --reference 'cmd:cat' --generator 'cmd:sh stuck'"),
    ]);
    let got = |at: usize| &failed["submissions"][at]["got"];
    assert_eq!([&failed["verdict"], got(0), got(1)], ["fail", "wrong_answer", "unfinished"], "{failed}");
    assert!(
        undecided[1]["warnings"].to_string().contains("when the time was up: stuck.py"),
        "{}",
        undecided[1]
    );
    for report in undecided {
        assert_eq!(
            [&report["verdict"], &report["interrupted"]],
            [&json!("undecided"), &json!(false)],
            "{report}"
        );
        assert!(report["doubts"].to_string().contains("the time ran out"), "{report}");
    }
}
