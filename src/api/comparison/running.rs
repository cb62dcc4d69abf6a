//! What can be done with a comparison: search, fuzz, or go through every input.

use std::fmt::Debug;
use std::path::PathBuf;
use std::time::Duration;

use super::reach::if_within_reach;
use super::{Comparison, Source, folder};
use crate::api::duel::Duel;
use crate::api::{Failure, Summary, tell};
use crate::oracle::Judge;
use crate::space::{Recorded, Shown};
use crate::store::Corpus;
use crate::strategy::{Every, Given, Origin};
use crate::task;
use crate::text::counted;

/// A test suite has many comparisons, and a cheap one gets through some hundred thousand cases in this.
const USUAL_TIME: Duration = Duration::from_millis(400);
const IF_STALE: &str =
    "; if the generator or the type has changed, make that input a test of its own and delete the entry";

impl<T: Debug, A: PartialEq + Debug> Comparison<'_, T, A> {
    /// [`check`](Self::check), for a test.
    ///
    /// # Panics
    ///
    /// With the report, if that fails.
    #[track_caller]
    pub fn run(&self) {
        if let Err(failure) = self.check() {
            panic!("{failure}");
        }
    }

    /// Replays the corpus, then searches. What fails is shrunk and saved. The warnings on a pass are printed.
    pub fn check(&self) -> Result<Summary, Failure> {
        let plan = self.settings.plan(USUAL_TIME).map_err(Failure::trouble)?;
        let result = self.with_duel(|duel| duel.run(|job| Ok(task::check(job, plan, true))));
        let summary = result.map_err(|failure| failure.found_with(plan.seed))?;
        for warning in &summary.warnings {
            tell(&format!("warning in {}: {warning}", folder::test()));
        }
        Ok(summary)
    }

    /// The whole body of a cargo-fuzz target: `fuzz_target!(|bytes: &[u8]| comparison().fuzz(bytes))`.
    ///
    /// # Panics
    ///
    /// With the report, if the input that `bytes` stand for fails. It is shrunk and saved first.
    #[track_caller]
    pub fn fuzz(&self, bytes: &[u8]) {
        let result = self.with_duel(|duel| {
            let case =
                duel.space.case_from_bytes(bytes).map_err(|halt| Failure::trouble(halt.to_string()))?;
            let Some(case) = case else { return Ok(()) };
            let Err(failure) = duel.fuzz(&case) else { return Ok(()) };
            if failure.is_final() {
                return Err(failure);
            }
            let given = Given::new(vec![case], Origin::Given("a fuzzer's bytes".to_owned()));
            Err(duel.run(|job| task::shrink(job, &given)).err().unwrap_or(failure))
        });
        if let Err(failure) = result {
            failure.end_fuzzing();
        }
    }

    /// Goes through every way in which the generator can choose, and says how many inputs that made.
    ///
    /// It fails if there are more than `most`, or if the reference is out of reach of any. It needs
    /// [`compare_on`](crate::compare_on), since a type does not say what all its values are.
    ///
    /// ```
    /// use dissent::Choices;
    ///
    /// let short = |choices: &mut Choices| choices.list(0..=4, |choices| choices.range(-1..=1));
    /// let sums = dissent::compare_on(short, |list| list.iter().rev().sum::<i64>(), |list| list.iter().sum());
    /// assert_eq!(sums.prove(1_000).unwrap(), 1 + 3 + 9 + 27 + 81);
    /// ```
    pub fn prove(&self, most: u64) -> Result<u64, Failure> {
        if let Source::Type(name) = self.source {
            return Err(Failure::trouble(format!(
                "`prove` cannot list every {name}; give `compare_on` a generator"
            )));
        }
        let summary = self.with_duel(|duel| {
            duel.run(|job| {
                Ok(task::exhaust(job, &Every::new(job.space.every_case(), most, self.settings.jobs())))
            })
        })?;
        tell(&format!("{} is proved on all {}", folder::test(), counted(summary.judged, "input")));
        Ok(summary.judged)
    }

    fn with_duel<R>(
        &self,
        work: impl FnOnce(&Duel<Recorded<T, A>>) -> Result<R, Failure>,
    ) -> Result<R, Failure> {
        let folder = self.folder();
        let duel = Duel {
            space: &Recorded::new(&*self.generator),
            solver: &|input, at| Shown((self.fast)(input.value(at))),
            reference: &|input, at| {
                Some((Shown(if_within_reach(|| (self.naive)(input.value(at)))?), Judge::Reference))
            },
            agree: &|input, at, fast, naive| (self.agree)(input.value(at), &fast.0, &naive.0),
            // An answer's `Debug` text cannot be read back, or held to a tolerance.
            corpus: &|| Corpus {
                keeps_answers: false,
                if_stale: IF_STALE.to_owned(),
                ..Corpus::at(folder.clone())
            },
            time_limit: self.settings.time_limit(),
            is_reference_timed: true,
        };
        work(&duel).map_err(Failure::of_a_comparison)
    }

    fn folder(&self) -> PathBuf {
        self.corpus.clone().unwrap_or_else(|| folder::named_after_the_test(self.source))
    }
}
