//! After the restart: confirms, shrinks and saves the input that a function died of.

use super::{Call, Death, handover};
use crate::api::Failure;
use crate::api::duel::Duel;
use crate::engine::{Job, Results, Run};
use crate::oracle::{Fault, NoJudge};
use crate::runner::{Forked, Solver, ignore_alarms};
use crate::space::{Input, Space, read_all};
use crate::strategy::Origin;

pub fn examine<S: Space>(duel: &Duel<S>, call: &Call, death: &Death) -> Failure {
    if cfg!(fuzzing) {
        ignore_alarms();
    }
    let mut results = match read_all(duel.space, death.input.as_bytes()) {
        Ok(cases) => shrink(duel, death, cases),
        Err(error) => {
            let Death { detail, input, .. } = death;
            return Failure::trouble(format!(
                "{}: {detail}, on an input that does not read back: {error}\n{input}",
                death.role()
            ));
        }
    };
    let mut finding = results.findings.pop();
    if let Some(finding) = &mut finding {
        (finding.fault.role, finding.source) = (death.role(), None);
        handover::note(call, Death { input: finding.input.clone(), is_stored: true, ..death.clone() });
        // Another test's restart may have cut an earlier try short, after it had saved the input as it was.
        if !death.is_stored && finding.path.is_some() && finding.input != death.input {
            let corpus = (duel.corpus)();
            corpus.withdraw(&corpus.path_of(&death.input));
        }
    }
    Failure::new(finding, [results.troubles, results.warnings].concat())
}

/// Whichever function died stands in as the solver, since only a solver's runs can be cut short. A reference's
/// input is still no entry of the corpus.
fn shrink<S: Space>(duel: &Duel<S>, death: &Death, cases: Vec<S::Case>) -> Results {
    let function = &|input: &Input<S>| match death.is_references {
        true => drop((duel.reference)(input, 0)),
        false => drop((duel.solver)(input, 0)),
    };
    let solver = Solver::new("solver", Forked { function, time_limit: duel.time_limit });
    let corpus = (duel.corpus)();
    let job = Job::of_one(duel.space, &NoJudge, &solver, &corpus);
    let mut run = Run::new(&job);
    run.suspect(0, cases, Fault::new(death.kind(), &death.detail), Origin::Given(String::new()));
    if death.is_references { run.shrink_only() } else { run.shrink_and_save() }
}
