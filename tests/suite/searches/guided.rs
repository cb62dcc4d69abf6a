//! Each bug here is one that chance alone would not meet.

use serde_json::json;

use super::{sum_problem, summing};
use crate::support::{Folder, Ran, has, numbers, repro};

const ARRAY: &str = "n: 1..50; a[n]: 1..1e9";
const HIDDEN_SUM: &str = "long hidden = 40009; hidden *= 31013; sum += sum == hidden;";
const FUZZ: &str = "--seed 1 --jobs 1 --cases 40000";
const BRIEFLY: &str = "--seed 1 --jobs 1 --cases 1500";

#[test]
fn a_set_up_that_draws_a_seed_and_has_more_steps_than_a_trace_may_have_does_not_end_guidance() {
    let Some(folder) = sum_problem("", ARRAY, HIDDEN_SUM).filter(|_| has(&["python3"])) else { return };
    let spin = "#include <time.h>\nint main() {\nsrand(time(0) + clock());\nfor (volatile int i = 0; i < 25000000; i++);";
    folder.write("solution.c", summing(HIDDEN_SUM).replace("int main() {", spin));
    let python = "import random, time\nrandom.seed(time.time())\nfor i in range(250000):\n  i\ninput()\ns = sum(map(int, input().split()))\nprint(s + (s == pow(7, 11)))";
    folder.write("a.py", python);
    for solver in ["solution.c", "a.py"] {
        let report = folder
            .run(&format!("fuzz p.toml {solver} --seed 1 --jobs 1 --cases 3000 --no-replay --json"))
            .finding();
        assert_eq!(report["source"], "the guided search", "{solver}");
    }
}

#[test]
fn a_sum_is_moved_to_what_it_is_compared_with() {
    let Some(folder) = sum_problem("", ARRAY, HIDDEN_SUM) else { return };
    let finding = folder.finding(&format!("fuzz p.toml {FUZZ}"));
    assert_eq!(numbers(&finding)[0], 2);
    assert_eq!(numbers(&finding)[1..].iter().sum::<i64>(), 40009 * 31013);
    assert_eq!(folder.finding(&repro(&finding))["input"], finding["input"]);
    if has(&["clang"]) {
        let ran =
            folder.command(&format!("fuzz p.toml --no-replay {FUZZ}")).env("CC", "clang").output().unwrap();
        Ran::from(ran).exits(1).says("the guided search");
    }
}

#[test]
fn a_check_turns_to_guidance_by_itself() {
    let Some(folder) = sum_problem("", ARRAY, HIDDEN_SUM) else { return };
    let finding = folder.finding("check p.toml --seed 1 --time 10m --sanitize=false");
    assert_eq!(finding["source"], "the guided search");
    assert!(folder.list("corpus/p").iter().all(|name| name != "guided"));
}

#[test]
fn python_and_rust_are_guided_too() {
    let Some(folder) = sum_problem("", ARRAY, "").filter(|_| has(&["python3", "rustc"])) else { return };
    folder.write(
        "s.py",
        "input()\ns = sum(map(int, input().split()))\nm = 40009\nprint(s + (s == m * (m - 8996)))",
    );
    let rust = "fn main() {\nlet text = std::io::read_to_string(std::io::stdin()).unwrap();\n\
                let s: i64 = text.split_whitespace().skip(1).map(|x| x.parse::<i64>().unwrap()).sum();\n\
                let m = std::hint::black_box(40009);\nprintln!(\"{}\", s + i64::from(s == m * (m - 8996)));\n}";
    folder.write("s.rs", rust);
    for solver in ["s.py", "s.rs"] {
        let finding = folder.finding(&format!("fuzz p.toml {solver} --no-replay {FUZZ}"));
        assert_eq!(numbers(&finding)[1..].iter().sum::<i64>(), 40009 * 31013, "{solver}");
    }
}

#[test]
fn a_new_count_on_an_edge_is_progress() {
    let steps = "int k = 0; while (k < n && k < 7 && (a[k] * 5 + k * k) % 23 == 1) k++; sum += k == 7;";
    let Some(folder) = sum_problem("", "n: 1..20; a[n]: 1..23", steps) else { return };
    assert_eq!(numbers(&folder.finding("fuzz p.toml --seed 1 --jobs 1 --cases 200000"))[0], 7);
}

