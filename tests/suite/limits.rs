//! Limits hold for a whole file, and the files at the limits are tried.

use std::collections::BTreeSet;

use dissent_engine::space::read_all;
use dissent_format::Described;

use crate::support::{Folder, has, numbers, problem};

const CHECK: &str = "check p.toml --seed 1 --cases 40";
const ECHO: [(&str, &str); 2] = [("reference", "cksum"), ("solver", "cksum")];

/// Every input that a check runs, as numbers. Each has been read back as legal.
fn inputs(input: &str, options: &str) -> Vec<Vec<i64>> {
    let folder = problem("", input, &[ECHO[0], ("solver", "tee \"$(mktemp -p \"$MARKER\")\" | cksum")]);
    std::fs::create_dir(folder.path("marker")).unwrap();
    folder.run(&format!("{CHECK} {options}")).exits(0);
    let space = Described::parse(input).unwrap();
    let legal_numbers = |name: &String| {
        let text = folder.read(&format!("marker/{name}"));
        read_all(&space, text.as_bytes()).unwrap();
        text.split_whitespace().map(|token| token.parse().unwrap_or(0)).collect()
    };
    folder.list("marker").iter().map(legal_numbers).collect()
}

#[test]
fn the_most_cases_the_largest_case_and_a_full_sum_are_all_run() {
    let files = inputs("cases t: 2..500, sum(n) <= 2500\n  n: 1..1000\n  a[n]: 1..99", "");
    let summary = |file: &Vec<i64>| {
        let mut at = 1;
        let mut sizes = Vec::new();
        while at < file.len() {
            sizes.push(file[at]);
            at += 1 + file[at] as usize;
        }
        (file[0], *sizes.iter().max().unwrap(), sizes.iter().sum::<i64>())
    };
    let seen: BTreeSet<_> = files.iter().map(summary).collect();
    for (cases, largest, sum) in [(5, 1000, 2500), (500, 5, 2500), (500, 3, 1500), (500, 1000, 1499)] {
        assert!(seen.contains(&(cases, largest, sum)), "{cases} {largest} {sum}: {seen:?}");
    }
}

#[test]
fn the_most_cases_are_run_where_a_case_need_add_nothing_to_the_sum() {
    for (limit, range) in [(0, "-1..1000"), (100, "-5..1000"), (100, "0..1000"), (-700, "-3..9")] {
        let files = inputs(&format!("cases t: 1..500, sum(x) <= {limit}\n  x: {range}"), "");
        assert_eq!(files.iter().map(|file| file[0]).max(), Some(500), "{limit} {range}");
    }
}

#[test]
fn the_largest_case_is_run_where_others_have_to_bring_its_sum_down() {
    let files = inputs("cases t: 1..500, sum(x) <= 0\n  x: -7..1234", "");
    assert!(files.iter().any(|file| file[1] == 1234), "{files:?}");
}

#[test]
fn gen_makes_a_file_whose_sum_has_to_end_far_below_zero() {
    let folder = problem("", "cases t: 1..5, sum(x) <= -12\n  x: -5..10", &[]);
    for seed in 1..=3 {
        folder.write("made.in", folder.run(&format!("gen p.toml --seed {seed}")).exits(0).stdout);
        folder.run("validate p.toml made.in").exits(0);
    }
}

#[test]
fn counts_are_at_their_largest_together_and_each_alone() {
    let starts = |input| inputs(input, "").iter().map(|file| (file[0], file[1])).collect::<BTreeSet<_>>();
    let graphs = starts("n: 2..300, m: n-1..900\nrepeat m\n  e: graph(n) connected");
    assert!(graphs.is_superset(&[(300, 900), (300, 299), (2, 900)].into()), "{graphs:?}");
    let grids = starts("n: 1..900, m: 1..900\nrequire n * m <= 900\nrepeat n\n  s: string(m, \".#\")");
    assert!(grids.is_superset(&[(900, 1), (1, 900)].into()), "{grids:?}");
    assert!(grids.iter().any(|&(n, m)| n.min(m) >= 28), "{grids:?}");
}

#[test]
fn size_bounds_the_limit_files_too() {
    assert_eq!(inputs("n: 1..1000\na[n]: 1..9", "--size 70").iter().map(|file| file[0]).max(), Some(70));
}

