//! Problem files from end to end: the examples, and the programs that judge.

use serde_json::Value;

use crate::support::{Folder, has, numbers, problem, repo, repro};

fn example(name: &str) -> Option<(Folder, Value)> {
    let folder = has(&["c++", "python3"]).then(Folder::new)?;
    let finding = folder
        .copy(&format!("examples/{name}"), "mine")
        .finding("check mine/problem.toml --no-replay --seed 1 --time 2m");
    assert!(finding["path"].as_str().unwrap().starts_with("mine/corpus/problem/"));
    Some((folder, finding))
}

#[test]
fn an_overflow_is_found_at_its_very_edge() {
    let Some((folder, finding)) = example("range-sum") else { return };
    let input = numbers(&finding);
    let sum: i64 = input[2..2 + input[0] as usize].iter().sum();
    assert!(input[..2] == [4, 1] && [1 << 31, -(1 << 31) - 1].contains(&sum), "{input:?}");
    assert_eq!(folder.finding(&repro(&finding))["input"], finding["input"]);
    folder.run("replay mine/problem.toml mine/brute.cpp").exits(0);
}

#[test]
fn a_tree_shrinks_to_the_fewest_vertices() {
    let Some((_, finding)) = example("tree-diameter") else { return };
    assert_eq!(numbers(&finding)[..2], [1, 6]);
}

#[test]
fn a_graph_shrinks_to_a_triangle() {
    let Some((_, finding)) = example("shortest-path") else { return };
    let input = numbers(&finding);
    assert_eq!((&input[..2], input[4] + input[7] + input[10]), (&[3, 3][..], 5));
}

#[test]
fn a_string_shrinks_to_a_few_letters() {
    let Some((_, finding)) = example("longest-border") else { return };
    let text = finding["input"].as_str().unwrap().trim();
    assert!(text.len() <= 9 && text.chars().all(|letter| letter < 'd'), "{text}");
}

#[test]
fn a_tie_is_found_and_a_checker_judges() {
    let Some((_, finding)) = example("pair-sum") else { return };
    assert_eq!(
        (&finding["input"], &finding["detail"]),
        (&"1\n2 2\n1 1\n".into(), &"the checker rejects it: there is a pair".into())
    );
}

#[test]
fn a_large_file_from_elsewhere_is_shrunk() {
    if !has(&["c++"]) {
        return;
    }
    let folder = Folder::new();
    let text = format!("200000 1\n{}\n2 1 200000\n", "999999999 ".repeat(200_000));
    let finding = folder
        .copy("examples/range-sum", ".")
        .write("judge.in", text)
        .finding("shrink problem.toml solution.cpp judge.in");
    assert_eq!((&finding["original"]["size"], &finding["shrunk"]["size"]), (&200_000.into(), &4.into()));
}

#[test]
fn the_built_in_problems_work_as_problem_files() {
    if !has(&["c++"]) {
        return;
    }
    let folder = Folder::new();
    for (problem, fault, length) in [("fatmouse", "EMPTY_START", 8), ("square-destroyer", "NEVER_ZERO", 4)] {
        let solver = folder.copy("examples/built-in", ".").faulty(problem, fault);
        assert_eq!(
            numbers(&folder.finding(&format!("check {problem}.toml {solver} --seed 1 --time 2m"))).len(),
            length
        );
    }
}

#[test]
fn init_writes_a_problem_that_runs_and_overwrites_nothing() {
    if !has(&["python3"]) {
        return;
    }
    let folder = Folder::new();
    folder.run("init 'my problem'").exits(0).says("dissent check 'my problem/problem.toml'");
    assert_eq!(folder.run("check 'my problem/problem.toml' --cases 500 --seed 1").exits(0).stderr, "");
    folder.write("in", folder.run("gen 'my problem' --cases 5 --size 4 --seed 1").exits(0).stdout);
    assert_eq!(folder.run("solve 'my problem' in").exits(0).stdout.lines().count(), 5);
    folder.write("my problem/brute.py", "mine").run("init 'my problem'").exits(2).says("already there");
    assert_eq!(folder.read("my problem/brute.py"), "mine");
}

/// A problem of one number from 1 to 1,000, whose programs are shell scripts that have it as `$x`.
fn tiny(keys: &str, scripts: &[(&str, &str)]) -> Folder {
    let folder = Folder::new();
    folder.write(
        "p.toml",
        format!("reference = 'cmd:sh reference'\nsolution = 'cmd:sh solver'\n{keys}\ninput = 'x: 1..1000'"),
    );
    for (name, script) in [("reference", "echo $x"), ("solver", "echo $x")].iter().chain(scripts) {
        folder.write(name, format!("read x; {script}"));
    }
    folder
}

const CHECK: &str = "check p.toml --seed 1 --cases 100";

