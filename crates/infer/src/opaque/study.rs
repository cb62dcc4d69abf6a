//! What a generator's outputs teach about its inputs, and shrinking by that.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use dissent_engine::space::{CaseIndex, Script, Shrinker, Space, read_all, sample_seeds, write_all};
use dissent_engine::work::{Deadline, interrupted, locked, parallel_map};
use dissent_format::{Case, Described};

use crate::learn::{Generalization, Learned, StrayLine, Unlearned, learn};

const SEEDS: u64 = 300;
/// The time for sampling a generator. A slow one is asked for fewer, and one of large inputs too.
const TIME: Duration = Duration::from_secs(2);
const BYTES: usize = 4 << 20;
const FEWEST_SEEDS: usize = 6;
/// Where the moves stall, this many cases are drawn in search of a lighter one.
const DRAWS: u64 = 200;

/// What is learned from a generator. Learning waits until it is needed, since a plain search that passes has no use for
/// it.
#[derive(Default)]
pub struct Study {
    /// The generator's outputs, with their seeds.
    outputs: OnceLock<Vec<(i64, String)>>,
    /// The latest description. `Err` is a warning.
    learned_description: Mutex<Option<Result<Arc<Learned>, String>>>,
    /// The description that goes nowhere beyond the outputs, if one fits them.
    exact: OnceLock<Option<Learned>>,
}

impl Study {
    pub fn description(&self) -> Option<Result<String, String>> {
        locked(&self.learned_description)
            .clone()
            .map(|learned_description| learned_description.map(|learned| learned.text.clone()))
    }

    pub fn of_outputs(&self, script: &dyn Script) -> Result<String, String> {
        let outputs = self.outputs.get_or_init(|| outputs_of(script));
        let why_none =
            if interrupted() { "the generator was stopped" } else { "the generator prints nothing" };
        let (_, first) = outputs.first().ok_or(why_none)?;
        self.learned_for(script, first).map(|learned| learned.text.clone())
    }

    /// What in an input goes beyond the generator's outputs, if anything does.
    pub fn beyond_outputs(&self, script: &dyn Script, input: &str) -> Option<String> {
        let exact = self.exact.get_or_init(|| {
            let outputs = self.outputs.get_or_init(|| outputs_of(script));
            let texts: Vec<&str> = outputs.iter().map(|(_, output)| output.as_str()).collect();
            (!texts.is_empty()).then(|| learn(&texts, Generalization::Exact).ok()).flatten()
        });
        match exact {
            Some(exact) => exact.space.why_rejected(input),
            None => Some("no description fits what the generator prints".to_owned()),
        }
    }

    /// An input that breaks the `stated` limits weighs more than any other, so shrinking never moves from a legal one to it.
    pub fn shrink(&self, script: &dyn Script, shrinker: &mut Shrinker<String>, stated: Option<&Described>) {
        let Ok(learned) = self.learned_for(script, shrinker.best()) else { return };
        let space = &learned.space;
        let Some(case) = only_case(&learned, shrinker.best()) else { return };
        let written = |case: &Case| write_all(space, std::slice::from_ref(case));
        let is_illegal =
            |case: &Case| stated.is_some_and(|it| read_all(it, written(case).as_bytes()).is_err());
        let weight = |case: &Case| [vec![is_illegal(case).into()], space.weight(case)].concat();
        shrinker.through(case, &weight, written, |shrinker| {
            space.shrink(shrinker);
            let size = space.size(shrinker.best()).max(1);
            (0..DRAWS).any(|index| shrinker.offer(|_| drawn(&learned, index, size)));
        });
    }

    /// A description that takes `text` too, which may be a file of the user's.
    fn learned_for(&self, script: &dyn Script, text: &str) -> Result<Arc<Learned>, String> {
        let mut learned_description = locked(&self.learned_description);
        if let Some(Ok(learned)) = &*learned_description
            && only_case(learned, text).is_some()
        {
            return Ok(learned.clone());
        }
        let outputs = self.outputs.get_or_init(|| outputs_of(script));
        let texts: Vec<&str> = outputs.iter().map(|(_, output)| output.as_str()).chain([text]).collect();
        learned_description
            .insert(
                learn(&texts, Generalization::Seen)
                    .map(Arc::new)
                    .map_err(|why| unavailable_reason(why, outputs)),
            )
            .clone()
    }
}

/// A seed on which the generator fails is passed over: the search reports such a failure.
fn outputs_of(script: &dyn Script) -> Vec<(i64, String)> {
    let deadline = Deadline::after(TIME);
    let bytes = AtomicUsize::new(0);
    let output = |&(place, seed): &(usize, i64)| {
        let has_enough = deadline.has_passed() || bytes.load(Ordering::Relaxed) > BYTES;
        if interrupted() || (has_enough && place >= FEWEST_SEEDS) {
            return None;
        }
        let text = script.print(seed).ok().filter(|text| !text.trim().is_empty())?;
        bytes.fetch_add(text.len(), Ordering::Relaxed);
        Some((seed, text))
    };
    parallel_map(&Vec::from_iter(sample_seeds(SEEDS).into_iter().enumerate()), output)
        .into_iter()
        .flatten()
        .collect()
}

fn unavailable_reason(why: Unlearned, outputs: &[(i64, String)]) -> String {
    let why = match why {
        Unlearned::StrayLine(StrayLine { example, line, .. }) => match outputs.get(example) {
            Some((seed, _)) => format!("line {line} of its output for the seed {seed} does not fit"),
            None => format!("line {line} of the failing input does not fit"),
        },
        Unlearned::Inexpressible(reason) => reason,
    };
    format!(
        "no description fits what the generator prints ({why}), so shrinking could only pick among its outputs"
    )
}

fn only_case(learned: &Learned, text: &str) -> Option<Case> {
    read_all(&learned.space, text.as_bytes()).ok()?.pop()
}

fn drawn(learned: &Learned, index: u64, size: usize) -> Option<Case> {
    let mut cases = Vec::new();
    learned.space.generate_at(CaseIndex::mixed(0, index, size), 0, &mut cases).ok()?;
    cases.pop()
}
