//! How a program was run where it did not have to be started anew.

/// From the fastest to the surest.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Step {
    SameProcess,
    Fork,
    Fresh,
}

impl Step {
    /// As in reports, so for good.
    pub fn name(self) -> &'static str {
        match self {
            Self::SameProcess => "same-process",
            Self::Fork => "fork",
            Self::Fresh => "fresh",
        }
    }
}

#[derive(Debug, Clone)]
pub struct Route {
    /// The one that it ended at.
    pub step: Step,
    /// Why that is not the fastest.
    pub reason: Option<String>,
    pub warm_runs: u64,
    /// Whether a fresh run has contradicted one of those.
    pub has_differed: bool,
}
