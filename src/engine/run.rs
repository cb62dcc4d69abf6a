//! The jobs that the engine does, each from its inputs to stored findings.

use std::path::Path;
use std::time::Instant;

use super::Plan;
use super::finding::{Finding, Origin, Suspect};
use super::replay::{Loaded, load};
use super::tally::Tally;
use crate::oracle::{Judge, Oracle, Role};
use crate::runner::{Kind, Solver};
use crate::space::{Capacity, CaseId, Input, Space};
use crate::store::{Corpus, Entry};
use crate::work::{Monitor, Shard, interrupted};

/// Some solvers of one problem, and where their failures are kept.
pub struct Run<'a, P: Space> {
    pub problem: &'a P,
    pub oracle: &'a (dyn Oracle<P> + Sync),
    pub solvers: &'a [Solver<'static, P>],
    pub corpus: &'a Corpus,
    pub monitor: &'a Monitor,
    pub shard: Shard,
    /// Look for one finding of each kind, not just one, for each solver.
    pub keep_going: bool,
}

#[derive(Debug, Default)]
pub struct Outcome {
    /// Failures of solvers, and of references, checkers and validators too.
    pub findings: Vec<Finding>,
    /// One for each solver.
    pub coverage: Vec<Tally>,
    /// Generated inputs that the validator turned down.
    pub rejected: u64,
    pub warnings: Vec<String>,
    /// Whatever keeps a run from being trusted.
    pub troubles: Vec<String>,
}

impl Outcome {
    /// The cases judged, each counted once however many solvers ran it.
    pub fn judged(&self) -> u64 {
        self.coverage.iter().map(|coverage| coverage.total().judged()).max().unwrap_or(0)
    }

    /// Makes it trouble for a solver to come out clean without one judged case.
    pub fn insist_on_judging<P: Space>(&mut self, solvers: &[Solver<'static, P>]) {
        for (solver, coverage) in solvers.iter().zip(&self.coverage) {
            let is_explained =
                |finding: &Finding| finding.solver == solver.name || finding.fault.role != Role::Solver;
            let total = coverage.total();
            if total.judged() == 0 && !self.findings.iter().any(is_explained) && self.troubles.is_empty() {
                let why = match total.all() {
                    0 if self.rejected > 0 => "the validator rejected every input",
                    0 => "no case was run",
                    _ => "every case was beyond the reference's reach",
                };
                self.troubles.push(format!("nothing was judged for {}: {why}", solver.name));
            }
        }
    }
}

impl<P: Space> Run<'_, P> {
    /// Replays the corpus if asked to, then searches. What fails is shrunk and saved.
    pub fn check(&self, plan: &Plan, replay: bool) -> Outcome {
        let mut outcome = self.outcome();
        let stored = if replay { self.replay_corpus(plan.size, &mut outcome) } else { Vec::new() };
        let mut suspects: Vec<Suspect<P>> = stored.into_iter().map(|(suspect, _)| suspect).collect();
        let is_open = |&solver: &usize| {
            suspects.iter().all(|s| s.fault.role == Role::Solver && (self.keep_going || s.solver != solver))
        };
        let open: Vec<usize> = (0..self.solvers.len()).filter(is_open).collect();
        // Solvers share a search to share the judging. But where judging is cheap, programs take
        // turns, so that a slow one does not hold the others back.
        let take_turns = !self.oracle().reads_files() && self.solvers.iter().any(|s| s.runner.reads_files());
        let groups: Vec<&[usize]> = open.chunks(if take_turns { 1 } else { open.len().max(1) }).collect();
        let start = Instant::now();
        for (done, group) in groups.iter().enumerate() {
            let time =
                plan.time.map(|time| time.saturating_sub(start.elapsed()) / (groups.len() - done) as u32);
            let found = self.search(group, &Plan { time, ..plan.clone() }, &suspects, &mut outcome);
            suspects.extend(found);
        }
        self.conclude(&suspects, outcome)
    }

    /// Runs the corpus alone. What fails is reported as it is stored.
    pub fn replay(&self) -> Outcome {
        let mut outcome = self.outcome();
        for (suspect, path) in self.replay_corpus(None, &mut outcome) {
            let input = Input::new(self.problem, &suspect.cases);
            let finding =
                Finding::new(&input, &self.solvers[suspect.solver].name, suspect.fault, &suspect.origin);
            outcome.findings.push(Finding { path, ..finding });
        }
        outcome
    }

    /// Runs generated cases again.
    pub fn repro(&self, id: &CaseId) -> Result<Outcome, String> {
        let cases = id.cases(self.problem).map_err(|stop| stop.to_string())?;
        let mut room = Capacity::new(self.problem);
        if !cases.iter().all(|case| room.take(self.problem.loads(case))) {
            return Err(format!("the cases of {id} do not fit in one input"));
        }
        // A user's own generator makes several cases in one ticket, and then no case has an id of its own.
        let origin = || match cases.len() == id.tickets.len() {
            true => Origin::Generated { seed: id.seed, tickets: id.tickets.clone() },
            false => Origin::Given(format!("case {id}")),
        };
        self.shrink(Loaded { cases: cases.clone(), answer: None }, origin)
    }

