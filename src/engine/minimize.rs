//! Turns a failing input into the smallest that fails in the same way.
//!
//! Cases are dropped first. Then the problem's own moves run on each case until they stall, and a
//! bounded search below the result looks for a way out of the local minimum.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::time::{Duration, Instant};

use super::Run;
use super::finding::{Extent, Finding, Origin, Suspect};
use super::trial::Trial;
use crate::oracle::{Fault, Judge, Role, Stop};
use crate::runner::{Kind, Patience, Solver};
use crate::space::{Choices, Input, Shrinker, Space, Ticket, read_all};
use crate::text::same_tokens;
use crate::work::interrupted;

/// Bounds the moves on an input that has to stay large.
const MOST_RUNS: u64 = 50_000;
const MOST_TIME: Duration = Duration::from_secs(30);
/// Every step on a time-out costs the whole time limit, so it gets only this many of them.
const TIMEOUT_STEPS: u32 = 5;
/// Sampled runs below a stalled result: few if the tiniest cases were all tried, many otherwise.
const FEW_SAMPLES: u64 = 60;
const MANY_SAMPLES: u64 = 2_000;
/// Large samples are slow to judge, so there are only as many as make up this much text.
const SAMPLE_BYTES: usize = 250_000;
const SEARCH_TIME: Duration = Duration::from_secs(3);
/// A program's result is run this often to see that it fails every time.
const REPEATS: usize = 4;

struct Minimizer<'a, P: Space> {
    problem: &'a P,
    oracle: &'a dyn crate::oracle::Oracle<P>,
    solver: &'a Solver<'static, P>,
    peer: Option<&'a Solver<'static, P>>,
    largest: usize,
    /// The fault of the smallest input so far.
    fault: RefCell<Fault>,
    /// Whether each input that was tried failed, by its hash.
    tried: RefCell<HashMap<blake3::Hash, bool>>,
    runs: Cell<u64>,
    deadline: Instant,
}

impl<P: Space> Run<'_, P> {
    /// Shrinks a suspect. A disagreement between solvers is laid at the door of the one that the
    /// reference or a third solver contradicts, if either does.
    pub(super) fn minimize(&self, suspect: &Suspect<P>) -> Finding {
        self.monitor.begin("shrinking");
        let solver = &self.solvers[suspect.solver];
        let Some(peer) = suspect.peer.map(|peer| &self.solvers[peer]) else {
            return Minimizer::new(self, solver, None, &suspect.fault).finish(suspect).0;
        };
        let (finding, cases) = Minimizer::new(self, solver, Some(peer), &suspect.fault).finish(suspect);
        if finding.peer.is_none() {
            return finding;
        }
        let (swapped, _) = Minimizer::new(self, peer, Some(solver), &suspect.fault).finish(suspect);
        let sides_with_solver = |third: &Solver<'static, P>| {
            let trial = Trial::unjudged(self.oracle(), crate::space::Input::new(self.problem, &cases))
                .map(|trial| trial.or_ask(&*solver.runner));
            trial.is_ok_and(|trial| trial.verdict(&*third.runner, Patience::Full).is_ok())
        };
        let mut thirds =
            self.solvers.iter().filter(|third| third.name != solver.name && third.name != peer.name);
        if !swapped.flaky && (swapped.peer.is_none() || thirds.any(sides_with_solver)) {
            swapped
        } else {
            finding
        }
    }

    /// Looks for a failing part of an input that is too large to judge, by cutting it down at random
    /// until the reference can answer.
    pub(super) fn failing_part(
        &self,
        solver: &Solver<'static, P>,
        cases: &[P::Case],
    ) -> Option<(P::Case, Fault)> {
        let (problem, deadline) = (self.problem, Instant::now() + 3 * SEARCH_TIME);
        let found = RefCell::new(None);
        let is_over = || found.borrow().is_some() || interrupted() || Instant::now() > deadline;
        for (round, case) in cases.iter().cycle().enumerate().take_while(|_| !is_over()) {
            let (choices, runs) = (&mut Choices::seeded(0, round as u64), Cell::new(0));
            let mut goes_on = |part: &P::Case| {
                if !self.oracle().within_reach(problem, part) {
                    return choices.one_in(2);
                }
                runs.set(runs.get() + 1);
                let trial = Trial::new(
                    self.oracle(),
                    crate::space::Input::new(problem, std::slice::from_ref(part)),
                    crate::oracle::Effort::Quick,
                );
                if let Err(Stop::Fault(fault)) =
                    trial.and_then(|trial| trial.verdict(&*solver.runner, Patience::Full))
                {
                    found.replace(Some((part.clone(), *fault)));
                }
                false
            };
            let is_spent = || runs.get() > 20 || is_over();
            if self.oracle().within_reach(problem, case) {
                goes_on(case);
            } else {
                Shrinker::run(case.clone(), &|c| problem.weight(c), &mut goes_on, &is_spent, |s| {
                    problem.shrink(s)
                });
            }
        }
        found.into_inner()
    }
}

