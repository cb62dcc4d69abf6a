//! What keeps a run from passing or failing, and what settles it.

use serde_json::Value;

use crate::support::{Folder, Ran, has, numbers, problem};

const SAME: [(&str, &str); 2] = [("reference", "cat"), ("solver", "cat")];

/// The one doubt of an undecided run.
#[track_caller]
fn doubt(ran: Ran) -> Value {
    let report = ran.exits(2).json();
    assert_eq!(
        (&report["verdict"], report["doubts"].as_array().unwrap().len()),
        (&"undecided".into(), 1),
        "{report}"
    );
    report["doubts"][0].clone()
}

fn check(folder: &Folder, flags: &str) -> Ran {
    folder.run(&format!("check p.toml --seed 1 --cases 40 --json {flags}"))
}

/// Two samples of three to five values up to 30. The reference prints the count.
fn sampled(solver: &str) -> Folder {
    let folder = Folder::new();
    folder
        .write("p.toml", "reference = 'cmd:head -n 1'\nsolution = 'cmd:sh solver'\nlike = ['1.in', '2.in']");
    folder.write("1.in", "3\n2 30 7\n").write("2.in", "5\n9 4 12 4 21\n").write("solver", solver);
    folder
}

#[test]
fn each_verdict_is_in_the_json_and_starts_the_last_line() {
    for (solver, flags, verdict, status) in [
        ("echo yes", "", "pass", 0),
        ("echo no", "", "fail", 1),
        ("echo YES", "", "undecided", 2),
        ("echo yes", "--reference cmd:false", "error", 2),
    ] {
        let folder = problem("", "x: 1..3", &[("reference", "echo yes"), ("solver", solver)]);
        assert_eq!(check(&folder, flags).exits(status).json()["verdict"], verdict);
        let text = folder.run(&format!("check p.toml --cases 9 {flags}")).stdout;
        assert!(text.lines().last().unwrap().starts_with(&format!("{verdict}: ")), "{text}");
    }
    let early = Folder::new().run("check absent.toml --json").exits(2).json();
    assert!(early["verdict"] == "error" && early["troubles"][0].as_str().unwrap().contains("absent.toml"));
}

#[test]
fn a_difference_of_form_is_a_doubt_until_its_flag_is_set_either_way() {
    for (expected, actual, allowing, refusing) in [
        ("YES", "Yes", "--ignore-case", "--ignore-case=false"),
        ("0.5", "0.500", "--tolerance 1e-6", "--tolerance=false"),
    ] {
        let scripts = [("reference", &*format!("echo {expected}")), ("solver", &*format!("echo {actual}"))];
        let folder = problem("", "x: 1..3", &scripts);
        let doubt = doubt(check(&folder, ""));
        assert_eq!((&doubt["kind"], &doubt["input"]), (&"form".into(), &"1\n".into()));
        assert!(doubt["message"].as_str().unwrap().contains(allowing.split(' ').next().unwrap()));
        check(&folder, allowing).exits(0);
        check(&folder, refusing).exits(1);
    }
    let rounded = problem("", "x: 1..3", &[("reference", "echo 0.3333"), ("solver", "echo 0.33")]);
    check(&rounded, "--tolerance 0").exits(1);
}

#[test]
fn a_difference_of_form_hides_no_wrong_answer() {
    let solver = "read x; [ $x = 3 ] && echo no || echo yes";
    let folder = problem("", "x: 1..3", &[("reference", "echo YES"), ("solver", solver)]);
    assert_eq!(check(&folder, "").finding()["input"], "3\n");
}

#[test]
fn another_layout_passes_with_a_warning() {
    let folder = problem("", "x: 1..3", &[SAME[0], ("solver", "echo; cat")]);
    check(&folder, "").exits(0).says("layout");
}

#[test]
fn a_failure_within_the_samples_is_a_finding_and_one_beyond_them_a_doubt() {
    let within = sampled("read n; [ $n = 4 ] && echo 0 || echo $n");
    let input = numbers(&within.finding("check p.toml --seed 1 --cases 150"));
    assert!(input[0] == 4 && input[1..].iter().all(|value| (2..=30).contains(value)), "{input:?}");

    let beyond = sampled("read n; [ $n = 1 ] && echo 0 || echo $n");
    let doubt = doubt(check(&beyond, ""));
    assert!(doubt["kind"] == "legality" && doubt["input"].as_str().unwrap().starts_with("1\n"), "{doubt}");
    assert!(beyond.list("corpus/p").is_empty());
    check(&beyond, "--input 'n: 2..9; a[n]: 1..30'").exits(0);
    check(&beyond, "--input 'n: 1..9; a[n]: 1..30'").exits(1);
}

#[test]
fn a_reference_that_fails_a_sample_blames_no_solver() {
    let folder = sampled("echo 7");
    folder.write("1.ans", "7\n");
    let report = check(&folder, "").exits(2).says("1.in").says("`7`").says("`3`").json();
    assert!(report["verdict"] == "error" && report["findings"].as_array().unwrap().is_empty());
    assert!(folder.list("corpus/p").is_empty());
}

