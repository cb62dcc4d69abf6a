//! Functions that never return. They leave threads and memory behind, so they are tested in a program of their own.

use std::hint::black_box;
use std::time::Duration;

use dissent::{Comparison, FatMouse, Harness, Problem, compare};

use crate::support::{assert_says, entries, paragraph, run_ignored};

const TIME_LIMIT: Duration = Duration::from_secs(1);

fn is_fatal(list: &[u8]) -> bool {
    list.len() > 1 && list.iter().any(|&byte| byte > 40)
}

fn dying_by(death: fn()) -> Comparison<'static, Vec<u8>, usize> {
    let solver = move |list: &Vec<u8>| (is_fatal(list).then(death), list.len()).1;
    compare(solver, Vec::len).seed(1).cases(1_000).time_limit(TIME_LIMIT)
}

fn recurse(depth: u64) -> u64 {
    let frame = black_box([depth; 512]);
    if black_box(true) { recurse(depth + 1) + frame[7] } else { 0 }
}

fn recurse_and_allocate(list: &[u8]) -> usize {
    let longer = [&list[..1], &[0; 2_000]].concat();
    if black_box(true) { recurse_and_allocate(&longer) + longer.len() } else { 0 }
}

fn spin() {
    while black_box(true) {}
}

mod dying {
    use super::*;

    #[test]
    #[ignore = "another test runs it"]
    fn hang() {
        dying_by(spin).run();
    }

    #[test]
    #[ignore = "another test runs it"]
    fn overflow() {
        dying_by(|| _ = recurse(0)).run();
    }

    #[test]
    #[ignore = "another test runs it"]
    fn overflow_in_the_allocator() {
        dying_by(|| _ = recurse_and_allocate(&[0])).stack(1 << 18).run();
    }

    #[test]
    #[ignore = "another test runs it"]
    fn deadlock_with_one_job() {
        static LOCK: std::sync::Mutex<()> = std::sync::Mutex::new(());
        dying_by(|| drop([LOCK.lock(), LOCK.lock()])).jobs(1).run();
    }

    #[test]
    #[ignore = "another test runs it"]
    fn on_a_thread_without_a_name() {
        let corpus = "corpus/library/fatal.dying.on_a_thread_without_a_name";
        std::thread::spawn(move || dying_by(|| std::process::abort()).corpus(corpus).run()).join().unwrap();
    }

    #[test]
    #[ignore = "another test runs it"]
    fn after_other_calls() {
        assert!(dying_by(|| panic!()).corpus("elsewhere").check().is_err());
        dying_by(|| std::process::abort()).run();
    }

    #[test]
    #[ignore = "another test runs it"]
    fn in_the_generator() {
        let generator = |choices: &mut dissent::Choices| (choices.below(9_999) > 40).then(spin);
        dissent::compare_on(generator, |_| 1, |_| 1).time_limit(TIME_LIMIT).run();
    }

    #[test]
    #[ignore = "another test runs it"]
    fn in_a_model() {
        let counting = |count: &mut u8, _| (*count += 1, (*count == 2).then(spin)).0;
        let model = dissent::model(|| (), || 0).op("add", |_, &count| count, |_, _| (), counting);
        model.time_limit(TIME_LIMIT).run();
    }

    #[test]
    #[ignore = "another test runs it"]
    fn abort() {
        dying_by(|| std::process::abort()).run();
    }

    #[test]
    #[ignore = "another test runs it"]
    fn exit() {
        dying_by(|| std::process::exit(0)).run();
    }

    #[test]
    #[ignore = "another test runs it"]
    #[expect(unsafe_code, reason = "it is the bug")]
    fn segfault() {
        dying_by(|| unsafe { black_box(8 as *mut u8).write_volatile(1) }).run();
    }

    #[test]
    #[ignore = "another test runs it"]
    fn on_its_own_thread() {
        dying_by(|| _ = std::thread::spawn(|| recurse(0)).join()).run();
    }

    #[test]
    #[ignore = "another test runs it"]
    fn exit_on_its_own_thread() {
        dying_by(|| _ = std::thread::spawn(|| std::process::exit(0)).join()).run();
    }

