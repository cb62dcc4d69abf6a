//! Polygon's format.

use super::{HUNT, RIGHT, findings, printing, table, validator};
use crate::support::Folder;

const CHECKER: &str =
    "#include \"testlib.h\"\nint main(int c, char **v) { return read(v[2]) != read(v[3]); }";
const HEADER: &str = "#include <stdio.h>\nint read(char *path) { int n = -1; fscanf(fopen(path, \"r\"), \"%d\", &n); return n; }";
const GENERATOR: &str = "#include <stdio.h>\nint main(int c, char **v) { fprintf(c > 2 ? fopen(v[2], \"w\") : stdout, \"%s\\n\", v[1]); }";
const INTERACTOR: &str = "#include \"testlib.h\"\nint main(int c, char **v) { int r; printf(\"%d\\n\", read(v[1])); fflush(stdout); \
                          if (scanf(\"%d\", &r) < 1) return 2; fprintf(fopen(v[2], \"w\"), \"%d\", -r); }";
const INTERACTIVE: &str = "<interactor><source path='files/talk.c'/></interactor>";

/// It has neither its generated tests nor any answer.
pub fn package(judging: &str, assets: &str, solutions: &[(&str, &str)]) -> Folder {
    let folder = Folder::new();
    let source = |path: &str| format!("<source path='{path}.c' type='c.gcc'/>");
    let mut listed = String::new();
    for (at, (tag, expression)) in solutions.iter().enumerate() {
        folder.write(&format!("p/solutions/{at}.c"), printing(expression));
        listed += &format!("<solution tag='{tag}'>{}</solution>", source(&format!("solutions/{at}")));
    }
    let generator = source("files/gen");
    let checker = source("check");
    let validator_source = source("files/val");
    folder.write("p/problem.xml", format!(
        "<?xml version='1.0'?><problem><judging {judging}><testset name='tests'>
           <time-limit>1500</time-limit><memory-limit>268435456</memory-limit>
           <input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
           <tests><test method='manual'/><test method='generated' cmd='gen 99'/><test method='generated' cmd='gen 20 3' from-file='3'/></tests>
         </testset></judging>
         <files><resources><file path='files/testlib.h'/></resources><executables><executable>{generator}</executable></executables></files>
         <assets>{assets}<checker type='testlib'>{checker}</checker><validators><validator>{validator_source}</validator></validators>
         <solutions>{listed}</solutions></assets></problem>"
    ));
    folder.write("p/files/gen.c", GENERATOR).write("p/check.c", CHECKER).write("p/files/testlib.h", HEADER);
    folder.write("p/files/val.c", validator(0)).write("p/tests/01", "1\r\n");
    folder
}

#[test]
fn missing_tests_and_answers_are_made_outside_the_package() {
    let folder = package(
        "",
        "",
        &[
            ("wrong-answer", "n == 20 ? 0 : 2 * n"),
            ("do-not-run", "?"),
            ("main", RIGHT),
            ("rejected", "(abort(), 0)"),
        ],
    );
    let ran = folder.run("replay p --json").exits(0).says("it is tagged `do-not-run`");
    assert_eq!(
        table(&ran),
        [
            "2.c accepted accepted -",
            "0.c wrong_answer wrong_answer tests/03",
            "3.c rejected run_time_error tests/01"
        ]
    );
    assert_eq!((folder.list("p/tests"), &ran.json()["time_limit"]), (vec!["01".to_owned()], &1.5.into()));
}

#[test]
fn a_tie_goes_to_the_main_solution() {
    let folder = package("", "", &[("accepted", "n > 40 && n < 90 ? 0 : 2 * n"), ("main", RIGHT)]);
    assert_eq!(findings(&folder.run(&format!("check p {HUNT} --json")).exits(1)), ["0.c wrong-answer 41"]);
}

#[test]
fn killing_tests_go_to_a_folder_to_upload() {
    let folder = package("", "", &[("main", RIGHT), ("wrong-answer", "n > 40 && n < 90 ? 0 : 2 * n")]);
    folder.run(&format!("check p {HUNT} --write-tests")).exits(1).says("corpus/p/upload/z-dissent-");
    let written = folder
        .list("corpus/p/upload")
        .into_iter()
        .map(|name| folder.read(&format!("corpus/p/upload/{name}")));
    assert_eq!(Vec::from_iter(written), ["41\n", "82\n"]);
    assert_eq!(folder.list("p/tests"), ["01"]);
}

#[test]
fn an_interactor_leaves_a_file_for_the_checker() {
    let folder = package("", INTERACTIVE, &[("main", RIGHT), ("accepted", "n > 20 && n < 99 ? 0 : 2 * n")]);
    let finding = folder.write("p/files/talk.c", INTERACTOR).finding("check p --seed 1 --cases 60");
    assert_eq!([&finding["dialogue"], &finding["expected"]], ["< 21\n> 0\n", "-42"]);
}

#[test]
fn a_users_submission_is_not_blamed_for_a_dialogue_that_no_solution_wins() {
    const GIVES_UP: &str = "n > 20 && n < 99 ? (exit(0), 0) : 2 * n";
    let folder = package("", INTERACTIVE, &[("main", GIVES_UP)]);
    folder.write("p/files/talk.c", INTERACTOR).write("mine.c", printing(GIVES_UP));
    let report = folder.run("check p mine.c --seed 1 --cases 60 --json").exits(0).json();
    assert!(report["rejected"].as_u64().unwrap() > 0);
}

#[test]
fn solutions_may_use_named_files() {
    let redirected =
        "(freopen(\"in.txt\", \"r\", stdin), scanf(\"%d\", &n), freopen(\"out.txt\", \"w\", stdout), 2 * n)";
    let folder = package(
        "input-file='in.txt' output-file='out.txt'",
        "",
        &[("main", redirected), ("wrong-answer", RIGHT)],
    );
    folder.run(&format!("check p {HUNT}")).exits(0);
}

#[test]
fn what_cannot_be_checked_is_refused_with_its_reason() {
    package("run-count='2'", "", &[]).run("check p").exits(2).says("multi-pass");
    package("", "", &[("accepted", RIGHT)]).run("check p").exits(2).says("no solution is tagged `main`");
    package("", "", &[("main", "(abort(), 0)")])
        .run("check p")
        .exits(2)
        .says("tests/01 cannot be made, since the main solution fails");
    let folder = package("", "", &[("main", RIGHT)]);
    std::fs::remove_file(folder.path("p/tests/01")).unwrap();
    folder.run("check p").exits(2).says("p/tests/01 is missing, and no generator makes it");
    folder.write("p/problem.xml", "<problem>").run("check p").exits(2).says("p/problem.xml: ");
}