    /// Minimizes a file. An answer file beside it judges where the reference cannot.
    pub fn shrink_file(&self, path: &Path) -> Result<Outcome, String> {
        let entry = Entry::on_disk(path);
        let mut loaded = load(self.problem, &entry)?;
        // Beside a user's file, a `.out` may well be the solver's own wrong output.
        if loaded.cases.iter().all(|case| self.oracle().within_reach(self.problem, case))
            && !path.with_extension("ans").exists()
        {
            loaded.answer = None;
        }
        self.shrink(loaded, || Origin::Given(entry.label()))
    }

    /// Minimizes cases that came from the place that `label` names.
    pub fn shrink_cases(&self, cases: Vec<P::Case>, label: &str) -> Result<Outcome, String> {
        self.shrink(Loaded { cases, answer: None }, || Origin::Given(label.to_owned()))
    }

    fn shrink(&self, loaded: Loaded<P>, origin: impl Fn() -> Origin) -> Result<Outcome, String> {
        let (mut outcome, cases) = (self.outcome(), loaded.cases.clone());
        let everyone: Vec<usize> = (0..self.solvers.len()).collect();
        let mut suspects = self.run_given(loaded, &everyone, &origin, &mut outcome)?;
        let mut cut_down = Vec::new();
        for solver in everyone {
            // Shrinking needs a judge for every candidate, which an answer file is not.
            let at = suspects.iter().position(|suspect| suspect.solver == solver);
            let total = outcome.coverage[solver].total();
            let is_stuck = match at.map(|at| &suspects[at].fault) {
                Some(fault) => fault.kind == Kind::WrongAnswer && fault.judge == Some(Judge::Stored),
                None => total.unjudged + total.stored > 0 && matches!(origin(), Origin::Given(_)),
            };
            if is_stuck && let Some((case, fault)) = self.failing_part(&self.solvers[solver], &cases) {
                suspects.retain(|suspect| suspect.solver != solver);
                suspects.push(Suspect { solver, peer: None, cases: vec![case], fault, origin: origin() });
                cut_down.push(&self.solvers[solver].name);
            }
        }
        let mut outcome = self.conclude(&suspects, outcome);
        for finding in outcome.findings.iter_mut().filter(|finding| cut_down.contains(&&finding.solver)) {
            finding.original = super::finding::Extent::of(&Input::new(self.problem, &cases));
        }
        Ok(outcome)
    }

    pub(super) fn oracle(&self) -> &dyn Oracle<P> {
        self.oracle
    }

    pub(super) fn verdict(&self, solver: usize, cases: &[P::Case]) -> Result<(), crate::oracle::Stop> {
        let trial = super::trial::Trial::new(
            self.oracle,
            Input::new(self.problem, cases),
            crate::oracle::Effort::Thorough,
        )?;
        trial.verdict(&*self.solvers[solver].runner, crate::runner::Patience::Full).map(drop)
    }

    pub(super) fn outcome(&self) -> Outcome {
        Outcome { coverage: vec![Tally::default(); self.solvers.len()], ..Outcome::default() }
    }

    /// Whether `later` adds nothing to a run that has found `earlier`.
    pub(super) fn repeats(&self, earlier: &Suspect<P>, later: &Suspect<P>) -> bool {
        match later.fault.role {
            Role::Solver if earlier.fault.role == Role::Solver => {
                earlier.solver == later.solver && (!self.keep_going || earlier.fault.kind == later.fault.kind)
            }
            role => earlier.fault.role == role,
        }
    }

    /// Shrinks the suspects and stores the results. A corpus that cannot be written loses no finding.
    pub(super) fn conclude(&self, suspects: &[Suspect<P>], mut outcome: Outcome) -> Outcome {
        for suspect in suspects {
            let input = Input::new(self.problem, &suspect.cases);
            let mut finding = match suspect.fault.judge {
                // No smaller input could be judged.
                Some(Judge::Stored) if suspect.fault.kind == Kind::WrongAnswer => Finding::new(
                    &input,
                    &self.solvers[suspect.solver].name,
                    suspect.fault.clone(),
                    &suspect.origin,
                ),
                _ => self.minimize(suspect),
            };
            if outcome
                .findings
                .iter()
                .any(|other| other.solver == finding.solver && other.fault.is_like(&finding.fault))
            {
                continue;
            }
            if finding.fault.role == Role::Solver {
                match finding.save(self.corpus) {
                    Ok(path) => finding.path = Some(path.display().to_string()),
                    Err(error) => outcome.warnings.push(format!(
                        "the finding could not be saved in {}: {error}; choose another folder with --corpus",
                        self.corpus.folder.display()
                    )),
                }
            }
            finding.cut_short |= interrupted();
            outcome.findings.push(finding);
        }
        outcome
    }
}
