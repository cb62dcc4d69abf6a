//! One thread of the search: it generates batches, runs them, and splits those that fail.

use std::ops::Range;
use std::time::{Duration, Instant};

use super::Search;
use super::batch::{Batch, Packer};
use crate::engine::finding::{Origin, Suspect};
use crate::engine::tally::Tally;
use crate::engine::trial::Trial;
use crate::oracle::{Expected, Fault, Judge, Role, Stop};
use crate::runner::{Kind, Patience, batch_time};
use crate::space::{CaseId, Space, Ticket};
use crate::work::{interrupted, locked};

/// A failed batch is split this many ways; with a time-out, each level costs a wait.
const PARTS: usize = 8;
/// The cases of a block that also get a process to themselves, for faults of a first case.
const SINGLES: u64 = 3;
/// At the start of a search, every case does.
const FIRST_SINGLES: u64 = 40;
/// A program that starts slower than this gets fewer of them.
const QUICK_START: Duration = Duration::from_millis(10);
/// Memory that runs out only over more cases than this is a slow leak, and no case's fault.
const SHORT_SEQUENCE: usize = 16;

pub struct Worker<'a, P: Space> {
    search: &'a Search<'a, P>,
    pub coverage: Vec<Tally>,
    /// For each solver, the batch that took longest. The slowest case is likely to be in it.
    heaviest: Vec<Option<(Duration, Batch<P>)>>,
    /// Counts the failures that were explained, and the splits that were left unfinished.
    settled: u64,
    /// How long each batch of the current block took, if all went well.
    laps: Vec<Duration>,
}

impl<'a, P: Space> Worker<'a, P> {
    pub(super) fn new(search: &'a Search<'a, P>) -> Self {
        let solvers = search.run.solvers;
        let heaviest = solvers.iter().map(|_| None).collect();
        Self {
            search,
            coverage: vec![Tally::default(); solvers.len()],
            heaviest,
            settled: 0,
            laps: Vec::new(),
        }
    }

