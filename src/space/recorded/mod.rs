//! The inputs that a generator in Rust can make. A case is the choices that make one, so any edit of a case
//! is again an input that the generator makes, and the input's own type needs nothing but `Debug`.

mod every;
mod shrink;
mod text;

use std::fmt::{self, Debug, Display};
use std::marker::PhantomData;
use std::sync::Arc;

pub use text::input_in;

use super::choices::{Overrun, Recorder, Sampler, Supply, Trace};
use super::dice::Dice;
use super::{Choices, Input, Layout, Shrinker, Space, Weight};
use crate::text::{ReadError, Reader, grouped};
use crate::work::{Halt, catching_panic};

/// A generator that makes more choices for one input is taken never to end.
const MOST_DRAWS: usize = 4_000_000;
/// If one input in a thousand is kept, a case is still all but sure to get one.
const ATTEMPTS: usize = 100_000;
/// An overrun takes as long as thousands of inputs that are turned down.
const ATTEMPTS_OF_AN_OVERRUN: usize = 1_000;
/// A case says nothing of its size until it is made. This keeps a batch to a few hundred.
const USUAL_BULK: usize = 500;

/// It gives `None` for an input that is not to be run.
pub type Generator<'a, T> = dyn Fn(&mut Choices) -> Option<T> + Sync + 'a;

/// Its inputs are of type `T`, and their answers of type `A`.
pub struct Recorded<'a, T, A> {
    generator: &'a Generator<'a, T>,
    answers: PhantomData<fn() -> A>,
}

#[derive(Clone)]
pub enum Recording {
    /// The choices are left to chance, and are worked out only if the case fails.
    Seed(u64),
    Tape(Vec<u64>),
    /// With the text that it was read from, since a hash map prints in another order each time.
    Saved(Vec<u64>, Arc<str>),
}

/// An answer, written as its `Debug` text.
#[derive(PartialEq)]
pub struct Shown<A>(pub A);

impl<A: Debug> Display for Shown<A> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Why some choices make no input.
enum Miss {
    TurnedDown(Option<Trace>),
    Overrun,
    Panic(String),
}

/// An input, and its trace if one was asked for.
type Made<T> = (T, Option<Trace>);

impl<'a, T: Debug, A> Recorded<'a, T, A> {
    pub fn new(generator: &'a Generator<'a, T>) -> Self {
        Self { generator, answers: PhantomData }
    }

    /// The case that a fuzzer's bytes stand for, if they make an input.
    pub fn case_from_bytes(&self, bytes: &[u8]) -> Result<Option<Recording>, Halt> {
        match self.run(Supply::Fuzzer(bytes), Some(Trace::default()), MOST_DRAWS) {
            Ok((_, trace)) => Ok(trace.map(|trace| Recording::Tape(trace.tape()))),
            Err(miss @ Miss::Panic(_)) => Err(miss.into()),
            Err(_) => Ok(None),
        }
    }

    fn run(&self, supply: Supply, trace: Option<Trace>, most_draws: usize) -> Result<Made<T>, Miss> {
        let mut choices = Choices::recorded(Recorder::new(supply, trace, most_draws));
        match catching_panic(|| (self.generator)(&mut choices)) {
            Ok(Some(input)) => Ok((input, choices.into_trace())),
            Ok(None) => Err(Miss::TurnedDown(choices.into_trace())),
            Err(panic) if panic.payload.is::<Overrun>() => Err(Miss::Overrun),
            Err(panic) => Err(Miss::Panic(panic.message)),
        }
    }

    fn input_of(&self, case: &Recording, trace: Option<Trace>) -> Result<Made<T>, Miss> {
        match case {
            Recording::Seed(seed) => self.sample(*seed, &trace),
            Recording::Tape(tape) | Recording::Saved(tape, _) => {
                self.run(Supply::Tape(tape), trace, MOST_DRAWS)
            }
        }
    }

