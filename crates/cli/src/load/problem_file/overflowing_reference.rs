//! Makes a doubt of a wrong answer whose expected output the reference has most likely got wrong itself.

use dissent_engine::execution::{Finding, Results};
use dissent_engine::oracle::Judge;
use dissent_engine::space::Space;
use dissent_engine::verdict::{Doubt, DoubtKind};
use dissent_exec::integers_may_overflow;

use super::ProblemFile;
use crate::load::doubted::turn_into_doubts;

impl<S: Space> ProblemFile<S> {
    pub(super) fn doubt_an_overflowing_reference(&self, results: &mut Results) {
        let Some(reference) = self.settings.reference.as_ref().map(|it| &it.spec.name) else { return };
        if !integers_may_overflow(reference.as_ref()) {
            return;
        }
        let slow_size = |Finding { failure, shrunk, .. }: &Finding| {
            let rests_on_it = failure.is_solver_failure()
                && failure.is_wrong_answer()
                && failure.judge == Some(Judge::Reference);
            self.reach.overflow_signs.slow_size_below(shrunk.size).filter(|_| rests_on_it)
        };
        turn_into_doubts(
            results,
            |finding| slow_size(finding).is_some(),
            |finding| {
                let (size, slow_size) = (finding.shrunk.size, slow_size(finding).unwrap_or_default());
                let message = format!(
                    "{} and {reference} differ at size {size}, which {reference} answers at once although it is too slow for \
                 size {slow_size}, so it may overflow there, as `1 << n` does; if `expected` is wrong, say how far the \
                 reference is right, with --small and a size of about {}",
                    finding.solver,
                    slow_size / 2
                );
                Doubt::new(DoubtKind::Judge, message)
            },
        );
    }
}
