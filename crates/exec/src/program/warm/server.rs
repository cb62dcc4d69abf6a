//! One process that keeps a program ready, and the watch over its rounds.

use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, ExitStatus};
use std::time::{Duration, Instant};

use dissent_engine::runner::FallbackLevel;
use dissent_engine::work::{Deadline, interrupted};
use rustix::process::{Pid, Signal, kill_process_group};

use super::wire::{MeasuredRun, ReplyEnd, Wire};
use super::{Recipe, warm_allowance};
use crate::program::working_files::Contents;
use crate::program::{
    Finished, Invocation, Program, ReaperEntry, TemporaryFolder, environment, process, temporary_folder,
    usage,
};

/// Time is counted in ticks, so that Ctrl-Z makes no run look slow.
const TICK: Duration = Duration::from_millis(10);
/// After this a round is cut short, so that its caller keeps its own time.
const ROUND: Duration = Duration::from_millis(50);
const LONGEST_START: Duration = Duration::from_secs(10);
/// A server with a slow set-up lives at least this many times as long as it takes to start.
const STARTS_TO_A_LIFE: u32 = 30;
const MOST_REASON_BYTES: usize = 10_000;

pub struct Server {
    pub level: FallbackLevel,
    /// Python draws the seed once for all the runs of a process.
    pub hash_seed: u32,
    child: Child,
    /// The server's entry in the reaper's list, until it is killed.
    listing: Option<ReaperEntry>,
    wire: Wire,
    folder: TemporaryFolder,
    /// What each run has to find in the folder.
    given: Contents,
    /// The arguments that it was started with.
    arguments: Vec<OsString>,
    may_share_set_up: bool,
    retirement: Deadline,
}

pub enum Round {
    /// The results for the first few requests, or for none if the server had just come to its end.
    Served(Vec<Option<Finished>>),
    /// One of the server's runs came near the memory limit.
    NearMemoryLimit,
    Declined(String),
}

impl Server {
    /// `Err` says why the program cannot run at this fallback level.
    pub fn start(
        program: &Program,
        recipe: &Recipe,
        level: FallbackLevel,
        invocation: &Invocation,
    ) -> Result<Self, String> {
        let cannot_start = |error| format!("its runtime does not start: {error}");
        let start = Instant::now();
        let mut server = Self::spawn(program, recipe, level, invocation).map_err(cannot_start)?;
        let notice = server.wait_until_ready().map_err(cannot_start)?;
        server.retirement = Deadline::after(recipe.lifetime.max(STARTS_TO_A_LIFE * start.elapsed()));
        match notice {
            Some(ReplyEnd::Ready) => server.wire.clear_stderr().map(|()| server).map_err(cannot_start),
            Some(ReplyEnd::Declined) => Err(server.reason()),
            _ => Err(format!("its runtime does not start: {}", server.reason())),
        }
    }

    fn spawn(
        program: &Program,
        recipe: &Recipe,
        level: FallbackLevel,
        invocation: &Invocation,
    ) -> io::Result<Self> {
        let folder = temporary_folder()?;
        let given = program.copy_working_files(invocation, folder.path())?;
        let hash_seed = RandomState::new().hash_one(()) as u32;
        let seeded = &Invocation { hash_seed: Some(hash_seed), ..*invocation };
        let mut command = environment::command(&recipe.command, folder.path(), seeded);
        // A set-up can read its arguments unseen, so it is shared only where those stay the same.
        let may_share_set_up = recipe.may_share_set_up && invocation.arguments == program.arguments;
        let wire = Wire::to(&mut command, level, may_share_set_up)?;
        let listing = ReaperEntry::reserve();
        let child = command.spawn()?;
        listing.enter(Pid::from_child(&child));
        // The JVM compiles on several threads, and a server that is slow to start lives longer.
        usage::set_backstops(
            Pid::from_child(&child),
            4 * recipe.lifetime + (STARTS_TO_A_LIFE + 1) * LONGEST_START + program.limits.time,
        );
        Ok(Self {
            level,
            hash_seed,
            child,
            listing: Some(listing),
            wire,
            folder,
            given,
            arguments: invocation.arguments.to_vec(),
            may_share_set_up,
            retirement: Deadline::default(),
        })
    }

