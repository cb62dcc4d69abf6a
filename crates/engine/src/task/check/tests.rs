//! How long a run goes on, by a clock that each run of the solver moves on.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use super::{Guide, check, check_after};
use crate::diagnostic::Advice;
use crate::execution::tests::{Fake, TestJob};
use crate::execution::{Job, Results};
use crate::fakes::Numbers;
use crate::oracle::Role;
use crate::strategy::{Listed, Origin, Plan, Strategy};
use crate::verdict::{DoubtKind, Verdict};
use crate::work::{Budget, Clock, Deadline, ManualClock, Shard};

const SECOND: Duration = Duration::from_secs(1);
const PLAN: Plan = Plan { seed: 1, cases: None, size: None, shard: Shard::WHOLE, jobs: 1 };

/// A solver that takes `time` for each run, and is off by one on the cases that `is_hit`.
fn taking(time: Duration, is_hit: fn(u32) -> bool) -> (TestJob, &'static ManualClock) {
    let clock = ManualClock::leaked();
    let solver = Fake::new(move |cases| {
        clock.advance(time);
        Ok(cases.iter().map(|&case| case + u32::from(is_hit(case))).collect())
    });
    (TestJob::new(&[&solver]), clock)
}

fn checked(setup: &TestJob, budget: Budget) -> Results {
    check(&Job { budget, ..setup.job() }, PLAN, false)
}

/// A guide that uses up each turn, and notes in which seconds it began and ended.
struct IdleGuide {
    clock: &'static ManualClock,
    ready_at: Duration,
    cases_to_a_turn: u32,
    turns: Mutex<Vec<[u64; 2]>>,
}

impl Guide<Numbers> for IdleGuide {
    fn prepare(&self) {}

    fn is_preparing(&self) -> bool {
        self.clock.now() < self.ready_at
    }

    fn until(&self, end: Deadline) -> Option<Box<dyn Strategy<Numbers> + '_>> {
        let start = self.clock.now().as_secs();
        while !end.has_passed() {
            self.clock.advance(SECOND / 100);
        }
        self.turns.lock().unwrap().push([start, self.clock.now().as_secs()]);
        let inputs = (0..self.cases_to_a_turn).map(|case| vec![case]);
        Some(Box::new(Listed::new(
            &Numbers,
            inputs,
            Origin::Edited("a guide".into()),
            Deadline::default(),
            1,
        )))
    }
}

/// The guide's turns, and the seconds of the whole search.
fn turns_of_a_guide(run_time: Duration, ready_at: Duration, budget: Budget) -> (Vec<[u64; 2]>, u64) {
    let (setup, clock) = taking(run_time, |_| false);
    let guide = IdleGuide { clock, ready_at, cases_to_a_turn: 0, turns: Mutex::default() };
    let job = &Job { budget: budget.with_clock(clock), ..setup.job() };
    assert_eq!(check_after(job, PLAN, job.budget, false, Some(&guide), |_| {}).verdict(), Verdict::Pass);
    (guide.turns.into_inner().unwrap(), clock.now().as_secs())
}

#[test]
fn a_default_run_adds_a_turn_of_guidance_once_it_has_evidence_and_a_guide() {
    let usual = Budget::default().or_usual(5 * SECOND, None);
    assert_eq!(turns_of_a_guide(SECOND / 1000, SECOND, usual), (vec![[1, 3]], 7));
    assert_eq!(turns_of_a_guide(SECOND / 1000, 9 * SECOND, usual), (vec![[9, 11]], 11));
    let (turns, all) = turns_of_a_guide(SECOND / 2, SECOND, usual);
    assert!(all > 7 && turns == [[all - 2, all]], "{turns:?} in {all}");
}

#[test]
fn a_default_run_repeats_a_turn_of_guidance_that_has_had_few_cases() {
    let turns = |cases_to_a_turn| {
        let (setup, clock) = taking(SECOND / 400, |_| false);
        let guide = IdleGuide { clock, ready_at: SECOND, cases_to_a_turn, turns: Mutex::default() };
        let job =
            &Job { budget: Budget::default().or_usual(2 * SECOND, None).with_clock(clock), ..setup.job() };
        check_after(job, PLAN, job.budget, false, Some(&guide), |_| {});
        guide.turns.into_inner().unwrap().len()
    };
    assert_eq!([900, 250, 10].map(turns), [1, 3, 6]);
}

