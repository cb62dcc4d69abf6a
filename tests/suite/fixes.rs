//! The way from a failure to a confirmed fix, and the last failing input.

use crate::beside::{FAILING, GENERATOR, RIGHT, WRONG, three_files, with};
use crate::support::{Folder, has};

#[test]
fn one_command_leads_from_a_failure_to_a_confirmed_fix() {
    let Some(folder) = three_files() else { return };
    folder.write("corpus/.gitignore", "mine");
    let ran = folder
        .run("a.py --seed 1")
        .exits(1)
        .says("using: brute.py as the brute force, gen.py as the generator");
    assert!(ran.never_says("now pass").stdout.starts_with("a.py: wrong-answer\n"));
    assert_eq!([folder.read("corpus/last.in"), folder.read("corpus/last.ans")], ["1\n-1\n", "-1\n"]);
    assert_eq!(folder.read("corpus/.gitignore"), "mine\n/last.in\n/last.ans\n");
    folder.run("a.py --seed 2 --corpus corpus").exits(1).never_says("now pass");
    folder.run("shrink a.py corpus/last.in").exits(1);

    folder.write("a.py", RIGHT);
    let ran = folder.run("a.py --seed 1 --cases 400").exits(0).says("failed earlier now pass");
    let ran = ran.says("only as large as the generator makes them");
    assert!(ran.stdout.lines().count() + ran.stderr.lines().count() <= 8, "{ran:?}");
    folder.run("--cases 20 -v a.py").exits(0).says("from corpus").says("a.py ran many inputs in one process");
}

#[test]
fn an_answer_never_stays_beside_another_input() {
    let Some(folder) = three_files() else { return };
    folder.run("a.py --seed 1").exits(1);
    folder.write("other/a.py", "raise ValueError").run("other/a.py --input 'x: 5..9'").exits(1);
    assert!(folder.read("corpus/last.in") == "5\n" && !folder.path("corpus/last.ans").exists());
}

#[test]
fn a_last_input_of_the_users_own_is_kept() {
    let Some(folder) = three_files() else { return };
    folder
        .write("corpus/last.in", "mine")
        .run("a.py --seed 1")
        .exits(1)
        .says("last.in is a file of your own");
    assert_eq!(folder.read("corpus/last.in"), "mine");
}

#[test]
fn a_sample_that_failed_is_said_to_pass_once_it_does() {
    let Some(folder) = with(&[("a.py", WRONG), ("1.in", FAILING), ("1.ans", "-1")]) else { return };
    folder.run("a.py").exits(1).never_says("now pass");
    folder.write("a.py", RIGHT).run("a.py --cases 5").exits(0).says("now passes");
}

#[test]
fn an_overflow_that_was_found_with_other_flags_is_not_forgotten() {
    let Some(folder) = has(&["python3", "cc"]).then(Folder::new) else { return };
    folder.write("brute.py", "print(2 * int(input()))").write("1.in", "5").write("1.ans", "10");
    let doubling = |twice: &str| {
        format!("#include <stdio.h>\nint main() {{ int x; scanf(\"%d\", &x); printf(\"%ld\", {twice}); }}")
    };
    folder.write("a.c", doubling("(long) (2 * x)"));
    folder.run("a.c --input 'x: 1..2e9' --small x=99 --seed 1 --cases 200").exits(1);
    folder.run("a.c --cases 50").exits(2).says("last.in still fails");
    folder.write("a.c", doubling("2L * x")).run("a.c --cases 50").exits(0).says("now runs without a crash");
}

#[test]
fn a_failure_that_was_found_with_other_flags_is_not_forgotten() {
    let Some(folder) = has(&["python3"]).then(Folder::new) else { return };
    folder.write("brute.py", "print(int(input()))").write("1.in", "5").write("1.ans", "5");
    folder.write("a.py", "print(min(int(input()), 4321))");
    folder.run("a.py --input 'x: 1..1e6' --seed 1 --cases 200").exits(1);
    folder.run("a.py --cases 50").exits(2).says("last.in still fails");
    folder.run("a.py --input 'x: 1..99' --cases 50").exits(0);
    folder.write("a.py", "print(input())").run("a.py --cases 50").exits(0).says("fixed");
}

#[test]
fn a_last_input_that_the_generator_does_not_make_is_a_doubt() {
    let Some(folder) = three_files() else { return };
    folder.write("a.py", "input()\nprint(max([-50, *map(int, input().split())]))");
    folder.run("a.py --input 'n: 1..3; a[n]: -99..99' --seed 1").exits(1);
    folder.run("a.py --seed 1 --cases 30").exits(2).says("last.in still fails");
}

#[test]
fn a_last_input_outlasts_an_edit_of_the_generator_until_it_is_deleted() {
    let Some(folder) = three_files() else { return };
    folder.run("a.py --seed 1").exits(1);
    folder.write("gen.py", GENERATOR.replace("-9", "1"));
    folder.run("a.py --seed 1 --cases 30").exits(2).says("last.in still fails");
    std::fs::remove_file(folder.path("corpus/last.in")).unwrap();
    folder.run("a.py --seed 1 --cases 30").exits(0);
}

#[test]
fn an_older_fix_does_not_excuse_the_last_input_and_another_solution_is_not_tried_on_it() {
    let Some(folder) = three_files() else { return };
    folder.run("a.py --seed 1").exits(1);
    let clamped = "input()\nprint(max([-50, *map(int, input().split())]))";
    folder.write("a.py", clamped).run("a.py --input 'n: 1..3; a[n]: -99..99' --seed 1").exits(1);
    folder.run("a.py --seed 1 --cases 30").exits(2).says("last.in still fails");
    folder.write("b.py", clamped).run("b.py --seed 1 --cases 30").exits(0);
}

#[test]
fn the_fix_of_a_crash_in_c_is_told_by_the_last_line() {
    if !has(&["cc"]) {
        return;
    }
    let echo = |check| {
        format!(
            "#include <stdio.h>\n#include <assert.h>\nint n; int main() {{ scanf(\"%d\", &n); assert({check}); printf(\"%d\", n); }}"
        )
    };
    let check = "a.c --input 'n: 1..9' --reference cmd:cat --cases 50";
    let folder = Folder::new();
    folder.write("a.c", echo("n != 5")).run(check).exits(1);
    folder
        .write("a.c", echo("n"))
        .run(check)
        .exits(0)
        .says("still being tried")
        .says("pass: what failed earlier is fixed");
}

#[test]
fn no_fix_is_told_beside_a_doubt_that_shows_an_input() {
    let Some(folder) = has(&["cc"]).then(Folder::new) else { return };
    let echo = |check| {
        format!(
            "#include <stdio.h>\nint n; int main() {{ scanf(\"%d\", &n); printf(\"%d\", n); return {check}; }}"
        )
    };
    let check = "a.c --like 1.in 2.in 3.in --reference cmd:cat --seed 1 --cases 300";
    folder.write("1.in", "12").write("2.in", "17").write("3.in", "23");
    folder.write("a.c", echo("n == 15 ? *(volatile int *) 0 : 0")).run(check).exits(1);
    let ran = folder.write("a.c", echo("n > 23 ? *(volatile int *) 0 : 0")).run(check);
    ran.exits(2).says("still being tried").never_says("is fixed");
}