#[test]
fn the_lines_that_never_ran_are_listed_and_no_others() {
    let body = "for (int i = 0; i < n; i++) {\nif (a[i] == 40009L * 1013)\ncontinue;\nif (a[i] < 0) {\nsum = 0;\nn = 0;\n}\n}\n\
                if (n > 20)\nn--;\nif (n > 99)\nreturn 3;";
    let Some(folder) = sum_problem("small = { n = 20 }", ARRAY, body) else { return };
    let coverage = &folder.run(&format!("fuzz p.toml {BRIEFLY} --json")).exits(0).json()["coverage"];
    assert_eq!((&coverage["unreached"], &coverage["unjudged"]), (&json!([11, 12, 18]), &json!([16])));
    folder
        .run(&format!("fuzz p.toml {BRIEFLY}"))
        .says("solution.c:11-12: sum = 0;")
        .says("only beyond the reference");
    folder
        .write("own.h", "")
        .write("tuned.c", format!("#pragma GCC optimize(\"O3\")\n#include \"own.h\"\n{}", summing(body)));
    let coverage = &folder.run(&format!("fuzz p.toml tuned.c {BRIEFLY} --json")).exits(0).json()["coverage"];
    assert_eq!((&coverage["unreached"], &coverage["unjudged"]), (&json!([13, 14, 20]), &json!([18])));
    if has(&["python3"]) {
        folder.write("s.py", "def idle():\n    return 1\ninput()\na = list(map(int, input().split()))\nif min(a) < 0:\n    a = []\nprint(sum(a))");
        let report = folder.run(&format!("fuzz p.toml s.py {BRIEFLY} --json")).exits(0).json();
        assert_eq!(report["coverage"]["unreached"], json!([2, 6]));
    }
}

#[test]
fn no_lines_are_listed_where_traced_runs_would_miss_some() {
    let Some(folder) = sum_problem("", ARRAY, "").filter(|_| has(&["python3"])) else { return };
    let coin = "if (rand() % 2)\nn = 0;\nelse\nn = 1;";
    let seeded = |start: &str| {
        summing(coin).replace("int main() {", &format!("#include <time.h>\nint main() {{ {start}"))
    };
    folder.write("clock.c", seeded("srand(time(0)); for (volatile int i = 0; i < 5000000; i++);"));
    folder.write("address.c", seeded("srand((long) malloc(1));"));
    folder.write("s.py", "class S:\n  def __del__(self):\n    print(self.sum)\ns = S()\ninput()\ns.sum = sum(map(int, input().split()))");
    for solver in ["clock.c", "address.c", "s.py"] {
        let ran = folder.run(&format!("fuzz p.toml {solver} --seed 1 --jobs 1 --cases 5")).exits(0);
        ran.says(&format!("which lines of {solver} ran is not known")).never_says("never ran");
    }
}

#[test]
fn a_seed_that_a_shared_set_up_has_chosen_holds_in_each_traced_run() {
    let Some(folder) = sum_problem("", ARRAY, "").filter(|_| has(&["python3"])) else { return };
    // A run that ends badly leaves no trace.
    let python = "import random\nrandom.seed(1)\nfor i in range(200000):\n  i\ninput()\n\
                  assert random.random() == random.Random(1).random()\nprint(sum(map(int, input().split())))";
    let report =
        folder.write("s.py", python).run("fuzz p.toml s.py --seed 1 --jobs 1 --cases 5 --json").json();
    assert_eq!((&report["coverage"]["traced"], &report["coverage"]["lost"]), (&json!(5), &json!(0)));
}

#[test]
fn a_number_of_cases_finds_the_same_with_any_jobs() {
    let Some(folder) = sum_problem("", ARRAY, HIDDEN_SUM) else { return };
    let found = |jobs| {
        let finding = folder.finding(&format!("fuzz p.toml --seed 7 --cases 9000 --no-replay --jobs {jobs}"));
        [finding["input"].clone(), finding["original"].clone()]
    };
    let alone = found(1);
    assert!(alone.iter().all(|it| !it.is_null()));
    assert_eq!([found(2), found(7)], [alone.clone(), alone]);
}

#[test]
fn no_lines_are_listed_where_each_trace_ends_early() {
    let Some(folder) = sum_problem("", ARRAY, "").filter(|_| has(&["python3"])) else { return };
    let starts = [
        "def deep():\n  deep()\ntry:\n  deep()\nexcept RecursionError:\n  pass",
        "import os\nos.fstat(0)\nfor i in range(250000):\n  i",
    ];
    for start in starts {
        folder.write("s.py", format!("{start}\ninput()\nprint(sum(map(int, input().split())))"));
        let ran = folder.run("fuzz p.toml s.py --seed 1 --jobs 1 --cases 5").exits(0);
        assert!(!ran.says("no run of s.py could be traced to its end").stdout.contains("never ran"));
    }
    folder.write("s.py", format!("{}\ninput()\nprint(sum(map(int, input().split())))", starts[0]));
    folder.run("check p.toml s.py --seed 1").exits(0).says("no run of s.py could be traced to its end");
}

#[test]
fn what_is_interesting_is_kept_apart_from_the_corpus_and_started_from() {
    let Some(folder) =
        sum_problem("", ARRAY, "long hidden = 40009; hidden *= 31013;\nif (sum == hidden)\nn = 0;")
    else {
        return;
    };
    let coverage = |options: &str| {
        folder.run(&format!("fuzz p.toml --jobs 1 --json {options}")).exits(0).json()["coverage"].clone()
    };
    let first = coverage("--seed 1 --cases 6000");
    assert_eq!((&first["unreached"], folder.list("corpus/p")), (&json!([]), vec!["guided".to_owned()]));
    let kept = folder.list(first["folder"].as_str().unwrap());
    assert_eq!(json!(kept.len()), first["kept"]);
    assert_eq!(coverage("--seed 2 --cases 8 --no-replay")["unreached"], json!([9]));
    assert_eq!(folder.list(first["folder"].as_str().unwrap()), kept);
    let is_above_size_one = |name: &&String| {
        folder.read(&format!("{}/{name}", first["folder"].as_str().unwrap())).split_whitespace().count() > 2
    };
    let larger = Vec::from_iter(kept.iter().filter(is_above_size_one));
    coverage("--seed 2 --cases 300 --size 1");
    let still_kept = folder.list(first["folder"].as_str().unwrap());
    assert!(!larger.is_empty() && larger.iter().all(|name| still_kept.contains(name)));
    assert_eq!(coverage(&format!("--seed 2 --cases {}", kept.len() + 20))["unreached"], json!([]));
}

