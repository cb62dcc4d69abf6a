//! A proof of a description covers just what it says.

use serde_json::{Value, json};

use super::{sum_problem, summing};
use crate::support::{Folder, has, numbers, problem};

const ARRAY: &str = "n: 1..50; a[n]: 0..1e9";
const ECHO: &str = "#include <stdio.h>\nint main() { for (int c; (c = getchar()) != EOF;) putchar(c); }";

fn factorial(n: u64) -> u64 {
    (1..=n).product()
}

fn choose(n: u64, k: u64) -> u64 {
    (0..k).fold(1, |ways, taken| ways * n.saturating_sub(taken) / (taken + 1))
}

fn inputs(report: &Value) -> Vec<u64> {
    report["sizes"].as_array().unwrap().iter().map(|size| size["inputs"].as_u64().unwrap()).collect()
}

#[test]
fn the_inputs_of_each_size_are_as_many_as_the_formula_says() {
    type Formula = fn(u64) -> u64;
    // An input lists its edges in some order, and each of them one way round or the other.
    let trees: Formula = |n| if n == 1 { 1 } else { (n.pow(n as u32 - 2) * factorial(n - 1)) << (n - 1) };
    let graphs: Formula = |size| {
        let on = |n: u64, m: u64| choose(choose(n, 2), m) * factorial(m);
        (1..=size).flat_map(|n| (0..=size).filter(move |&m| n.max(m) == size).map(move |m| on(n, m))).sum()
    };
    let known: [(&str, u64, Formula); 9] = [
        ("n: 1..99; a[n]: -9..9", 3, |n| 5u64.pow(n as u32)),
        ("n: 1..99; a[n]: 0..9 sorted", 6, |n| choose(n + 2, 2)),
        ("s: string(1..99, \"abc\")", 4, |n| 3u64.pow(n as u32)),
        ("n: 1..99; p[n]: permutation", 5, factorial),
        ("n: 1..99; repeat n-1; e: tree(n)", 4, trees),
        ("n: 2..99; p[i in 2..n]: 1..i-1", 5, |n| if n == 1 { 0 } else { factorial(n - 1) }),
        ("n: 1..99, m: 0..99; repeat m; e: graph(n) simple ordered", 4, graphs),
        ("n: 1..99; s: brackets(2*n)", 5, |n| choose(2 * n, n) / (n + 1)),
        ("n: 1..99; s: brackets(2*n, \"()[]\")", 3, |n| (choose(2 * n, n) / (n + 1)) << n),
    ];
    let Some(folder) = has(&["cc"]).then(Folder::new) else { return };
    folder.write("one.c", ECHO).write("two.c", ECHO);
    for (input, size, formula) in known {
        let prove =
            format!("prove one.c --reference two.c --input '{input}' --size {size} --max-value 2 --json");
        let report = folder.run(&prove).exits(0).json();
        assert_eq!(
            (inputs(&report), &report["complete"]),
            ((1..=size).map(formula).collect(), &json!(true)),
            "{input}"
        );
    }
}

#[test]
fn what_is_not_covered_is_named_and_a_number_that_a_size_bounds_is_not_capped() {
    let Some(folder) =
        sum_problem("", "n: 1..9; a[n]: -500..9; k: 1..n*n; s: string(1..5, \"x\"); year: 1900..2000", "")
    else {
        return;
    };
    let report = folder.run("prove p.toml --size 2 --max-value 1 --json").exits(0).json();
    let gaps = ["`n` above 2", "`a` below -1 or above 1", "`s` longer than 2", "`year` above 1,900"];
    assert_eq!(report["not_covered"], json!(gaps.map(|gap| format!("inputs with {gap}"))));
    assert_eq!(inputs(&report).iter().sum::<u64>(), (3 + 9 * 4) * 2);
    folder
        .run("prove p.toml --input 'n: 1..2; a[n]: 1..5' --size 9")
        .says("no legal input is beyond")
        .says("has 30 inputs");
}