    #[test]
    #[ignore = "another test runs it"]
    fn on_fuzzers_bytes() {
        dying_by(|| std::process::abort()).fuzz(&[3, 9, 200, 3]);
    }

    #[test]
    #[ignore = "another test runs it"]
    fn in_the_reference() {
        compare(|_: &Vec<u8>| None, |list| (list.len() > 1).then(spin))
            .time_limit(Duration::from_millis(200))
            .run();
    }

    #[test]
    #[ignore = "another test runs it"]
    fn in_a_harness() {
        let solver = |grid: &_| match FatMouse.size(grid) {
            1 => FatMouse.reference(grid).unwrap(),
            _ => std::process::abort(),
        };
        Harness::new(FatMouse, solver).seed(1).check().unwrap();
    }

    #[test]
    #[ignore = "another test runs it"]
    fn without_dying() {
        assert!(std::fs::create_dir("has run").is_ok());
        dying_by(|| ()).run();
    }
}

#[test]
fn each_death_fails_its_own_test_with_the_smallest_input() {
    let folder = tempfile::tempdir().unwrap();
    let (has_passed, output) = run_ignored(folder.path(), "fatal::dying", &[]);
    assert!(!has_passed);
    assert_says(&output, "1 passed; 16 failed");
    let report = |test: &str| {
        output.split("---- fatal::dying::").find(|part| part.starts_with(&format!("{test} stdout"))).unwrap()
    };
    let saved = |test: &str| entries(&folder.path().join(format!("corpus/library/fatal.dying.{test}")));
    let deaths = [
        ("hang", "no answer within 1s"),
        ("overflow", "stack overflow"),
        ("overflow_in_the_allocator", "stack overflow at 256K"),
        ("deadlock_with_one_job", "no answer within 1s"),
        ("on_a_thread_without_a_name", "SIGABRT"),
        ("after_other_calls", "SIGABRT"),
        ("abort", "SIGABRT"),
        ("exit", "exit status: 0"),
        ("segfault", "SIGSEGV"),
        ("on_its_own_thread", "solver: crash"),
        ("exit_on_its_own_thread", "exit status: 0"),
        ("on_fuzzers_bytes", "SIGABRT"),
    ];
    for (test, detail) in deaths {
        assert_says(report(test), "input     [0, 41]\n");
        assert_says(report(test), detail);
        assert_eq!(saved(test), ["[0, 41]\nchoices v1: 1 0 1 41 0\n"], "{test}");
    }
    assert_says(report("in_the_reference"), "the reference is broken: timeout\n  input     [0, 0]\n");
    assert_eq!(saved("in_the_reference").len(), 1);
    assert_says(report("in_the_generator"), "the generator or `assume`: timeout");
    assert_eq!(paragraph(report("in_a_model"), "input"), "add(0)\nadd(1)");
    assert_eq!(entries(&folder.path().join("corpus/fatmouse")), ["2 1\n0 0\n0 0\n-1 -1\n"]);
}

#[test]
#[ignore = "another test runs it"]
fn dies_in_the_first_run_only() {
    if std::fs::create_dir("once").is_ok() {
        std::env::set_current_dir("once").unwrap();
        dying_by(|| std::process::abort()).run();
    }
}

#[test]
fn a_death_that_the_child_does_not_come_to_is_shrunk_without_it() {
    let (has_passed, output) = run_ignored(tempfile::tempdir().unwrap().path(), "in_the_first_run_only", &[]);
    assert!(!has_passed);
    assert_says(output, "solver: crash\n  input     [0, 41]");
}

#[test]
fn replay_and_shrinking_have_as_much_stack_as_the_search() {
    fn depth(levels: usize) -> usize {
        let frame = black_box([1u8; 1 << 10]);
        if levels == 0 { 0 } else { depth(levels - 1) + usize::from(black_box(&frame)[7]) }
    }
    let corpus = tempfile::tempdir().unwrap();
    let deep = compare(|&n: &u8| depth(20_000) + usize::from(n.min(9)), |&n| 20_000 + usize::from(n))
        .corpus(&corpus);
    assert_eq!(
        [deep.check(), deep.check()].map(|result| result.unwrap_err().input().map(String::from)),
        [Some("10".into()), Some("10".into())]
    );
}
