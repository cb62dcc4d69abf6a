//! Measures the harness beside its peers, and the time to find and shrink each mutant.
//!
//! `cargo bench --bench compare` runs it all; a last argument of `functions`, `programs` or `mutants`
//! picks one part. It needs bash and a C++ compiler.

use std::collections::BTreeSet;
use std::hint::black_box;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use dissent::internals::{BuiltIn, Ticket, fatmouse::memo_dfs};
use dissent::{CheeseGrid, Choices, FatMouse, Problem, SquareDestroyer};
use serde_json::Value;

/// Peers take turns this often, and each figure is the median.
const ROUNDS: usize = 5;
const SEEDS: u64 = 20;
const FUNCTION_CASES: u64 = 400_000;
const SHELL_CASES: u64 = 300;

fn main() {
    let folder = tempfile::tempdir().unwrap();
    std::env::set_current_dir(&folder).unwrap();
    let chosen = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    for (name, part) in [("functions", functions as fn()), ("programs", programs), ("mutants", mutants)] {
        if chosen.as_ref().is_none_or(|chosen| chosen == name) {
            part();
        }
    }
}

fn dissent(arguments: &str) -> Value {
    let output = Command::new(env!("CARGO_BIN_EXE_dissent"))
        .args(arguments.split(' '))
        .args(["--no-replay", "--json"])
        .output()
        .unwrap();
    assert_ne!(output.status.code(), Some(2), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

/// Judged cases a second, over the whole process.
fn harness_rate(arguments: &str) -> f64 {
    let start = Instant::now();
    let report = dissent(&format!("check {arguments} --size 5 --seed 1"));
    assert_eq!(report["findings"], serde_json::json!([]));
    report["cases"].as_f64().unwrap() / start.elapsed().as_secs_f64()
}

fn rate(cases: u64, work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    cases as f64 / start.elapsed().as_secs_f64()
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Prints each contender's rate, and its ratio to the first.
fn compare(title: &str, contenders: &[(&str, &dyn Fn() -> f64)]) {
    let rounds: Vec<Vec<f64>> =
        (0..ROUNDS).map(|_| contenders.iter().map(|(_, run)| run()).collect()).collect();
    println!("\n| {title} | Cases a second | Ratio |\n|---|--:|--:|");
    for (at, (name, _)) in contenders.iter().enumerate() {
        let rate = median(rounds.iter().map(|round| round[at]).collect());
        println!(
            "| {name} | {rate:.0} | {:.2} |",
            median(rounds.iter().map(|round| round[at] / round[0]).collect())
        );
    }
}

fn solvers_are_right(grid: CheeseGrid) -> bool {
    let expected = FatMouse.reference(&grid).or_else(|| FatMouse.certified(&grid));
    Some(memo_dfs::vector(&grid)) == expected && Some(memo_dfs::portable(&grid)) == expected
}

fn functions() {
    let bare_loop = || {
        let case =
            |index| FatMouse.generate(&mut Choices::seeded(1, index), Ticket::scheduled(1, index, 5).size);
        rate(FUNCTION_CASES, || {
            assert!((0..FUNCTION_CASES).all(|index| solvers_are_right(black_box(case(index)))))
        })
    };
    let quickcheck = || {
        let runner = quickcheck::QuickCheck::new().rng(quickcheck::Gen::from_size_and_seed(5, 1));
        rate(FUNCTION_CASES, || {
            runner.tests(FUNCTION_CASES).max_tests(FUNCTION_CASES).quickcheck(solvers_are_right as fn(_) -> _)
        })
    };
    let jobs = |jobs| move || harness_rate(&format!("fatmouse --cases {FUNCTION_CASES} --jobs {jobs}"));
    compare(
        "In process",
        &[
            ("`check`, one job", &jobs(1)),
            ("`check`, two jobs", &jobs(2)),
            ("A bare loop", &bare_loop),
            ("quickcheck", &quickcheck),
        ],
    );
}

fn programs() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    for (name, source) in
        [("solution", "tests/programs/fatmouse.cpp"), ("generator", "benches/compare/generator.cpp")]
    {
        std::fs::copy(root.join(source), format!("{name}.cpp")).unwrap();
        assert!(
            Command::new("c++").args(["-O2", &format!("{name}.cpp"), "-o", name]).status().unwrap().success()
        );
    }
    let one_case =
        "reference = 'solution.cpp'\ninput = '''\nn: 1..100, k: 1..100\nrepeat n\n  cheese[n]: 0..100\n'''";
    std::fs::write("one-case.toml", one_case).unwrap();
    dissent("check one-case.toml solution.cpp --cases 1");
    let shell_loop = || {
        let body =
            "./generator $i > in; ./solution < in > out; ./solution < in > ans; diff out ans || exit 1";
        let script = format!("for ((i = 1; i <= {SHELL_CASES}; i++)); do {body}; done");
        rate(SHELL_CASES, || assert!(Command::new("bash").args(["-c", &script]).status().unwrap().success()))
    };
    let many = || harness_rate("fatmouse solution.cpp --time 3s --jobs 1");
    let one = || harness_rate("one-case.toml solution.cpp --time 2s --jobs 1");
    compare(
        "A C++ program, one job",
        &[
            ("A shell loop", &shell_loop),
            ("`check`, many cases to an input", &many),
            ("`check`, one case to an input", &one),
        ],
    );
}

fn mutants() {
    mutants_of::<FatMouse>("n, sum of cells", |input| (input[0], input[2..input.len() - 2].iter().sum()));
    mutants_of::<SquareDestroyer>("n, missing sticks", |input| (input[1], input[2]));
}

fn mutants_of<P: BuiltIn>(measure: &str, size_of: fn(&[i64]) -> (i64, i64)) {
    let problem = P::default().name().to_owned();
    println!(
        "\n| `{problem}` | Found | Cases, median | Seconds, median | Seconds, worst | Shrink runs, median | Shrunk: {measure} |"
    );
    println!("|---|--:|--:|--:|--:|--:|---|");
    for mutant in P::mutants() {
        let reports = (0..SEEDS)
            .map(|seed| dissent(&format!("check {problem} {} --seed {seed} --time 5s", mutant.name)));
        let found: Vec<Value> = reports.filter(|report| report["findings"][0].is_object()).collect();
        let column = |field: &str| {
            found.iter().map(|report| report.pointer(field).unwrap().as_f64().unwrap()).collect::<Vec<_>>()
        };
        let size = |report: &Value| {
            size_of(
                &report["findings"][0]["input"]
                    .as_str()
                    .unwrap()
                    .split_whitespace()
                    .map(|n| n.parse().unwrap())
                    .collect::<Vec<_>>(),
            )
        };
        let sizes: BTreeSet<_> = found.iter().map(size).collect();
        let Some((least, most)) = sizes.first().zip(sizes.last()) else {
            println!("| `{}` | 0 | | | | | |", mutant.name);
            continue;
        };
        let shrunk = if least == most { format!("{least:?}") } else { format!("{least:?} to {most:?}") };
        let (cases, seconds, runs) =
            (median(column("/cases")), column("/seconds"), median(column("/findings/0/shrink_runs")));
        let (worst, usual) = (seconds.iter().copied().fold(0.0, f64::max), median(seconds));
        println!(
            "| `{}` | {} | {cases} | {usual:.3} | {worst:.3} | {runs} | {shrunk} |",
            &mutant.name["mutant:".len()..],
            found.len()
        );
    }
}
