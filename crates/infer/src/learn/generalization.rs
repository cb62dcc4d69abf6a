//! What a learned description is for, and so how far it goes beyond the examples.

/// How surprising the examples would be without some rule: minus the logarithm of their chance.
pub type Evidence = f64;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Generalization {
    /// For telling a finding from a doubt: every range, and every rule that holds, stays as it was seen.
    Exact,
    /// For shrinking, where an illegal input would mislead: counts may go lower, and all else stays as it was seen.
    Seen,
    /// For generating from a few samples: limits are rounded outward, and a rule has to be more than luck.
    Rounded,
}

impl Generalization {
    pub fn keeps_to_examples(self) -> bool {
        self != Self::Rounded
    }

    pub fn believes(self, evidence: Evidence) -> bool {
        const ONE_IN_FIVE: Evidence = 1.6;
        evidence > if self.keeps_to_examples() { 0.0 } else { ONE_IN_FIVE }
    }
}

/// The evidence of this many tosses of a coin that all fell the same way.
pub fn coin_tosses(tosses: usize) -> Evidence {
    tosses as f64 * std::f64::consts::LN_2
}
