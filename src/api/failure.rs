//! What a library user gets in place of a pass.

use std::fmt::{self, Debug, Display};
use std::path::Path;

use dissent_engine::diagnostic::{Advice, Diagnostic};
use dissent_engine::execution::Finding;
use dissent_engine::oracle::Role;
use dissent_engine::runner::FailureKind;
use dissent_engine::text::{counted, labelled, printable};

use super::advice::{for_a_comparison, for_a_harness};
use crate::recorded::input_in;

const POISONED: &str = "a panic on another input has poisoned a lock; take it with \
                        `unwrap_or_else(PoisonError::into_inner)` to see that one";

/// A finding, an error such as a damaged corpus entry, or a run that is undecided because it could try too little.
///
/// `Debug` prints the same report as `Display`, so `unwrap` in a test shows it.
pub struct Failure {
    finding: Option<Box<Finding>>,
    /// Labelled paragraphs that follow the finding's own.
    postscript: String,
    errors: Vec<Diagnostic>,
    wording: fn(Advice) -> Option<String>,
    /// Whether this came of a restart, so there is nothing more to do with its input.
    is_final: bool,
}

impl Failure {
    pub(super) fn new(finding: Option<Finding>, errors: Vec<Diagnostic>) -> Self {
        Self {
            finding: finding.map(Box::new),
            postscript: String::new(),
            errors,
            wording: for_a_harness,
            is_final: false,
        }
    }

    pub(super) fn error(error: impl Into<Diagnostic>) -> Self {
        Self::new(None, vec![error.into()])
    }

    /// The failing input, or `None` if this is an error and not a finding. From a [`Comparison`](crate::Comparison) it
    /// is the input's `Debug` text, and from a [`Harness`](crate::Harness) what the problem writes.
    pub fn input(&self) -> Option<&str> {
        Some(&self.finding.as_ref()?.input)
    }

    /// The corpus file that holds the input.
    pub fn path(&self) -> Option<&Path> {
        self.finding.as_ref()?.path.as_deref().map(Path::new)
    }

    /// The name of the generated case that failed, for [`Harness::repro`](crate::Harness::repro).
    pub fn case_id(&self) -> Option<&str> {
        self.finding.as_ref()?.case_id.as_deref()
    }

    pub(super) fn into_final(self) -> Self {
        Self { is_final: true, ..self }
    }

    pub(super) fn is_final(&self) -> bool {
        self.is_final
    }

    /// The failure as a comparison reports it. Its user knows nothing of choices or sizes, which the input's text and
    /// the count of its bytes include.
    pub(super) fn of_a_comparison(mut self) -> Self {
        self.wording = for_a_comparison;
        let Some(finding) = &mut self.finding else { return self };
        finding.input = input_in(&finding.input);
        if let runs @ 1.. = std::mem::take(&mut finding.shrink_runs) {
            self.postscript += &labelled("shrunk", &format!("in {}", counted(runs, "run")));
        }
        if (finding.failure.role, finding.failure.kind) == (Role::Reference, FailureKind::Timeout) {
            self.postscript +=
                &labelled("note", "if it is only slow on such inputs, call `dissent::out_of_reach()` in it");
        }
        if finding.failure.detail.contains("PoisonError") {
            self.postscript += &labelled("note", POISONED);
        }
        self
    }

    /// A comparison finds its cases again by the seed, and not by an id.
    pub(super) fn found_with(mut self, seed: u64) -> Self {
        if self.finding.as_mut().and_then(|finding| finding.case_id.take()).is_some() {
            self.postscript += &labelled("repro", &format!("DISSENT_SEED={seed}"));
        }
        self
    }

    /// The copy of a fuzz target that shrinks a fatal input must not leave an artifact of its own.
    #[track_caller]
    pub(super) fn end_fuzzing(&self) -> ! {
        #[cfg(unix)]
        if self.is_final && cfg!(fuzzing) {
            super::tell(&self.to_string());
            _ = rustix::process::kill_process(rustix::process::getpid(), rustix::process::Signal::KILL);
        }
        panic!("{self}");
    }
}

impl Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(finding) = &self.finding {
            write!(
                f,
                "{}\n{}",
                printable(&finding.headline()),
                printable(&finding.explanation(&self.wording))
            )?;
        }
        let errors: Vec<String> = self.errors.iter().map(|error| error.worded(&self.wording)).collect();
        write!(f, "{}{}", self.postscript, printable(&errors.join("\n")))
    }
}

impl Debug for Failure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl std::error::Error for Failure {}
