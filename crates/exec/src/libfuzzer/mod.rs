//! Inputs that libFuzzer finds, guided by coverage. It runs a copy of the solver that is compiled into a fuzz target;
//! only the artifacts that it leaves are given to the executor.

mod campaign;
mod log;
mod target;

use std::path::Path;
use std::sync::Mutex;

pub use campaign::Campaign;
pub use target::Target;

use dissent_engine::diagnostic::Diagnostic;
use dissent_engine::oracle::SharedOracle;
use dissent_engine::space::Space;
use dissent_engine::strategy::{Executor, Given, InputResult, Remarks, Step, Strategy};
use dissent_engine::work::{FatalError, Monitor, locked};

pub struct LibFuzzer<'a, S: Space> {
    space: &'a S,
    oracle: SharedOracle<'a, S>,
    campaign: Campaign<'a>,
    monitor: &'a Monitor,
    errors: Mutex<Vec<Diagnostic>>,
}

impl<'a, S: Space> LibFuzzer<'a, S> {
    /// The monitor is moved on by one step for each of libFuzzer's runs.
    pub fn new(
        space: &'a S,
        oracle: SharedOracle<'a, S>,
        campaign: Campaign<'a>,
        monitor: &'a Monitor,
    ) -> Self {
        Self { space, oracle, campaign, monitor, errors: Mutex::default() }
    }
}

impl<S: Space> Strategy<S> for LibFuzzer<'_, S> {
    fn activity(&self) -> &'static str {
        "fuzzing"
    }

    fn step(&self, executor: &mut dyn Executor<S>) -> Result<Step, FatalError> {
        let artifacts = self.campaign.run(self.monitor).map_err(FatalError::new)?;
        let mut tried = InputResult::Passed;
        for (number, path) in (0..).zip(&artifacts) {
            let given = Given::from_artifact(self.space, path).map_err(FatalError::new)?;
            tried = tried.and(given.try_on(executor, self.space, self.oracle, number)?);
            // Once a solver has failed it is run no more, so a later pass says nothing.
            if tried != InputResult::Stopped {
                locked(&self.errors).push(does_not_fail_here(path).into());
            }
        }
        Ok(Step::Finished)
    }

    fn conclude(&self) -> Remarks {
        Remarks { errors: locked(&self.errors).clone(), ..Remarks::default() }
    }
}

fn does_not_fail_here(artifact: &Path) -> String {
    format!(
        "{} fails in the fuzz target but not in this binary; if the checkout has changed, \
         use `cargo run --release -- fuzz`, or see the failure with `cargo fuzz run`",
        artifact.display()
    )
}
