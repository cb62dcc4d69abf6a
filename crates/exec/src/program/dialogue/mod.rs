//! A solver and an interactor, each reading what the other prints.
//!
//! Neither sees the end of its input before the other has ended, and neither is killed for writing to one that has. So
//! no failure is caused by the other's, and the first one decides. Only an interactor may end the solver's input
//! sooner, by closing its output and waiting.

mod party;
mod transcript;

use std::io;
use std::path::Path;
use std::time::Duration;

use dissent_engine::runner::{FailureKind, RunFailure};
use dissent_engine::work::{FatalError, interrupted};
use rustix::event::PollFd;

use self::party::Party;
use self::transcript::{Speaker, Transcript};
use super::process::{IdleClock, TICK};
use super::streams::is_any_ready;
use super::{Finished, Invocation, Program};

/// A program closes its output just before it ends, so its end is then polled for this often.
const WHILE_ENDING: Duration = Duration::from_micros(200);
/// A deadlock must be seen this many times, since one reading could fall between a write and the waking of its reader.
const TICKS_TO_BE_SURE: u32 = 2;
const UNFLUSHED: &str = "the solver may not have flushed its output";

pub struct Dialogue {
    pub transcript: String,
    pub ending: DialogueEnd,
}

pub enum DialogueEnd {
    /// The interactor accepts, and the solver has ended well.
    Agreed {
        solver: Finished,
    },
    SolverFailed(RunFailure),
    /// The interactor has ended by itself, without accepting.
    InteractorEnded(Finished),
    InteractorFailed(RunFailure),
}

/// A program, and what it is allowed.
pub type Participant<'a> = (&'a Program, &'a Invocation<'a>);

/// Runs a dialogue. `accepts` returns whether an interactor that has ended in some way accepts the solver.
pub fn run(
    solver: Participant,
    interactor: Participant,
    accepts: &dyn Fn(&Finished) -> bool,
) -> Result<Dialogue, FatalError> {
    let in_folders = |solvers: &Path, interactors: &Path| {
        let mut connection =
            Connection::new(Party::start(solver, solvers)?, Party::start(interactor, interactors)?);
        let ending = connection.until_the_end(accepts)?;
        Ok(ending.map(|ending| Dialogue { transcript: connection.transcript.to_string(), ending }))
    };
    let held: io::Result<Option<Dialogue>> =
        solver.0.scratch.with(|own| interactor.0.scratch.with(|other| in_folders(own, other))?).flatten();
    held.map_err(|error| FatalError::new(format!("cannot hold the dialogue: {error}")))?
        .ok_or(FatalError::Interrupted)
}

struct Connection {
    solver: Party,
    interactor: Party,
    transcript: Transcript,
    ticks_stalled: u32,
    /// The time for which the interactor has kept the solver waiting.
    interactors_clock: IdleClock,
}

impl Connection {
    fn new(solver: Party, interactor: Party) -> Self {
        let interactors_clock = IdleClock::new(interactor.time_limit);
        Self { solver, interactor, transcript: Transcript::default(), ticks_stalled: 0, interactors_clock }
    }

    /// Passes data both ways until the dialogue ends. The result is `None` after Ctrl-C.
    fn until_the_end(&mut self, accepts: &dyn Fn(&Finished) -> bool) -> io::Result<Option<DialogueEnd>> {
        let mut clock = IdleClock::new(self.solver.time_limit);
        while !interrupted() {
            self.wait()?;
            self.solver.look_for_its_end(clock.is_due())?;
            self.interactor.look_for_its_end(clock.is_due())?;
            self.pass_on()?;
            if clock.is_due() {
                self.measure(&mut clock)?;
            }
            if let Some(ending) = self.ending(accepts) {
                return Ok(Some(ending));
            }
        }
        Ok(None)
    }

    fn wait(&self) -> io::Result<()> {
        let is_ending = self.solver.is_ending() || self.interactor.is_ending();
        self.has_work_within(if is_ending { WHILE_ENDING } else { TICK }).map(drop)
    }

    fn has_work_within(&self, timeout: Duration) -> io::Result<bool> {
        let solver = &self.solver;
        let interactor = &self.interactor;
        let mut polled: Vec<PollFd> = solver.pipes(interactor).chain(interactor.pipes(solver)).collect();
        is_any_ready(&mut polled, timeout)
    }

