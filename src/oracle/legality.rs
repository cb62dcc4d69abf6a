//! How sure it is that an input which the harness has made is a legal one.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Legality {
    /// Of an input as it was generated.
    pub generated: Basis,
    /// Of one that shrinking has edited.
    pub edited: Basis,
}

/// What says that an input is legal.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Basis {
    /// The user's description, validator or generator.
    Stated,
    /// A description that may lack rules which the user's generator keeps.
    PartlyStated,
    /// A description that was learned. An input on which the reference crashes is then taken to be illegal.
    Guessed,
}

impl Legality {
    pub const STATED: Self = Self { generated: Basis::Stated, edited: Basis::Stated };

    /// The program that rejects generated inputs.
    pub fn gatekeeper(self) -> &'static str {
        if self.generated == Basis::Guessed { "reference" } else { "validator" }
    }
}