#[test]
fn a_longer_search_gives_guidance_ever_longer_turns() {
    let (turns, all) = turns_of_a_guide(SECOND / 400, SECOND, Budget::new(Some(60 * SECOND)));
    assert_eq!((turns, all), (vec![[1, 3], [11, 15], [23, 31], [39, 55]], 60));
}

#[test]
fn more_cases_than_the_time_allows_leave_guidance_half_of_it() {
    let (setup, clock) = taking(SECOND / 400, |_| false);
    let guide = IdleGuide { clock, ready_at: Duration::ZERO, cases_to_a_turn: 0, turns: Mutex::default() };
    let job = &Job { budget: Budget::new(Some(10 * SECOND)).with_clock(clock), ..setup.job() };
    check_after(job, Plan { cases: Some(1 << 30), ..PLAN }, job.budget, false, Some(&guide), |_| {});
    assert_eq!(guide.turns.into_inner().unwrap(), [[5, 10]]);
}

#[test]
fn a_default_run_goes_on_until_it_has_evidence() {
    let (setup, clock) = taking(SECOND / 100, |_| false);
    let results = checked(&setup, Budget::default().with_clock(clock).or_usual(Duration::ZERO, None));
    assert!(results.verdict() == Verdict::Pass && results.judged() >= 300, "{results:?}");
    assert_eq!(results.warnings, []);
}

#[test]
fn a_default_run_with_too_few_legal_cases_is_undecided() {
    static ASKED: AtomicUsize = AtomicUsize::new(0);
    let (mut setup, clock) = taking(SECOND, |_| false);
    setup.oracle.is_illegal = |_| !ASKED.fetch_add(1, Relaxed).is_multiple_of(50);
    let results = checked(&setup, Budget::default().with_clock(clock).or_usual(SECOND, None));
    assert_eq!((results.verdict(), results.doubts[0].kind), (Verdict::Undecided, DoubtKind::Evidence));
}

#[test]
fn few_cases_are_undecided_by_default_and_pass_in_a_time_that_the_user_has_set() {
    let outcome = |budget: Budget| {
        let (setup, clock) = taking(10 * SECOND, |_| false);
        let results = checked(&setup, budget.with_clock(clock));
        (results.verdict(), results.warnings.is_empty())
    };
    assert_eq!(outcome(Budget::default().or_usual(SECOND, None)), (Verdict::Undecided, true));
    assert_eq!(outcome(Budget::new(Some(30 * SECOND))), (Verdict::Pass, false));
}

#[test]
fn the_time_that_is_advised_is_enough() {
    let within = |time| {
        let (setup, clock) = taking(SECOND, |_| false);
        checked(&setup, Budget::new(Some(time)).with_clock(clock)).warnings
    };
    let Some(Advice::MoreTime { minutes, .. }) = within(20 * SECOND)[0].advice() else { panic!() };
    assert_eq!(within(60 * minutes as u32 * SECOND), []);
}

#[test]
fn the_budget_bounds_searching_confirming_and_shrinking() {
    let (setup, clock) = taking(20 * SECOND, |case| case > 0);
    let results = checked(&setup, Budget::new(Some(SECOND)).with_clock(clock));
    assert!(results.findings[0].cut_short && !results.findings[0].flaky, "{results:?}");
    // One run finds it, and one that is under way when the reserve ends is waited for.
    assert!(clock.now() <= (20 + 8 + 20) * SECOND, "{:?}", clock.now());
}

#[test]
fn a_judge_is_asked_again_even_when_the_budget_is_spent() {
    let (mut setup, clock) = taking(100 * SECOND, |_| false);
    // The reference is wrong until shrinking has used up the reserve, and two more times after that.
    let late_runs = AtomicUsize::new(0);
    setup.oracle.reference = Fake::new(move |cases| {
        let is_wrong = clock.now() < 200 * SECOND || late_runs.fetch_add(1, Relaxed) < 2;
        Ok(cases.iter().map(|&case| case + u32::from(is_wrong)).collect())
    });
    let results = checked(&setup, Budget::new(Some(SECOND)).with_clock(clock));
    let roles: Vec<Role> = results.findings.iter().map(|finding| finding.failure.role).collect();
    assert_eq!(roles, [Role::Reference]);
}