#[test]
fn the_one_bad_input_is_found_among_many_cases_to_a_file() {
    let Some(folder) = sum_problem("", ARRAY, "") else { return };
    let many = |fault: &str| {
        let each = format!(
            "long n, x, code = 0; scanf(\"%ld\", &n); while (n--) scanf(\"%ld\", &x), code = 10 * code + x; printf(\"%ld\\n\", code{fault});"
        );
        format!("#include <stdio.h>\nint main() {{ int t; for (scanf(\"%d\", &t); t--;) {{ {each} }} }}")
    };
    folder.write("right.c", many("")).write("solution.c", many(" + (code * 7 == 219891)"));
    let prove =
        "prove p.toml --input 'cases t: 1..100, sum(n) <= 200; n: 1..9; a[n]: 1..9' --max-value 4 --size";
    let report =
        folder.run(&format!("{prove} 4 --json")).exits(0).says("other files of the same cases").json();
    assert_eq!(inputs(&report), [4, 16, 64, 256]);
    assert_eq!(numbers(&folder.finding(&format!("{prove} 6"))), [1, 5, 3, 1, 4, 1, 3]);
}

#[test]
fn a_case_is_not_left_out_for_the_fillers_beside_it() {
    let scripts = [("reference", "cksum"), ("solver", "cksum"), ("validator", "! grep -qx $1")];
    let folder = problem("", "cases t: 3..9, sum(n) <= 10\n  n: 1..8", &scripts);
    let prove = |refused| {
        folder.run(&format!("prove p.toml --size 8 --validator 'cmd:sh validator {refused}' --json"))
    };
    prove(1).exits(2).says("not proved: the validator rejects `1`");
    assert_eq!(inputs(&prove(2).exits(0).json()).iter().sum::<u64>(), 7);
}

#[test]
fn shards_add_up_unless_the_problem_has_changed() {
    let Some(folder) = sum_problem("validator = 'even.c'", ARRAY, "") else { return };
    folder.write("even.c", summing("if (sum % 2) return 1;"));
    let prove = "prove p.toml --size 5 --max-value 3";
    for shard in 0..3 {
        folder.run(&format!("{prove} --confirm")).exits(2);
        folder.run(&format!("{prove} --shard {shard}/3")).exits(0);
    }
    assert_eq!(
        inputs(&folder.run(&format!("{prove} --confirm --json")).exits(0).json()),
        [2, 8, 32, 128, 512]
    );
    for change in ["--input 'n: 1..50; a[n]: 0..2'", "--time-limit 1s", "--reference even.c"] {
        folder.run(&format!("{prove} --confirm {change}")).exits(2);
        folder
            .run(&format!("{prove} --shard 0/3 {change}"))
            .exits(2)
            .says("another description, reference or limit");
    }
}

#[test]
fn a_record_covers_the_programs_that_a_script_names() {
    let folder = Folder::new();
    folder.write("wrapper.sh", "exec sh \"$(dirname \"$0\")/inner.sh\"").write("inner.sh", "cat");
    folder.write("main.js", "require('./lib')").write("lib.js", "process.stdin.pipe(process.stdout)");
    for (solver, loaded) in [("'cmd:sh wrapper.sh'", "inner.sh"), ("main.js", "lib.js")] {
        if loaded.ends_with(".js") && !has(&["node"]) {
            continue;
        }
        let prove = format!("prove {solver} --reference cmd:cat --input 'n: 1..2' --size 2 --max-value 2");
        for last in ["--shard 0/2", "--shard 1/2", "--confirm"] {
            folder.run(&format!("{prove} {last}")).exits(0);
        }
        folder.run(&format!("{prove} --confirm --judge kattis")).exits(2).says("another build");
        folder.write(loaded, "");
        folder.run(&format!("{prove} --confirm")).exits(2).says("another build");
    }
}

#[test]
fn with_no_bounds_it_says_how_far_it_got_and_goes_on_from_there() {
    let Some(folder) = sum_problem("", "n: 1..50; a[n]: 1..1e9", "") else { return };
    let prove = || folder.run("prove p.toml --time 2s --json").exits(0).json();
    let first = prove();
    let size = first["reached"]["size"].as_u64().unwrap();
    let finished: u64 = inputs(&first)[..size as usize].iter().sum();
    assert_eq!((finished, &first["complete"]), ((1..=size as u32).map(|n| size.pow(n)).sum(), &json!(false)));
    assert_eq!(first["not_covered"][0], format!("inputs with `n` above {size}"));
    assert_eq!(prove()["resumed_inputs"], first["cases"]);
    folder.write("solution.c", summing("sum += n == 3 && a[2] == 3;"));
    assert_eq!(numbers(&folder.finding("prove p.toml")), [3, 1, 1, 3]);
    let whole = folder.run("prove p.toml --input 'n: 1..2; a[n]: 1..9' --json").exits(0).json();
    assert_eq!(
        (&whole["complete"], &whole["cases"], &whole["not_covered"]),
        (&json!(true), &json!(90), &json!([]))
    );
}

