//! Whether a search has tried enough for a pass, and if not, what is missing and what would get it.

use std::time::Duration;

use crate::diagnostic::{Advice, Diagnostic, EvidenceGap};
use crate::execution::{Job, Results, Run, Tally};
use crate::space::{GeneratorKind, Space};
use crate::strategy::{ENOUGH_CASES, LimitFiles, Plan, Remarks, Variety};
use crate::verdict::{Doubt, DoubtKind};
use crate::work::interrupted;

/// When the cases have come this often each, on average, further draws bring next to no new ones.
const DRAWS_TO_EXHAUST: u64 = 10;
/// When the cases have come this often each, on average, the generator is said to repeat itself.
const DRAWS_TO_REPEAT: u64 = 5;
/// With fewer different cases than this, a search is more likely stuck than complete.
const FEWEST_OF_A_WHOLE_SPACE: u64 = 20;

pub struct Evidence<'a, S: Space> {
    pub job: &'a Job<'a, S>,
    pub plan: Plan,
    pub variety: &'a Variety,
    pub limits: &'a LimitFiles<'a, S>,
    /// The budget's clock when the search began.
    pub start: Duration,
}

impl<S: Space> Evidence<'_, S> {
    /// Whether any of these solvers lacks something that more searching could bring.
    pub fn would_grow(&self, run: &Run<S>, solvers: &[usize]) -> bool {
        let lacks = |&solver: &usize| {
            let tally = &run.results.tallies[solver];
            (self.has_few_cases(run, tally) && !self.only_repeats(tally))
                || (self.variety.rejected_above().is_some() && run.results.exhausted.is_none())
        };
        solvers.iter().any(lacks)
    }

    /// What the search lacks, for the solver that has had the fewest cases and has not failed.
    pub fn remarks(&self, run: &Run<S>, solvers: &[usize]) -> Remarks {
        let is_passing = |&solver: &usize| solvers.contains(&solver) && run.failure_of(solver).is_none();
        let tally = |solver: usize| &run.results.tallies[solver];
        let passing = run.open_solvers().into_iter().filter(is_passing);
        let Some(solver) = passing.min_by_key(|&solver| self.generated(tally(solver))) else {
            return Remarks::default();
        };
        let mut remarks = Remarks::default();
        remarks.warnings.extend(self.variety.few_accepted(self.rejecter_name()));
        // Where nothing was judged at all, that is said in its own words. To ask for no cases is to ask for a replay.
        if self.job.counted_cases(tally(solver).total()) == 0 || self.plan.cases == Some(0) {
            return remarks;
        }
        for gap in self.gaps(run, tally(solver)) {
            // A function that always gives the same answer is how a property is stated in Rust.
            let may_be_meant =
                matches!(gap, EvidenceGap::SameAnswers { .. }) && !self.job.oracle.reads_files();
            let diagnostic =
                Diagnostic::LittleEvidence { solver: self.job.solvers[solver].name.clone(), gap };
            if needs_evidence(self.job) && !may_be_meant {
                remarks.doubts.push(doubt_of(diagnostic));
            } else {
                remarks.warnings.push(diagnostic);
            }
        }
        remarks
    }

    fn gaps(&self, run: &Run<S>, tally: &Tally) -> Vec<EvidenceGap> {
        if run.results.exhausted.is_some() {
            return Vec::from_iter(self.untried_limits().filter(|_| self.limits.has_files_of_many_cases()));
        }
        let has_few_cases = self.has_few_cases(run, tally);
        let gaps = [
            (has_few_cases && !self.is_nearly_enough(tally)).then(|| self.few_cases(tally)),
            self.rejected_sizes().or_else(|| self.small_sizes(tally).filter(|_| !has_few_cases)),
            self.untried_limits(),
            self.same_answers(tally),
        ];
        gaps.into_iter().flatten().collect()
    }

    fn generated(&self, tally: &Tally) -> u64 {
        self.job.counted_cases(tally.total()) - tally.given
    }

    fn different(&self, tally: &Tally) -> u64 {
        self.variety.different_among(self.generated(tally))
    }

    fn rejecter_name(&self) -> &'static str {
        self.job.oracle.legality().rejecter_name()
    }

    fn has_few_cases(&self, run: &Run<S>, tally: &Tally) -> bool {
        self.different(tally) < ENOUGH_CASES && run.results.exhausted.is_none() && !self.has_seen_all(tally)
    }

    /// Whether the user has asked for enough cases, and only some repeats among them leave too few. That is not worth a
    /// warning.
    fn is_nearly_enough(&self, tally: &Tally) -> bool {
        !needs_evidence(self.job)
            && self.generated(tally) >= ENOUGH_CASES
            && 2 * self.different(tally) >= ENOUGH_CASES
    }

    /// Whether the judged cases only repeat by now.
    fn only_repeats(&self, tally: &Tally) -> bool {
        self.generated(tally) >= ENOUGH_CASES.max(DRAWS_TO_EXHAUST * self.different(tally))
    }

    /// Whether the cases are few because the problem has no more, or no more that the reference can judge. A program
    /// or a description that makes few inputs may just be failing to make the others.
    fn has_seen_all(&self, tally: &Tally) -> bool {
        let different = self.different(tally);
        let defines_the_problem = match self.job.space.generator() {
            GeneratorKind::Sized { .. } | GeneratorKind::Recorded => different >= FEWEST_OF_A_WHOLE_SPACE,
            GeneratorKind::Described { .. } | GeneratorKind::Program(_) => false,
        };
        self.has_seen_each_possible_case(tally)
            || (self.variety.is_reach_exhausted() && different >= FEWEST_OF_A_WHOLE_SPACE)
            || (self.only_repeats(tally) && (defines_the_problem || self.variety.is_generator_varied()))
    }

    fn has_seen_each_possible_case(&self, tally: &Tally) -> bool {
        self.variety.most_cases.is_some_and(|most| match self.job.space.generator() {
            // Several ways to choose may make the same input.
            GeneratorKind::Recorded => self.generated(tally) as f64 >= DRAWS_TO_EXHAUST as f64 * most,
            _ => self.different(tally) as f64 >= most,
        })
    }

    fn few_cases(&self, tally: &Tally) -> EvidenceGap {
        let cases = self.generated(tally);
        let different = self.different(tally);
        // Guided cases repeat too, which is no fault of the generator's.
        let is_generator_stuck =
            !self.variety.is_generator_varied() && !self.variety.are_new_cases_frequent();
        if cases >= DRAWS_TO_REPEAT * different.max(1) && is_generator_stuck {
            let advice = match self.job.space.generator() {
                GeneratorKind::Sized { .. } => Advice::RaiseSize,
                GeneratorKind::Recorded => Advice::UseChoices,
                GeneratorKind::Described { .. } => Advice::StateRulesAsRanges,
                GeneratorKind::Program(_) => Advice::UseSeed,
            };
            return EvidenceGap::Repeats { different, cases, advice };
        }
        let are_judged = self.job.oracle.has_reference();
        let limit = self.job.space.max_size();
        let sizes = (tally.largest_judged < limit && are_judged).then_some([tally.largest_judged, limit]);
        let rejected = self.variety.rejected();
        let advice = if rejected > cases {
            Advice::FewerRejections { goal: ENOUGH_CASES, rejecter: self.rejecter_name(), rejected }
        } else if self.plan.ends_by_cases(self.job.budget) {
            Advice::MoreCases { goal: ENOUGH_CASES }
        } else {
            Advice::MoreTime { goal: ENOUGH_CASES, minutes: self.minutes_to_enough(different) }
        };
        EvidenceGap::FewCases { different, are_judged, sizes, advice }
    }

    /// The estimate is doubled, since later cases are larger and more often repeats.
    fn minutes_to_enough(&self, different: u64) -> u64 {
        let minutes = self.job.budget.since(self.start).as_secs_f64() / 60.0;
        (2.0 * minutes * ENOUGH_CASES as f64 / different.max(1) as f64).ceil().max(1.0) as u64
    }

    fn rejected_sizes(&self) -> Option<EvidenceGap> {
        Some(EvidenceGap::RejectedSizes {
            rejecter: self.rejecter_name(),
            above: self.variety.rejected_above()?,
        })
    }

    /// Sizes stay small when the user's own generator makes no others. A description's limit files are as large as its
    /// rules allow.
    fn small_sizes(&self, tally: &Tally) -> Option<EvidenceGap> {
        let largest = tally.largest_size();
        let limit = self.plan.largest_in(self.job.space);
        let is_the_users = !matches!(self.job.space.generator(), GeneratorKind::Described { .. });
        (is_the_users && largest < limit / 4).then_some(EvidenceGap::SmallSizes { largest, limit })
    }

    fn untried_limits(&self) -> Option<EvidenceGap> {
        let files = self.limits.left();
        if files > 0 {
            let advice = self.limits.more_time(self.job.budget);
            return Some(EvidenceGap::NoTimeForLimitFiles { files, advice });
        }
        let shapes = self.limits.rejected();
        if !shapes.is_empty() {
            return Some(EvidenceGap::RejectedLimitFiles { rejecter: self.rejecter_name(), shapes });
        }
        Some(self.limits.not_made()).filter(|shapes| !shapes.is_empty()).map(EvidenceGap::NoLimitFiles)
    }

    fn same_answers(&self, tally: &Tally) -> Option<EvidenceGap> {
        let cases = self.variety.same_answers().filter(|_| !self.has_seen_each_possible_case(tally))?;
        Some(EvidenceGap::SameAnswers { cases })
    }
}

/// Whether a gap leaves the run undecided. It does not if the user has set an end, and the search has come to it.
fn needs_evidence<S: Space>(job: &Job<S>) -> bool {
    job.budget.is_default || job.is_cancelled() || job.budget.is_spent()
}

/// After Ctrl-C, advice on how to fill a gap would mislead.
fn doubt_of(gap: Diagnostic) -> Doubt {
    if interrupted() { Doubt::interrupted() } else { Doubt::new(DoubtKind::Evidence, gap) }
}

/// Adds something that a search has lacked: as a doubt if it needs its evidence, and otherwise as a warning.
pub fn add_gap<S: Space>(job: &Job<S>, results: &mut Results, gap: Diagnostic) {
    if needs_evidence(job) {
        results.add_doubt(doubt_of(gap));
    } else {
        results.warnings.push(gap);
    }
}