impl<'a, P: Space> Minimizer<'a, P> {
    fn new(
        run: &Run<'a, P>,
        solver: &'a Solver<'static, P>,
        peer: Option<&'a Solver<'static, P>>,
        fault: &Fault,
    ) -> Self {
        let time = match solver.runner.time_limit() {
            Some(limit) if fault.kind == Kind::Timeout => (TIMEOUT_STEPS * limit).max(SEARCH_TIME),
            _ => MOST_TIME,
        };
        Self {
            problem: run.problem,
            oracle: run.oracle,
            solver,
            peer,
            largest: run.problem.max_size(),
            fault: RefCell::new(fault.clone()),
            tried: RefCell::default(),
            runs: Cell::new(0),
            deadline: Instant::now() + time,
        }
    }

    fn oracle(&self) -> &dyn crate::oracle::Oracle<P> {
        self.oracle
    }

    fn finish(self, suspect: &Suspect<P>) -> (Finding, Vec<P::Case>) {
        let original = Input::new(self.problem, &suspect.cases);
        // Running a time-out again is dear, and any smaller one confirms it just as well.
        let is_timeout = suspect.fault.kind == Kind::Timeout;
        let repeats = is_timeout || (0..REPEATS).any(|_| self.fails_again(&suspect.cases));
        let mut kept: Vec<usize> = (0..suspect.cases.len()).collect();
        let select =
            |kept: &[usize]| kept.iter().map(|&index| suspect.cases[index].clone()).collect::<Vec<_>>();
        let mut cases = suspect.cases.clone();
        if repeats {
            kept = self.drop_cases(kept, |kept| self.fails(&select(kept)));
            cases = self.shrink(select(&kept));
        }
        let cut_short = repeats && self.is_spent();
        let input = Input::new(self.problem, &cases);
        let checks = match is_timeout {
            true => usize::from(input.text() == original.text()),
            false => self.solver.runner.runs_to_confirm(),
        };
        let flaky = (!repeats || !(0..checks).all(|_| self.fails_again(&cases))) && !interrupted();

        let origin = match &suspect.origin {
            Origin::Generated { seed, tickets } => {
                Origin::Generated { seed: *seed, tickets: kept.iter().map(|&index| tickets[index]).collect() }
            }
            Origin::Given(label) => Origin::Given(label.clone()),
        };
        let passes_alone = |case| self.verdict(std::slice::from_ref(case), true).is_ok();
        let state_leak = cases.len() > 1 && !flaky && !cut_short && cases.iter().all(passes_alone);
        let fault = self.completed_fault(&cases, state_leak);
        let finding = Finding {
            shrink_runs: self.runs.get(),
            peer: self.peer.filter(|_| fault.judge == Some(Judge::Peer)).map(|peer| peer.name.clone()),
            flaky,
            state_leak,
            cut_short,
            original: Extent::of(&original),
            ..Finding::new(&input, &self.solver.name, fault, &origin)
        };
        (finding, cases)
    }

    /// The last fault with the expected output filled in, and the blame moved to the reference if
    /// that is the one whose state leaks.
    fn completed_fault(&self, cases: &[P::Case], state_leak: bool) -> Fault {
        let mut fault = self.fault.borrow().clone();
        if fault.role == Role::Solver
            && fault.kind != Kind::WrongAnswer
            && let Ok(trial) = Trial::new(
                self.oracle(),
                crate::space::Input::new(self.problem, cases),
                crate::oracle::Effort::Thorough,
            )
        {
            (fault.expected, fault.judge) = (trial.expected.text().map(Into::into), trial.expected.judge(0));
        }
        let alone = |case| {
            Some(
                Trial::new(
                    self.oracle(),
                    crate::space::Input::new(self.problem, case),
                    crate::oracle::Effort::Thorough,
                )
                .ok()?
                .expected
                .text()?
                .into_owned()
                    + "\n",
            )
        };
        if state_leak
            && let Some(actual) = &fault.actual
            && cases
                .chunks(1)
                .map(alone)
                .collect::<Option<String>>()
                .is_some_and(|right| same_tokens(&right, actual))
        {
            fault.role = Role::Reference;
            fault.detail = "the reference answers these cases differently together and alone".to_owned();
        }
        fault
    }

    fn drop_cases<T: Clone>(&self, cases: Vec<T>, fails: impl Fn(&[T]) -> bool) -> Vec<T> {
        let fails = &mut |cases: &Vec<T>| !cases.is_empty() && fails(cases);
        Shrinker::run(cases, &|cases| vec![cases.len() as u128], fails, &|| self.is_spent(), |s| {
            s.list(|cases| cases)
        })
    }

