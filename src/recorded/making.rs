//! Runs a generator, which may turn its input down, panic, or never end.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use dissent_engine::runner::{Progress, Watch, watched};
use dissent_engine::space::{ChoiceSource, Choices, Overrun, Recorder, Sampler, SplitMix, Trace};
use dissent_engine::text::grouped;
use dissent_engine::work::{FatalError, STACK, catching_panic};

use super::{InputBuffer, Inputs, Recorded, Recording, text};
use crate::process::Callee;

/// A generator that makes more choices for one input is taken never to end.
pub const MOST_DRAWS: usize = 4_000_000;
/// If one input in a thousand is kept, a case is still all but sure to get one.
const ATTEMPTS: usize = 100_000;
/// An overrun takes as long as thousands of inputs that are rejected.
const ATTEMPTS_OF_AN_OVERRUN: usize = 1_000;

/// Why some choices make no input.
pub enum NoInput {
    TurnedDown(Option<Box<Trace>>),
    IllegalExample(String),
    Overrun,
    Panic(String),
    /// The generator, or some other function, has hung or crashed.
    Fatal,
}

/// An input that was added to a buffer.
struct Added {
    size: usize,
    /// Its trace, if that was asked for.
    trace: Option<Box<Trace>>,
}

impl<'a> Recorded<'a> {
    pub(super) fn inputs_of(&self, cases: &[Recording]) -> Result<Inputs<'a>, FatalError> {
        let make = |buffer: &mut dyn InputBuffer, progress: &Progress| {
            let mut sizes = Vec::with_capacity(cases.len());
            for case in cases {
                progress.begin(0);
                let start = matches!(case, Recording::Seed { long: Some(_), .. }).then(Instant::now);
                sizes.push(self.add(buffer, case, false)?.size);
                start.inspect(|start| self.long_cases.note_unjudged(case.long(), start.elapsed()));
            }
            Ok(sizes)
        };
        let (sizes, buffer) = self.filled(cases.len(), make)?;
        Ok(Inputs::new(buffer, sizes))
    }

    /// The case that a fuzzer's bytes stand for, if they make an input.
    pub fn case_from_bytes(&self, bytes: &[u8]) -> Result<Option<Recording>, FatalError> {
        match self.trace(ChoiceSource::Fuzzer(bytes), MOST_DRAWS) {
            Ok(trace) => Ok(Some(Recording::of(&trace))),
            Err(no_input @ (NoInput::Panic(_) | NoInput::Fatal)) => Err(no_input.into()),
            Err(_) => Ok(None),
        }
    }

    pub(super) fn trace(&self, supply: ChoiceSource, most_draws: usize) -> Result<Trace, NoInput> {
        let added = self.with_a_buffer(|buffer| run(buffer, supply, true, most_draws))?;
        Ok(*added.trace.unwrap_or_default())
    }

    /// An example has no trace.
    pub fn trace_of(&self, case: &Recording) -> Option<Trace> {
        Some(*self.with_a_buffer(|buffer| self.add(buffer, case, true)).ok()?.trace?)
    }

    pub(super) fn text_of(&self, case: &Recording) -> Option<String> {
        Some(self.made(case, false)?.0)
    }

    /// The input's text, and the choices that make it.
    pub(super) fn described(&self, case: &Recording) -> Option<(String, Trace)> {
        self.made(case, true).map(|(input, added)| (input, *added.trace.unwrap_or_default()))
    }

    fn made(&self, case: &Recording, is_traced: bool) -> Option<(String, Added)> {
        let make = |buffer: &mut dyn InputBuffer| {
            let added = self.add(buffer, case, is_traced)?;
            Ok((text::tidy(&buffer.text(0)), added))
        };
        self.with_a_buffer(make).ok()
    }

    fn with_a_buffer<T>(
        &self,
        work: impl FnOnce(&mut dyn InputBuffer) -> Result<T, NoInput>,
    ) -> Result<T, NoInput> {
        Ok(self.filled(1, |buffer, _| work(buffer))?.0)
    }

    /// Has `work` fill a new buffer under watch. A generator has all the stack, whatever the functions are limited to.
    fn filled<T>(
        &self,
        room: usize,
        work: impl FnOnce(&mut dyn InputBuffer, &Progress) -> Result<T, NoInput>,
    ) -> Result<(T, Box<dyn InputBuffer + 'a>), NoInput> {
        let on_stall = &|_, stall| self.guard.on_stall(Callee::Generator, stall, &String::new);
        if self.guard.is_stopped() {
            return Err(NoInput::Fatal);
        }
        let mut buffer = self.subject.buffer(room);
        let mut work = Some(work);
        let mut result = Err(NoInput::Fatal);
        let ended = watched(Watch { stack: self.guard.stack().map(|_| STACK), on_stall }, &mut |progress| {
            if let Some(work) = work.take() {
                result = work(&mut *buffer, progress);
            }
        });
        if ended.is_err() {
            // The abandoned call may still borrow from the buffer.
            let buffer = Box::leak(buffer);
            self.guard.show_unfinished_input(|| buffer.unfinished_text());
            return Err(NoInput::Fatal);
        }
        Ok((result?, buffer))
    }

    fn add(&self, buffer: &mut dyn InputBuffer, case: &Recording, is_traced: bool) -> Result<Added, NoInput> {
        match case {
            // Giving up takes seconds, and once is enough to end the search.
            Recording::Seed { .. } if self.has_overrun.load(Relaxed) => Err(NoInput::Overrun),
            Recording::Seed { seed, long } => {
                sample(buffer, *seed, *long, is_traced).inspect_err(|no_input| {
                    _ = self.has_overrun.fetch_or(matches!(no_input, NoInput::Overrun), Relaxed)
                })
            }
            Recording::Tape(tape) => run(buffer, ChoiceSource::Tape(&tape.ranks), is_traced, MOST_DRAWS),
            Recording::Saved(ranks, _) => run(buffer, ChoiceSource::Tape(ranks), is_traced, MOST_DRAWS),
            Recording::Example(number) => match catching_panic(|| buffer.add_example(*number)) {
                Ok(Ok(())) => Ok(Added { size: 0, trace: None }),
                Ok(Err(reason)) => Err(NoInput::IllegalExample(reason)),
                Err(panic) => Err(NoInput::Panic(panic.message)),
            },
        }
    }
}

