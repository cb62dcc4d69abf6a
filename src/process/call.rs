//! One call of the library, named so that a child which runs the same test knows it again.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};
use std::thread::{self, Thread};

use dissent_engine::work::locked;

use crate::outcome::Outcome;

/// What has come of a test's calls so far.
type Outcomes = Arc<Mutex<Vec<Option<Outcome>>>>;

static ABANDONED_IN_ANY_TEST: AtomicBool = AtomicBool::new(false);

thread_local! {
    static OUTCOMES: Outcomes = Outcomes::default();
    static ABANDONED_IN_THIS_TEST: Arc<AtomicBool> = Arc::default();
}

pub struct Call {
    pub(super) thread: Thread,
    number: Option<usize>,
    /// The name of a type that the user has written.
    pub(super) name: &'static str,
    outcomes: Outcomes,
    abandoned_in_this_test: Arc<AtomicBool>,
    /// The folder of the corpus. A child uses its parent's, since a test may make a new temporary one each time.
    pub(super) corpus: OnceLock<PathBuf>,
}

impl Call {
    pub fn next(name: &'static str) -> Self {
        let call = Self::any(name);
        let number = {
            let mut outcomes = locked(&call.outcomes);
            outcomes.push(None);
            outcomes.len() - 1
        };
        Self { number: Some(number), ..call }
    }

    /// A call of which there are many, as a fuzzer's. In a child, the first of them stands for it.
    pub fn any(name: &'static str) -> Self {
        Self {
            thread: thread::current(),
            number: None,
            name,
            outcomes: OUTCOMES.with(Arc::clone),
            abandoned_in_this_test: ABANDONED_IN_THIS_TEST.with(Arc::clone),
            corpus: OnceLock::new(),
        }
    }

    pub fn number(&self) -> Option<usize> {
        self.number
    }

    pub fn note_an_abandoned_reference(&self) {
        self.abandoned_in_this_test.store(true, Relaxed);
        ABANDONED_IN_ANY_TEST.store(true, Relaxed);
    }

    /// Whether a reference was abandoned in this call or in an earlier one of its test.
    pub(super) fn own_reference_was_abandoned(&self) -> bool {
        self.abandoned_in_this_test.load(Relaxed)
    }

    /// Another test may have the same reference, and have left its lock held.
    pub(super) fn any_reference_was_abandoned() -> bool {
        ABANDONED_IN_ANY_TEST.load(Relaxed)
    }

    /// The outcomes of the test's earlier calls, which a child need not work out again.
    pub(super) fn earlier_outcomes(&self) -> Vec<Option<Outcome>> {
        locked(&self.outcomes).iter().take(self.number.unwrap_or(usize::MAX)).cloned().collect()
    }

    /// The calls that a solver has made in the meantime are forgotten, since a child does not make them.
    pub(super) fn remember(&self, outcome: &Outcome) {
        if let Some(number) = self.number {
            let mut outcomes = locked(&self.outcomes);
            outcomes.truncate(number);
            outcomes.push(Some(outcome.clone()));
        }
    }
}
