//! The inputs that a generator in Rust can make. A case is the choices that make one, so any edit of a case
//! is again an input that the generator makes, and the input's own type needs nothing but `Debug`.

mod every;
mod making;
mod shrink;
mod text;

use std::fmt::{self, Debug, Display};
use std::sync::Arc;

pub use text::input_in;

use dissent_engine::space::{
    Capabilities, CaseIndex, ChoiceSource, Choices, Counting, GeneratorKind, Layout, RoundTrip, Shrinker,
    Space, SplitMix, Trace, Weight,
};
use dissent_engine::text::{ReadError, Reader};
use dissent_engine::work::FatalError;

/// A case says nothing of its size until it is made. This keeps a batch to some dozens, which stay in the cache.
const USUAL_BULK: usize = 4_000;

/// Some inputs, with the generator that makes more. It hides their type, or the whole engine would be compiled
/// once more for each.
pub trait InputBuffer {
    type Answer: PartialEq + Debug;

    /// Adds the input that the choices make. False if it is not to be run.
    fn add(&mut self, choices: &mut Choices) -> bool;

    /// The `Debug` text of the first input.
    fn text(&self) -> String;
}

pub struct Recorded<'a, B: ?Sized> {
    /// Makes a buffer with room for a number of inputs.
    pub new_buffer: &'a (dyn Fn(usize) -> Box<B> + Sync),
}

#[derive(Clone)]
pub enum Recording {
    /// The choices are left to chance, and are worked out only if the case fails.
    Seed(u64),
    Tape(Vec<u64>),
    /// Saved choices, with the text that they were read from, since a hash map prints in another order each time.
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

impl<B: InputBuffer + ?Sized> Space for Recorded<'_, B> {
    type Case = Recording;
    type Answer = Shown<B::Answer>;
    type Argument = Option<Box<B>>;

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

    fn generate_into(
        &self,
        choices: &mut Choices,
        _: usize,
        cases: &mut Vec<Recording>,
    ) -> Result<(), FatalError> {
        cases.push(Recording::Seed(choices.up_to(u64::MAX)));
        Ok(())
    }

    /// No id names these cases, and starting ChaCha would take a tenth of a cheap one's time.
    fn generate_at(
        &self,
        case_index: CaseIndex,
        seed: u64,
        cases: &mut Vec<Recording>,
    ) -> Result<(), FatalError> {
        cases.push(Recording::Seed(SplitMix::new(seed, case_index.index).word()));
        Ok(())
    }

    fn make_argument(&self, cases: &[Recording]) -> Result<Option<Box<B>>, FatalError> {
        let mut buffer = (self.new_buffer)(cases.len());
        for case in cases {
            making::add(&mut *buffer, case, false)?;
        }
        Ok(Some(buffer))
    }

    fn generator(&self) -> GeneratorKind<'_> {
        GeneratorKind::Recorded
    }

    fn read(&self, reader: &mut Reader) -> Result<Recording, ReadError> {
        text::read(&reader.rest()?, &|case| Some(self.described(case)?.0))
    }

    fn write(&self, case: &Recording, text: &mut String) {
        if let Recording::Saved(_, saved) = case {
            *text += saved;
        } else if let Some((input, trace)) = self.described(case) {
            *text += &text::laid_out(&input, &trace.tape());
        }
    }

    fn layout(&self) -> Layout {
        Layout::Single
    }

    /// Fewer choices are lighter, and then simpler ones from the first on.
    fn weight(&self, case: &Recording) -> Weight {
        let weigh = |tape: &[u64]| [tape.len() as u64].iter().chain(tape).map(|&rank| rank.into()).collect();
        match case {
            Recording::Tape(tape) | Recording::Saved(tape, _) => weigh(tape),
            Recording::Seed(_) => self.trace_of(case).map_or(vec![u128::MAX], |trace| weigh(&trace.tape())),
        }
    }

    fn shrink(&self, shrinker: &mut Shrinker<Recording>) {
        let Some(trace) = self.trace_of(shrinker.best()) else { return };
        let retrace = |tape: &[u64], most_draws| self.trace(ChoiceSource::Tape(tape), most_draws).ok();
        shrink::one_round(shrinker, trace, &retrace);
    }

    fn capabilities(&self) -> Capabilities<'_, Recording> {
        Capabilities { counting: Some(self), round_trip: Some(self), ..Capabilities::NONE }
    }
}

impl<B: InputBuffer + ?Sized> Counting<Recording> for Recorded<'_, B> {
    fn most_cases(&self, _: usize) -> Option<f64> {
        self.count_if_few().map(|count| count as f64)
    }

    fn input_of(&self, case: &Recording) -> Option<String> {
        self.described(case).map(|(input, _)| input)
    }
}

impl<B: InputBuffer + ?Sized> RoundTrip<Recording> for Recorded<'_, B> {
    fn flaw_in(&self, text: &str) -> Option<String> {
        if text::count_cases(text) > 1 {
            return Some(
                "it takes these inputs in a row; the function keeps state, or uses chance".to_owned(),
            );
        }
        let flaw = "the same choices make another input each time; the generator must use no other chance";
        self.read(&mut Reader::new(text.as_bytes())).is_err().then(|| flaw.to_owned())
    }
}

impl<B: InputBuffer + ?Sized> Recorded<'_, B> {
    /// The case that a fuzzer's bytes stand for, if they make an input.
    pub fn case_from_bytes(&self, bytes: &[u8]) -> Result<Option<Recording>, FatalError> {
        match self.trace(ChoiceSource::Fuzzer(bytes), making::MOST_DRAWS) {
            Ok(trace) => Ok(Some(Recording::Tape(trace.tape()))),
            Err(miss @ making::Miss::Panic(_)) => Err(miss.into()),
            Err(_) => Ok(None),
        }
    }

    fn trace(&self, supply: ChoiceSource, most_draws: usize) -> Result<Trace, making::Miss> {
        making::run(&mut *(self.new_buffer)(1), supply, true, most_draws).map(Option::unwrap_or_default)
    }

    fn trace_of(&self, case: &Recording) -> Option<Trace> {
        making::add(&mut *(self.new_buffer)(1), case, true).ok()?
    }

    /// The input's text, and the choices that make it.
    fn described(&self, case: &Recording) -> Option<(String, Trace)> {
        let mut buffer = (self.new_buffer)(1);
        let trace = making::add(&mut *buffer, case, true).ok()??;
        Some((text::tidy(&buffer.text()), trace))
    }
}
