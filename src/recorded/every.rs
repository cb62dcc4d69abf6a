//! Every input of a generator. Its choices are counted through like the digits of an odometer.

use dissent_engine::space::{ChoiceSource, Purpose, Trace};
use dissent_engine::work::FatalError;

use super::making::{MOST_DRAWS, NoInput};
use super::{Recorded, Recording};

/// A search goes through every input of a generator that has at most this many ways to choose.
const FEW: usize = 4_096;

impl Recorded<'_> {
    /// An item for each way to choose. It is `None` where the input is rejected.
    pub fn every_case(&self) -> impl Iterator<Item = Result<Option<Recording>, FatalError>> + Send {
        self.every_trace().map(|item| item.map(|(trace, is_kept)| is_kept.then(|| Recording::of(&trace))))
    }

    pub(super) fn all_if_few(&self) -> Option<Vec<Recording>> {
        let mut cases = Vec::new();
        for (count, item) in self.every_trace().enumerate() {
            let (trace, is_kept) = item.ok()?;
            // This ends the count at once for nearly every generator that has many inputs.
            if count >= FEW || ways_to_choose(&trace) > FEW as f64 {
                return None;
            }
            cases.extend(is_kept.then(|| Recording::of(&trace)));
        }
        Some(cases)
    }

    /// Each way to choose, and whether its input is to be run.
    fn every_trace(&self) -> impl Iterator<Item = Result<(Trace, bool), FatalError>> + Send {
        let mut next = Some(Vec::new());
        std::iter::from_fn(move || {
            let (trace, is_kept) = match self.trace(ChoiceSource::Tape(&next.take()?), MOST_DRAWS) {
                Ok(trace) => (trace, true),
                Err(NoInput::TurnedDown(trace)) => (*trace?, false),
                Err(no_input) => return Some(Err(no_input.into())),
            };
            next = successor(&trace);
            Some(Ok((trace, is_kept)))
        })
    }
}

/// The number of ways to choose if every one took the same choices as this one.
fn ways_to_choose(trace: &Trace) -> f64 {
    let free = trace.draws.iter().filter(|draw| draw.purpose != Purpose::Forced);
    free.map(|draw| draw.domain.last_rank() as f64 + 1.0).product()
}

/// The next tape: the last choice that can still rise does so, and all after it start again from the simplest.
fn successor(trace: &Trace) -> Option<Vec<u64>> {
    let mut draws = trace.draws.iter();
    let last =
        draws.rposition(|draw| draw.purpose != Purpose::Forced && draw.rank() < draw.domain.last_rank())?;
    let mut tape = trace.tape();
    tape.truncate(last + 1);
    tape[last] += 1;
    Some(tape)
}