#[test]
fn a_crashing_reference_is_an_error_with_its_own_minimized_input() {
    let folder = tiny("", &[("reference", "[ $x -lt 37 ] && echo $x")]);
    let report = folder.run(&format!("{CHECK} --json")).exits(2).says("the reference is broken").json();
    assert_eq!(
        (&report["broken"][0]["input"], report["findings"].as_array().unwrap().len()),
        (&"37\n".into(), 0)
    );
    assert!(folder.list("corpus/p").is_empty());
}

#[test]
fn checkers_of_both_styles_accept_reject_and_fail() {
    let testlib = "checker = 'cmd:sh checker'";
    let doubled = ("solver", "echo $((x < 50 ? 2 * x : x))");
    tiny(testlib, &[doubled, ("checker", "[ $(cat \"$2\") -gt 0 ]")]).run(CHECK).exits(0);
    let folder = tiny(
        testlib,
        &[doubled, ("checker", "[ $(cat $2) = $((2 * $(cat $3))) ] || { echo odd >&2; exit 2; }")],
    );
    assert_eq!(folder.finding(CHECK)["input"], "50\n");
    tiny(testlib, &[("checker", "exit 3")]).run(CHECK).exits(2).says("the checker is broken");
    let kattis = format!("{testlib}\nchecker-style = 'kattis'");
    let folder = tiny(
        &kattis,
        &[("checker", "[ $x -lt 70 ] && exit 42; echo too high > $3/judgemessage.txt; exit 43")],
    );
    folder.run(CHECK).exits(1).says("input     70\n").says("too high");
    tiny(&kattis, &[("checker", "exit 0")]).run(CHECK).exits(2).says("the checker is broken");
}

#[test]
fn the_tolerance_spares_no_integer() {
    tiny("tolerance = 1e-3", &[("reference", "echo $x.5"), ("solver", "echo $x.5001")]).run(CHECK).exits(0);
    let folder = tiny("tolerance = 0.5", &[("reference", "echo 1000000000"), ("solver", "echo 1000000001")]);
    folder.run(CHECK).exits(1).says("two integers must match exactly");
}

#[test]
fn a_validator_is_obeyed_in_shrinking_too() {
    let scripts = [("validator", "[ $((x % 2)) = 0 ]"), ("solver", "echo $((x > 4 ? 0 : x))")];
    assert_eq!(tiny("validator = 'cmd:sh validator'", &scripts).finding(CHECK)["input"], "6\n");
}

#[test]
fn a_users_generator_is_shrunk_by_the_description_or_by_what_is_learned() {
    let scripts = [("generator", "echo $(($1 % 900 + 100))"), ("solver", "echo $((x > 20 ? 0 : x))")];
    assert_eq!(tiny("generator = 'cmd:sh generator'", &scripts).finding(CHECK)["input"], "21\n");
    let folder = tiny("", &[("generator", "seq $(($1 % 9 + 2))"), ("solver", "echo 0")]);
    folder.write("p.toml", "reference = 'cmd:sh reference'\ngenerator = 'cmd:sh generator'");
    assert_eq!(folder.finding("check p.toml 'cmd:sh solver' --seed 1")["input"], "1\n");
    tiny("generator = 'cmd:sh generator'", &[("generator", "echo 0")])
        .run(CHECK)
        .exits(2)
        .says("prints an illegal input: 1:1");
}

#[test]
fn a_pass_that_says_little_comes_with_a_warning() {
    tiny("generator = 'cmd:sh generator'", &[("generator", "echo 5")])
        .run(CHECK)
        .exits(0)
        .says("the generator repeats itself");
    tiny("", &[("reference", "echo NO"), ("solver", "echo NO")])
        .run(CHECK)
        .exits(0)
        .says("gave the same answer to all");
    tiny("validator = 'cmd:false'", &[])
        .run(CHECK)
        .exits(2)
        .says("rejects nearly everything")
        .says("nothing was judged");
}

#[test]
fn beyond_small_cases_are_counted_apart_and_solvers_compared() {
    let scripts = [
        ("reference", "[ $x -le 10 ] && echo $x"),
        ("other", "echo $((x > 500 ? 0 : x))"),
        ("third", "echo $x"),
    ];
    let folder = tiny("small = { x = 10 }", &scripts);
    let counts = folder.run(&format!("{CHECK} --json")).exits(0).json()["solvers"][0]["judged_by"].clone();
    assert!(counts["unjudged"].as_u64() > Some(0) && counts["reference"].as_u64() > Some(50), "{counts}");
    let finding =
        folder.finding("check p.toml 'cmd:sh other' 'cmd:sh solver' 'cmd:sh third' --seed 1 --cases 300");
    assert_eq!(
        (&finding["solver"], &finding["input"], &finding["judge"]),
        (&"cmd:sh other".into(), &"501\n".into(), &"peer".into())
    );
    assert!(
        !folder.list("corpus/p").iter().any(|name| name.ends_with(".ans")),
        "nothing vouches for an answer"
    );
}

