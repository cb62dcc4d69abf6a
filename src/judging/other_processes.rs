//! The parts of judging a batch that take a fork or a child.

use dissent_engine::space::Input;

use super::{BatchJudge, Judgement};
use crate::process::{Callee, FailedInput, SlowReference, printing, slow_reference};
use crate::recorded::{Recorded, Recording};

impl<'a> BatchJudge<'a> {
    /// The places of the cases that are out of reach, in a process whose reference must not be abandoned.
    pub(super) fn too_slow_in_forks(&self, input: &Input<Recorded<'a>>) -> Vec<usize> {
        if slow_reference() == SlowReference::Abandoned {
            return Vec::new();
        }
        let Input { space, cases, .. } = *input;
        let is_too_slow = |&at: &usize| {
            let case = &cases[at];
            let reference = || drop(self.call_alone(&Input::single(space, case), Callee::Reference));
            // What is excluded now may no longer be by its turn, since a failure raises the limit.
            self.reach.excludes(space, case) || self.reach.gives_up_in_a_fork(reference, space, case)
        };
        (0..cases.len()).filter(is_too_slow).collect()
    }

    /// Lets the guard have a child take over. An example is run only a few times and is never saved, so it stays here.
    pub(super) fn tell_of_a_failure(&self, input: &Input<Recorded<'a>>, judgements: &[Judgement]) {
        let judged =
            input.cases.iter().zip(judgements).filter(|(case, _)| !matches!(case, Recording::Example(_)));
        let failed = judged.filter_map(|(case, judgement)| Some((case, judgement.failure_class()?)));
        let surest = failed.min_by_key(|&(_, class)| class);
        let Some((case, class)) = surest.filter(|_| !self.guard.is_stopped()) else { return };
        let alone = || Input::single(input.space, case);
        let call_all = &|| drop(self.call_alone(&alone(), Callee::Checker));
        self.guard.on_failure(&FailedInput {
            class,
            text: &|| alone().text().to_owned(),
            prints: &|| printing::prints(self.guard.call(), call_all),
        });
    }
}