    fn shrink(&self, mut cases: Vec<P::Case>) -> Vec<P::Case> {
        let weights =
            |cases: &[P::Case]| cases.iter().map(|case| self.problem.weight(case)).collect::<Vec<_>>();
        loop {
            let before = weights(&cases);
            for index in 0..cases.len() {
                cases[index] = self.shrink_case(&cases, index);
            }
            cases = self.drop_cases(cases, |cases| self.fails(cases));
            // A single case has had all that there is; among several, one's gain may free another.
            if before.len() == 1 || weights(&cases) == before || self.is_spent() {
                return cases;
            }
        }
    }

    fn shrink_case(&self, cases: &[P::Case], index: usize) -> P::Case {
        let problem = self.problem;
        let mut input = cases.to_vec();
        let fails = &mut |case: &P::Case| {
            input[index] = case.clone();
            self.fails(&input)
        };
        Shrinker::run(
            cases[index].clone(),
            &|case| problem.weight(case),
            fails,
            &|| self.is_spent(),
            |shrinker| {
                let before = problem.weight(shrinker.best());
                problem.shrink(shrinker);
                if problem.weight(shrinker.best()) == before {
                    self.search_below(shrinker, cases.len() as u64);
                }
            },
        )
    }

    /// Tries the tiniest cases, then samples smaller ones, until one fails. `sharers` split the budget.
    fn search_below(&self, shrinker: &mut Shrinker<P::Case>, sharers: u64) {
        let (problem, deadline) = (self.problem, Instant::now() + SEARCH_TIME / sharers as u32);
        let (size, weight) = (problem.size(shrinker.best()), problem.weight(shrinker.best()));
        let tiniest = problem.tiniest();
        let is_tiny = tiniest.last().is_some_and(|last| problem.weight(last) >= weight);
        if tiniest.into_iter().any(|tiny| Instant::now() < deadline && shrinker.offer(|_| Some(tiny))) {
            return;
        }
        let bytes = Input::new(problem, std::slice::from_ref(shrinker.best())).text().len();
        let samples = if is_tiny {
            FEW_SAMPLES
        } else {
            MANY_SAMPLES.min((SAMPLE_BYTES / bytes.max(1)) as u64) / sharers
        };
        let last_run = self.runs.get() + samples;
        for index in 0..4 * samples {
            if self.runs.get() >= last_run || Instant::now() > deadline || self.is_spent() {
                return;
            }
            // Half of them are one size smaller: the likeliest to fail among those that gain much.
            let ticket = match index % 2 {
                0 => Ticket { index, size: size.saturating_sub(1).clamp(1, self.largest) },
                _ => Ticket::mixed(0, index, size.clamp(1, self.largest)),
            };
            let mut sample = Vec::new();
            if ticket.generate(problem, 0, &mut sample).is_err()
                || sample.into_iter().any(|case| shrinker.offer(|_| Some(case)))
            {
                return;
            }
        }
    }

    fn is_spent(&self) -> bool {
        interrupted() || self.runs.get() >= MOST_RUNS || Instant::now() > self.deadline
    }

    /// Whether a candidate is legal and fails like the original. No input is run twice.
    fn fails(&self, cases: &[P::Case]) -> bool {
        let input = Input::new(self.problem, cases);
        let hash = blake3::hash(input.text().as_bytes());
        if let Some(&failed) = self.tried.borrow().get(&hash) {
            return failed;
        }
        let failed = read_all(self.problem, input.text().as_bytes()).is_ok() && self.fails_again(cases);
        self.tried.borrow_mut().insert(hash, failed);
        failed
    }

    fn fails_again(&self, cases: &[P::Case]) -> bool {
        let mut best = self.fault.borrow_mut();
        match self.verdict(cases, best.kind == Kind::WrongAnswer || best.role != Role::Solver) {
            Err(Stop::Fault(fault)) if fault.is_like(&best) => {
                *best = *fault;
                true
            }
            _ => false,
        }
    }

    fn verdict(&self, cases: &[P::Case], needs_answer: bool) -> Result<(), Stop> {
        self.runs.set(self.runs.get() + 1);
        let trial = match (needs_answer, self.peer) {
            (false, _) => Trial::unjudged(self.oracle(), crate::space::Input::new(self.problem, cases))?,
            (true, None) => Trial::new(
                self.oracle(),
                crate::space::Input::new(self.problem, cases),
                crate::oracle::Effort::Thorough,
            )?,
            (true, Some(peer)) => Trial::new(
                self.oracle(),
                crate::space::Input::new(self.problem, cases),
                crate::oracle::Effort::Quick,
            )?
            .or_ask(&*peer.runner),
        };
        trial.verdict(&*self.solver.runner, Patience::Full).map(drop)
    }
}
