//! A comparison as a function pair, and the tasks that it can be given. Nothing here knows the type of its inputs.

use std::fmt::Debug;
use std::path::PathBuf;
use std::time::Duration;

use dissent_engine::execution::Job;
use dissent_engine::oracle::Judge;
use dissent_engine::space::Input;
use dissent_engine::store::Corpus;
use dissent_engine::strategy::{Every, Given, Origin};
use dissent_engine::task;
use dissent_engine::text::counted;

use super::buffer::Calls;
use super::folder::test;
use super::reach::if_within_reach;
use crate::api::function_pair::FunctionPair;
use crate::api::settings::Settings;
use crate::api::{Failure, Summary, tell};
use crate::recorded::{Recorded, Shown};

/// A test suite has many comparisons, and a cheap one gets through some hundred thousand cases in this time.
const USUAL_TIME: Duration = Duration::from_millis(400);

type ErasedSpace<'a, A> = Recorded<'a, dyn Calls<A> + 'a>;

pub struct ErasedComparison<'a, A> {
    pub space: ErasedSpace<'a, A>,
    pub name: &'static str,
    pub corpus: PathBuf,
    pub settings: Settings,
}

impl<'a, A: PartialEq + Debug> ErasedComparison<'a, A> {
    pub fn check(&self) -> Result<Summary, Failure> {
        let (plan, budget) = self.settings.plan(USUAL_TIME).map_err(Failure::error)?;
        let result = self.with_function_pair(|function_pair| {
            function_pair.run(|job| Ok(task::check(&Job { budget, ..*job }, plan, true)))
        });
        let summary = result.map_err(|failure| failure.found_with(plan.seed))?;
        for warning in &summary.warnings {
            tell(&format!("warning in {}: {warning}", test(self.name)));
        }
        Ok(summary)
    }

    pub fn fuzz(&self, bytes: &[u8]) -> Result<(), Failure> {
        let case = self.space.case_from_bytes(bytes).map_err(|fatal| Failure::error(fatal.to_string()))?;
        let Some(case) = case else { return Ok(()) };
        self.with_function_pair(|function_pair| match function_pair.fuzz(&case) {
            Ok(_) => Ok(()),
            Err(failure) if failure.is_final() => Err(failure),
            Err(unshrunk) => {
                let given = Given::new(vec![case], Origin::Given("a fuzzer's bytes".to_owned()));
                Err(function_pair.run(|job| task::shrink(job, &given)).err().unwrap_or(unshrunk))
            }
        })
    }

    pub fn prove(&self, most: u64) -> Result<u64, Failure> {
        let every = &Every::new(self.space.every_case(), most, self.settings.jobs());
        let summary =
            self.with_function_pair(|function_pair| function_pair.run(|job| Ok(task::exhaust(job, every))))?;
        tell(&format!("{} is proved on all {}", test(self.name), counted(summary.judged, "input")));
        Ok(summary.judged)
    }

    fn with_function_pair<R>(
        &self,
        work: impl FnOnce(&FunctionPair<ErasedSpace<'a, A>>) -> Result<R, Failure>,
    ) -> Result<R, Failure> {
        let function_pair = FunctionPair {
            space: &self.space,
            name: self.name,
            solver: &|input, at| Shown(calls(input).fast(at)),
            reference: &|input, at| {
                Some((Shown(if_within_reach(|| calls(input).naive(at))?), Judge::Reference))
            },
            agree: &|input, at, fast, naive| calls(input).agree(at, &fast.0, &naive.0),
            // An answer's `Debug` text cannot be read back, or held to a tolerance.
            corpus: &|| Corpus { keeps_answers: false, ..Corpus::at(self.corpus.clone()) },
            time_limit: self.settings.time_limit(),
            is_reference_timed: true,
        };
        work(&function_pair).map_err(Failure::of_a_comparison)
    }
}

#[inline]
fn calls<'i, 'a, A: PartialEq + Debug>(input: &'i Input<ErasedSpace<'a, A>>) -> &'i (dyn Calls<A> + 'a) {
    input
        .argument()
        .ok()
        .and_then(Option::as_deref)
        .expect("a runner makes the inputs before it calls a function")
}
