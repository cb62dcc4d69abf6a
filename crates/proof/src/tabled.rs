//! The proof of a built-in problem, which lists its inputs together with their right answers.

use dissent_engine::oracle::KnownAnswers;
use dissent_engine::space::Space;
use dissent_engine::strategy::{Executor, InputResult, Origin, WholeInput};
use dissent_engine::work::Shard;

use crate::record::{Bounds, ProofRecord};
use crate::{Assignment, Method, Provable, Scope, Stage, Sums, Unproved};

pub struct Tabled<'a, C> {
    problem: &'a dyn Provable<C>,
    scope: Scope,
    stages: Vec<Stage>,
}

impl<'a, C> Tabled<'a, C> {
    pub fn new(problem: &'a dyn Provable<C>, scope: Scope) -> Result<Self, String> {
        Ok(Self { problem, scope, stages: problem.stages(scope)? })
    }
}

impl<S: Space<Answer = u32>> Method<S> for Tabled<'_, S::Case> {
    fn bounds(&self) -> Bounds {
        self.scope.bounds
    }

    fn stages(&self) -> &[Stage] {
        &self.stages
    }

    fn prove(&self, executor: &mut dyn Executor<S>, unit: Assignment) -> Result<Sums, Unproved> {
        let mut sums = Sums::default();
        let demand = &mut |cases: &[S::Case], known: &[u32]| {
            compare_with_table(executor, cases, known, unit.number)?;
            sums +=
                Sums { inputs: cases.len() as u64, answer_sum: known.iter().copied().map(u64::from).sum() };
            Ok(())
        };
        self.problem.prove_unit(&self.stages[unit.stage], self.scope, unit.index, demand)?;
        Ok(sums)
    }

    fn inputs_in(&self, shard: Shard, stage: usize, units: u64) -> Option<u64> {
        self.problem.inputs_in(&self.stages[stage], self.scope, shard, units)
    }

    fn not_covered(&self, _: &ProofRecord) -> Vec<String> {
        self.problem.not_covered(self.scope)
    }
}

fn compare_with_table<S: Space<Answer = u32>>(
    executor: &mut dyn Executor<S>,
    cases: &[S::Case],
    known: &[u32],
    number: u64,
) -> Result<(), Unproved> {
    let origin = &Origin::Given("the proof".to_owned());
    let oracle = &KnownAnswers(known);
    match executor
        .try_whole(WholeInput { is_tallied: false, ..WholeInput::new(cases, number, origin, oracle) })?
    {
        InputResult::Passed => Ok(()),
        _ => Err(Unproved::Refuted),
    }
}