#[test]
fn a_program_with_too_little_room_for_the_cases_is_found_and_shrunk_to_one_too_many() {
    let solver = "awk 'NR > 701 { exit 3 } NR > 1'";
    let folder = problem("", "cases t: 1..1000\n  x: 0..99", &[("reference", "sed 1d"), ("solver", solver)]);
    let finding = folder.finding(CHECK);
    assert_eq!((&finding["kind"], numbers(&finding)), (&"crash".into(), [vec![701], vec![0; 701]].concat()));
    assert_eq!(folder.list("corpus/p").len(), 3, "the unshrunk input has given way");
}

#[test]
fn time_adds_up_over_a_bounded_file() {
    // Each case is quick, and the file takes six times the limit.
    let scripts = [("reference", "echo done"), ("solver", "while read x; do sleep 0.05; done; echo done")];
    let folder = problem("time-limit = '500ms'", "cases t: 1..60\n  x: 1..1", &scripts);
    folder.write("corpus/p/many.in", format!("60\n{}", "1\n".repeat(60)));
    folder.run("replay p.toml").exits(1).says("timeout").says("the limit is for the whole file");
}

#[test]
fn the_report_has_the_slowest_file_beside_the_slowest_case() {
    let folder =
        problem("small = { n = 7 }", "cases t: 1..50, sum(n) <= 400\n  n: 1..400\n  a[n]: 1..9", &ECHO);
    let solver = folder.run(&format!("{CHECK} --json")).exits(0).json()["solvers"][0].clone();
    assert!(solver["slowest"]["case"].as_str().unwrap().starts_with("v4-1-"), "{solver}");
    assert!(solver["slowest_file"]["cases"].as_u64() > Some(0) && solver["limit_files"] == 17, "{solver}");
    assert_eq!((&solver["largest_judged"], &solver["size_limit"]), (&7.into(), &400.into()));
    folder
        .run(&format!("{CHECK} -v"))
        .says("compared up to size 7, where the limit is 400")
        .says("size 400 of 400 and 50 of 50 cases");
}

#[test]
fn a_reference_is_not_asked_far_beyond_where_it_has_been_slow() {
    let reference = "read n; [ $n -lt 20 ] || [ $n -ge 64 ] || kill -XCPU $$; echo $((n < 64 ? n : 0))";
    let folder = problem("", "n: 1..1000\na[n]: 1..9", &[("reference", reference), ("solver", "head -1")]);
    folder.run("check p.toml --seed 1 --cases 400 -j 1").exits(0);
}

#[test]
fn the_fewest_cases_leave_room_for_one_that_takes_nearly_all_of_a_sum() {
    let files = inputs("cases t: 5..9, sum(n) <= 100\n  n: 1..100\n  a[n]: 1..1", "");
    assert!(files.iter().any(|file| file.contains(&96)), "{files:?}");
}

#[test]
fn a_sum_of_plain_numbers_is_filled_too() {
    let files = inputs("cases t: 1..300, sum(x) <= 900\n  x: 1..900", "");
    for file in [vec![1, 900], [vec![300], vec![3; 300]].concat()] {
        assert!(files.contains(&file), "{file:?}");
    }
}

#[test]
fn a_size_that_the_validator_rejects_gives_way_to_the_next() {
    let folder = problem("validator = 'cmd:sh validator'", "n: 1..1000\na[n]: 1..9", &ECHO);
    folder
        .write("validator", "read n; [ $((n % 2)) = 1 ]")
        .run(CHECK)
        .exits(0)
        .says("larger ones, up to 999 ");
}

#[test]
fn a_short_file_of_a_users_cases_is_made_up_within_its_sum() {
    let generator = "--generator 'cmd:printf \"3 6 3 1\"'";
    let files = inputs("cases t: 3..5, sum(n) <= 10\n  n: 1..8", generator);
    assert!(files.iter().any(|file| file.contains(&6)), "{files:?}");
}

#[test]
fn a_case_may_take_all_of_a_sum_that_the_others_leave() {
    let solver = "awk '$1 == 8 { $1 = 0 } 1' | cksum";
    let folder = problem("", "cases t: 3..5, sum(n) <= 10\n  n: 1..8", &[ECHO[0], ("solver", solver)]);
    assert_eq!(numbers(&folder.finding("check p.toml --seed 1 --cases 300")), [3, 8, 1, 1]);
}

