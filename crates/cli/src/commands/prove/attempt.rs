//! One run's work on a proof: where it resumes, how far it gets, and what there is to say of that.

use std::mem;
use std::path::PathBuf;
use std::time::Duration;

use dissent_engine::diagnostic::Diagnostic;
use dissent_engine::execution::{Results, Run};
use dissent_engine::space::Space;
use dissent_engine::store::fingerprint;
use dissent_engine::task::CheckedInputs;
use dissent_engine::text::counted;
use dissent_engine::verdict::{Doubt, DoubtKind, Verdict};
use dissent_engine::work::interrupted;
use dissent_proof::{
    Forecast, Method, ProofClaim, ProofPlan, ProofRecord, RepeatedProof, add_up_shards, repeat_each_size,
};

use super::Prove;
use crate::load::Subject;
use crate::progress::Goal;
use crate::report::{ProofSummary, Section};
use crate::session::Session;
use crate::task;

/// A checked build is slow, and gets this long. It gets the longer time if that is likely to do for all inputs.
const CHECKED_TIME: Duration = Duration::from_secs(5);
const CHECKED_TIME_FOR_FEW: Duration = Duration::from_secs(30);
const FEW_INPUTS: f64 = 2000.0;
const UNFINISHED: &str = "the proof is not complete; the same command resumes it";
const OTHER_SEEDS: &str = "other hash seeds and random draws than those that were tried";

pub struct Attempt<'a, S: Space> {
    args: &'a Prove,
    session: &'a Session<'a, S>,
    method: &'a dyn Method<S>,
    folder: PathBuf,
    pub record: ProofRecord,
    /// This is false for a proof that was asked only to go as far as it can.
    pub has_an_end: bool,
    earlier_inputs: u64,
    /// The number of shards whose records were added up.
    confirmed_from: Option<u64>,
}

impl<'a, S: Space> Attempt<'a, S> {
    pub fn not_started(
        args: &'a Prove,
        session: &'a Session<S>,
        subject: &dyn Subject<S>,
        method: &'a dyn Method<S>,
    ) -> Result<Self, String> {
        let identities =
            session.solvers.iter().map(|it| it.runner.identity()).collect::<Result<Vec<_>, _>>()?;
        let claim = ProofClaim {
            problem: subject.corpus_name().to_owned(),
            solver: Vec::from_iter(session.solvers.iter().map(|solver| solver.name.as_str())).join(", "),
            build: fingerprint(&Vec::from_iter(identities.iter().flat_map(|it| &it.command))),
            modules: Some(fingerprint(&Vec::from_iter(identities.iter().flat_map(|it| &it.modules)))),
            judges: subject.user_defined().and_then(|problem| problem.fingerprint(&args.reporting.options())),
            bounds: method.bounds(),
        };
        let record =
            ProofRecord::new(claim, args.shard, method.stages().iter().map(|stage| (stage.n, stage.units)));
        Ok(Self {
            args,
            session,
            method,
            folder: session.corpus.proofs_folder(),
            record,
            has_an_end: true,
            earlier_inputs: 0,
            confirmed_from: None,
        })
    }

    /// Goes on from this shard's record or, with `--confirm`, adds up those of all.
    pub fn take_up_records(&mut self) -> Result<(), String> {
        let census = &|shard, stage, units| self.method.inputs_in(shard, stage, units);
        let path = self.record.path(&self.folder);
        if self.args.confirm {
            self.confirmed_from = Some(add_up_shards(&mut self.record, &self.folder, census)?);
            if self.record.rests_on_silence() {
                let silence = Diagnostic::Silent { solver: self.record.solver().to_owned() };
                return Err(self.session.worded(&silence));
            }
        } else if self.args.restart {
            // If the old record were left, `--confirm` would count it even if this run failed.
            self.record.take_back(&path)?;
        } else {
            self.record = self.record.clone().resumed(&path, census)?;
        }
        self.earlier_inputs = self.record.inputs();
        Ok(())
    }

    pub fn with_advice(&self, refusal: String) -> String {
        if self.args.confirm || self.args.restart {
            refusal
        } else {
            format!("{refusal}; use --restart to begin again")
        }
    }

    /// Goes on with the proof. `steps_done` says how far the progress bar is at the start.
    pub fn advance(
        &mut self,
        goal: Goal,
        steps_done: u64,
        forecast: Option<Forecast>,
    ) -> Result<Section, String> {
        let Self { args, session, method, has_an_end, .. } = *self;
        if args.confirm {
            return session.run(goal, |_| Ok(Results::default()));
        }
        let try_on = &|run: &mut Run<S>| {
            let budget = run.job().budget;
            let inputs: Option<f64> = method.stages().iter().map(|stage| stage.estimate).sum();
            let usual =
                if inputs.is_some_and(|it| it <= FEW_INPUTS) { CHECKED_TIME_FOR_FEW } else { CHECKED_TIME };
            let time = budget.search.map_or(usual, |time| time.min(usual));
            if has_an_end {
                repeat_each_size(run, method, args.shard, time);
            } else {
                run.follow_despite_error(
                    &RepeatedProof::new(method, args.shard, budget.deadline(time)),
                    &run.open_solvers(),
                );
            }
        };
        let path = &self.record.path(&self.folder);
        let mut is_repeated = false;
        let section = session.run_checked(goal, &CheckedInputs { try_on, saves: true }, |job| {
            // The session repeats a task when its passes are in doubt.
            if mem::replace(&mut is_repeated, true) {
                self.record.take_back(path)?;
                self.earlier_inputs = 0;
            } else {
                job.monitor.advance(steps_done);
            }
            let plan = ProofPlan { jobs: args.reporting.jobs(), path };
            Ok(task::prove(job, method, plan, &mut self.record, forecast))
        })?;
        // A later run goes by the record, and would not meet again what has kept this one from passing.
        let has_let_pass = section.results.doubts.iter().any(|doubt| doubt.kind == DoubtKind::Form);
        let is_complete_without_a_pass =
            section.results.verdict() != Verdict::Pass && self.record.is_complete();
        if has_let_pass || is_complete_without_a_pass {
            self.record.take_back(path)?;
        }
        Ok(section)
    }

    pub fn summary(self, results: &mut Results) -> ProofSummary {
        let Self { method, record, earlier_inputs, confirmed_from, session, has_an_end, .. } = self;
        if (has_an_end || interrupted()) && !record.is_complete() && results.verdict() == Verdict::Pass {
            results.add_doubt(Doubt::new(DoubtKind::Unfinished, UNFINISHED));
        }
        let may_use_chance =
            session.solvers.iter().filter_map(|it| it.runner.program()).any(|it| it.may_use_chance());
        let checked = results.tallies.iter().filter_map(|tally| tally.checked).min();
        let unchecked = checked.filter(|&checked| checked < record.inputs()).map(|checked| {
            format!(
                "undefined behaviour, except on the {} that a checked build ran",
                counted(checked, "input")
            )
        });
        let path = record.path(&self.folder);
        ProofSummary {
            stages: method.stages().to_vec(),
            not_covered: method
                .not_covered(&record)
                .into_iter()
                .chain(may_use_chance.then(|| OTHER_SEEDS.to_owned()))
                .chain(unchecked)
                .collect(),
            path: path.exists().then(|| path.display().to_string()),
            has_sums: true,
            reached: None,
            record,
            earlier_inputs,
            confirmed_from,
        }
    }
}
