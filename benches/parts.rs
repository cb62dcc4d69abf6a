//! Criterion benchmarks of the solvers, the generators and the shrinker. Each group holds peers.
#![allow(missing_docs, reason = "criterion's macros make undocumented public functions")]

use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use dissent::{Choices, FatMouse, Harness, SquareDestroyer};
use dissent_engine::space::{Space, generated, read_all, write_all};
use dissent_format::Described;
use dissent_infer::{Generalization, learn};
use dissent_problems::BuiltIn;

const CASES: u64 = 50;

fn cases_of<S: Space>(space: &S, size: usize, count: u64) -> Vec<S::Case> {
    (0..count).flat_map(|index| generated(space, &mut Choices::seeded(1, index), size).unwrap()).collect()
}

fn solvers<P: BuiltIn>(criterion: &mut Criterion) {
    let problem = P::default();
    let cases = cases_of(&problem, problem.max_size(), CASES);
    let mut group = criterion.benchmark_group(format!("solve/{}", problem.name()));
    group.throughput(Throughput::Elements(CASES));
    for solver in P::solvers() {
        group.bench_function(&solver.name, |timer| {
            timer.iter(|| cases.iter().map(&solver.solve).sum::<u32>())
        });
    }
    group.bench_function("certificate", |timer| {
        timer.iter(|| cases.iter().filter_map(|case| problem.certified(case)).sum::<u32>())
    });
}

fn generators(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("generate");
    group.throughput(Throughput::Elements(CASES));
    group.bench_function("fatmouse/5", |timer| timer.iter(|| cases_of(&FatMouse, 5, CASES)));
    group.bench_function("fatmouse/100", |timer| timer.iter(|| cases_of(&FatMouse, 100, CASES)));
    group.bench_function("square-destroyer/5", |timer| timer.iter(|| cases_of(&SquareDestroyer, 5, CASES)));
}

/// Ten times the size should cost about ten times as much.
fn descriptions(criterion: &mut Criterion) {
    let inputs = [("array", "n: 1..1e6\na[n]: 1..1e9"), ("tree", "n: 1..1e6\nrepeat n-1\n  e: tree(n)")];
    for (name, input) in inputs {
        let problem = Described::parse(input).unwrap();
        let mut group = criterion.benchmark_group(format!("described/{name}"));
        for size in [100_000, 1_000_000] {
            let text = write_all(&problem, &cases_of(&problem, size, 1));
            group.bench_function(format!("generate/{size}"), |timer| {
                timer.iter(|| cases_of(&problem, size, 1))
            });
            group.bench_function(format!("read/{size}"), |timer| {
                timer.iter(|| read_all(&problem, text.as_bytes()).unwrap())
            });
        }
    }
}

/// A hundred inputs at each size. Here too, ten times the size should cost about ten times as much.
fn learning(criterion: &mut Criterion) {
    let inputs = [
        ("array", "n: 1..1e4; a[n]: 1..1e9"),
        ("graph", "n: 2..1e4, m: n-1..n; repeat m; e: graph(n) connected, w: 1..1e9"),
        (
            "queries",
            "n: 1..1e4, q: n..n; a[n]: 1..1e9; repeat q; oneof; \"1\", i: 1..n; \"2\", l: 1..n, r: l..n",
        ),
    ];
    for (name, input) in inputs {
        let problem = Described::parse(input).unwrap();
        let mut group = criterion.benchmark_group(format!("learn/{name}"));
        for size in [100, 1_000, 10_000] {
            let cases = cases_of(&problem, size, 100);
            let texts: Vec<String> = cases.chunks(1).map(|case| write_all(&problem, case)).collect();
            let texts: Vec<&str> = texts.iter().map(String::as_str).collect();
            group.throughput(Throughput::Bytes(texts.concat().len() as u64));
            group.bench_function(size.to_string(), |timer| {
                timer.iter(|| learn(&texts, Generalization::Rounded).unwrap())
            });
        }
    }
}

fn shrinker<P: BuiltIn>(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group(format!("shrink/{}", P::default().name()));
    let corpus = tempfile::tempdir().unwrap();
    for mutant in P::mutants().into_iter().take(5) {
        let harness =
            Harness::new(P::default(), mutant.solve).corpus(corpus.path().join(&mutant.name)).seed(1);
        let id = harness.check().unwrap_err().case_id().unwrap().to_owned();
        group.bench_function(&mutant.name, |timer| timer.iter(|| black_box(harness.repro(&id).unwrap_err())));
    }
}

fn briefly() -> Criterion {
    let warm_up = Duration::from_millis(300);
    let measurement = Duration::from_secs(1);
    Criterion::default().sample_size(10).warm_up_time(warm_up).measurement_time(measurement)
}

criterion_group! {
    name = benches;
    config = briefly();
    targets = solvers::<FatMouse>, solvers::<SquareDestroyer>, generators, descriptions, learning, shrinker::<FatMouse>, shrinker::<SquareDestroyer>
}
criterion_main!(benches);
