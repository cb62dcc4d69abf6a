//! Problems whose description, limits and samples are read from a statement.

use crate::support::{Folder, has, numbers, repro};

const STATEMENT: &str = "Time limit: 3 s

Input
The first line contains an integer n (2 <= n <= 50).
The second line contains n integers a_i (-100 <= a_i <= 100). RULE

Output
Print the largest. JUDGING

Sample Input
3
5 -2 7

Sample Output
7
";
const READING: &str = "input()\na = list(map(int, input().split()))\n";
const PROMISE: &str = "It is guaranteed that some value is positive.";
const CHECK: &str = "check a.py --reference brute.py --statement statement.txt --seed 1 --cases 400";

/// With a right `brute.py`, and an `a.py` that is wrong where all values are negative.
fn maximum(rule: &str, judging: &str) -> Option<Folder> {
    let folder = has(&["python3"]).then(Folder::new)?;
    folder.write("statement.txt", STATEMENT.replace("RULE", rule).replace("JUDGING", judging));
    folder
        .write("brute.py", format!("{READING}print(max(a))"))
        .write("a.py", format!("{READING}print(max(0, *a))"));
    Some(folder)
}

#[test]
fn a_statement_beside_the_solution_gives_a_finding_that_can_be_repeated() {
    let Some(folder) = maximum("", "") else { return };
    folder.run("a.py --seed 1").exits(1).says("statement.txt").says("'n: 2..50; a[n]: -100..100'");
    let finding = folder.finding("a.py --seed 1 --no-replay");
    assert_eq!(numbers(&finding), [2, -1, -1]);
    assert_eq!(folder.finding(&repro(&finding))["input"], finding["input"]);
}

#[test]
fn a_statement_may_be_named_problem() {
    let Some(folder) = maximum("", "") else { return };
    std::fs::rename(folder.path("statement.txt"), folder.path("problem.txt")).unwrap();
    folder
        .run("a.py --seed 1")
        .exits(1)
        .says("read from problem.txt")
        .says("If it breaks a rule that was not read, `assert` that rule in brute.py");
}

#[test]
fn the_statements_sample_is_replayed_and_its_keys_can_be_overridden() {
    let Some(folder) = maximum(PROMISE, "") else { return };
    folder.run(&CHECK.replace("a.py", "brute.py")).exits(0).says("of 3s").says("--time-limit 3s");
    folder
        .run(&(CHECK.replace("a.py", "brute.py") + " --time-limit 5s"))
        .exits(0)
        .says("of 5s")
        .never_says("--time-limit 3s");
    folder
        .write("a.py", "print(1)")
        .run(CHECK)
        .exits(1)
        .says("statement-sample-1.in")
        .never_says("If it breaks a rule that was not read");
}

#[test]
fn an_unread_rule_makes_a_failure_a_doubt_until_it_is_settled() {
    let Some(folder) = maximum(PROMISE, "") else { return };
    for _ in 0..2 {
        folder.run(CHECK).exits(2).says("doubt: a.py fails").says(PROMISE);
    }
    folder.write("brute.py", format!("{READING}assert max(a) > 0\nprint(max(a))")).run(CHECK).exits(0);
    folder
        .write("a.py", format!("{READING}print(min(max(a), 99))"))
        .run(CHECK)
        .exits(1)
        .says("trusted to check");
}

#[test]
fn a_reference_is_not_trusted_to_have_checked_an_input_that_is_too_much_for_it() {
    let Some(folder) = maximum(PROMISE, "") else { return };
    let giving_up = "if len(a) > 20: raise MemoryError\nassert max(a) > 0\nprint(max(a))";
    folder
        .write("brute.py", format!("{READING}{giving_up}"))
        .write("a.py", format!("{READING}assert len(a) <= 20\nprint(max(a))"));
    folder.run(CHECK).exits(2).says("give a quick --validator").never_says("trusted to check");
}

#[test]
fn an_assertion_on_the_size_is_no_check_of_the_rule() {
    let Some(folder) = maximum(PROMISE, "") else { return };
    folder.write("brute.py", format!("{READING}assert len(a) <= 10\nprint(max(a))")).run(CHECK).exits(2);
    folder.run(&format!("{CHECK} --unread ''")).exits(1);
}

#[test]
fn init_writes_what_it_has_read() {
    let Some(folder) = maximum(PROMISE, "You can print it in any case.") else { return };
    folder.run("init mine --statement statement.txt").exits(0).says("1 sample and 1 answer");
    let file = folder.read("mine/problem.toml");
    assert!(
        ["time-limit = \"3s\"", "ignore-case = true", PROMISE].iter().all(|line| file.contains(line)),
        "{file}"
    );
    let check = "check mine/problem.toml a.py --reference brute.py --seed 1 --cases 400";
    folder.run(check).exits(2).says("delete its entry in `unread`");
    folder.write("mine/problem.toml", file.replace(&format!("\"{PROMISE}\","), "")).run(check).exits(1);
}

