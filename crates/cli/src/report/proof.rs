//! How far a proof is, and what it covers.

use dissent_proof::{Bounds, ProofRecord, SizeProgress, Stage};

pub struct ProofSummary {
    pub record: ProofRecord,
    /// One stage for each size.
    pub stages: Vec<Stage>,
    /// Whether the problem's answers are numbers, so that their sums are shown.
    pub has_sums: bool,
    /// For a proof that goes as far as it can, the largest bounds that it has finished.
    pub reached: Option<Bounds>,
    pub not_covered: Vec<String>,
    /// Where the record is, if it was kept.
    pub path: Option<String>,
    /// The inputs that earlier runs had checked.
    pub earlier_inputs: u64,
    /// The number of shards whose records were added up.
    pub confirmed_from: Option<u64>,
}

impl ProofSummary {
    /// Of a proof with no end, the sizes that are finished and the next.
    pub(super) fn sizes(&self) -> impl Iterator<Item = (&SizeProgress, &Stage)> {
        let finished = self.record.sizes.iter().take_while(|size| size.units_done == size.units).count();
        let shown = if self.reached.is_some() { finished + 1 } else { usize::MAX };
        self.record.sizes.iter().zip(&self.stages).take(shown)
    }
}