#[test]
fn what_a_sum_keeps_out_of_a_file_is_said() {
    let generate =
        |input: &str, size: u32| Folder::new().run(&format!("gen --seed 1 --size {size} --input '{input}'"));
    let shared = "cases t: 3..5, sum(n) <= 90; n: 1..90; a[n]: -9..9";
    assert_eq!(generate(shared, 30).exits(0).stderr, "");
    generate(shared, 31).exits(0).says("the first case is below --size");
    generate(&shared.replace("sum(n)", "sum(sum(a))"), 5).exits(2).says("an array's name is its total");
}

#[test]
fn a_signed_sum_bounds_only_the_whole_file() {
    let solver = "awk 'NR > 1 && $1 > 0 { $1 = 0 } 1' | cksum";
    let folder = problem("", "cases t: 1..3, sum(x) <= 0\n  x: -5..5", &[ECHO[0], ("solver", solver)]);
    for command in ["check p.toml --seed 1 --cases 300 --no-replay", "prove p.toml --size 3 --max-value 5"] {
        assert_eq!(numbers(&folder.finding(command)), [2, 1, -1], "{command}");
    }
}

#[test]
fn two_signed_sums_are_brought_down_together() {
    let solver = "sed 's/^3 3$/0 0/' | cksum";
    let sums = "cases t: 1..3, sum(x) <= 0, sum(y) <= 0\n  x: -3..3, y: -3..3";
    let finding =
        problem("", sums, &[ECHO[0], ("solver", solver)]).finding("prove p.toml --size 1 --max-value 3");
    assert_eq!(numbers(&finding)[1..3], [3, 3]);
    let tight = "cases t: 1..3, sum(x) <= -2, sum(y) <= -2\n  x: -5..5, y: -5..5\n  require x + y >= -2";
    problem("", tight, &[]).write("a.in", "2\n-1 -1\n-1 -1\n").run("validate p.toml a.in").exits(0);
}

#[test]
fn check_tries_keys_that_collide_in_a_hash_table() {
    // It fails on many different multiples of one of libstdc++'s bucket counts.
    let solver = "awk '{ for (i = 1; i <= NF; i++) if ($i % 1109 == 1 && !seen[$i]++) n++; print } END { exit n > 400 }'";
    let folder = problem("", "n: 1..1000; a[n]: 1..1e9", &[("reference", "cat"), ("solver", solver)]);
    let finding = folder.finding("check p.toml --seed 1 --cases 20");
    let shape = "keys that collide in libstdc++'s unordered_map";
    assert_eq!(
        finding["source"],
        format!("the input at the limits with the largest cases, shaped as {shape}")
    );
}

#[test]
fn check_tries_keys_that_collide_in_a_reserved_hash_table() {
    // After `reserve(1000)` a table has 1031 buckets.
    let solver = "awk '{ for (i = 1; i <= NF; i++) if ($i % 1031 == 1 && !seen[$i]++) n++; print } END { exit n > 400 }'";
    let folder = problem("", "n: 1..1000; a[n]: 1..1e9", &[("reference", "cat"), ("solver", solver)]);
    let finding = folder.finding("check p.toml --seed 1 --cases 20");
    assert!(finding["source"].as_str().unwrap().ends_with("unordered_map after reserve"), "{finding}");
}

#[test]
fn a_reference_that_is_slow_in_the_values_is_asked_where_the_solvers_output_changes() {
    let Some(folder) = has(&["python3"]).then(Folder::new) else { return };
    folder.write("a.py", "print(int(int(input()) ** 0.5))");
    let slow = "if x.bit_length() > 48:\n    end = time.process_time() + 0.06\n    while time.process_time() < end: pass";
    folder.write("brute.py", format!("import math, time\nx = int(input())\n{slow}\nprint(math.isqrt(x))"));
    let [x] = numbers(&folder.finding("a.py --input 'x: 1..1e18' --seed 1"))[..] else { panic!() };
    assert_ne!((x as f64).sqrt() as u64, (x as u64).isqrt());
}

#[test]
fn a_file_at_the_limits_that_cannot_be_made_is_named() {
    let input = "cases t: 1..100, sum(n) <= 1000; n: 1..1000; a[n]: 1..9; require n == 6";
    let ran = problem("", input, &ECHO).run(CHECK).exits(0);
    ran.says("no input could be made that keeps to every rule and has the most tiny cases");
}