    fn wait_until_ready(&mut self) -> io::Result<Option<ReplyEnd>> {
        for _ in 0..LONGEST_START.div_duration_f64(TICK) as u32 {
            let notice = self.listen()?;
            if notice.is_some() || interrupted() {
                return Ok(notice);
            }
        }
        Ok(None)
    }

    pub fn can_take(&self, invocation: &Invocation) -> bool {
        invocation.arguments == self.arguments
            || (!self.may_share_set_up && invocation.arguments.len() == self.arguments.len())
    }

    pub fn is_fit(&self) -> bool {
        self.listing.is_some() && !self.retirement.has_passed()
    }

    pub fn serve(&mut self, program: &Program, invocations: &[Invocation]) -> Round {
        let round = self
            .try_to_serve(program, invocations)
            .unwrap_or_else(|error| Round::Declined(format!("its runtime fails: {error}")));
        if !matches!(round, Round::Served(_)) {
            self.kill();
        }
        round
    }

    fn try_to_serve(&mut self, program: &Program, invocations: &[Invocation]) -> io::Result<Round> {
        if self.listing.is_none() {
            return Ok(Round::Served(vec![None]));
        }
        invocations.iter().try_for_each(Invocation::empty_feedback_folder)?;
        // With named files, a round has one invocation.
        let stdin = program.files.lay_out(invocations[0].input, self.folder.path())?;
        match invocations {
            [invocation] => self.wire.send(&[Invocation { input: stdin, ..*invocation }])?,
            _ => self.wire.send(invocations)?,
        }
        let most_bytes = invocations.iter().map(|invocation| invocation.bounds.most()).max().unwrap_or(0);
        let notice = self.watch(program, invocations, most_bytes)?;
        if notice == Some(ReplyEnd::Declined) {
            return Ok(Round::Declined(self.reason()));
        }
        let (mut results, are_all) = self.wire.results(most_bytes)?;
        if self.has_come_near_memory_limit(program, &results) {
            return Ok(Round::NearMemoryLimit);
        }
        let status = (notice != Some(ReplyEnd::Ready)).then(|| self.kill()).flatten();
        if let Some(status) =
            status.filter(|&status| are_all && notice == Some(ReplyEnd::Died) && self.is_a_runs_own(status))
        {
            results.push((self.wire.stderr(status, most_bytes)?, 0));
        }
        let mut speculative_runs: Vec<_> = invocations
            .iter()
            .zip(results)
            .map(|(invocation, result)| self.speculative_run(program, invocation, result))
            .collect();
        let was_cut_off = are_all && notice.is_none() && speculative_runs.len() < invocations.len();
        if was_cut_off || (speculative_runs.is_empty() && notice != Some(ReplyEnd::Quit)) {
            speculative_runs.push(None);
        }
        Ok(Round::Served(speculative_runs))
    }

    /// The speculative result of a run, if it stayed far from its limits.
    fn speculative_run(
        &self,
        program: &Program,
        invocation: &Invocation,
        (finished, memory): MeasuredRun,
    ) -> Option<Finished> {
        let finished = program.files.output_of(Ok(finished), invocation, self.folder.path()).ok()?;
        let is_too_large = self.level == FallbackLevel::Fork && is_near_memory_limit(program, memory);
        let is_too_slow = finished.cpu > warm_allowance(program, invocation);
        (!is_too_large && !is_too_slow && finished.stdout.len() <= invocation.bounds.most())
            .then_some(finished)
    }

    /// Asking the system takes as long as a run. A runtime may not know its peak, or may have inherited ours.
    fn has_come_near_memory_limit(&self, program: &Program, results: &[MeasuredRun]) -> bool {
        let asked = || usage::peak_memory(self.pid());
        match results.last() {
            Some(&(_, 0)) => is_near_memory_limit(program, asked()),
            // A server that has died can no longer be asked.
            Some(&(_, peak))
                if self.level == FallbackLevel::SameProcess && is_near_memory_limit(program, peak) =>
            {
                is_near_memory_limit(program, Some(asked()).filter(|&own| own > 0).unwrap_or(peak))
            }
            _ => false,
        }
    }

