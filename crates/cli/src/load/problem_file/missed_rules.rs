//! Signs from the reference that an input breaks a rule which the description lacks.

use std::path::PathBuf;

use dissent_engine::execution::{Finding, Results};
use dissent_engine::oracle::{Judge, Role};
use dissent_engine::runner::FailureKind;
use dissent_engine::space::Space;
use dissent_engine::store::Entry;
use dissent_engine::verdict::{Doubt, DoubtKind};
use dissent_exec::revision_in;

use super::keys::Placed;
use super::sample_lines::SEPARATORS;
use super::{Knowledge, ProblemFile};
use crate::load::doubted::turn_into_doubts;

const SKIP_SUCH_INPUTS: &str = "if it crashes because the input breaks a rule of the statement, add --unread 'the rule, in any \
                                words'; inputs on which it crashes are then left out";

impl<S: Space> ProblemFile<S> {
    pub(super) fn suspect_missed_rules(&self, results: &mut Results) {
        if self.settings.validator.is_some() {
            return;
        }
        let is_read = self.settings.described_by().is_some();
        // No sample has shown that the user's description has the right lines.
        let is_untested = self.settings.samples.is_empty() && self.generator.is_none();
        let has_crashed =
            |it: &&mut Finding| it.failure.role == Role::Reference && it.failure.kind == FailureKind::Crash;
        for finding in results
            .findings
            .iter_mut()
            .filter(has_crashed)
            .filter(|it| is_read || (is_untested && it.source.is_none()))
        {
            finding.add_remark(if is_read {
                SKIP_SUCH_INPUTS.to_owned()
            } else {
                format!(
                    "if the statement lays this input out otherwise, correct the description: {SEPARATORS}"
                )
            });
        }
        if !is_read && !matches!(self.knowledge, Knowledge::Guessed) {
            return;
        }
        // A story can imply any rule, and only the user can see whether the input breaks one.
        let is_generated = |it: &&mut Finding| {
            is_read && it.failure.is_solver_failure() && !it.is_replayed && !it.is_legality_guessed
        };
        for finding in results.findings.iter_mut().filter(is_generated) {
            finding.add_remark(self.if_the_statement_forbids_it());
        }
        // An empty answer of a statement's sample is stored as none.
        let has_an_answer = |path: &PathBuf| {
            Entry::on_disk(path).answer().is_ok_and(|it| it.is_some_and(|it| !it.trim().is_empty()))
        };
        if self.settings.samples.iter().all(has_an_answer) {
            turn_into_doubts(results, has_no_expected_output, |Finding { solver, .. }| {
                let message = format!(
                    "{solver} prints something where the reference prints nothing, so the input may be illegal. If it breaks a \
                     rule, {}. If it is legal, give the limits as --input, which is trusted",
                    self.how_to_check_a_rule()
                );
                Doubt::new(DoubtKind::Legality, message)
            });
        }
    }

    pub(super) fn how_to_check_a_rule(&self) -> &'static str {
        match self.editable_reference() {
            Some(_) => "have the reference `assert` the rule",
            None => "give a --validator that checks the rule",
        }
    }

    /// The reference, unless it is an earlier revision, which cannot be given an assertion.
    fn editable_reference(&self) -> Option<&Placed> {
        self.settings.reference.as_ref().filter(|reference| revision_in(&reference.spec.name).is_none())
    }

    fn if_the_statement_forbids_it(&self) -> String {
        let remedy = match self.editable_reference() {
            Some(Placed { spec, .. }) => format!(
                "`assert` that rule in {} and add --unread 'the rule, in any words'; inputs that fail the assert are then left out",
                spec.name
            ),
            None => "correct the limits with --input, or give a --validator".to_owned(),
        };
        format!(
            "this input was made from the statement's limits. If it breaks a rule that was not read, {remedy}"
        )
    }
}

fn has_no_expected_output(Finding { failure, is_replayed, .. }: &Finding) -> bool {
    let is_empty = failure.expected.as_ref().is_some_and(|expected| expected.trim().is_empty());
    is_empty && failure.is_wrong_answer() && failure.judge == Some(Judge::Reference) && !is_replayed
}
