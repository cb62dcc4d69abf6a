//! One process that keeps a program ready, and the watch over its rounds.

use std::hash::{BuildHasher, RandomState};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, ExitStatus};
use std::time::Duration;
use std::{fs, io};

use dissent_engine::runner::Step;
use dissent_engine::work::{Budget, Deadline, interrupted};
use rustix::process::{Pid, Signal, kill_process_group};
use tempfile::TempDir;

use super::wire::{Bell, Measured, Wire};
use super::{Recipe, warm_allowance};
use crate::program::{Finished, Listing, Order, Program, process, temporary_folder, usage};

/// Time is counted in ticks, so that Ctrl-Z makes no run look slow.
const TICK: Duration = Duration::from_millis(10);
/// After this a round is cut short, so that its caller keeps its own time.
const ROUND: Duration = Duration::from_millis(50);
const LONGEST_START: Duration = Duration::from_secs(10);
const MOST_REASON_BYTES: usize = 10_000;

pub struct Server {
    pub step: Step,
    /// Python draws the seed once for all the runs of a process.
    pub hash_seed: u32,
    child: Child,
    /// The server's entry in the reaper's list, until it is killed.
    listing: Option<Listing>,
    wire: Wire,
    folder: TempDir,
    argument_count: usize,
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
    pub fn start(program: &Program, recipe: &Recipe, step: Step, order: &Order) -> Result<Self, String> {
        let trouble = |error| format!("its runtime does not start: {error}");
        let mut server = Self::spawn(program, recipe, step, order).map_err(trouble)?;
        match server.wait_until_ready().map_err(trouble)? {
            Some(Bell::Ready) => server.wire.clear_stderr().map(|()| server).map_err(trouble),
            Some(Bell::Declined) => Err(server.reason()),
            _ => Err(format!("its runtime does not start: {}", server.reason())),
        }
    }

    fn spawn(program: &Program, recipe: &Recipe, step: Step, order: &Order) -> io::Result<Self> {
        let (folder, hash_seed) = (temporary_folder()?, RandomState::new().hash_one(()) as u32);
        let mut command =
            process::command(&[&recipe.command, order.arguments].concat(), folder.path(), Some(hash_seed));
        let wire = Wire::to(&mut command, step)?;
        let listing = Listing::reserve();
        let child = command.spawn()?;
        listing.enter(Pid::from_child(&child));
        // The JVM compiles on several threads.
        usage::set_backstops(
            Pid::from_child(&child),
            4 * (recipe.lifetime + LONGEST_START) + program.limits.time,
        );
        let (argument_count, retirement) =
            (order.arguments.len(), Budget::default().deadline(recipe.lifetime));
        Ok(Self { step, hash_seed, child, listing: Some(listing), wire, folder, argument_count, retirement })
    }

    fn wait_until_ready(&mut self) -> io::Result<Option<Bell>> {
        for _ in 0..LONGEST_START.div_duration_f64(TICK) as u32 {
            let bell = self.listen()?;
            if bell.is_some() || interrupted() {
                return Ok(bell);
            }
        }
        Ok(None)
    }

    pub fn can_take(&self, order: &Order) -> bool {
        order.arguments.len() == self.argument_count
    }

    pub fn is_fit(&self) -> bool {
        self.listing.is_some() && !self.retirement.has_passed()
    }

    pub fn serve(&mut self, program: &Program, orders: &[Order]) -> Round {
        let round = self
            .try_to_serve(program, orders)
            .unwrap_or_else(|error| Round::Declined(format!("its runtime fails: {error}")));
        if !matches!(round, Round::Served(_)) {
            self.kill();
        }
        round
    }

    fn try_to_serve(&mut self, program: &Program, orders: &[Order]) -> io::Result<Round> {
        if self.listing.is_none() {
            return Ok(Round::Served(vec![None]));
        }
        // With named files, a round has one order.
        let stdin = program.files.lay_out(orders[0].input, self.folder.path())?;
        match orders {
            [order] => self.wire.send(&[Order { input: stdin, ..*order }])?,
            _ => self.wire.send(orders)?,
        }
        let most_bytes = orders.iter().map(|order| order.bounds.most()).max().unwrap_or(0);
        let bell = self.watch(program, orders, most_bytes)?;
        if bell == Some(Bell::Declined) {
            return Ok(Round::Declined(self.reason()));
        }
        let (mut results, are_all) = self.wire.results(most_bytes)?;
        if self.has_come_near_memory_limit(program, &results) {
            return Ok(Round::NearMemoryLimit);
        }
        let status = (bell != Some(Bell::Ready)).then(|| self.kill()).flatten();
        if let Some(status) =
            status.filter(|&status| are_all && bell == Some(Bell::Died) && self.is_a_runs_own(status))
        {
            results.push((self.wire.last_words(status, most_bytes)?, 0));
        }
        let mut proposals: Vec<_> =
            orders.iter().zip(results).map(|(order, result)| self.proposal(program, order, result)).collect();
        let was_cut_off = are_all && bell.is_none() && proposals.len() < orders.len();
        if was_cut_off || (proposals.is_empty() && bell != Some(Bell::Quit)) {
            proposals.push(None);
        }
        Ok(Round::Served(proposals))
    }

