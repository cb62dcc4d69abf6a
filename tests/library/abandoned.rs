//! A reference that is abandoned for being too slow leaves things behind, which must not become a finding.

use std::cell::{Cell, RefCell};
use std::hint::black_box;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, mpsc};
use std::thread;
use std::time::Duration;

use dissent::{Comparison, compare};

use crate::support::{assert_says, entries, paragraph, run_ignored};

fn sum(weights: &[u8]) -> u32 {
    weights.iter().map(|&weight| u32::from(weight)).sum()
}

fn slow_sum(weights: &[u8]) -> u32 {
    while black_box(weights.len() > 20) {}
    sum(weights)
}

fn against(solver: fn(&[u8]) -> u32, reference: fn(&[u8]) -> u32) -> Comparison<'static, [u8], u32> {
    compare(solver, reference).seed(1).cases(600).time_limit(Duration::from_millis(200))
}

/// Whether an ignored test passes, what it prints, and how many inputs it saves.
fn outcome_of(test: &str) -> (bool, String, usize) {
    let folder = tempfile::tempdir().unwrap();
    let (has_passed, output) = run_ignored(folder.path(), &format!("abandoned::{test}"), &[]);
    (has_passed, output, entries(&folder.path().join(format!("corpus/library/abandoned.{test}"))).len())
}

fn with_a_buffer(weights: &[u8]) -> u32 {
    thread_local!(static BUFFER: RefCell<()> = const { RefCell::new(()) });
    BUFFER.with_borrow_mut(|()| slow_sum(weights))
}

#[test]
#[ignore = "another test runs it"]
fn borrowing() {
    against(sum, with_a_buffer).run();
}

#[test]
#[ignore = "another test runs it"]
fn locking() {
    static LOCK: Mutex<()> = Mutex::new(());
    against(sum, |weights| LOCK.lock().map(|_lock| slow_sum(weights)).unwrap()).run();
}

#[test]
fn a_right_solver_passes_against_a_reference_that_holds_something() {
    for test in ["borrowing", "locking"] {
        let (has_passed, output, saved) = outcome_of(test);
        assert_eq!((has_passed, saved), (true, 0), "{output}");
    }
}

#[test]
#[ignore = "another test runs it"]
fn with_a_wrong_solver() {
    against(sum, with_a_buffer).run();
    against(|weights| sum(&weights[..weights.len().min(3)]), with_a_buffer).run();
}

#[test]
fn a_wrong_solver_still_fails_against_it() {
    assert_eq!(paragraph(outcome_of("with_a_wrong_solver").1, "input"), "[0, 0, 0, 1]");
}

#[test]
#[ignore = "another test runs it"]
fn half_changed() {
    thread_local!(static DEPTH: Cell<u32> = const { Cell::new(0) });
    let reference = |weights: &[u8]| {
        let depth = DEPTH.replace(DEPTH.get() + 1);
        let sum = slow_sum(weights) + depth;
        DEPTH.set(depth);
        sum
    };
    against(sum, reference).run();
}

#[test]
fn answers_that_differ_only_in_that_process_are_undecided() {
    let (has_passed, output, saved) = outcome_of("half_changed");
    assert_eq!((has_passed, saved), (false, 0), "{output}");
    assert_says(output, "undecided: a function failed on this input, and that did not happen again");
}

#[test]
#[ignore = "another test runs it"]
fn with_a_pool() {
    let (jobs, queue) = mpsc::channel::<(Vec<u8>, mpsc::Sender<u32>)>();
    thread::spawn(|| queue.into_iter().for_each(|(weights, answer)| _ = answer.send(slow_sum(&weights))));
    let reference = |weights: &[u8]| {
        let (answer, answered) = mpsc::channel();
        jobs.send((weights.to_vec(), answer)).unwrap();
        answered.recv().unwrap()
    };
    compare(sum, reference).seed(1).cases(600).time_limit(Duration::from_millis(200)).run();
}

#[test]
fn a_pool_that_stays_busy_does_not_put_every_input_out_of_reach() {
    assert_says(outcome_of("with_a_pool").1, "the reference is broken: timeout");
}

#[test]
#[ignore = "another test runs it"]
fn with_scoped_threads() {
    let turns = AtomicU64::new(0);
    let count = |weights: &[u8]| {
        while weights.len() > 20 {
            turns.fetch_add(1, Relaxed);
        }
        sum(weights)
    };
    let reference = |weights: &[u8]| thread::scope(|scope| scope.spawn(|| count(weights)).join().unwrap());
    compare(sum, reference).seed(1).cases(100).time_limit(Duration::from_secs(1)).run();
    let before = turns.load(Relaxed);
    thread::sleep(Duration::from_millis(100));
    assert!(before > 0 && turns.load(Relaxed) == before);
}

#[test]
fn the_threads_of_an_abandoned_reference_are_stopped() {
    let (has_passed, output, _) = outcome_of("with_scoped_threads");
    assert!(has_passed, "{output}");
}
