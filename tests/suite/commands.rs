//! The command line's contract.

use std::io::Read;

use serde_json::{Value, json};

use crate::support::{Folder, Ran, repro};

#[test]
fn a_clean_check_says_what_it_covered_and_writes_nothing() {
    let folder = Folder::new();
    let ran = folder.run("check --cases 300 --no-replay --seed 5 -v").exits(0);
    assert_eq!(ran.says("certificate").says("pass: 600 cases judged").says("seed 5").stderr, "");
    assert!(folder.list("").is_empty());
}

#[test]
fn json_has_the_fixed_fields() {
    let folder = Folder::new();
    let report = folder.run("check fatmouse mutant:never-up --no-replay --seed 42 --json").exits(1).json();
    assert_eq!((&report["schema"], &report["seed"]), (&json!(1), &json!("42")));
    assert!(report["cases"].as_u64().unwrap() > 0 && report["seconds"].is_f64());
    let finding = &report["findings"][0];
    let fixed = json!({"problem": "fatmouse", "solver": "mutant:never-up", "kind": "wrong-answer",
        "input": "2 1\n0 3\n1 2\n-1 -1\n", "expected": "6\n", "actual": "3\n", "path": "corpus/fatmouse/e41351b53ddb.in"});
    fixed.as_object().unwrap().iter().for_each(|(field, value)| assert_eq!(finding[field], *value));
    assert_eq!(folder.read("corpus/fatmouse/e41351b53ddb.in"), finding["input"]);
    assert_eq!(folder.read("corpus/fatmouse/e41351b53ddb.ans"), "6\n");
    assert_eq!(folder.finding(&repro(finding)), *finding);
}

#[test]
fn findings_are_the_same_for_any_number_of_jobs() {
    let findings = |jobs| {
        let solvers = "mutant:depth-13 mutant:start-too-deep mutant:greedy-branching";
        let ran = Folder::new().run(&format!(
            "check square-destroyer {solvers} --no-replay --seed 3 --cases 50000 -j {jobs} --json"
        ));
        ran.exits(1).json()["findings"].clone()
    };
    assert_eq!(findings(1).as_array().unwrap().len(), 3);
    assert_eq!(findings(1), findings(7));
}

#[test]
fn shards_together_run_the_same_cases() {
    let by_size = |shard: &str| -> Vec<u64> {
        let report = Folder::new()
            .run(&format!("check square-destroyer --seed 9 --cases 1001 --shard {shard} --json"))
            .exits(0)
            .json();
        let counts = |band: &Value| ["reference", "certificate"].map(|judge| band[judge].as_u64().unwrap());
        report["solvers"][0]["by_size"].as_array().unwrap().iter().flat_map(counts).collect()
    };
    let parts = ["0/3", "1/3", "2/3"].map(by_size);
    assert_eq!(
        (0..10).map(|at| parts.iter().map(|part| part[at]).sum()).collect::<Vec<u64>>(),
        by_size("0/1")
    );
}

#[test]
fn a_panic_is_a_finding_and_other_solvers_go_on() {
    let ran = Folder::new().run(
        "check square-destroyer mutant:small-table bitmask-iddfs --no-replay --seed 1 --cases 2000 --json",
    );
    assert_eq!((ran.json()["solvers"][1]["cases"].as_u64(), ran.stderr.as_str()), (Some(2000), ""));
    assert!(ran.finding()["detail"].as_str().unwrap().contains("index out of bounds"));
}

#[test]
fn an_isolated_solver_has_the_same_finding() {
    let input = |flag| {
        Folder::new().finding(&format!("check fatmouse mutant:greedy --no-replay --seed 1 {flag}"))["input"]
            .clone()
    };
    assert_eq!(input("--isolate"), input(""));
}

#[test]
fn shrink_minimizes_a_file_that_no_generator_made() {
    let folder = Folder::new();
    folder.copy("tests/fixtures/solved/fatmouse.in", "large.in");
    let finding = folder.finding("shrink fatmouse mutant:never-up large.in");
    assert_eq!(finding["input"], "2 1\n0 3\n1 2\n-1 -1\n");
    assert_eq!(folder.finding(&repro(&finding))["input"], finding["input"]);
    folder.run("shrink fatmouse memo-dfs large.in").exits(0);
    folder
        .write("artifact", [2])
        .run("shrink square-destroyer mutant:units-only --bytes artifact")
        .exits(1)
        .says("saved");
}

#[test]
fn gen_prints_a_legal_file_that_its_seed_repeats() {
    let folder = Folder::new();
    for problem in ["fatmouse", "square-destroyer"] {
        let text =
            |seed| folder.run(&format!("gen {problem} --seed {seed} --cases 40 --size 4")).exits(0).stdout;
        assert!(text(1) == text(1) && text(1) != text(2));
        assert_eq!(
            folder
                .write("made.in", text(1))
                .run(&format!("solve {problem} made.in"))
                .exits(0)
                .stdout
                .lines()
                .count(),
            40
        );
    }
    assert!(folder.run("gen fatmouse --size 100").says("seed ").stdout.starts_with("100 "));
}

#[test]
fn explain_draws_a_best_solution() {
    let ran = Folder::new().write("in", "1\n2\n2 1 3\n").run("solve square-destroyer in --explain").exits(0);
    let picture = "2\n+   +-x-+\n    | # |\n+---+---+\n| # x # |\n+---+---+\nintact (#): 3 unit squares\ntake (x): 2 9\n";
    assert_eq!(ran.stdout, format!("{picture}a checked certificate proves 2\n\n"));
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    let folder = Folder::new();
    let mut child = folder.command("gen fatmouse --seed 1 --cases 1e15").spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    assert_eq!(Ran::from(child.wait_with_output().unwrap()).exits(0).stderr, "");
}

#[test]
fn colour_follows_the_environment() {
    let has_colour = |variables: &[&str]| {
        let output = Folder::new()
            .command("list")
            .env_remove("NO_COLOR")
            .envs(variables.iter().map(|name| (name, "1")))
            .output();
        output.unwrap().stdout.contains(&0x1b)
    };
    assert_eq!(
        [&[][..], &["CLICOLOR_FORCE"], &["CLICOLOR_FORCE", "NO_COLOR"]].map(has_colour),
        [false, true, false]
    );
}

#[test]
fn fuzz_says_where_to_run_and_what_to_install() {
    let folder = Folder::new();
    let ran = Ran::from(folder.command("fuzz fatmouse").env("PATH", "").output().unwrap());
    ran.exits(2).says("inside a checkout").says("cargo install --locked cargo-fuzz");
}

#[test]
fn completions_name_the_options() {
    Folder::new().run("completions bash").exits(0).says("--keep-going");
}
