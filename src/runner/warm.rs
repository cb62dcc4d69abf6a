//! Proposes from warm runs of a program, and decides by fresh ones.

use std::sync::Arc;
use std::time::Duration;

use super::program::{Order, Program};
use super::{Ask, FreshProcess, Identity, Outcome, Route, Runner, Terms, Tracer};
use crate::space::{Input, Space};

pub struct WarmProcess(FreshProcess);

impl WarmProcess {
    pub fn new(program: Arc<Program>) -> Self {
        Self(FreshProcess::new(program))
    }

    fn fresh<S: Space>(&self) -> &impl Runner<S> {
        &self.0
    }
}

impl<S: Space> Runner<S> for WarmProcess {
    fn run(&self, input: &Input<S>, terms: Terms) -> Outcome<S::Answer> {
        self.0.run(input, terms)
    }

    fn can_propose(&self) -> bool {
        self.0.program.can_propose()
    }

    fn propose(&self, asks: &[Ask<S>]) -> Vec<Option<Outcome<S::Answer>>> {
        let orders: Vec<Order> = asks.iter().map(|&(input, terms)| self.0.order(input, terms)).collect();
        let proposals = self.0.program.propose(&orders).into_iter();
        proposals.map(|proposal| Some(proposal?.successful().map(Into::into).map_err(Into::into))).collect()
    }

    fn route(&self) -> Option<Route> {
        self.0.program.route()
    }

    fn tracer(&self) -> Result<Box<dyn Tracer>, String> {
        self.fresh::<S>().tracer()
    }

    fn reads_files(&self) -> bool {
        self.fresh::<S>().reads_files()
    }

    fn time_limit(&self) -> Option<Duration> {
        self.fresh::<S>().time_limit()
    }

    fn startup(&self) -> Duration {
        self.fresh::<S>().startup()
    }

    fn runs_to_confirm(&self) -> usize {
        self.fresh::<S>().runs_to_confirm()
    }

    fn identity(&self) -> Result<Identity, String> {
        self.fresh::<S>().identity()
    }
}
