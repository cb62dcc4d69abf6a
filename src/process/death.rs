//! A call that has hung or crashed.

use dissent_engine::runner::FailureKind;
use dissent_engine::text::labelled;

use crate::api::Failure;
use crate::judging::Culprit;
use crate::recorded::input_in;

#[derive(Clone)]
pub struct Death {
    pub culprit: Culprit,
    /// The kind is that of too much memory where the process has grown, which may have been another thread's doing.
    pub kind: FailureKind,
    pub detail: String,
    /// The case as its space writes it. It is empty if the generator has died.
    pub input: String,
}

impl Death {
    /// A call that takes ever more memory is an endless loop like any other.
    pub fn reported_kind(&self) -> FailureKind {
        if self.kind == FailureKind::Memory { FailureKind::Timeout } else { self.kind }
    }

    /// The report where nothing more can be found out.
    pub fn as_failure(&self) -> Failure {
        let who = match self.culprit {
            Culprit::Generator => "the generator, `assume` or the model",
            culprit => culprit.role().name(),
        };
        let evidence = labelled("input", &input_in(&self.input)) + &labelled("detail", &self.detail);
        Failure::error(format!("{who}: {}\n{evidence}", self.reported_kind()))
    }
}