/// This function is inlined, since a sampler is large enough for each move of it to show.
#[inline(always)]
fn run(
    buffer: &mut dyn InputBuffer,
    supply: ChoiceSource,
    is_traced: bool,
    most_draws: usize,
) -> Result<Added, NoInput> {
    let choices = &mut Choices::recorded(Recorder::new(supply, is_traced.then(Box::default), most_draws));
    match catching_panic(|| buffer.add(choices)) {
        Ok(true) => Ok(Added { size: choices.elements_so_far(), trace: choices.take_trace() }),
        Ok(false) => Err(NoInput::TurnedDown(choices.take_trace())),
        Err(panic) if panic.payload.is::<Overrun>() => Err(NoInput::Overrun),
        Err(panic) => Err(NoInput::Panic(panic.message)),
    }
}

/// A long input that is turned down gives way to an ordinary one, since `assume` often bounds the length.
fn sample(
    buffer: &mut dyn InputBuffer,
    seed: u64,
    mut long: Option<usize>,
    is_traced: bool,
) -> Result<Added, NoInput> {
    let mut seeds = SplitMix::new(seed, 0);
    let mut attempts = 0;
    loop {
        let added =
            run(buffer, ChoiceSource::Chance(Sampler::new(seeds.word(), long.take())), is_traced, MOST_DRAWS);
        attempts += match added {
            Err(NoInput::TurnedDown(_)) => 1,
            Err(NoInput::Overrun) => ATTEMPTS_OF_AN_OVERRUN,
            _ => return added,
        };
        if attempts >= ATTEMPTS {
            return added;
        }
    }
}

impl From<NoInput> for FatalError {
    fn from(no_input: NoInput) -> Self {
        Self::new(match no_input {
            NoInput::TurnedDown(_) => {
                format!(
                    "{} inputs in a row were turned down; generate legal ones by construction",
                    grouped(ATTEMPTS)
                )
            }
            NoInput::IllegalExample(reason) => reason,
            NoInput::Overrun => {
                "the generator does not end; bound its loops, and recurse with `Choices::recursive`"
                    .to_owned()
            }
            NoInput::Panic(message) => format!("the generator or `assume` {message}"),
            NoInput::Fatal => return Self::Interrupted,
        })
    }
}
