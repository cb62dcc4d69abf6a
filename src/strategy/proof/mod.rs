//! Proof by exhaustion: every input up to a size, in units that can be split, resumed and added up.

mod ledger;
mod provable;

use std::cell::Cell;
use std::path::Path;
use std::sync::Mutex;
use std::time::Duration;

pub use provable::{Demand, ProofRule, Provable, Stage, Sums, Unproved, demand_known, inputs_in_equal_units};

use self::ledger::{Ledger, Unit};
use super::{Bench, Origin, Remarks, Step, Strategy, Tried, Whole};
use crate::oracle::ByRule;
use crate::space::Space;
use crate::store::{Bounds, ProofRecord};
use crate::work::{Deadline, Halt, Shard, locked};

pub struct ProofPlan<'a> {
    pub stages: &'a [Stage],
    pub jobs: usize,
    pub time: Option<Duration>,
    /// Where the record is kept.
    pub path: &'a Path,
}

pub struct Proof<'a, C> {
    problem: &'a dyn Provable<C>,
    stages: &'a [Stage],
    bounds: Bounds,
    shard: Shard,
    jobs: usize,
    deadline: Deadline,
    ledger: Mutex<Ledger<'a>>,
}

impl<'a, C> Proof<'a, C> {
    /// Carries on from `record`, and keeps it up to date. The plan's time counts from now.
    pub fn new(problem: &'a dyn Provable<C>, plan: &ProofPlan<'a>, record: &'a mut ProofRecord) -> Self {
        Self {
            problem,
            stages: plan.stages,
            bounds: record.bounds(),
            shard: record.shard,
            jobs: plan.jobs,
            deadline: Deadline::after(plan.time),
            ledger: Mutex::new(Ledger::new(record, plan.path)),
        }
    }

    fn prove<S>(&self, bench: &mut dyn Bench<S>, unit: Unit) -> Result<Sums, Unproved>
    where
        S: Space<Case = C, Answer = u32>,
    {
        let mut sums = Sums::default();
        let demand = &mut |cases: &[C], rule: ProofRule| {
            sums += hold_to_rule(bench, cases, rule, unit.number)?;
            Ok(())
        };
        let index = self.shard.index_at(unit.position);
        self.problem.prove_unit(&self.stages[unit.stage], self.bounds, index, demand)?;
        Ok(sums)
    }
}

impl<S: Space<Answer = u32>> Strategy<S> for Proof<'_, S::Case> {
    fn activity(&self) -> &'static str {
        "proving"
    }

    fn jobs(&self) -> usize {
        self.jobs
    }

    fn step(&self, bench: &mut dyn Bench<S>) -> Result<Step, Halt> {
        if self.deadline.has_passed() {
            return Ok(Step::Finished);
        }
        let Some(unit) = locked(&self.ledger).claim() else { return Ok(Step::Finished) };
        let proved = self.prove(bench, unit);
        locked(&self.ledger).enter(unit, proved.as_ref().ok().copied());
        match proved {
            Ok(_) => Ok(Step::Took(1)),
            Err(Unproved::Refuted) => Ok(Step::Finished),
            Err(Unproved::Halt(halt)) => Err(halt),
        }
    }

    fn conclude(&self) -> Remarks {
        Remarks { warnings: locked(&self.ledger).close().into_iter().collect(), troubles: Vec::new() }
    }
}

/// Runs the solver with the rule as its oracle.
fn hold_to_rule<S: Space<Answer = u32>>(
    bench: &mut dyn Bench<S>,
    cases: &[S::Case],
    rule: ProofRule,
    number: u64,
) -> Result<Sums, Unproved> {
    let sums = Cell::new(None);
    let oracle = &ByRule(|answers: &[u32]| {
        sums.set(rule(answers));
        sums.get().is_some()
    });
    let origin = &Origin::Given("the proof".to_owned());
    match bench.try_whole(Whole { is_tallied: false, ..Whole::new(cases, number, origin, oracle) }) {
        Ok(Tried::Settled) => Err(Unproved::Refuted),
        Ok(_) => sums.get().ok_or(Unproved::Refuted),
        Err(halt) => Err(Unproved::Halt(halt)),
    }
}
