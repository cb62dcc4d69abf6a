//! How long a default run goes on, with the engine's fakes.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use super::check;
use crate::engine::Results;
use crate::engine::tests::{Fake, Lab};
use crate::strategy::Plan;
use crate::work::Shard;

/// Its usual time is over at once.
fn default_run(lab: &Lab, longest: Duration) -> Results {
    let (time, longest) = (Some(Duration::ZERO), Some(longest));
    check(
        &lab.job(),
        Plan { seed: 1, cases: None, time, longest, size: None, shard: Shard::WHOLE, jobs: 1 },
        false,
    )
}

#[test]
fn it_goes_on_until_it_has_evidence() {
    let results = default_run(&Lab::new(&[&Fake::right()]), Duration::from_secs(3600));
    assert!(results.is_clean() && results.judged() >= 300, "{results:?}");
    assert_eq!(results.warnings, [""; 0]);
}

#[test]
fn it_is_trouble_if_it_is_starved_to_the_end() {
    static ASKED: AtomicUsize = AtomicUsize::new(0);
    let mut lab = Lab::new(&[&Fake::right()]);
    lab.oracle.is_illegal = |_| ASKED.fetch_add(1, Relaxed) > 0;
    let results = default_run(&lab, Duration::from_secs(1));
    assert!(results.troubles[0].starts_with("starved of legal inputs"), "{results:?}");
}
