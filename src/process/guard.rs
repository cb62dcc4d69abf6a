//! Decides when a call has died, and keeps the first that does.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;
use std::{fs, thread};

use dissent_engine::runner::{Action, FailureKind, RunFailure, Stall, timeout_failure};
use dissent_engine::work::{Monitor, locked};

use super::child::{self, Task};
use super::death::Death;
use super::{Call, exit_now, fuzzing};
use crate::api::advice::with_advice;
use crate::api::{Failure, Settings, notice};
use crate::judging::Culprit;

/// Once a call has died, the others that are under way get only this long.
const TIME_AFTER_A_DEATH: Duration = Duration::from_millis(200);
/// The exit status of a failed test.
const FAILED: i32 = 101;

pub struct Guard {
    call: Call,
    pub(super) time_limit: Duration,
    pub(super) stack: usize,
    death: Mutex<Option<Death>>,
    has_a_death: AtomicBool,
    /// A death cancels the search.
    pub(super) monitor: Monitor,
    pub(super) ignores_memory: AtomicBool,
    /// Whether an input is to be reported as it was given, and not shrunk.
    pub(super) keeps_the_input: AtomicBool,
}

impl Guard {
    pub fn new(call: Call, settings: &Settings) -> Self {
        Self {
            call,
            time_limit: settings.time_limit(),
            stack: settings.stack(),
            death: Mutex::default(),
            has_a_death: false.into(),
            monitor: Monitor::default(),
            ignores_memory: false.into(),
            keeps_the_input: false.into(),
        }
    }

    pub fn call(&self) -> &Call {
        &self.call
    }

    /// The size of a call's own stack. A fuzz target's sanitizer would not know such a stack, so there it has none.
    pub fn stack(&self) -> Option<usize> {
        (!cfg!(fuzzing)).then_some(self.stack)
    }

    #[inline]
    pub fn has_a_death(&self) -> bool {
        self.has_a_death.load(Relaxed)
    }

    /// Says what becomes of a call that is stuck. `input` writes its case.
    pub fn on_stall(&self, culprit: Culprit, stall: Stall, input: &dyn Fn() -> String) -> Action {
        let limit = if self.has_a_death() { TIME_AFTER_A_DEATH } else { self.time_limit };
        let is_lost = matches!(stall, Stall::Lost);
        let failure = match stall {
            Stall::Slow { wall, .. } if wall < limit => return Action::Wait,
            Stall::Slow { .. } => timeout_failure(limit),
            Stall::Failed(failure)
                if failure.kind == FailureKind::Memory && self.ignores_memory.load(Relaxed) =>
            {
                return Action::Wait;
            }
            Stall::Failed(failure) => failure,
            Stall::Lost => RunFailure::new(FailureKind::Timeout, "it is too slow, and could not be stopped"),
        };
        if !self.has_a_death() {
            let RunFailure { kind, detail, .. } = with_advice(failure);
            let death = Death { culprit, kind, detail, input: input() };
            *locked(&self.death) = Some(death);
            self.has_a_death.store(true, Relaxed);
            self.monitor.cancel();
        }
        if let Some(death) = self.take_death_if(is_lost) {
            let shrunk =
                self.may_shrink(&death).then(|| child::outcome_of(&self.call, &Task::Shrink(death.clone())));
            self.end_the_program(
                shrunk.flatten().and_then(Result::err).unwrap_or_else(|| death.as_failure()),
            );
        }
        Action::Abandon
    }

    /// Takes the first death, if there was one, and lets calls be made again.
    pub(super) fn take_death(&self) -> Option<Death> {
        let death = self.take_death_if(self.has_a_death())?;
        self.has_a_death.store(false, Relaxed);
        self.monitor.resume();
        Some(death)
    }

    pub(super) fn may_shrink(&self, death: &Death) -> bool {
        death.culprit != Culprit::Generator && !self.keeps_the_input.load(Relaxed)
    }

    /// The last resort, where the test cannot be made to fail in the usual way.
    pub(super) fn end_the_program(&self, failure: Failure) -> ! {
        let outcome = Err(failure.clone());
        child::finish_if_it_is_the_task(&self.call, &outcome);
        fuzzing::tell_the_command(&self.call, &outcome);
        // libFuzzer's handler leaves an artifact.
        if cfg!(fuzzing) {
            announce(&failure.to_string());
            #[cfg(unix)]
            dissent_engine::runner::restore_signal_handlers(true);
            std::process::abort();
        }
        wait_for_other_tests();
        let test = self.call.thread.name().unwrap_or("a thread");
        announce(&format!("{test} has failed, and the program cannot go on after that\n{failure}"));
        exit_now(FAILED)
    }

    fn take_death_if(&self, is_wanted: bool) -> Option<Death> {
        if is_wanted { locked(&self.death).take() } else { None }
    }
}

/// Waits for as long as the process is using CPU time, up to a minute.
fn wait_for_other_tests() {
    let ticks = || {
        let stat = fs::read_to_string("/proc/self/stat").unwrap_or_default();
        let fields = stat.rsplit_once(')').map_or("", |(_, fields)| fields).split_whitespace();
        fields.skip(11).take(2).filter_map(|ticks| ticks.parse::<u64>().ok()).sum::<u64>()
    };
    const IDLE_TICKS: u64 = 5;
    for _ in 0..60 {
        let before = ticks();
        thread::sleep(Duration::from_secs(1));
        if ticks() <= before + IDLE_TICKS {
            return;
        }
    }
}

/// Writes without the lock on standard error, which the dead call may hold.
fn announce(message: &str) {
    #[cfg(unix)]
    let _ = rustix::io::write(rustix::stdio::stderr(), notice(message).as_bytes());
    #[cfg(not(unix))]
    eprint!("{}", notice(message));
}