    fn sample(&self, seed: u64, trace: &Option<Trace>) -> Result<Made<T>, Miss> {
        let (mut seeds, mut attempts) = (Dice::new(seed, 0), 0);
        loop {
            let made = self.run(Supply::Chance(Sampler::new(seeds.word())), trace.clone(), MOST_DRAWS);
            attempts += match made {
                Err(Miss::TurnedDown(_)) => 1,
                Err(Miss::Overrun) => ATTEMPTS_OF_AN_OVERRUN,
                _ => ATTEMPTS,
            };
            if attempts >= ATTEMPTS {
                return made;
            }
        }
    }

    fn traced(&self, case: &Recording) -> Option<(T, Trace)> {
        let (input, trace) = self.input_of(case, Some(Trace::default())).ok()?;
        Some((input, trace?))
    }
}

impl From<Miss> for Halt {
    fn from(miss: Miss) -> Self {
        Self::Trouble(match miss {
            Miss::TurnedDown(_) => {
                format!(
                    "{} inputs in a row were turned down; generate legal ones by construction",
                    grouped(ATTEMPTS)
                )
            }
            Miss::Overrun => format!(
                "the generator does not end within {} choices; bound its lists, and recurse with `Choices::recursive`",
                grouped(MOST_DRAWS)
            ),
            Miss::Panic(message) => format!("the generator {message}"),
        })
    }
}

impl<T: Debug, A: PartialEq + Debug> Input<'_, Recorded<'_, T, A>> {
    #[inline]
    pub fn value(&self, at: usize) -> &T {
        &self.made().expect("a runner makes the values before it calls a function")[at]
    }
}

impl<T: Debug, A: PartialEq + Debug> Space for Recorded<'_, T, A> {
    type Case = Recording;
    type Answer = Shown<A>;
    type Made = Vec<T>;

    /// Each case draws its own lengths.
    fn max_size(&self) -> usize {
        1
    }

    fn size(&self, _: &Recording) -> usize {
        1
    }

    fn bulk(&self, _: &Recording) -> usize {
        USUAL_BULK
    }

    fn generate_into(&self, choices: &mut Choices, _: usize, cases: &mut Vec<Recording>) -> Result<(), Halt> {
        cases.push(Recording::Seed(choices.up_to(u64::MAX)));
        Ok(())
    }

    fn make(&self, cases: &[Recording]) -> Result<Vec<T>, Halt> {
        cases.iter().map(|case| Ok(self.input_of(case, None)?.0)).collect()
    }

    fn generator_version(&self) -> u32 {
        1
    }

    fn repetition_hint(&self) -> &'static str {
        "does it use its choices, and are the ranges wide enough?"
    }

    fn most_cases(&self, _: usize) -> Option<f64> {
        self.count_if_few().map(|count| count as f64)
    }

    fn read(&self, reader: &mut Reader) -> Result<Recording, ReadError> {
        text::read(self, &reader.rest()?)
    }

    fn write(&self, case: &Recording, text: &mut String) {
        text::write(self, case, text);
    }

    fn flaw_in(&self, text: &str) -> Option<String> {
        let is_steady = text::read(self, text).is_ok();
        (!is_steady).then(|| {
            "the same choices make another input each time; the generator must use no other chance".into()
        })
    }

    fn layout(&self) -> Layout {
        Layout::Single
    }

    /// Fewer choices are lighter, and then plainer ones from the first on.
    fn weight(&self, case: &Recording) -> Weight {
        let weigh = |tape: &[u64]| [tape.len() as u64].iter().chain(tape).map(|&rank| rank.into()).collect();
        match case {
            Recording::Tape(tape) | Recording::Saved(tape, _) => weigh(tape),
            Recording::Seed(_) => {
                self.traced(case).map_or(vec![u128::MAX], |(_, trace)| weigh(&trace.tape()))
            }
        }
    }

    fn shrink(&self, shrinker: &mut Shrinker<Recording>) {
        let Some((_, trace)) = self.traced(shrinker.best()) else { return };
        let retrace = |tape: &[u64], most_draws| {
            self.run(Supply::Tape(tape), Some(Trace::default()), most_draws).ok()?.1
        };
        shrink::one_round(shrinker, trace, &retrace);
    }
}
