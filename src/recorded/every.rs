//! Every input of a generator. Its choices are counted through like the digits of an odometer.

use dissent_engine::space::{ChoiceSource, Purpose, Trace};
use dissent_engine::work::FatalError;

use super::making::{MOST_DRAWS, Miss};
use super::{InputBuffer, Recorded, Recording};

/// The most inputs that are counted, to tell a small space from a generator that repeats itself.
const FEW: usize = 60;

impl<B: InputBuffer + ?Sized> Recorded<'_, B> {
    /// An item for each way to choose. It is `None` where the input is rejected.
    pub fn every_case(&self) -> impl Iterator<Item = Result<Option<Recording>, FatalError>> + Send {
        let mut next = Some(Vec::new());
        std::iter::from_fn(move || {
            let (trace, is_kept) = match self.trace(ChoiceSource::Tape(&next.take()?), MOST_DRAWS) {
                Ok(trace) => (trace, true),
                Err(Miss::TurnedDown(trace)) => (trace?, false),
                Err(miss) => return Some(Err(miss.into())),
            };
            next = successor(&trace);
            Some(Ok(is_kept.then(|| Recording::Tape(trace.tape()))))
        })
    }

    pub(super) fn count_if_few(&self) -> Option<usize> {
        let cases: Vec<_> = self.every_case().take(FEW + 1).collect::<Result<_, _>>().ok()?;
        (cases.len() <= FEW).then(|| cases.iter().flatten().count())
    }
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
