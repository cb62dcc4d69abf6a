//! Runs the solvers on stored inputs.

use super::finding::{Origin, Suspect};
use super::trial::Trial;
use super::{Outcome, Run};
use crate::oracle::{Expected, Judge, Role, Stop};
use crate::runner::Patience;
use crate::space::{Space, read_all, write_all};
use crate::store::Entry;
use crate::work::interrupted;

pub struct Loaded<P: Space> {
    pub cases: Vec<P::Case>,
    pub answer: Option<String>,
}

pub fn load<P: Space>(problem: &P, entry: &Entry) -> Result<Loaded<P>, String> {
    let cases = read_all(problem, entry.input()?).map_err(|error| error.in_file(entry.label()))?;
    Ok(Loaded { cases, answer: entry.answer()? })
}

fn load_checked<P: Space>(problem: &P, entry: &Entry) -> Result<Loaded<P>, String> {
    let side_file = entry.side_file()?;
    let loaded = load(problem, entry)?;
    if let Some(side_file) = side_file {
        entry.verify(&side_file, &write_all(problem, &loaded.cases), loaded.answer.as_deref())?;
    }
    Ok(loaded)
}

impl<P: Space> Run<'_, P> {
    /// Runs every entry with no case above `largest`. A damaged one is trouble, and the rest still run.
    pub(super) fn replay_corpus(
        &self,
        largest: Option<usize>,
        outcome: &mut Outcome,
    ) -> Vec<(Suspect<P>, Option<String>)> {
        self.monitor.begin("replaying");
        let mut suspects: Vec<(Suspect<P>, Option<String>)> = Vec::new();
        let entries =
            self.corpus.entries().map_err(|trouble| outcome.troubles.push(trouble)).unwrap_or_default();
        for entry in
            entries.into_iter().filter(|entry| self.shard.owns(&entry.path)).take_while(|_| !interrupted())
        {
            let is_open =
                |solver| self.keep_going || suspects.iter().all(|(suspect, _)| suspect.solver != solver);
            let solvers: Vec<usize> = (0..self.solvers.len()).filter(|&solver| is_open(solver)).collect();
            let before: Vec<u64> = outcome.coverage.iter().map(|coverage| coverage.total().all()).collect();
            let is_in_range =
                |case: &P::Case| largest.is_none_or(|largest| self.problem.size(case) <= largest);
            let found = match load_checked(self.problem, &entry) {
                Ok(loaded) if !loaded.cases.iter().all(is_in_range) => continue,
                loaded => loaded.and_then(|loaded| {
                    self.run_given(loaded, &solvers, || Origin::Given(entry.label()), outcome)
                }),
            };
            for (coverage, before) in outcome.coverage.iter_mut().zip(before) {
                coverage.replayed += coverage.total().all() - before;
            }
            for suspect in found.map_err(|trouble| outcome.troubles.push(trouble)).unwrap_or_default() {
                if !suspects.iter().any(|(earlier, _)| self.repeats(earlier, &suspect)) {
                    suspects.push((suspect, entry.is_on_disk().then(|| entry.label())));
                }
            }
        }
        suspects
    }

    /// Runs one input on each of `solvers`. Its stored answer judges where nothing else can, and must
    /// agree where something does.
    pub(super) fn run_given(
        &self,
        Loaded { cases, answer }: Loaded<P>,
        solvers: &[usize],
        origin: impl Fn() -> Origin,
        outcome: &mut Outcome,
    ) -> Result<Vec<Suspect<P>>, String> {
        let label = origin().label(self.problem);
        let suspect = |solver, stop| match stop {
            Stop::Fault(fault) => Ok(Some(Suspect {
                solver,
                peer: None,
                cases: cases.clone(),
                fault: *fault,
                origin: origin(),
            })),
            Stop::Halt(crate::work::Halt::Interrupted) => Ok(None),
            stop => Err(format!("{label}: {stop}")),
        };
        if cases.is_empty() || solvers.is_empty() {
            return Ok(Vec::new());
        }
        let oracle = crate::oracle::WithStoredAnswer { usual: self.oracle, answer: answer.as_deref() };
        let trial = match Trial::new(
            &oracle,
            crate::space::Input::new(self.problem, &cases),
            crate::oracle::Effort::Thorough,
        ) {
            Ok(trial) => trial,
            Err(stop) => return Ok(suspect(solvers[0], stop)?.into_iter().collect()),
        };
        let mut suspects = Vec::new();
        for &solver in solvers {
            let coverage = &mut outcome.coverage[solver];
            match trial.verdict(&*self.solvers[solver].runner, Patience::Full) {
                Ok(pass) => {
                    coverage.count(&trial);
                    if let ([case], Some(cpu)) = (&cases[..], pass.cpu) {
                        coverage.time(cpu, self.problem.size(case), || label.clone());
                    }
                }
                Err(stop) => {
                    let found = suspect(solver, stop)?;
                    if found.as_ref().is_some_and(|found| found.fault.role == Role::Solver) {
                        coverage.count(&trial);
                    }
                    suspects.extend(found);
                }
            }
        }
        Ok(suspects)
    }
}