#[test]
fn without_small_a_slow_reference_marks_the_end_of_its_reach() {
    let folder = tiny("", &[("reference", "while [ $x -gt 200 ]; do :; done; echo $x")]);
    let counts = folder.run(&format!("{CHECK} --json")).exits(0).json()["solvers"][0]["judged_by"].clone();
    assert!(counts["unjudged"].as_u64() > Some(0) && counts["reference"].as_u64() > Some(0), "{counts}");
}

#[test]
fn bad_keys_are_errors_with_a_suggestion() {
    let cases = [
        ("time_limit = '1s'", "p.toml:3:1: unknown key `time_limit`; did you mean `time-limit`?"),
        ("small = { y = 3 }", "unknown name `y`"),
        ("small = { x = 0 }", "never that small"),
        ("tolerance = 'some'", "p.toml:3:13: `tolerance`: expected a number"),
        ("checker = 'absent.cpp'", "absent.cpp: No such file"),
        ("checker = 'cmd:true'\nchecker-style = 'katis'", "did you mean `kattis`?"),
        ("checker = ", "p.toml:3:11: "),
    ];
    for (keys, message) in cases {
        tiny(keys, &[]).run(CHECK).exits(2).says(message);
    }
}

#[test]
fn a_problem_file_means_the_same_however_it_is_saved() {
    let folder = Folder::new();
    let text = std::fs::read_to_string(repo("examples/range-sum/problem.toml")).unwrap();
    let generated =
        |text: String| folder.write("p.toml", text).run("gen p.toml --seed 1 --size 5").exits(0).stdout;
    let spellings = [
        text.replace('\n', "\r\n"),
        format!("\u{feff}{text}"),
        text.replace("  ", "\t"),
        text.replace(' ', "\u{a0}"),
        text.replace('\n', " \n\n").trim().into(),
    ];
    assert_eq!(spellings.map(generated), [(); 5].map(|()| generated(text.clone())));
}

#[test]
fn validate_names_each_illegal_file_and_its_place() {
    let validator = "read n; [ $n != 2 ] || { echo 'n is even' >&2; exit 1; }";
    let folder =
        problem("validator = 'cmd:sh validator'", "n: 1..3\na[n]: 1..9", &[("validator", validator)]);
    folder.write("good", "\u{feff}1\r\n\r\n9").write("large", "3\n1 10 1\n").write("even", "2\n1 1\n");
    assert_eq!(folder.run("validate p.toml good").exits(0).stdout, "1 of 1 file legal\n");
    let lines = [
        "large:2:3: expected `a` from 1 to 9, found `10`",
        "even: the validator rejects it: n is even",
        "1 of 3 files legal",
    ];
    assert_eq!(
        folder.run("validate p.toml large good even").exits(1).stdout.lines().collect::<Vec<_>>(),
        lines
    );
    folder.run("validate p.toml good missing").exits(2).says("missing: ");
    folder
        .write("validator", "kill -SEGV $$")
        .run("validate p.toml good")
        .exits(2)
        .says("the validator is broken");
    folder.run("validate fatmouse good").exits(1).says("good:3:");
}

#[test]
fn the_time_to_find_is_apart_from_the_time_to_shrink() {
    let folder = problem("", "x: 1..1", &[("reference", "echo 1"), ("solver", "sleep 0.02; echo 2")]);
    let report = folder.run("check p.toml --cases 1 --json").exits(1).json();
    let [to_find, to_shrink] =
        ["seconds_to_first_failure", "seconds_shrinking"].map(|field| report[field].as_f64().unwrap());
    assert!(to_find >= 0.02 && to_shrink >= 0.08, "{report}");
    assert!(to_find + to_shrink <= report["seconds"].as_f64().unwrap() + 0.001, "{report}");
}

#[test]
fn samples_do_not_take_the_place_of_a_files_description() {
    let folder = problem("", "n: 1..9", &[("reference", "cat"), ("solver", "head -c 1"), ("1.in", "5\n")]);
    folder.run("check p.toml --like 1.in --seed 1 --cases 30").exits(0);
}

#[test]
fn a_case_from_the_source_is_shrunk_to_its_constant_and_is_named_by_its_file() {
    if !has(&["python3"]) {
        return;
    }
    let folder = Folder::new();
    folder.write("p.toml", "reference = 'right.py'\ninput = 'n: 1..1e18'").write("right.py", "print(0)");
    folder.write("wrong.py", "print(int(int(input()) % (10**9 + 9) == 0))");
    let finding = folder.finding("check p.toml wrong.py --seed 1 --cases 3000");
    assert_eq!((&finding["input"], finding["case_id"].is_null()), (&"1000000009\n".into(), true));
    assert_eq!(repro(&finding), format!("shrink p.toml wrong.py {}", finding["path"].as_str().unwrap()));
}
