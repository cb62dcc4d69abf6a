//! How a program was run where it did not have to be started anew.

/// The ways to run a program, from the fastest to the safest.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FallbackLevel {
    SameProcess,
    Fork,
    Fresh,
}

impl FallbackLevel {
    /// The name in reports, which must never change.
    pub fn name(self) -> &'static str {
        match self {
            Self::SameProcess => "same-process",
            Self::Fork => "fork",
            Self::Fresh => "fresh",
        }
    }
}

#[derive(Debug, Clone)]
pub struct WarmStatus {
    /// The level that the program ended at.
    pub level: FallbackLevel,
    /// Why that level is not the fastest.
    pub reason: Option<String>,
    pub warm_runs: u64,
    /// Whether a fresh run has contradicted a warm one.
    pub has_differed: bool,
}