    fn pass_on(&mut self) -> io::Result<()> {
        let Self { solver, interactor, transcript, ticks_stalled, .. } = self;
        let asked = solver.speak_to(interactor)?;
        let answered = interactor.speak_to(solver)?;
        transcript.add(Speaker::Solver, &asked);
        transcript.add(Speaker::Interactor, &answered);
        if !asked.is_empty() || !answered.is_empty() {
            *ticks_stalled = 0;
        }
        solver.listen(interactor.has_ended() || interactor.has_closed_output);
        interactor.listen(solver.has_ended() && !solver.has_failed());
        Ok(())
    }

    /// In a brisk dialogue both are often asleep, with a line on its way. That wait is the harness's, and does not
    /// count against them.
    fn are_idle(&mut self) -> io::Result<bool> {
        let are_asleep = self.solver.measure()? & self.interactor.measure()?;
        Ok(are_asleep && !self.has_work_within(Duration::ZERO)?)
    }

    fn measure(&mut self, clock: &mut IdleClock) -> io::Result<()> {
        let are_idle = self.are_idle()?;
        let are_reading = are_idle && self.solver.awaits_input() && self.interactor.awaits_input();
        self.ticks_stalled = if are_reading { self.ticks_stalled + 1 } else { 0 };
        if self.ticks_stalled >= TICKS_TO_BE_SURE {
            let detail = format!("each side is waiting for the other: {UNFLUSHED}");
            return self.solver.cut_off(RunFailure::new(FailureKind::Timeout, detail));
        }
        let waits_for_interactor = are_idle
            && self.interactor.is_pausing()
            && (self.solver.has_ended() || self.solver.awaits_input());
        if let Err(idled) = self.interactors_clock.tick(waits_for_interactor) {
            return self.interactor.cut_off(idled);
        }
        match clock.tick(are_idle && !waits_for_interactor) {
            Ok(()) => Ok(()),
            Err(idled) if self.solver.has_ended() => self.interactor.cut_off(idled),
            Err(idled) if self.interactor.has_ended() => self.solver.cut_off(idled),
            Err(idled) => {
                self.solver.cut_off(RunFailure { detail: format!("{}: {UNFLUSHED}", idled.detail), ..idled })
            }
        }
    }

    fn ending(&mut self, accepts: &dyn Fn(&Finished) -> bool) -> Option<DialogueEnd> {
        match self.interactor.end.take_if(|end| !end.as_ref().is_ok_and(accepts)) {
            Some(Ok(finished)) => return Some(DialogueEnd::InteractorEnded(finished)),
            Some(Err(run_failure)) => return Some(DialogueEnd::InteractorFailed(run_failure)),
            None => {}
        }
        let is_over =
            if self.solver.has_failed() { !self.may_have_lost() } else { self.interactor.has_ended() };
        let end = self.solver.end.take_if(|_| is_over)?.and_then(Finished::successful);
        Some(end.map_or_else(DialogueEnd::SolverFailed, |solver| DialogueEnd::Agreed { solver }))
    }

    /// A solver often dies of the very reply that tells it that it has lost, and the interactor is then about to end.
    fn may_have_lost(&self) -> bool {
        self.transcript.last_speaker() == Some(Speaker::Interactor) && self.interactor.is_busy()
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;
    use dissent_engine::runner::Limits;

    fn party(script: &str) -> Party {
        let program = Program::from_command(["sh", "-c", script].map(Into::into).into(), Limits::default());
        Party::start((&program, &program.invocation("")), Path::new(".")).unwrap()
    }

    #[test]
    fn nobody_is_idle_while_a_line_waits_to_be_passed_on() {
        let mut connection = Connection::new(party("echo ask; read reply"), party("read ask; read more"));
        while !(connection.solver.awaits_input() && connection.interactor.awaits_input()) {
            std::thread::sleep(TICK);
        }
        assert!((0..3).all(|_| !connection.are_idle().unwrap()));
        connection.pass_on().unwrap();
        assert!((0..10_000).any(|_| connection.wait().and_then(|()| connection.are_idle()).unwrap()));
    }
}
