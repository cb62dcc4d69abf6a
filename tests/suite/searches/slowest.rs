//! These programs count their own work and abort at a limit, so that no clock decides whether they fail.

use super::sum_problem;
use crate::support::problem;

const SLOWEST: &str = "fuzz p.toml --slowest --seed 1";

#[test]
fn a_classic_shape_is_carried_to_full_size() {
    // A quickselect of the least value, around the middle element.
    let select = "long work = 0;\nwhile (n > 1) {\nlong pivot = a[n / 2], kept = 0;\n\
                  for (int i = 0; i < n; i++) if (a[i] < pivot) a[kept++] = a[i];\n\
                  if ((work += n) > 12000) abort();\nn = kept;\n}";
    let Some(folder) = sum_problem("", "n: 1..200; a[n]: 1..1e9", select) else { return };
    let finding = folder.finding(&format!("{SLOWEST} --cases 200"));
    assert_eq!(finding["source"], "a file of full size with an organ pipe");
    assert_eq!(finding["original"]["size"], 200);
}

#[test]
fn a_repeated_prime_is_tried_against_trial_division() {
    let divide = "long work = 0;\nfor (int i = 0; i < n; i++) for (long d = 2; d * d <= a[i] && a[i] % d; d++) work++;\n\
                  if (work > 99000) abort();";
    let Some(folder) = sum_problem("", "n: 1..100; a[n]: 1..1e6", divide) else { return };
    let finding = folder.finding(&format!("{SLOWEST} --cases 200"));
    assert!(finding["source"].as_str().unwrap().contains("the highest prime"), "{finding}");
}

#[test]
fn shapes_are_combined_by_climbing() {
    let forest = "for (int i = 0; i < n; i++) sum += scanf(\"%ld\", a + n + i);\nstatic long up[201], work;\n\
                  for (int i = 0; i < n; i++) {\nlong u = a[i], v = a[n + i];\nwhile (up[u]) u = up[u], work++;\n\
                  while (up[v]) v = up[v], work++;\nif (u < v) up[v] = u;\nif (v < u) up[u] = v;\n}\nif (work > 4000) abort();";
    let Some(folder) = sum_problem("", "n: 1..200; u[n]: 1..n; v[n]: 1..n", forest) else { return };
    folder.write("p.toml", folder.read("p.toml").replace("reference = 'right.c'", ""));
    let finding = folder.finding(&format!("{SLOWEST} --time 5m"));
    assert!(finding["source"].as_str().unwrap().starts_with("a file of full size"), "{finding}");
    assert_eq!(finding["kind"], "crash");
}

#[test]
fn with_no_time_out_the_slowest_input_is_saved_and_is_not_replayed() {
    let Some(folder) = sum_problem("validator = 'even.c'", "n: 1..999; a[n]: 1..9", "") else { return };
    folder.write("even.c", super::summing("if (sum % 2) return 1;"));
    let report = folder.run(&format!("{SLOWEST} --cases 12 --json")).exits(0).json();
    let slowest = &report["slowest_input"];
    assert_eq!((&slowest["patterns"], folder.list("corpus/p")), (&12.into(), vec!["slowest".to_owned()]));
    folder.run(&format!("validate p.toml {}", slowest["path"].as_str().unwrap())).exits(0);
    folder.run(&format!("{SLOWEST} --cases 12")).says("only times were checked");
    folder
        .write("even.c", "int main() { return 1; }")
        .run(&format!("{SLOWEST} --cases 5"))
        .exits(2)
        .says("no legal input of full size could be made: the validator rejected");
}

#[test]
fn a_file_takes_all_of_a_sum_that_its_fillers_leave() {
    for (limit, sizes) in [(99, ["88", "1", "1"]), (40, ["40", "40", "1"])] {
        let input = format!("cases t: 3..5, sum(n) <= 90\n  n: 1..{limit}; a[n]: 1..9");
        let folder = problem("", &input, &[("solver", "cksum"), ("reference", "cksum")]);
        let report = folder.run(&format!("{SLOWEST} --cases 1 --json")).exits(0).json();
        let path = report["slowest_input"]["path"].as_str().unwrap();
        folder.run(&format!("validate p.toml {path}")).exits(0);
        assert_eq!(Vec::from_iter(folder.read(path).lines().skip(1).step_by(2)), sizes);
    }
}