#[test]
fn an_input_that_the_validator_rejects_is_neither_run_nor_traced() {
    let Some(folder) = sum_problem("validator = 'even.c'", ARRAY, "if (sum % 2)\nabort();") else { return };
    folder.write("even.c", summing("if (sum % 2) return 1;"));
    let report = folder.run(&format!("fuzz p.toml {BRIEFLY} --json")).exits(0).json();
    assert_eq!((&report["coverage"]["unreached"], &report["coverage"]["lost"]), (&json!([8]), &json!(0)));
}

#[test]
fn a_generators_inputs_are_mutated_by_what_is_learned_from_them() {
    let Some(folder) = sum_problem("", ARRAY, HIDDEN_SUM).filter(|_| has(&["python3"])) else { return };
    let generator = "import random, sys\nrandom.seed(sys.argv[1])\nn = random.randint(2, 9)\n\
                     print(n)\nprint(*(random.randint(1, 10**9) for _ in range(n)))";
    folder.write("gen.py", generator).write("right.c", summing("if (n < 2) abort();"));
    let finding = folder.finding(&format!("fuzz solution.c --reference right.c --generator gen.py {FUZZ}"));
    assert!(finding["guessed_description"].is_string());
    assert_eq!(numbers(&finding)[1..].iter().sum::<i64>(), 40009 * 31013);
}

#[test]
fn a_case_that_guidance_draws_from_a_generator_is_legal_and_has_an_id() {
    let Some(folder) = sum_problem("", ARRAY, "sum += a[0] % 4 == 3;").filter(|_| has(&["python3"])) else {
        return;
    };
    folder.write(
        "gen.py",
        "import random, sys\nrandom.seed(sys.argv[1])\nprint(1)\nprint(random.randint(1, 999))",
    );
    // Of so few cases, only the first is a plain one.
    let finding =
        folder.finding("fuzz solution.c --reference right.c --generator gen.py --seed 1 --cases 19");
    let id = finding["case_id"].as_str().unwrap();
    let index: u64 = id.split(['-', 'n']).nth(2).unwrap().parse().unwrap();
    assert!(index >= dissent_engine::strategy::streams::GUIDED, "{id}");
    assert_eq!(folder.finding(&repro(&finding))["input"], finding["input"]);
}

#[test]
fn fuzz_tells_of_a_fix_as_check_does() {
    let Some(folder) = sum_problem("", ARRAY, "sum += n == 3;") else { return };
    folder.run(&format!("fuzz p.toml {BRIEFLY}")).exits(1);
    folder.write("solution.c", summing(""));
    folder.run(&format!("fuzz p.toml {BRIEFLY}")).exits(0).says("the input that failed earlier now passes");
}

#[test]
fn a_program_for_a_built_in_problem_is_traced_with_no_checkout() {
    let Some(folder) = has(&["c++"]).then(Folder::new) else { return };
    let solver = folder.faulty("fatmouse", "NO_FAULT");
    let report = folder.run(&format!("fuzz fatmouse {solver} --size 6 {BRIEFLY} --json")).exits(0).json();
    assert!(report["coverage"]["traced"].as_u64().unwrap() > 500, "{report}");
}

#[test]
fn what_cannot_be_traced_is_searched_without_guidance() {
    let Some(folder) = sum_problem("", ARRAY, "printf(\"%ld\\n\", sum); fflush(stdout); _Exit(0);") else {
        return;
    };
    folder.run(&format!("fuzz p.toml {BRIEFLY}")).exits(0).says("solution.c left no trace");
    folder.write("bundled.c", format!("#line 1 \"other.c\"\n{}", summing("")));
    folder
        .run(&format!("fuzz p.toml bundled.c {BRIEFLY}"))
        .exits(0)
        .says("which lines of bundled.c ran is not known");
    folder
        .run("fuzz p.toml 'cmd:echo 1' --seed 1 --cases 9")
        .exits(1)
        .says("cannot be traced, so the search has no guidance");
}

#[test]
fn a_short_search_says_how_little_it_tried() {
    let Some(folder) = sum_problem("", ARRAY, "") else { return };
    let short = folder.run("fuzz p.toml --seed 1 --jobs 1 --cases 40").exits(0);
    short.says("different cases judged").says("inputs traced; more --cases would get 300");
    assert_eq!(folder.run(&format!("fuzz p.toml {BRIEFLY}")).exits(0).stderr, "");
}
