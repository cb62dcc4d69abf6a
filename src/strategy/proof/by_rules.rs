//! The proof of a built-in problem, whose solver is held to rules of the problem's own.

use std::cell::Cell;

use super::{Assignment, Method, ProofRule, Provable, Stage, Sums, Unproved};
use crate::oracle::ByRule;
use crate::space::Space;
use crate::store::{Bounds, Due, ProofRecord};
use crate::strategy::{Bench, Origin, Tried, Whole};
use crate::work::Shard;

pub struct ByRules<'a, C> {
    problem: &'a dyn Provable<C>,
    bounds: Bounds,
    is_program: bool,
    stages: Vec<Stage>,
}

impl<'a, C> ByRules<'a, C> {
    pub fn new(problem: &'a dyn Provable<C>, bounds: Bounds, is_program: bool) -> Result<Self, String> {
        Ok(Self { problem, bounds, is_program, stages: problem.stages(bounds, is_program)? })
    }
}

impl<S: Space<Answer = u32>> Method<S> for ByRules<'_, S::Case> {
    fn bounds(&self) -> Bounds {
        self.bounds
    }

    fn stages(&self) -> &[Stage] {
        &self.stages
    }

    fn prove(&self, bench: &mut dyn Bench<S>, unit: Assignment) -> Result<Sums, Unproved> {
        let mut sums = Sums::default();
        let demand = &mut |cases: &[S::Case], rule: ProofRule| {
            sums += hold_to_rule(bench, cases, rule, unit.number)?;
            Ok(())
        };
        self.problem.prove_unit(&self.stages[unit.stage], self.bounds, unit.index, demand)?;
        Ok(sums)
    }

    fn inputs_in(&self, shard: Shard, stage: usize, units: u64) -> Due {
        self.problem.inputs_in(&self.stages[stage], self.bounds, shard, units).map_or(Due::Some, Due::Exactly)
    }

    fn not_covered(&self, _: &ProofRecord) -> Vec<String> {
        self.problem.not_covered(self.bounds, self.is_program)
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
    match bench.try_whole(Whole { is_tallied: false, ..Whole::new(cases, number, origin, oracle) })? {
        Tried::Settled => Err(Unproved::Refuted),
        _ => sums.get().ok_or(Unproved::Refuted),
    }
}
