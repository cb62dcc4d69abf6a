//! One run's work on a proof: where it resumes, how far it gets, and what there is to say of that.

use std::path::PathBuf;

use dissent_engine::diagnostic::Diagnostic;
use dissent_engine::execution::{Job, Results};
use dissent_engine::space::Space;
use dissent_engine::store::fingerprint;
use dissent_engine::work::interrupted;
use dissent_proof::{Forecast, Method, ProofClaim, ProofPlan, ProofRecord, add_up_shards};

use super::Prove;
use crate::load::Subject;
use crate::report::ProofSummary;
use crate::session::Session;
use crate::task;

pub struct Attempt<'a, S: Space> {
    args: &'a Prove,
    session: &'a Session<'a, S>,
    method: &'a dyn Method<S>,
    folder: PathBuf,
    pub record: ProofRecord,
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

    pub fn advance(&mut self, job: &Job<S>, forecast: Option<Forecast>) -> Results {
        if self.args.confirm {
            return Results::default();
        }
        let plan = ProofPlan { jobs: self.args.reporting.jobs(), path: &self.record.path(&self.folder) };
        task::prove(job, self.method, plan, &mut self.record, forecast)
    }

    pub fn summary(self, results: &mut Results) -> ProofSummary {
        let Self { method, record, earlier_inputs, confirmed_from, .. } = self;
        if interrupted() && !record.is_complete() && results.findings.is_empty() {
            results.errors.push("the proof was interrupted; the same command resumes it".into());
        }
        let path = record.path(&self.folder);
        ProofSummary {
            stages: method.stages().to_vec(),
            not_covered: method.not_covered(&record),
            path: path.exists().then(|| path.display().to_string()),
            has_sums: true,
            reached: None,
            record,
            earlier_inputs,
            confirmed_from,
        }
    }
}
