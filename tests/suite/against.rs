//! `--against`: a change, held to the version before it.

use std::process::Command;

use crate::support::{Folder, Ran, has, numbers, repro};

const CHECK: &str = "a.py --against HEAD --input 'x: 1..1e6' --seed 1 --cases 150";

fn git(folder: &Folder, arguments: &str) -> String {
    let mut command = Command::new("git");
    command.args(["-c", "user.name=test", "-c", "user.email=test@example.com"]).args(arguments.split(' '));
    let output = command.current_dir(folder.path("")).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

pub fn committed(files: &[(&str, &str)]) -> Option<Folder> {
    let folder = has(&["git", "python3"]).then(Folder::new)?;
    files.iter().for_each(|(name, text)| _ = folder.write(name, text));
    ["init -q", "add .", "commit -qm first"].iter().for_each(|command| _ = git(&folder, command));
    Some(folder)
}

fn printing(answer: &str) -> String {
    format!("x = int(input())\nprint({answer})\n")
}

#[test]
fn the_earlier_version_has_the_modules_of_its_revision_and_the_checkout_is_left_alone() {
    let files = [("a.py", "from lib import f\nprint(f(int(input())))"), ("lib.py", "def f(x): return x")];
    let Some(folder) = committed(&files) else { return };
    folder.write("lib.py", "def f(x): return min(x, 99)");
    let finding = folder.finding(CHECK);
    assert_eq!(numbers(&finding), [100]);
    folder.run(&repro(&finding)).exits(1);
    assert_eq!(git(&folder, "status --porcelain --untracked-files=no"), " M lib.py\n");
    assert!(!git(&folder, "status --porcelain --untracked-files=all").contains("last."));

    // Once the change is committed, the answers of the version before it must not be held against it.
    git(&folder, "commit -qam second");
    let against = &folder.run(&format!("{CHECK} --json")).exits(0).json()["against"];
    assert!(
        against["time_ratio"].as_f64().unwrap() > 0.0 && against["rounds"].as_u64().unwrap() >= 3,
        "{against}"
    );
}

#[test]
fn a_folder_of_headers_is_taken_from_the_revision() {
    let source = "#include <stdio.h>\n#include <f.h>\nint main(void) { int x; scanf(\"%d\", &x); printf(\"%d\\n\", F(x)); }";
    let Some(folder) =
        committed(&[("src/a.c", source), ("lib/f.h", "#define F(x) x")]).filter(|_| has(&["cc"]))
    else {
        return;
    };
    folder.write("lib/f.h", "#define F(x) x % 50");
    assert_eq!(numbers(&folder.finding(&CHECK.replace("a.py", "src/a.c -I lib"))), [50]);
}

#[test]
fn a_brute_force_says_which_version_is_right() {
    let (right, wrong) = (&printing("x"), &printing("min(x, 99)"));
    let Some(folder) = committed(&[("a.py", right), ("brute.py", right)]) else { return };
    folder.run(CHECK).exits(0).says("it also agrees with HEAD on 150 cases");
    folder.write("a.py", wrong).run(CHECK).exits(1).says("it passed at HEAD, so the change has broken it");
    git(&folder, "commit -qam second");
    folder.run(CHECK).exits(1).says("it failed at HEAD too");
    folder
        .write("a.py", right)
        .run(CHECK)
        .exits(0)
        .says("HEAD was wrong on `100`, which the change has fixed");
}

#[test]
fn the_earlier_version_judges_beyond_the_brute_force() {
    let right = &printing("x");
    let problem = "reference = 'brute.py'\nsmall = { x = 20 }\ninput = 'x: 1..1e6'";
    let Some(folder) = committed(&[("a.py", right), ("brute.py", right), ("problem.toml", problem)]) else {
        return;
    };
    folder.write("a.py", printing("min(x, 99)"));
    folder.run("a.py --cases 150 --seed 1").exits(0);
    folder
        .run("a.py --cases 150 --seed 1 --against HEAD")
        .exits(1)
        .says("the brute force does not say which is right");
    folder.run("a.py --cases 150 --seed 1").exits(2).says("corpus/last.in still fails");
}

#[test]
fn an_earlier_version_that_crashes_beyond_the_brute_force_leaves_a_doubt_and_one_that_fails_a_sample_does_not()
 {
    let problem = "reference = 'brute.py'\nsmall = { x = 20 }\ninput = 'x: 1..1e6'";
    let files = [
        ("a.py", &*printing("x if x < 99 else 1 / 0")),
        ("brute.py", &printing("x")),
        ("problem.toml", problem),
    ];
    let Some(folder) = committed(&files) else { return };
    let check = "a.py --cases 150 --seed 1 --against HEAD";
    folder.write("a.py", printing("x")).run(check).exits(2).says("undecided").says("has ended early");
    git(folder.write("a.py", printing("0")), "commit -qam second");
    folder.write("a.py", printing("x")).write("1.in", "7").write("1.ans", "7");
    folder.run(check).exits(0).says("HEAD was wrong on `7`");
}

#[test]
fn two_revisions_of_a_cargo_project_do_not_share_a_library() {
    let main = "fn main() { println!(\"{}\", p::f(std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap())); }";
    let library = |answer: &str| format!("pub fn f(x: u32) -> u32 {{ {answer} }}");
    let files = [
        ("Cargo.toml", "[package]\nname = 'p'\nedition = '2021'\n[workspace]"),
        ("src/main.rs", main),
        ("src/lib.rs", &library("x")),
    ];
    let Some(folder) = committed(&files).filter(|_| has(&["cargo"])) else { return };
    let mut command =
        folder.write("src/lib.rs", library("x % 50")).command(&CHECK.replace("a.py", "src/main.rs --json"));
    let ran = Ran::from(command.env("CARGO_TARGET_DIR", folder.path("shared")).output().unwrap());
    assert_eq!(numbers(&ran.finding()), [50]);
}

#[test]
fn a_revision_that_cannot_be_had_is_an_error_that_says_why() {
    let Some(folder) = committed(&[("a.py", "print(")]) else { return };
    folder.write("a.py", printing("x")).write("b.py", printing("x"));
    folder.run(CHECK).exits(2).says("git:HEAD:a.py does not compile");
    folder.run(&CHECK.replace("HEAD", "v9")).exits(2).says("git knows no revision `v9`");
    folder.run(&CHECK.replace("a.py", "b.py")).exits(2).says("b.py is not in the revision `HEAD`");
    Folder::new().write("a.py", printing("x")).run(CHECK).exits(2).says("has no earlier version in git");
}

#[test]
fn without_a_brute_force_small_is_for_the_earlier_version() {
    let Some(folder) = committed(&[("a.py", &printing("x if x <= 50 else 0"))]) else { return };
    folder.write("a.py", printing("x"));
    folder.run(&format!("{CHECK} --small x=50")).exits(0);
    folder.run(CHECK).exits(1);
}