#[test]
fn a_checker_that_accepts_junk_is_an_error() {
    let folder = problem("checker = 'cmd:true'", "x: 1..99", &SAME);
    check(&folder, "").exits(2).says("accepts junk");
    assert_eq!(doubt(folder.run("check p.toml --cases 1 --json"))["kind"], "judge");
    // Here any number but the input's is right.
    let folder =
        problem("checker = 'cmd:sh checker'", "x: 1..99", &[("reference", "echo 0"), ("solver", "echo 100")]);
    folder.write("checker", "! cmp -s \"$1\" \"$2\"");
    check(&folder, "").exits(0);
}

#[test]
fn a_tolerance_of_one_or_more_is_refused_with_the_spelling_that_works() {
    let folder = problem("", "x: 1..3", &SAME);
    for slip in ["1e6", "6"] {
        check(&folder, &format!("--tolerance {slip}")).exits(2).says("1e-6");
    }
}

#[test]
fn a_forbidden_token_is_found_beyond_the_reference_and_stays_found() {
    let solver = "read x; [ $x -gt 50 ] && echo -$x || echo $x";
    let folder = problem("small = { x = 9 }\noutput = '1..99'", "x: 1..99", &[SAME[0], ("solver", solver)]);
    assert_eq!(check(&folder, "").finding()["input"], "51\n");
    folder.run("replay p.toml").exits(1);
    folder.write("solver", "cat");
    check(&folder, "").exits(0);
    check(&folder, "--output 2..99").exits(2).says("breaks its own rule");
}

#[test]
fn a_default_run_tries_each_of_a_few_inputs_and_a_stuck_generator_leaves_it_undecided() {
    let report = problem("", "x: 1..5, y: 1..x", &SAME).run("check p.toml --json").exits(0).json();
    assert_eq!(report["exhausted"], 15);
    let stuck = problem("generator = ['echo', '5']", "x: 1..1000", &SAME);
    let report = stuck.run("check p.toml --json").exits(2).json();
    assert!(report["verdict"] == "undecided" && report["doubts"][0]["kind"] == "evidence", "{report}");
}

#[test]
fn a_proof_that_has_let_a_difference_pass_leaves_no_record_to_add_up() {
    let folder = problem("", "x: 1..3", &[("reference", "echo YES"), ("solver", "echo yes")]);
    let prove = "prove p.toml --size 1 --max-value 3";
    assert_eq!(doubt(folder.run(&format!("{prove} --shard 0/2 --json")))["kind"], "form");
    assert!(folder.list("corpus/p/proofs").is_empty());
}

#[test]
fn a_corpus_that_was_named_has_to_exist() {
    let folder = Folder::new();
    folder.run("replay fatmouse --corpus corups").exits(2).says("corups does not exist");
    folder.run("check fatmouse --cases 9 --corpus corups").exits(2).says("corups does not exist");
    folder
        .run("check fatmouse --cases 9 --seed 1 --shard 0/2 --corpus corups")
        .exits(2)
        .says("does not exist");
    folder.run("prove fatmouse --size 1 --corpus profs").exits(2).says("profs does not exist");
    folder.run("check fatmouse mutant:never-up --cases 999 --seed 1 --corpus new").exits(1);
}

#[test]
fn a_doubt_about_digits_shows_an_error_above_the_usual_tolerance_before_a_shorter_input() {
    let reference = "read x; [ $x = 1 ] && echo 0.5 || echo 0.33333333";
    let solver = "read x; [ $x = 1 ] && echo 0.50 || echo 0.33";
    let doubt = doubt(check(&problem("", "x: 1..2", &[("reference", reference), ("solver", solver)]), ""));
    assert_eq!(doubt["input"], "2\n");
    assert!(doubt["message"].as_str().unwrap().contains("print more digits"), "{doubt}");
}

#[test]
fn a_doubt_names_the_rule_of_a_lone_sample_that_the_input_breaks_and_not_its_count() {
    let folder = sampled("read n; tr ' ' '\\n' | sort -u | wc -l");
    folder.write("1.in", "6\n3 1 4 2 5 9\n");
    let doubt = doubt(check(&folder, "--like 1.in"));
    let reason = "(its line 2 breaks a rule that they all keep: `a` must be distinct, but 1 is listed twice)";
    assert!(doubt["message"].as_str().unwrap().contains(reason), "{doubt}");
}

#[test]
fn six_digits_are_a_doubt_until_the_real_limits_are_tried() {
    if !has(&["c++", "python3"]) {
        return;
    }
    let half = "#include <iostream>\nint main() { double x; std::cin >> x; std::cout << x / 2; }";
    let folder = Folder::new();
    folder.write("a.cpp", half).write("brute.py", "print(int(input()) / 2)");
    folder.write("1.in", "7\n").write("1.ans", "3.5\n");
    let check = "a.cpp --tolerance 1e-9 --seed 1 --cases 50 --sanitize=false";
    folder.run(check).exits(2).says("use `setprecision`, or give the real limits as --input");
    folder.run(&format!("{check} --input 'x: 1..999'")).exits(0).never_says("guessed");
    folder.write("a.cpp", half.replace("double x;", "double x; std::cout.precision(15);"));
    folder.run(check).exits(0).says("pass: only within the guessed limits, ");
    folder.write("a.cpp", half.replace("x / 2", "(long long) x")).write("1.ans", "7\n");
    folder.write("brute.py", "print(input())").run(check).exits(0);
}
