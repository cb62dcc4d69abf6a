//! Findings against a package's own validators and checker, and the limits that its tests do not reach.

use super::{CURRENT, HUNT, findings, output_validator, package, submit};
use crate::support::Folder;

const CAREFUL: &str = "return out == 2 * n ? 42 : 43;";

fn with_statement(limits: &str) -> Folder {
    let statement = format!(
        "\\section*{{Input}}\nThe input has one integer $n$ (${limits}$).\n\\section*{{Output}}\nPrint twice that number.\n"
    );
    package(&format!("{CURRENT}\nconstants: {{most: 99}}"), &[("statement/problem.en.tex", &statement)])
}

#[test]
fn the_judges_are_held_to_the_tests_that_are_meant_for_them() {
    for (name, input, output, finding) in [
        ("invalid_input/1", "100", "", None),
        ("invalid_input/1", "5", "", Some("range.c accepts-invalid 5")),
        ("invalid_output/1", "5", "11", None),
        ("invalid_output/1", "5", "10", Some("v.c accepts-invalid 5")),
        ("invalid_output/1", "100", "1", Some("range.c rejects-valid 100")),
        ("valid_output/1", "5", "+10", None),
        ("valid_output/1", "5", "11", Some("v.c rejects-valid 5")),
        ("sample/2", "5", "11", Some("v.c rejects-valid 5")),
    ] {
        let folder = package(CURRENT, &[("output_validators/v.c", &output_validator(CAREFUL))]);
        for (extension, text) in [("in", input), ("ans", "10"), ("out", output)] {
            folder.write(&format!("p/data/{name}.{extension}"), format!("{text}\n"));
        }
        let ran = folder.run("replay p --json").exits(i32::from(finding.is_some()));
        assert_eq!(findings(&ran), Vec::from_iter(finding), "{name}");
    }
}

#[test]
fn a_checker_has_to_reject_junk_without_crashing() {
    for (body, finding) in [
        (CAREFUL, None),
        ("return !has || out == 2 * n ? 42 : 43;", Some("v.c accepts-invalid 1")),
        ("if (out < 0) abort(); return out == 2 * n ? 42 : 43;", Some("v.c crash 1")),
    ] {
        let folder = package("validation: custom", &[("output_validators/v.c", &output_validator(body))]);
        folder.run("replay p").exits(0);
        let ran = folder.run(&format!("check p {HUNT} --json")).exits(i32::from(finding.is_some()));
        assert_eq!(findings(&ran), Vec::from_iter(finding));
    }
}

#[test]
fn a_validator_has_to_reject_what_the_statement_forbids() {
    with_statement("1 \\le n \\le \\constant{most}").run(&format!("check p {HUNT}")).exits(0);
    let folder = with_statement("1 \\le n \\le \\constant{most}");
    folder.write("p/input_validators/range.c", super::validator(42).replace("99", "150"));
    submit(&folder, &[("accepted/small", "n < 100 ? 2 * n : 0"), ("accepted/other", "n + n")]);
    let ran =
        folder.run(&format!("check p {HUNT} --json")).exits(1).says("the validators accept and p/statement");
    assert_eq!(findings(&ran), ["range.c accepts-invalid 100"]);
}

#[test]
fn a_limit_that_no_test_reaches_is_a_note() {
    let notes = |folder: Folder, command: &str| {
        folder.run(&format!("{command} --json")).exits(0).json()["notes"].to_string()
    };
    assert_eq!(notes(with_statement("1 \\le n \\le 99"), "replay p"), "[]");
    assert!(
        notes(with_statement("1 \\le n \\le 500"), "replay p").contains("n = 500, where the nearest is 99")
    );
    let folder = package("", &[("input_validators/range.c", &super::validator(42).replace("99", "1000"))]);
    assert!(notes(folder, &format!("check p {HUNT}")).contains("= 1,000, where the nearest is 99"));
}

#[test]
fn a_sentence_that_was_not_understood_may_excuse_the_validator() {
    let folder = with_statement("1 \\le n \\le 99$). The number $n$ may also be lucky (like $777");
    folder.write("p/input_validators/range.c", super::validator(42).replace("99", "150"));
    folder.run(&format!("check p {HUNT}")).exits(2).says("may accept an illegal input").says("lucky");
}

