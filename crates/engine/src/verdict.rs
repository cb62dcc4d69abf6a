//! What a run comes to, for every command and for the library.

use crate::diagnostic::{Advice, Diagnostic};
use crate::work::is_out_of_time;

/// The verdicts, each outranking those before it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// What was asked for was done, and nothing is in doubt.
    Pass,
    /// A [`Doubt`] keeps the run from passing, and nothing has failed.
    Undecided,
    /// A solver is wrong on a legal input.
    Fail,
    /// The set-up is broken, so nothing that the run says can be trusted.
    Error,
}

impl Verdict {
    /// The name in reports, which must never change.
    pub fn name(self) -> &'static str {
        match self {
            Self::Pass => "pass",
            Self::Undecided => "undecided",
            Self::Fail => "fail",
            Self::Error => "error",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        [Self::Pass, Self::Undecided, Self::Fail, Self::Error]
            .into_iter()
            .find(|verdict| verdict.name() == name)
    }
}

/// Something that keeps a run from either passing or failing.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Doubt {
    pub kind: DoubtKind,
    /// The fact, with advice on what would settle it.
    pub diagnostic: Diagnostic,
    pub example: Option<Example>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DoubtKind {
    /// A search has tried too little.
    Evidence,
    /// Work that was asked for is not done.
    Unfinished,
    /// A solver fails on an input that may be illegal.
    Legality,
    /// Outputs differ in a way that some judges allow.
    Form,
    /// What judges the outputs cannot be relied on.
    Judge,
    /// The compiler says that a variable is read before it has a value.
    Uninitialized,
}

/// The input that a doubt is about.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Example {
    pub input: String,
    pub expected: Option<String>,
    pub actual: Option<String>,
    pub detail: String,
}

impl Doubt {
    pub fn new(kind: DoubtKind, diagnostic: impl Into<Diagnostic>) -> Self {
        Self { kind, diagnostic: diagnostic.into(), example: None }
    }

    /// The doubt of a run that Ctrl-C or its bound in time has stopped.
    pub fn interrupted() -> Self {
        if is_out_of_time() {
            let fact = "the time ran out, and programs that were still running were stopped".to_owned();
            return Self::new(DoubtKind::Unfinished, Diagnostic::Advised(fact, Advice::MoreTimeToFinish));
        }
        Self::new(DoubtKind::Unfinished, "the run was interrupted; let it go on to its end")
    }
}

impl DoubtKind {
    /// The name in reports, which must never change.
    pub fn name(self) -> &'static str {
        match self {
            Self::Evidence => "evidence",
            Self::Unfinished => "unfinished",
            Self::Legality => "legality",
            Self::Form => "form",
            Self::Judge => "judge",
            Self::Uninitialized => "uninitialized",
        }
    }
}