    /// Waits for a round to end. The result is `None` if a run comes too close to a limit to go on.
    fn watch(
        &mut self,
        program: &Program,
        invocations: &[Invocation],
        most_bytes: usize,
    ) -> io::Result<Option<ReplyEnd>> {
        let allowance = invocations
            .iter()
            .map(|invocation| warm_allowance(program, invocation))
            .max()
            .unwrap_or_default();
        if invocations.len() == 1
            && let Some(notice) = self.wire.listen_without_sleeping()?
        {
            return Ok(Some(notice));
        }
        let mut waited = Duration::ZERO;
        let mut stuck = Duration::ZERO;
        let mut progress = 0;
        loop {
            if let Some(notice) = self.listen()? {
                return Ok(Some(notice));
            }
            let earlier = std::mem::replace(&mut progress, self.wire.progress()?);
            waited += TICK;
            stuck = if progress == earlier { stuck + TICK } else { Duration::ZERO };
            if waited >= ROUND && progress > 0 {
                self.wire.withdraw_invocations()?;
            }
            let is_too_large = || stuck > TICK && self.memory_of_run() > program.limits.memory;
            if stuck > allowance
                || self.wire.printed()? > most_bytes as u64
                || is_too_large()
                || interrupted()
            {
                return Ok(None);
            }
        }
    }

    /// A fork's memory includes what it shares with the server, so the server's own is left out.
    fn memory_of_run(&self) -> u64 {
        let shared = if self.level == FallbackLevel::Fork { usage::peak_memory(self.pid()) } else { 0 };
        usage::of_group(self.pid()).memory.saturating_sub(shared)
    }

    fn listen(&mut self) -> io::Result<Option<ReplyEnd>> {
        let notice = self.wire.listen(TICK)?;
        // A process that the server has started may hold the pipe open.
        let has_died = notice.is_none() && process::has_ended(self.pid())?;
        if has_died { Ok(self.wire.listen(Duration::ZERO)?.or(Some(ReplyEnd::Died))) } else { Ok(notice) }
    }

    /// Whether a server's end is that of a run in it, and not the runtime's own or the system's doing.
    fn is_a_runs_own(&self, status: ExitStatus) -> bool {
        let failures = [Signal::SEGV, Signal::ABORT, Signal::FPE, Signal::ILL, Signal::BUS, Signal::TRAP];
        self.level == FallbackLevel::SameProcess
            && failures.iter().any(|failure| status.signal() == Some(failure.as_raw()))
    }

    fn reason(&mut self) -> String {
        let status = self.kill().unwrap_or_default();
        let words =
            self.wire.stderr(status, MOST_REASON_BYTES).map(|finished| finished.stderr).unwrap_or_default();
        words.trim().lines().last().map_or_else(|| status.to_string(), String::from)
    }

    /// Puts the working folder back as it was, and returns whether a run had changed it.
    pub fn restore_folder(&mut self, program: &Program) -> bool {
        let left = Contents::of(self.folder.path());
        if left == self.given {
            return false;
        }
        left.remove();
        match Contents::copied(&program.working_files, self.folder.path()) {
            Ok(given) => self.given = given,
            Err(_) => _ = self.kill(),
        }
        true
    }

    fn pid(&self) -> Pid {
        Pid::from_child(&self.child)
    }

    /// Kills the server, and returns its own status, if it had ended by itself.
    fn kill(&mut self) -> Option<ExitStatus> {
        // Until the server is reaped, its number cannot have passed to a stranger.
        if let Some(_listing) = self.listing.take() {
            _ = kill_process_group(self.pid(), Signal::KILL);
            _ = self.child.kill();
        }
        self.child.wait().ok()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
    }
}

fn is_near_memory_limit(program: &Program, bytes: u64) -> bool {
    bytes > program.limits.memory / 4 * 3
}
