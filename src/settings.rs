//! How long to search and from which seed: as the code says, unless the environment says otherwise.

use std::env;
use std::time::Duration;

use dissent_engine::runner::parse_time;
use dissent_engine::strategy::{Plan, fresh_seed};
use dissent_engine::work::{Budget, CpuClock, STACK, Shard, all_cores};

/// This is far more than a slow case takes in a debug build, and little enough to shrink a hang within a minute.
const USUAL_TIME_LIMIT: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, Default)]
pub struct Settings {
    pub seed: Option<u64>,
    pub cases: Option<u64>,
    pub time: Option<Duration>,
    pub size: Option<usize>,
    pub jobs: Option<usize>,
    pub time_limit: Option<Duration>,
    pub stack: Option<usize>,
}

/// A search that is about to begin.
pub struct SearchPlan {
    pub plan: Plan,
    pub budget: Budget,
    /// The budget's clock, unless the user has set a time.
    pub cpu_clock: Option<&'static CpuClock>,
}

impl Settings {
    /// Either of `DISSENT_CASES` and `DISSENT_TIME` replaces both limits, or the code's would cut it short.
    pub fn search(&self, usual_time: Duration) -> Result<SearchPlan, String> {
        let seed = variable("DISSENT_SEED", parse_number)?.or(self.seed).unwrap_or_else(fresh_seed);
        let (cases, time) =
            match (variable("DISSENT_CASES", parse_number)?, variable("DISSENT_TIME", parse_time)?) {
                (None, None) => (self.cases, self.time),
                from_outside => from_outside,
            };
        let plan = Plan { seed, cases, size: self.size, shard: Shard::WHOLE, jobs: self.jobs() };
        let budget = Budget::new(time).or_usual(usual_time, cases);
        // Deadlines are copied freely, so a clock has to live for ever. It is a few words for each search.
        let cpu_clock = budget.is_default.then(|| &*Box::leak(Box::new(CpuClock::new(plan.jobs))));
        let budget = cpu_clock.map_or(budget, |clock| budget.with_clock(clock)).started();
        Ok(SearchPlan { plan, budget, cpu_clock })
    }

    pub fn jobs(&self) -> usize {
        self.jobs.unwrap_or_else(all_cores).max(1)
    }

    pub fn stack(&self) -> usize {
        self.stack.unwrap_or(STACK)
    }

    pub fn time_limit(&self) -> Duration {
        self.time_limit.unwrap_or(USUAL_TIME_LIMIT)
    }
}

/// Reads an environment variable. An empty one counts as not set.
pub fn variable<T>(name: &str, parse: fn(&str) -> Result<T, String>) -> Result<Option<T>, String> {
    let value = env::var_os(name).unwrap_or_default();
    let text = value.to_string_lossy();
    let parsed = (!text.trim().is_empty()).then(|| parse(text.trim()));
    parsed.transpose().map_err(|error| format!("{name} is `{text}`: {error}"))
}

fn parse_number(text: &str) -> Result<u64, String> {
    text.replace('_', "").parse().map_err(|_| "expected a whole number, such as 5000".to_owned())
}
