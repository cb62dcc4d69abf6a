//! Holding a time limit to the margins that the format asks for, between it and the runs on either side of it.

use std::time::Duration;

use dissent_engine::work::FatalError;

use super::time_limit::{LONGEST_LIMIT, lower_bounds};
use crate::judging::{Candidate, Judging};
use crate::{TestVerdict, TimeLimit, TimeMargins};

impl TimeMargins {
    /// Why the time limit is too close to the runs of a candidate that has been judged, if it is.
    pub(super) fn objection(
        self,
        judging: &Judging,
        candidate: &Candidate,
    ) -> Result<Option<String>, FatalError> {
        let limit = candidate.program.limits().time;
        let name = candidate.submission.name();
        let too_close = |cpu: Duration, test: usize, rule: String| {
            let test = &judging.package.tests[test].name;
            format!(
                "{name} takes {:.2}s on {test} here, and {rule}; change the time limit or its multipliers",
                cpu.as_secs_f64()
            )
        };
        // A derived limit keeps the lower margin by itself.
        let is_stated = matches!(judging.package.time_limit, TimeLimit::Stated(_));
        let slowest =
            lower_bounds(judging, candidate).filter_map(|(test, result)| Some((result.cpu?, test))).max();
        if let Some((cpu, test)) =
            slowest.filter(|(cpu, _)| is_stated && cpu.as_secs_f64() * self.below > limit.as_secs_f64())
        {
            let rule = format!("the limit of {limit:?} has to be at least {} times that", self.below);
            return Ok(Some(too_close(cpu, test, rule)));
        }
        let longer = Duration::try_from_secs_f64(limit.as_secs_f64() * self.above).unwrap_or(LONGEST_LIMIT);
        for rule in candidate.submission.claim.upper_bounds() {
            let results = candidate.results_so_far(judging);
            let timed_out = results
                .filter(|&(test, it)| rule.is_about(test) && it.verdict == TestVerdict::TimeLimitExceeded);
            let tests = Vec::from_iter(timed_out.map(|(test, _)| test));
            if let Some((cpu, test)) = slowest_if_all_end(judging, candidate, &tests, longer)? {
                let rule = format!(
                    "its slowest run has to take at least {} times the limit of {limit:?}",
                    self.above
                );
                return Ok(Some(too_close(cpu, test, rule)));
            }
        }
        Ok(None)
    }
}

/// The slowest run on some tests with its test, unless one of them takes longer than `time`.
fn slowest_if_all_end(
    judging: &Judging,
    candidate: &Candidate,
    tests: &[usize],
    time: Duration,
) -> Result<Option<(Duration, usize)>, FatalError> {
    let mut slowest = None;
    // Later tests tend to be larger.
    for &test in tests.iter().rev() {
        let Some(cpu) = candidate.run_within(judging, test, time)?.cpu else { return Ok(None) };
        slowest = slowest.max(Some((cpu, test)));
    }
    Ok(slowest)
}
