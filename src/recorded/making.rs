//! Runs a generator, which may turn its input down, panic, or never end.

use dissent_engine::space::{ChoiceSource, Choices, Overrun, Recorder, Sampler, SplitMix, Trace};
use dissent_engine::text::grouped;
use dissent_engine::work::{FatalError, catching_panic};

use super::{InputBuffer, Recording};

/// A generator that makes more choices for one input is taken never to end.
pub const MOST_DRAWS: usize = 4_000_000;
/// If one input in a thousand is kept, a case is still all but sure to get one.
const ATTEMPTS: usize = 100_000;
/// An overrun takes as long as thousands of inputs that are rejected.
const ATTEMPTS_OF_AN_OVERRUN: usize = 1_000;

/// Why some choices make no input.
pub enum Miss {
    TurnedDown(Option<Trace>),
    Overrun,
    Panic(String),
}

/// The result of adding an input to the buffer, with its trace if that was asked for.
type Added = Result<Option<Trace>, Miss>;

pub fn add(buffer: &mut (impl InputBuffer + ?Sized), case: &Recording, is_traced: bool) -> Added {
    match case {
        Recording::Seed(seed) => sample(buffer, *seed, is_traced),
        Recording::Tape(tape) | Recording::Saved(tape, _) => {
            run(buffer, ChoiceSource::Tape(tape), is_traced, MOST_DRAWS)
        }
    }
}

/// This function is inlined, since a sampler is large enough for each move of it to show.
#[inline(always)]
pub fn run(
    buffer: &mut (impl InputBuffer + ?Sized),
    supply: ChoiceSource,
    is_traced: bool,
    most_draws: usize,
) -> Added {
    let choices = &mut Choices::recorded(Recorder::new(supply, is_traced.then(Trace::default), most_draws));
    match catching_panic(|| buffer.add(choices)) {
        Ok(true) => Ok(choices.take_trace()),
        Ok(false) => Err(Miss::TurnedDown(choices.take_trace())),
        Err(panic) if panic.payload.is::<Overrun>() => Err(Miss::Overrun),
        Err(panic) => Err(Miss::Panic(panic.message)),
    }
}

fn sample(buffer: &mut (impl InputBuffer + ?Sized), seed: u64, is_traced: bool) -> Added {
    let mut seeds = SplitMix::new(seed, 0);
    let mut attempts = 0;
    loop {
        let added = run(buffer, ChoiceSource::Chance(Sampler::new(seeds.word())), is_traced, MOST_DRAWS);
        attempts += match added {
            Err(Miss::TurnedDown(_)) => 1,
            Err(Miss::Overrun) => ATTEMPTS_OF_AN_OVERRUN,
            Ok(_) | Err(Miss::Panic(_)) => return added,
        };
        if attempts >= ATTEMPTS {
            return added;
        }
    }
}

impl From<Miss> for FatalError {
    fn from(miss: Miss) -> Self {
        Self::new(match miss {
            Miss::TurnedDown(_) => {
                format!(
                    "{} inputs in a row were turned down; generate legal ones by construction",
                    grouped(ATTEMPTS)
                )
            }
            Miss::Overrun => {
                "the generator does not end; bound its loops, and recurse with `Choices::recursive`"
                    .to_owned()
            }
            Miss::Panic(message) => format!("the generator or `assume` {message}"),
        })
    }
}