#[test]
fn a_checker_that_reads_the_submission_is_tested_with_one() {
    let validator = output_validator(&format!("if (!fopen(\"right.c\", \"r\")) abort(); {CAREFUL}"));
    package(CURRENT, &[("output_validator/v.c", &validator)]).run("replay p").exits(0);
}

#[test]
fn a_missing_validator_is_a_note() {
    let folder = package("", &[]);
    std::fs::remove_dir_all(folder.path("p/input_validators")).unwrap();
    folder.run("replay p").exits(0).says("the tests are not validated");
}

#[test]
fn a_stored_test_has_to_keep_to_the_statement() {
    let folder = with_statement("1 \\le n \\le 50");
    folder.run("replay p").exits(0).says("secret/2 does not keep to this sentence");
    let ran = folder.run(&format!("check p {HUNT} --json")).exits(1);
    assert_eq!(findings(&ran), ["range.c accepts-invalid 99"]);
    std::fs::remove_dir_all(folder.path("p/input_validators")).unwrap();
    folder.run(&format!("check p {HUNT}")).exits(2).says("doubt: secret/2 does not keep to");
}

#[test]
fn a_statement_that_cannot_be_read_is_named() {
    let folder = package(CURRENT, &[("statement/problem.en.tex", "Given $n \\le 5$, print twice that.")]);
    let ran = folder.run(&format!("check p {HUNT}")).exits(0);
    ran.says("were not checked against p/statement/problem.en.tex: no section is headed");
}

#[test]
fn a_validator_that_accepts_binary_junk_gets_a_warning() {
    assert_eq!(package("", &[]).run("replay p --json").json()["warnings"].to_string(), "[]");
    let lax = package("", &[("input_validators/range.c", "int main() { return 42; }")]);
    lax.run("replay p").exits(0).says("accept a file of binary junk");
}

#[test]
fn a_checker_has_to_reject_nan() {
    let checker = "#include <stdio.h>\nint main(int c, char **v) { double right, out; fscanf(fopen(v[2], \"r\"), \"%lf\", &right); \
                   return scanf(\"%lf\", &out) != 1 || out - right > 0.1 || right - out > 0.1 ? 43 : 42; }";
    let folder = package("validation: custom", &[("output_validators/v.c", checker)]);
    folder.run(&format!("check p {HUNT}")).exits(1).says("it accepts `nan` in the place of numbers");
}

#[test]
fn an_interactor_has_to_reject_a_program_that_says_nothing() {
    let interactor = "#include <signal.h>\n#include <stdio.h>\nint main(int c, char **v) { int n, r; signal(SIGPIPE, SIG_IGN); \
                      fscanf(fopen(v[1], \"r\"), \"%d\", &n); printf(\"%d\\n\", n); fflush(stdout); \
                      return scanf(\"%d\", &r) == 1 && r != 2 * n ? 43 : 42; }";
    let folder = package("validation: custom interactive", &[("output_validators/talk.c", interactor)]);
    let ran = folder.run("check p --seed 1 --cases 20 --json").exits(1);
    assert_eq!(findings(&ran), ["talk.c accepts-invalid 1"]);
    folder.write("silent.c", "int main() {}");
    folder.run("check p silent.c --seed 1 --cases 20").exits(1).says("ends without printing anything");
}

#[test]
fn a_judge_that_exits_with_0_is_told_the_formats_statuses() {
    let silent = "int main() {}";
    package("", &[("input_validators/range.c", silent)])
        .run("replay p")
        .exits(2)
        .says("exit with 42 to accept");
    let folder = package("validation: custom", &[("output_validators/v.c", silent)]);
    folder.run("replay p").exits(2).says("and with 43 to reject");
}

#[test]
fn a_folder_of_submissions_that_is_misspelt_is_a_doubt() {
    let folder = package("", &[("submissions/Wrong-Answer/a.c", "int main() {}")]);
    folder.run("replay p").exits(2).says("its folder has to be named `wrong_answer`");
}

#[test]
fn a_validator_that_stops_short_of_the_statements_limit_is_a_doubt() {
    let ran = with_statement("1 \\le n \\le 1000").run(&format!("check p {HUNT}"));
    ran.exits(2).says("range.c rejects the largest inputs that p/statement/problem.en.tex allows");
}
