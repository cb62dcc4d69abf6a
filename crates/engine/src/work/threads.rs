//! Threads, and what they share.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{self, ScopedJoinHandle};

use corosensei::stack::DefaultStack;

/// As much stack as a recursive solver gets on a typical judge.
pub const STACK: usize = 256 << 20;

/// Runs `work` on `jobs` threads, or on as many as can be had, and collects the results. One job runs on this thread.
pub fn in_parallel<T: Send>(jobs: usize, work: impl Fn() -> T + Sync) -> Vec<T> {
    if jobs == 1 {
        return vec![on_stack(STACK, work)];
    }
    thread::scope(|scope| {
        let spawn = |_| thread::Builder::new().stack_size(STACK).spawn_scoped(scope, &work).ok();
        let threads: Vec<_> = (0..jobs).map_while(spawn).collect();
        if threads.is_empty() {
            return vec![work()];
        }
        threads.into_iter().map(result_or_panic).collect()
    })
}

/// Does `work` on each item, on all cores, and keeps the order.
pub fn parallel_map<I: Sync, T: Send>(items: &[I], work: impl Fn(&I) -> T + Sync) -> Vec<T> {
    on_threads(all_cores(), items, work)
}

/// Does `work` on each item, on `jobs` threads, and keeps the order.
pub fn on_threads<I: Sync, T: Send>(jobs: usize, items: &[I], work: impl Fn(&I) -> T + Sync) -> Vec<T> {
    let queue = Mutex::new(items.iter().enumerate());
    let next = || locked(&queue).next();
    let share = || std::iter::from_fn(next).map(|(place, item)| (place, work(item))).collect::<Vec<_>>();
    let mut results: Vec<_> = in_parallel(jobs.min(items.len()), share).into_iter().flatten().collect();
    results.sort_by_key(|&(place, _)| place);
    results.into_iter().map(|(_, result)| result).collect()
}

/// Does `one` on this thread and `other` on a thread of its own, at the same time.
pub fn both<A, B: Send>(one: impl FnOnce() -> A, other: impl FnOnce() -> B + Send) -> (A, B) {
    thread::scope(|scope| {
        let other = scope.spawn(other);
        (one(), result_or_panic(other))
    })
}

/// Runs `work` on this thread, with a stack of this size if one can be had.
pub fn on_stack<T>(size: usize, work: impl FnOnce() -> T) -> T {
    match DefaultStack::new(size) {
        Ok(stack) => corosensei::on_stack(stack, work),
        Err(_) => work(),
    }
}

fn result_or_panic<T>(thread: ScopedJoinHandle<T>) -> T {
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

/// A panic in one worker ends the run anyway, so a poisoned lock needs no handling of its own.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn all_cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}
