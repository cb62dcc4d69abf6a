//! The one search that `check` and `fuzz` both run: the replay, plain cases, and guidance.

use dissent_engine::execution::Run;
use dissent_engine::space::Space;
use dissent_engine::strategy::Plan;

use crate::earlier_failures::Fixes;
use crate::report::{Evidence, Section};
use crate::session::Session;
use crate::task::{Examples, GuidedCheck, TracedCopy, check_after};

pub struct Search<'a, S: Space> {
    pub plan: Plan,
    pub replays: bool,
    pub guiding: Guiding<'a, S>,
}

/// Whether plain cases take turns with guided ones. The examples are what guidance starts from and mutates with.
pub enum Guiding<'a, S: Space> {
    Off,
    /// A traced copy is built in the background.
    Automatic(&'a Examples<'a, S>),
    /// The user has asked for guidance, and the traced copy is ready.
    AskedFor(&'a Examples<'a, S>, &'a TracedCopy),
}

impl<S: Space> Search<'_, S> {
    pub fn run(&self, session: &mut Session<S>, fixes: &mut Fixes) -> Result<Section, String> {
        let Self { plan, replays, .. } = *self;
        let mut earlier = None;
        let mut guidance = None;
        let mut section = session.search(plan, replays, |job| {
            // A search that is done again must not take its own findings for earlier ones.
            let earlier = earlier.get_or_insert_with(|| fixes.earlier_failures_of(job));
            let prelude = |run: &mut Run<S>| earlier.after_the_replay(run);
            // The end of a search stops a build in the background, so a search that is done again needs its own.
            let own_copy = &TracedCopy::new();
            let (examples, traced_copy, is_asked_for) = match self.guiding {
                Guiding::Off => return check_after(job, plan, job.budget, replays, None, prelude),
                Guiding::Automatic(examples) => (examples, own_copy, false),
                Guiding::AskedFor(examples, traced_copy) => (examples, traced_copy, true),
            };
            let results;
            (results, guidance) =
                GuidedCheck { plan, replays, examples, traced_copy, is_asked_for }.run(job, prelude);
            results
        })?;
        section.evidence = guidance.map_or(Evidence::Tallies, Evidence::Guidance);
        section.reports_a_fix = earlier.is_some_and(|earlier| earlier.await_the_verdict());
        Ok(section)
    }
}
