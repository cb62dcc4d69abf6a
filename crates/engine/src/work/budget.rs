//! The time that a command may take. Searching, confirming and shrinking all take their deadlines from its [`Budget`].

use std::time::Duration;

use super::clock::{Clock, SystemClock};

/// A search that is short of evidence goes on for this long at most, unless its usual time is longer still.
const LONGEST_SEARCH: Duration = Duration::from_secs(60);
/// After a search whose time the user has set, confirming and shrinking get as long again, within these bounds. After a
/// default search they get the longer one.
const LEAST_RESERVE: Duration = Duration::from_secs(8);
const MOST_RESERVE: Duration = Duration::from_secs(60);

#[derive(Clone, Copy)]
pub struct Budget {
    clock: &'static dyn Clock,
    /// How long to search. Without it, a search ends when its cases do.
    pub search: Option<Duration>,
    /// How long the search may take in all, if that leaves it short of evidence. A time that the user sets is never
    /// extended.
    longest_search: Option<Duration>,
    /// A search that has had fewer than so many cases in its time goes on toward them, for so much longer.
    pub overtime: Option<(u64, Duration)>,
    /// Whether the user has set neither a time nor a number of cases, or the search gets less than the time that was set.
    pub is_default: bool,
    /// No deadline is later than this reading of the clock.
    end: Option<Duration>,
}