    fn oracle(&self) -> &'a dyn crate::oracle::Oracle<P> {
        self.search.run.oracle
    }

    pub fn work(mut self) -> Self {
        let search = self.search;
        while let Some(block) = search.claim() {
            let (start, cases) = (Instant::now(), block.end - block.start);
            if let Err(Stop::Halt(crate::work::Halt::Trouble(message))) = self.run_block(block) {
                locked(&search.trouble).get_or_insert(message);
            }
            self.set_pace(cases, start.elapsed());
            search.run.monitor.advance(cases);
        }
        self
    }

    /// On a busy machine it is the starts that get slow, and smaller blocks would only add more of
    /// them. So their cost is measured afresh in each block, and left out of its time.
    fn set_pace(&mut self, cases: u64, took: Duration) {
        let (search, laps) = (self.search, std::mem::take(&mut self.laps));
        let quickest = laps.iter().min().copied();
        let startup = quickest.filter(|_| laps.len() > 1).unwrap_or(search.startup());
        let starts = laps.len().saturating_sub(1).min(SINGLES as usize) as u32;
        search.adapt(cases, took.saturating_sub(starts * startup), startup);
        if let Some(lap) = quickest {
            search.quickest.note(lap);
        }
    }

    fn run_block(&mut self, block: Range<u64>) -> Result<(), Stop> {
        let search = self.search;
        let (problem, has_programs) = (search.run.problem, search.processes().next().is_some());
        let is_costly = has_programs || self.oracle().reads_files();
        let starts_quickly = search.startup() < QUICK_START;
        let is_single = |position: u64| match is_costly {
            true if starts_quickly => position < FIRST_SINGLES || position - block.start < SINGLES,
            _ => is_costly && position == block.start && position.count_ones().is_multiple_of(4),
        };
        // Cases beyond the reference's reach travel apart, or they would leave a whole batch unjudged.
        let mut packers = [(); 2].map(|()| Packer::new(problem, is_costly));
        let mut fresh = Vec::new();
        for position in block.clone() {
            let ticket = Ticket::scheduled(search.seed, search.shard.index_at(position), search.largest);
            ticket.generate(problem, search.seed, &mut fresh)?;
            for case in fresh.drain(..) {
                search.variety.generated(problem, &case);
                let packer = &mut packers[usize::from(!self.oracle().within_reach(problem, &case))];
                let overflow = packer.push(problem, case, ticket);
                self.submit(overflow, has_programs)?;
                if packer.is_full() || is_single(position) {
                    self.submit(packer.finish(), has_programs)?;
                }
            }
            if is_costly && search.is_over(Duration::ZERO) {
                break;
            }
        }
        packers.iter_mut().try_for_each(|packer| self.submit(packer.finish(), has_programs))
    }

    #[inline]
    fn submit(&mut self, batch: Option<Batch<P>>, vary_order: bool) -> Result<(), Stop> {
        let Some(mut batch) = batch else { return Ok(()) };
        if vary_order {
            batch.vary_order();
        }
        let (start, settled) = (Instant::now(), self.settled);
        self.examine(&batch, self.search.solvers)?;
        if self.settled == settled && self.oracle().within_reach(self.search.run.problem, &batch.cases[0]) {
            self.laps.push(start.elapsed());
        }
        Ok(())
    }

    /// Runs a batch on each of `solvers` that still has something to learn from it.
    fn examine(&mut self, batch: &Batch<P>, solvers: &[usize]) -> Result<(), Stop> {
        let (search, index, is_single) = (self.search, batch.first_index(), batch.len() == 1);
        let problem = search.run.problem;
        let solvers: Vec<usize> =
            solvers.iter().copied().filter(|&solver| search.wants(solver, index)).collect();
        if solvers.is_empty() {
            self.settled += 1;
            return Ok(());
        }
        let mut trial = match Trial::new(
            self.oracle(),
            crate::space::Input::new(problem, &batch.cases),
            crate::oracle::Effort::Quick,
        ) {
            Ok(trial) => trial,
            Err(Stop::Rejected) if is_single => {
                search.variety.reject();
                return Ok(());
            }
            Err(Stop::Rejected) => return self.split(batch, &solvers, Duration::ZERO),
            Err(Stop::Fault(fault)) => return self.pursue(batch, &solvers, None, *fault),
            Err(stop) => return Err(stop),
        };
        search.variety.judged(&trial);
        let mut peer = None;
        for &solver in &solvers {
            let patience = match search.knows(solver, Kind::Timeout, index) {
                true => Patience::Hasty,
                false if is_single => Patience::Full,
                false => Patience::Brief,
            };
            match trial.verdict(&*search.run.solvers[solver].runner, patience) {
                Ok(pass) => {
                    self.coverage[solver].count(&trial);
                    pass.cpu.into_iter().for_each(|cpu| self.time(solver, batch, cpu));
                    if trial.take_peers_word(pass.answers) {
                        peer = Some(solver);
                    }
                }
                Err(Stop::Fault(fault)) => {
                    let is_answered = fault.kind == Kind::WrongAnswer && fault.role == Role::Solver;
                    let is_old_news = is_answered && search.knows(solver, fault.kind, index);
                    if is_old_news || is_single && (is_answered || patience != Patience::Hasty) {
                        self.coverage[solver].count(&trial);
                    }
                    if is_old_news {
                        self.settled += 1;
                    } else {
                        let peer = peer.filter(|_| is_answered);
                        self.pursue(batch, &[peer.as_slice(), &[solver]].concat(), peer, *fault)?;
                    }
                }
                Err(stop) => return Err(stop),
            }
        }
        Ok(())
    }

    /// Narrows a failure of the last of `solvers` down to one case, or to a batch none of whose parts fails.
    fn pursue(
        &mut self,
        batch: &Batch<P>,
        solvers: &[usize],
        peer: Option<usize>,
        mut fault: Fault,
    ) -> Result<(), Stop> {
        let (search, solver) = (self.search, solvers[solvers.len() - 1]);
        if batch.len() > 1 {
            let (settled, start) = (self.settled, Instant::now());
            let limit = search.processes().filter_map(|runner| runner.time_limit()).max().unwrap_or_default();
            // The time allowed ends a hunt for a slow case, but never one for a sure failure.
            let is_slow = fault.kind == Kind::Timeout;
            let is_news = !search.knows(solver, fault.kind, batch.first_index());
            let grace = match is_news {
                true if is_slow => limit,
                true => Duration::MAX,
                false => Duration::ZERO,
            };
            // The peer has passed these cases once, and runs again only to be compared with.
            let counted = peer.map(|peer| (peer, self.coverage[peer].clone()));
            match self.split(batch, solvers, grace) {
                // Ctrl-C leaves the whole batch as the best finding so far.
                Err(Stop::Halt(crate::work::Halt::Interrupted)) if !is_slow => {}
                result => result?,
            }
            counted.into_iter().for_each(|(peer, coverage)| self.coverage[peer] = coverage);
            let is_only_the_sum = match fault.kind {
                Kind::Memory => batch.len() > SHORT_SEQUENCE,
                // With no expected output to go by, the limit does not grow with the batch.
                Kind::OutputLimit => fault.expected.is_none(),
                _ => false,
            };
            if self.settled > settled || !is_news || is_only_the_sum {
                return Ok(());
            }
            if is_slow {
                // A slow batch is no time-out. Only if its parts were quick may it hang on the sequence.
                if start.elapsed() > 3 * batch_time(search.startup()) + PARTS as u32 * search.startup() {
                    return Ok(());
                }
                match search.run.verdict(solver, &batch.cases) {
                    Err(Stop::Fault(confirmed)) => fault = *confirmed,
                    other => return other,
                }
            }
        }
        self.settled += 1;
        let origin = Origin::Generated { seed: search.seed, tickets: batch.tickets.clone() };
        search
            .record(batch.first_index(), Suspect { solver, peer, cases: batch.cases.clone(), fault, origin });
        Ok(())
    }

    fn split(&mut self, batch: &Batch<P>, solvers: &[usize], grace: Duration) -> Result<(), Stop> {
        for part in batch.parts(PARTS) {
            if self.search.is_over(grace) && !interrupted() {
                self.settled += 1;
                break;
            }
            self.examine(&part, solvers)?;
        }
        Ok(())
    }

    fn time(&mut self, solver: usize, batch: &Batch<P>, cpu: Duration) {
        let (problem, seed) = (self.search.run.problem, self.search.seed);
        if let [case] = &batch.cases[..] {
            let id = || {
                CaseId { version: problem.generator_version(), seed, tickets: batch.tickets.clone() }
                    .to_string()
            };
            self.coverage[solver].time(cpu, problem.size(case), id);
        } else if cpu > self.heaviest_cpu(solver) {
            self.heaviest[solver] = Some((cpu, batch.select(0..batch.len())));
        }
    }

    pub fn heaviest_cpu(&self, solver: usize) -> Duration {
        self.heaviest[solver].as_ref().map_or(Duration::ZERO, |&(cpu, _)| cpu)
    }

    /// Follows the slower half of the heaviest batch down to one case, and times that alone.
    pub fn time_slowest(&mut self, solver: usize) {
        let run = self.search.run;
        while let Some((_, batch)) = self.heaviest[solver].take() {
            for half in batch.parts(2) {
                let trial =
                    Trial::unjudged(self.oracle(), crate::space::Input::new(run.problem, &half.cases));
                if let Ok(pass) =
                    trial.and_then(|trial| trial.verdict(&*run.solvers[solver].runner, Patience::Brief))
                {
                    self.time(solver, &half, pass.cpu.unwrap_or_default());
                }
            }
        }
    }
}
