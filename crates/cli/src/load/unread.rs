//! Weighs the findings of a description that leaves out some rule of its statement, since their inputs may break it.

use std::sync::Arc;
use std::time::Duration;

use dissent_engine::execution::{Finding, Results};
use dissent_engine::oracle::{Judge, NotPassed};
use dissent_engine::runner::{FailureKind, Mode};
use dissent_engine::space::{Choices, Space, generated, write_all};
use dissent_engine::text::clipped;
use dissent_engine::verdict::{Doubt, DoubtKind};
use dissent_engine::work::Deadline;
use dissent_exec::{Program, Validator};

use super::doubted::turn_into_doubts;

const PROBES: u64 = 400;
/// The probes are so small that an `assert` on the sizes which a brute force can handle does not fire.
const LARGEST_PROBE: u64 = 4;
/// Only a reference that is slow on small inputs meets this limit.
const PROBING_TIME: Duration = Duration::from_secs(4);
const MOST_SHOWN: usize = 3;
const LONGEST_SHOWN: usize = 300;

const TOO_SLOW_TO_CHECK: &str =
    "give a quick --validator that checks these rules, since the reference does not finish on this input";

pub struct Unread<'u> {
    pub entries: &'u [String],
    /// What settles a doubt, as the end of a sentence.
    pub remedy: &'u str,
}

impl Unread<'_> {
    /// Makes a doubt of each finding on a generated input, unless the reference is seen to check its input and accepts that one.
    pub fn weigh<S: Space>(&self, results: &mut Results, reference: Option<Arc<Program>>, space: &S) {
        let quoted =
            String::from_iter(shown_entries(self.entries).iter().map(|entry| format!("\n  {entry}")));
        let checking = reference
            .filter(|_| results.findings.iter().any(is_unsure))
            .map(Validator::of)
            .filter(|reference| checks_its_input(reference, space));
        // A reference that runs out of time on a large input may not have come to its assertions.
        let is_accepted = |finding: &Finding| {
            checking.as_ref().is_some_and(|reference| {
                finding.failure.judge == Some(Judge::Reference) || reference.admit(&finding.input).is_ok()
            })
        };
        let remedy = if checking.is_some() { TOO_SLOW_TO_CHECK } else { self.remedy };
        turn_into_doubts(
            results,
            |finding| is_unsure(finding) && !is_accepted(finding),
            |Finding { solver, failure, .. }| {
                let fact = format!(
                    "{solver} fails ({}), but the input may break what was not read from the statement",
                    failure.kind
                );
                Doubt::new(DoubtKind::Legality, format!("{fact}:{quoted}\nTo settle it, {remedy}"))
            },
        );
        for finding in results.findings.iter_mut().filter(|finding| is_unsure(finding)) {
            finding.add_remark(format!(
                "the reference rejects some inputs, so it is trusted to check each of these:{quoted}"
            ));
        }
    }
}

/// The first few entries, and how many more there are.
pub fn shown_entries(entries: &[String]) -> Vec<String> {
    let more = (entries.len() > MOST_SHOWN)
        .then(|| format!("and {} more, which --verbose shows", entries.len() - MOST_SHOWN));
    entries.iter().take(MOST_SHOWN).map(|entry| clipped(entry, LONGEST_SHOWN)).chain(more).collect()
}

/// An input of the corpus or a sample is legal whatever the description lacks.
fn is_unsure(finding: &Finding) -> bool {
    finding.failure.is_solver_failure() && !finding.is_replayed
}

/// Whether a reference rejects some small input as a validator would, by an assertion or an error of its own. One that
/// also dies of a bug has let through an input that it cannot handle.
fn checks_its_input<S: Space>(reference: &Validator, space: &S) -> bool {
    let size = |index: u64| space.max_size().min((1 + index % LARGEST_PROBE) as usize);
    let cases =
        (0..PROBES).filter_map(|index| generated(space, &mut Choices::seeded(0, index), size(index)).ok());
    let inputs = Vec::from_iter(cases.map(|cases| write_all(space, &cases)));
    let deadline = Deadline::after(PROBING_TIME);
    let mut unasked = &Vec::from_iter(inputs.iter().map(String::as_str))[..];
    let mut rejects = false;
    while !unasked.is_empty() && !deadline.has_passed() {
        let verdicts = reference.verdicts(unasked, Mode::Speculative);
        for verdict in &verdicts {
            match verdict {
                Err(NotPassed::Rejected) => rejects = true,
                Err(NotPassed::Failed(failure)) if failure.kind == FailureKind::Crash => return false,
                _ => {}
            }
        }
        unasked = &unasked[verdicts.len()..];
    }
    rejects
}