/// The moment at which some work should end, if there is one.
#[derive(Clone, Copy, Default)]
pub struct Deadline(Option<(&'static dyn Clock, Duration)>);

impl Default for Budget {
    fn default() -> Self {
        Self::new(None)
    }
}

impl Budget {
    /// A budget with the time that the user has set for the search, if any.
    pub fn new(search: Option<Duration>) -> Self {
        Self {
            clock: &SystemClock,
            search,
            longest_search: None,
            overtime: None,
            is_default: false,
            end: None,
        }
    }

    pub fn with_clock(self, clock: &'static dyn Clock) -> Self {
        Self { clock, ..self }
    }

    /// If neither a time nor a number of `cases` ends the search, gives it its `usual` time, and more if it needs it.
    pub fn or_usual(self, usual: Duration, cases: Option<u64>) -> Self {
        if self.search.is_some() || cases.is_some() {
            return self;
        }
        Self {
            search: Some(usual),
            longest_search: Some(LONGEST_SEARCH.max(usual)),
            is_default: true,
            ..self
        }
    }

    /// If neither a time nor a number of `cases` ends the search, gives it exactly this `time`.
    pub fn or_fixed(self, time: Duration, cases: Option<u64>) -> Self {
        Self { longest_search: self.longest_search, ..self.or_usual(time, cases) }
    }

    /// Starts the clock of a whole run, which ends when the time of the search and the reserve are both used up.
    pub fn started(self) -> Self {
        self.limited_to(self.whole_time())
    }

    /// Whether a search that is short of evidence may go on past its usual time.
    pub fn can_extend(self) -> bool {
        self.longest_search.is_some()
    }

    /// How long the search may take, with any extension.
    pub fn longest_time(self) -> Option<Duration> {
        self.longest_search.or(self.search)
    }

    /// The longest search and the reserve together, where the search has a time.
    pub fn whole_time(self) -> Option<Duration> {
        Some(self.longest_time()?.saturating_add(self.reserve_time()?))
    }

    /// The budget for a run whose set-up has `left` only so much time. The set-up may use half of the reserve, and beyond
    /// that it shortens the search.
    pub fn within(self, left: Duration) -> Self {
        let kept_for_shrinking = self.reserve_time().unwrap_or_default().min(left) / 2;
        self.searching_at_most(left - kept_for_shrinking).limited_to(Some(left))
    }

    /// The time for confirming and shrinking, where the search has a time.
    pub fn reserve_time(self) -> Option<Duration> {
        self.search
            .map(|time| if self.is_default { MOST_RESERVE } else { time.clamp(LEAST_RESERVE, MOST_RESERVE) })
    }

    /// The budget for doing a search again, which leaves half of what is left for shrinking.
    pub fn for_a_repeat(self) -> Self {
        self.left().map_or(self, |left| self.searching_at_most(left / 2))
    }

    /// The budget of one of several equal searches.
    pub fn divided_by(self, searches: usize) -> Self {
        let part = |time: Duration| time / searches as u32;
        Self { search: self.search.map(part), longest_search: self.longest_search.map(part), ..self }
    }

    /// What is left of a search that began at `start`.
    pub fn left_since(self, start: Duration) -> Self {
        Self { search: self.search.map(|time| time.saturating_sub(self.since(start))), ..self }
    }

    /// One part in `parts` of the search time, and the rest.
    pub fn split(self, parts: u32) -> [Self; 2] {
        let part = self.search.map(|all| all / parts);
        let rest = self.search.zip(part).map(|(all, part)| all - part);
        [Self { search: part, ..self }, Self { search: rest, ..self }]
    }

    /// The budget for confirming and shrinking, which starts when the search has ended.
    pub fn reserve(self) -> Self {
        self.limited_to(self.reserve_time())
    }

    /// An equal share of the time that is left, for the first of `sharers`.
    pub fn share(self, sharers: usize) -> Self {
        self.limited_to(self.left().map(|left| left / sharers.max(1) as u32))
    }

    /// Three quarters of the time that is left, so that there is time to confirm what shrinking ends on.
    pub fn for_shrinking(self) -> Self {
        self.limited_to(self.left().map(|left| left / 4 * 3))
    }

    /// The moment `time` from now, or the end of the budget if that comes first.
    pub fn deadline(self, time: impl Into<Option<Duration>>) -> Deadline {
        Deadline(self.limited_to(time.into()).end.map(|end| (self.clock, end)))
    }

    pub fn is_spent(self) -> bool {
        self.deadline(None).has_passed()
    }

    /// A reading of the clock, for [`since`](Self::since).
    pub fn now(self) -> Duration {
        self.clock.now()
    }

    pub fn since(self, start: Duration) -> Duration {
        self.now().saturating_sub(start)
    }

    /// A search that gets less than the time that the user has set needs its evidence, as a default one does.
    fn searching_at_most(self, most: Duration) -> Self {
        Self {
            search: self.search.map(|time| time.min(most)),
            longest_search: self.longest_search.map(|time| time.min(most)),
            is_default: self.is_default || self.search > Some(most),
            ..self
        }
    }

    fn left(self) -> Option<Duration> {
        self.end.map(|end| end.saturating_sub(self.now()))
    }

    fn limited_to(self, time: Option<Duration>) -> Self {
        let own_end = time.and_then(|time| self.now().checked_add(time));
        Self { end: own_end.into_iter().chain(self.end).min(), ..self }
    }
}

impl Deadline {
    /// A timer by the system's clock, for set-up and upkeep that are no part of a search.
    pub fn after(time: Duration) -> Self {
        Budget::default().deadline(time)
    }

    pub fn has_passed(self) -> bool {
        self.has_passed_by(Duration::ZERO)
    }

    pub fn has_passed_by(self, grace: Duration) -> bool {
        self.0.is_some_and(|(clock, end)| clock.now() >= end.saturating_add(grace))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::work::ManualClock;

    const SECOND: Duration = Duration::from_secs(1);

    #[test]
    fn no_deadline_outlasts_its_share_of_the_reserve() {
        let clock = ManualClock::leaked();
        let first_of_three = Budget::new(Some(60 * SECOND)).with_clock(clock).reserve().share(3);
        let deadlines = [10 * SECOND, 1000 * SECOND].map(|time| first_of_three.deadline(time));
        let after = |seconds: u32| {
            clock.advance(seconds * SECOND);
            deadlines.map(Deadline::has_passed)
        };
        assert_eq!([9, 1, 9, 1].map(after), [[false, false], [true, false], [true, false], [true, true]]);
    }

    #[test]
    fn a_search_that_overruns_its_time_uses_up_the_reserve() {
        let clock = ManualClock::leaked();
        let run = Budget::new(Some(2 * SECOND)).with_clock(clock).started();
        clock.advance(9 * SECOND);
        let reserve = run.reserve();
        assert!(!reserve.is_spent());
        clock.advance(SECOND);
        assert!(reserve.is_spent());
    }

    #[test]
    fn a_long_set_up_shortens_the_search_which_then_needs_its_evidence() {
        let search = |left: u32| {
            let budget = Budget::new(Some(20 * SECOND)).within(left * SECOND);
            (budget.search.unwrap().as_secs(), budget.is_default)
        };
        assert_eq!([40, 30, 25, 8].map(search), [(20, false), (20, false), (15, true), (4, true)]);
    }

    #[test]
    fn a_search_by_cases_has_no_end() {
        let clock = ManualClock::leaked();
        let reserve = Budget::default().with_clock(clock).or_usual(SECOND, Some(5)).reserve();
        clock.advance(1000 * SECOND);
        assert!(reserve.search.is_none() && !reserve.is_spent());
    }
}