#[test]
fn what_would_prove_nothing_is_an_error() {
    let Some(folder) = sum_problem("", ARRAY, "") else { return };
    folder.write("picky.c", summing("if (n == 2) abort();"));
    for (options, reason) in [
        ("p.toml --size 3 --jobs 1 --small n=2", "the reference does not reach `3 0 0 0`"),
        ("p.toml --size 3 --input 'n: 5..9; a[n]: 1..2'", "no legal input is within these bounds"),
        ("p.toml --size 40 --max-value 9", "lower --size or --max-value"),
        (
            "p.toml --size 3 --jobs 1 --generator cmd:true --reference picky.c",
            "the reference crashes on `2 0 0`",
        ),
        ("p.toml --shard 0/2", "give a --size"),
        ("solution.c --input 'n: 1..9'", "needs a --reference"),
        ("solution.c --reference right.c --generator 'cmd:echo 0'", "add an --input"),
    ] {
        folder.run(&format!("prove {options}")).exits(2).says(reason);
    }
}

#[test]
fn a_proof_has_each_case_that_some_file_can_hold() {
    let Some(folder) = has(&["cc"]).then(Folder::new) else { return };
    let report = (folder.write("one.c", ECHO).write("two.c", ECHO))
        .run("prove one.c --reference two.c --input 'cases t: 3..9, sum(n) <= 7; n: 1..7' --size 7 --max-value 7 --json")
        .exits(0)
        .says("among the simplest in a file of 3")
        .json();
    assert_eq!(
        (inputs(&report).iter().sum::<u64>(), &report["sizes"][0]["method"]),
        (5, &json!("every input"))
    );
}

#[test]
fn records_that_cannot_be_listed_are_not_called_missing() {
    let Some(folder) = sum_problem("", ARRAY, "") else { return };
    std::os::unix::fs::symlink("loop", folder.path("loop")).unwrap();
    folder.run("prove p.toml --size 2 --confirm --corpus loop").exits(2).says("symbolic links");
}

#[test]
fn shards_are_confirmed_if_any_one_of_them_printed() {
    for (rarely, status) in [("", 2), ("if (n == 2 && sum == 6) puts(\"6\");", 0)] {
        let body = format!("{rarely} return 0;");
        let Some(folder) = sum_problem("", ARRAY, &body) else { return };
        folder.write("right.c", summing(&format!("{body} // again")));
        let prove = "prove p.toml --size 5 --max-value 3";
        let warnings = [0, 1].map(|shard| folder.run(&format!("{prove} --shard {shard}/2")).exits(0).stderr);
        assert!(warnings.concat().contains("printed nothing on every input"), "{warnings:?}");
        folder.run(&format!("{prove} --confirm")).exits(status);
    }
}

#[test]
fn silence_proves_nothing() {
    let Some(folder) = sum_problem("", ARRAY, "return 0;") else { return };
    folder.write("right.c", summing("return 0;")).write("one.in", "1\n1\n");
    for command in [
        "prove p.toml --size 2 --max-value 3",
        "fuzz p.toml --seed 1 --cases 40",
        "fuzz p.toml --seed 1 --slowest --cases 1",
    ] {
        folder.run(command).exits(2).says("printed nothing on every input");
    }
    folder.run("shrink p.toml solution.c one.in").exits(0).says("printed nothing on every input");
}

#[test]
fn a_restart_that_fails_leaves_no_complete_record() {
    let Some(folder) = sum_problem("", ARRAY, "") else { return };
    let flag = folder.path("broken");
    folder.write("solution.c", summing(&format!("if (fopen({flag:?}, \"r\")) sum++;")));
    let prove = "prove p.toml --size 2 --max-value 2 --cold";
    folder.run(&format!("{prove} --shard 0/2")).exits(0);
    folder.run(&format!("{prove} --shard 1/2")).exits(0);
    folder.run(&format!("{prove} --confirm")).exits(0);
    folder.write("broken", "").run(&format!("{prove} --shard 0/2 --restart")).exits(1);
    folder.run(&format!("{prove} --confirm")).exits(2).says("missing or unfinished: 0/2");
}
