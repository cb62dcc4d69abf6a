//! How sure it is that an input which the harness has made is a legal one.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Legality {
    Stated,
    /// The user's generator may keep rules that the description lacks.
    PartlyStated,
    /// The generator's inputs are legal, and shrinking goes by what was learned from them.
    GuessedForShrinking,
    /// All inputs come from a description that was learned from samples.
    Guessed,
}

impl Legality {
    /// Then an input on which the reference crashes is taken to be illegal.
    pub fn is_guessed(self) -> bool {
        matches!(self, Self::GuessedForShrinking | Self::Guessed)
    }

    /// The program that rejects generated inputs.
    pub fn gatekeeper(self) -> &'static str {
        if self == Self::Guessed { "reference" } else { "validator" }
    }
}