#[test]
fn a_mere_difference_is_a_doubt_where_several_answers_are_right() {
    let Some(folder) = maximum("", "If there are several, print any of them.") else { return };
    folder.run(CHECK).exits(2).says("several right answers");
    let finding = folder.finding(&format!("{CHECK} --several-answers=false"));
    assert_eq!(folder.finding(&repro(&finding))["input"], finding["input"]);
    folder.write("a.py", format!("{READING}print(max(a) if max(a) > 0 else 'NO')")).run(CHECK).exits(1);
}

#[test]
fn a_statement_that_cannot_be_read_is_an_error_only_if_nothing_else_gives_inputs() {
    let Some(folder) = maximum("", "") else { return };
    folder.write("statement.txt", "Find the largest.").run("a.py").exits(2).says("no section is headed");
    folder.write("1.in", "2\n-1 -2\n").run("a.py --seed 1").exits(1).says("not the statement");
    folder.write("page.pdf", "").run("check a.py --statement page.pdf").exits(2).says("has to end in");
    folder.write("big.html", " ".repeat(3 << 20)).run("init --statement big.html").exits(2).says("2 MiB");
}

#[test]
fn a_package_without_a_validator_is_searched_by_its_statement() {
    let Some(folder) = maximum("", "") else { return };
    let latex = |rule| {
        STATEMENT
            .replace("RULE", rule)
            .replace("Input\nThe", "\\section*{Input}\nThe")
            .replace("Output\nPrint", "\\section*{Output}\nPrint")
    };
    folder
        .write("p/problem.yaml", "limits:\n  time_limit: 2\n")
        .write("p/submissions/accepted/brute.py", folder.read("brute.py"));
    folder.write("p/data/secret/1.in", "2\n1 2\n").write("p/data/secret/1.ans", "2\n");
    let check = "check p a.py --seed 1 --cases 400";
    folder.write("p/problem_statement/problem.en.tex", latex(PROMISE)).run(check).exits(2).says(PROMISE);
    folder.write("p/problem_statement/problem.en.tex", latex("")).run(check).exits(1).says("read from");
}

#[test]
fn a_validator_settles_the_doubt() {
    let Some(folder) = maximum(PROMISE, "") else { return };
    folder.run(CHECK).exits(2);
    folder
        .write("check.py", format!("{READING}assert max(a) > 0"))
        .run(&format!("{CHECK} --validator check.py"))
        .exits(0);
}

#[test]
fn an_absolute_error_does_not_grow_with_the_answer() {
    let Some(folder) = maximum("", "Its absolute error may be 10^-2.") else { return };
    folder
        .write("a.py", format!("{READING}print(max(a) * 1.00005)"))
        .run(CHECK)
        .exits(0)
        .says("'absolute 1e-2'");
    folder.write("a.py", format!("{READING}print(max(a) * 1.0005)")).run(CHECK).exits(1);
}

#[test]
fn a_reference_that_has_no_answer_points_at_a_rule_that_was_missed() {
    let Some(folder) = maximum("", "") else { return };
    folder.write("brute.py", format!("{READING}if max(a) > 0: print(max(a))"));
    folder.run(CHECK).exits(2).says("the reference prints nothing");
    folder.write("brute.py", format!("{READING}assert max(a) > 0\nprint(max(a))"));
    folder.run(CHECK).exits(2).says("add --unread");
    folder.run(&format!("{CHECK} --unread 'some value is positive'")).exits(0);
}

#[test]
fn a_pass_says_that_a_limit_was_guessed() {
    let Some(folder) = maximum("", "") else { return };
    folder.write("statement.txt", folder.read("statement.txt").replace(" (-100 <= a_i <= 100)", ""));
    folder
        .write("a.py", folder.read("brute.py"))
        .run(CHECK)
        .exits(0)
        .says("were not read from statement.txt");
}

#[test]
fn a_reference_that_also_dies_of_a_bug_is_not_trusted_to_check_its_input() {
    let Some(folder) = has(&["python3"]).then(Folder::new) else { return };
    folder.write("a.py", "print(0)");
    let check = "a.py --input 'x: 1..9' --unread 'x is odd' --seed 1 --cases 50";
    folder.write("brute.py", "x = int(input())\nassert x != 2\nprint([1, 1, 1][x % 4])").run(check).exits(2);
    folder.write("brute.py", "x = int(input())\nassert x % 2\nprint(1)").run(check).exits(1);
}
