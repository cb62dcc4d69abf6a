//! Whether a pass is worth anything, and if not, what is missing and what would get it.

use crate::diagnostic::{Advice, Diagnostic, EvidenceGap};
use crate::execution::{Job, Run, Tally};
use crate::space::Space;
use crate::strategy::{LimitFiles, Plan, Remarks, Variety};
use crate::work::interrupted;

/// After this many cases the sizes have climbed to any limit, with a few dozen cases to spare.
const ENOUGH_CASES: u64 = 300;
/// This many draws for each possible case meet nearly all of them.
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

    /// The warnings and errors on thin evidence. A solver that has failed gets none.
    pub fn remarks(&self, run: &Run<S>, solvers: &[usize]) -> Remarks {
        let passing: Vec<usize> = run
            .open_solvers()
            .into_iter()
            .filter(|&solver| solvers.contains(&solver) && run.failure_of(solver).is_none())
            .collect();
        let tally = |solver: usize| &run.results.tallies[solver];
        let Some(&solver) = passing.iter().min_by_key(|&&solver| self.generated(tally(solver))) else {
            return Remarks::default();
        };
        let name = &self.job.solvers[solver].name;
        let thinnest = tally(solver);
        let mut remarks = Remarks {
            warnings: self.variety.warnings(self.job.space, self.rejecter_name()),
            errors: Vec::new(),
        };
        // Where nothing was judged at all, that is said in its own words. To ask for no cases is to ask for a replay.
        if self.job.counted_cases(thinnest.total()) == 0 || self.plan.cases == Some(0) {
            return remarks;
        }
        remarks.errors.extend(self.too_few_legal(thinnest));
        let gaps = [
            self.few_cases(thinnest),
            self.rejected_sizes().or_else(|| self.small_sizes(thinnest)),
            self.untried_limits(),
        ];
        remarks
            .warnings
            .extend(gaps.into_iter().flatten().map(|gap| Diagnostic::WeakPass { solver: name.clone(), gap }));
        remarks
    }

    fn generated(&self, tally: &Tally) -> u64 {
        self.job.counted_cases(tally.total()) - tally.given
    }

    fn rejecter_name(&self) -> &'static str {
        self.job.oracle.legality().rejecter_name()
    }

    fn has_few_cases(&self, tally: &Tally) -> bool {
        let enough_for_all = self.variety.most_cases.map_or(f64::MAX, |most| DRAWS_TO_EXHAUST * most);
        self.generated(tally) < ENOUGH_CASES && (self.generated(tally) as f64) < enough_for_all
    }

    fn few_cases(&self, tally: &Tally) -> Option<EvidenceGap> {
        let cases = self.generated(tally);
        let are_judged = self.job.oracle.has_reference();
        let limit = self.job.space.max_size();
        let sizes = (tally.largest_judged < limit && are_judged).then_some([tally.largest_judged, limit]);
        let rejected = self.variety.rejected();
        let advice = if rejected > cases {
            Advice::FewerRejections { goal: ENOUGH_CASES, rejecter: self.rejecter_name(), rejected }
        } else if self.plan.cases.is_some() && self.job.budget.search.is_none() {
            Advice::MoreCases { goal: ENOUGH_CASES }
        } else {
            Advice::MoreTime { goal: ENOUGH_CASES }
        };
        self.has_few_cases(tally).then_some(EvidenceGap::FewCases { cases, are_judged, sizes, advice })
    }

    fn rejected_sizes(&self) -> Option<EvidenceGap> {
        Some(EvidenceGap::RejectedSizes {
            rejecter: self.rejecter_name(),
            above: self.variety.rejected_above()?,
        })
    }

    /// Sizes stay small when the user's own generator makes no others.
    fn small_sizes(&self, tally: &Tally) -> Option<EvidenceGap> {
        let largest = tally.bands().map(|band| band.to).fold(tally.largest_run, usize::max);
        let limit = self.job.space.max_size().min(self.plan.largest_size());
        (largest < limit / 4 && !self.has_few_cases(tally))
            .then_some(EvidenceGap::SmallSizes { largest, limit })
    }

    fn untried_limits(&self) -> Option<EvidenceGap> {
        match self.limits.left() {
            0 => Some(self.limits.untried()).filter(|it| !it.is_empty()).map(EvidenceGap::NoLegalLimitFiles),
            left => Some(EvidenceGap::NoTimeForLimitFiles(left)),
        }
    }

    fn too_few_legal(&self, tally: &Tally) -> Option<Diagnostic> {
        let has_run_to_the_end = self.job.budget.longest_search.is_some() && !interrupted();
        let cases = self.generated(tally);
        (has_run_to_the_end && self.has_few_cases(tally) && self.variety.rejected() > cases)
            .then(|| Diagnostic::TooFewLegal { rejecter: self.rejecter_name(), cases })
    }
}
