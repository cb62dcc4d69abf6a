//! Whether a pass is worth anything, and if not, what is missing and what would get it.

use crate::engine::{Job, Run, Tally};
use crate::space::Space;
use crate::strategy::{LimitFiles, Plan, Remarks, Variety};
use crate::text::{counted, grouped};
use crate::work::interrupted;

/// By then the sizes have climbed to any limit, with a few dozen cases to spare.
const ENOUGH_CASES: u64 = 300;
/// So many draws for each possible case meet nearly all of them.
const DRAWS_TO_EXHAUST: f64 = 10.0;

pub struct Evidence<'a, S: Space> {
    pub job: &'a Job<'a, S>,
    pub plan: Plan,
    pub variety: &'a Variety,
    pub limits: &'a LimitFiles<'a, S>,
}

impl<S: Space> Evidence<'_, S> {
    /// Whether any of these solvers lacks something that more searching could bring.
    pub fn would_grow(&self, run: &Run<S>, solvers: &[usize]) -> bool {
        let lacks = |&solver: &usize| {
            self.has_few_cases(&run.results.tallies[solver]) || self.variety.rejected_above().is_some()
        };
        solvers.iter().any(lacks)
    }

    /// A solver that has failed needs none of this.
    pub fn remarks(&self, run: &Run<S>, solvers: &[usize]) -> Remarks {
        let passing: Vec<usize> = run
            .open_solvers()
            .into_iter()
            .filter(|&solver| solvers.contains(&solver) && run.fault_of(solver).is_none())
            .collect();
        let tally = |solver: usize| &run.results.tallies[solver];
        let Some(&solver) = passing.iter().min_by_key(|&&solver| self.generated(tally(solver))) else {
            return Remarks::default();
        };
        let (name, thinnest) = (&self.job.solvers[solver].name, tally(solver));
        let mut remarks = Remarks {
            warnings: self.variety.warnings(self.job.space, self.gatekeeper()),
            troubles: Vec::new(),
        };
        // Where nothing was judged at all, that is said in its own words. To ask for no cases is to ask for a replay.
        if self.job.worth_of(thinnest.total()) == 0 || self.plan.cases == Some(0) {
            return remarks;
        }
        remarks.troubles.extend(self.starvation(thinnest));
        let gaps = [
            self.few_cases(thinnest),
            self.rejected_sizes().or_else(|| self.small_sizes(thinnest)),
            self.untried_limits(),
        ];
        remarks
            .warnings
            .extend(gaps.into_iter().flatten().map(|gap| format!("a thin pass for {name}: {gap}")));
        remarks
    }

    fn generated(&self, tally: &Tally) -> u64 {
        self.job.worth_of(tally.total()) - tally.given
    }

    fn gatekeeper(&self) -> &'static str {
        self.job.oracle.legality().gatekeeper()
    }

    fn has_few_cases(&self, tally: &Tally) -> bool {
        let enough_for_all = self.variety.most_cases.map_or(f64::MAX, |most| DRAWS_TO_EXHAUST * most);
        self.generated(tally) < ENOUGH_CASES && (self.generated(tally) as f64) < enough_for_all
    }

    fn few_cases(&self, tally: &Tally) -> Option<String> {
        let (size, limit) = (tally.largest_judged, self.job.space.max_size());
        let has_reference = self.job.oracle.has_reference();
        let sizes = if size < limit && has_reference {
            format!(", of sizes up to {} of {}", grouped(size), grouped(limit))
        } else {
            String::new()
        };
        let rejected = self.variety.rejected();
        let flag = if rejected > self.generated(tally) {
            &format!(
                "the {} rejected {}, so stating its rules in `input`",
                self.gatekeeper(),
                grouped(rejected)
            )
        } else if self.plan.cases.is_some() && self.plan.time.is_none() {
            "more --cases"
        } else {
            "a longer --time"
        };
        let cases = counted(self.generated(tally), "generated case");
        let done = if has_reference { "judged" } else { "run" };
        self.has_few_cases(tally)
            .then(|| format!("only {cases} {done}{sizes}; {flag} would get {ENOUGH_CASES}"))
    }

    fn rejected_sizes(&self) -> Option<String> {
        let (size, gatekeeper) = (grouped(self.variety.rejected_above()?), self.gatekeeper());
        Some(format!(
            "the {gatekeeper} rejected every case above size {size}; state its rules in `input`, or write a `generator`"
        ))
    }

    /// As when the user's own generator makes only small cases.
    fn small_sizes(&self, tally: &Tally) -> Option<String> {
        let largest = tally.bands().map(|band| band.to).fold(tally.largest_run, usize::max);
        let limit = self.job.space.max_size().min(self.plan.largest_size());
        let is_far_below = largest < limit / 4 && !self.has_few_cases(tally);
        is_far_below.then(|| {
            format!(
                "no case above size {} of {} was run; the generator has to make larger ones",
                grouped(largest),
                grouped(limit)
            )
        })
    }

    fn untried_limits(&self) -> Option<String> {
        let (left, untried) = (self.limits.left(), self.limits.untried());
        if left > 0 {
            return Some(format!(
                "there was no time for {}; a longer --time would try them",
                counted(left, "limit file")
            ));
        }
        let shapes = untried.join(", or with ");
        (!untried.is_empty()).then(|| {
            format!("no legal file turned up with {shapes}; state more of the rules as ranges in `input`")
        })
    }

    fn starvation(&self, tally: &Tally) -> Option<String> {
        let has_run_to_the_end = self.plan.longest.is_some() && !interrupted();
        let is_starved = has_run_to_the_end
            && self.has_few_cases(tally)
            && self.variety.rejected() > self.generated(tally);
        let (gatekeeper, cases) = (self.gatekeeper(), counted(self.generated(tally), "case"));
        is_starved.then(|| {
            format!(
                "starved of legal inputs: the {gatekeeper} let only {cases} through; state its rules in `input`, write a `generator`, or give a --time"
            )
        })
    }
}