    /// The speculative result of a run, if it stayed far from its limits.
    fn proposal(&self, program: &Program, order: &Order, (finished, memory): Measured) -> Option<Finished> {
        let finished = program.files.output_of(Ok(finished), order, self.folder.path()).ok()?;
        let is_too_large = self.step == Step::Fork && is_near_memory_limit(program, memory);
        let is_too_slow = finished.cpu > warm_allowance(program, order);
        (!is_too_large && !is_too_slow && finished.stdout.len() <= order.bounds.most()).then_some(finished)
    }

    /// Asking the system takes as long as a run. A runtime may not know its peak, or may have inherited ours.
    fn has_come_near_memory_limit(&self, program: &Program, results: &[Measured]) -> bool {
        let asked = || usage::peak_memory(self.pid());
        match results.last() {
            Some(&(_, 0)) => is_near_memory_limit(program, asked()),
            // A server that has died can no longer be asked.
            Some(&(_, peak)) if self.step == Step::SameProcess && is_near_memory_limit(program, peak) => {
                is_near_memory_limit(program, Some(asked()).filter(|&own| own > 0).unwrap_or(peak))
            }
            _ => false,
        }
    }

    /// Waits for a round to end. The result is `None` if a run comes too close to a limit to go on.
    fn watch(&mut self, program: &Program, orders: &[Order], most_bytes: usize) -> io::Result<Option<Bell>> {
        let allowance = orders.iter().map(|order| warm_allowance(program, order)).max().unwrap_or_default();
        if orders.len() == 1
            && let Some(bell) = self.wire.listen_without_sleeping()?
        {
            return Ok(Some(bell));
        }
        let (mut waited, mut stuck, mut progress) = (Duration::ZERO, Duration::ZERO, 0);
        loop {
            if let Some(bell) = self.listen()? {
                return Ok(Some(bell));
            }
            let earlier = std::mem::replace(&mut progress, self.wire.progress()?);
            (waited, stuck) =
                (waited + TICK, if progress == earlier { stuck + TICK } else { Duration::ZERO });
            if waited >= ROUND && progress > 0 {
                self.wire.withdraw_orders()?;
            }
            let is_too_large = || stuck > TICK && usage::of_group(self.pid()).memory > program.limits.memory;
            if stuck > allowance
                || self.wire.printed()? > most_bytes as u64
                || is_too_large()
                || interrupted()
            {
                return Ok(None);
            }
        }
    }

    fn listen(&mut self) -> io::Result<Option<Bell>> {
        let bell = self.wire.listen(TICK)?;
        // A process that the server has started may hold the pipe open.
        let has_died = bell.is_none() && process::has_ended(self.pid())?;
        if has_died { Ok(self.wire.listen(Duration::ZERO)?.or(Some(Bell::Died))) } else { Ok(bell) }
    }

    /// Whether a server's end is that of a run in it, and not the runtime's own or the system's doing.
    fn is_a_runs_own(&self, status: ExitStatus) -> bool {
        let faults = [Signal::SEGV, Signal::ABORT, Signal::FPE, Signal::ILL, Signal::BUS, Signal::TRAP];
        self.step == Step::SameProcess && faults.iter().any(|fault| status.signal() == Some(fault.as_raw()))
    }

    fn reason(&mut self) -> String {
        let status = self.kill().unwrap_or_default();
        let words = self
            .wire
            .last_words(status, MOST_REASON_BYTES)
            .map(|finished| finished.stderr)
            .unwrap_or_default();
        words.trim().lines().last().map_or_else(|| status.to_string(), String::from)
    }

    /// Empties the working folder, and returns whether there was anything in it.
    pub fn clear_folder(&self) -> bool {
        let litter: Vec<_> = fs::read_dir(&self.folder).into_iter().flatten().flatten().collect();
        for entry in &litter {
            _ = fs::remove_file(entry.path()).or_else(|_| fs::remove_dir_all(entry.path()));
        }
        !litter.is_empty()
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
