//! Every case of a list that is not known to end.

use std::sync::Mutex;

use super::{Batch, Executor, Origin, Pacing, Step, Strategy};
use crate::space::Space;
use crate::text::counted;
use crate::work::{FatalError, locked};

/// A batch is large enough to make taking the lock cheap, and small enough for a slow solver to share between threads.
const BATCH: usize = 64;

/// An item without a case is one that the space rejected.
type Cases<'a, C> = Box<dyn Iterator<Item = Result<Option<C>, FatalError>> + Send + 'a>;

pub struct Every<'a, S: Space> {
    /// The number of the next case, and the cases that are left.
    cases: Mutex<(u64, Cases<'a, S::Case>)>,
    most: u64,
    jobs: usize,
}

impl<'a, S: Space> Every<'a, S> {
    /// It is an error if there are more than `most` items.
    pub fn new(
        cases: impl Iterator<Item = Result<Option<S::Case>, FatalError>> + Send + 'a,
        most: u64,
        jobs: usize,
    ) -> Self {
        Self { cases: Mutex::new((0, Box::new(cases))), most, jobs }
    }
}

impl<S: Space> Strategy<S> for Every<'_, S> {
    fn activity(&self) -> &'static str {
        "proving"
    }

    fn jobs(&self) -> usize {
        self.jobs
    }

    fn step(&self, executor: &mut dyn Executor<S>) -> Result<Step, FatalError> {
        let (first, items) = {
            let (next, cases) = &mut *locked(&self.cases);
            let items: Vec<_> = cases.take(BATCH).collect::<Result<_, _>>()?;
            (std::mem::replace(next, *next + items.len() as u64), items)
        };
        let count = items.len() as u64;
        if count == 0 || !executor.wants(first) {
            return Ok(Step::Finished);
        }
        let numbered = (first..self.most).zip(items).filter_map(|(number, case)| Some((number, case?)));
        let (numbers, cases): (Vec<_>, Vec<_>) = numbered.unzip();
        if !cases.is_empty() {
            let origin = Origin::Given("the proof".to_owned());
            executor.try_batches(
                &[Batch { cases, numbers, origin, pacing: Pacing::default() }],
                &mut |_, _| {},
            )?;
        }
        if first + count > self.most && executor.wants(self.most) {
            let most = counted(self.most, "input");
            return Err(FatalError::new(format!(
                "the generator has more than {most}; narrow its ranges, or allow more"
            )));
        }
        Ok(Step::Took(count))
    }
}
