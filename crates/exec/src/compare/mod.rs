//! The ways to judge a program's output beyond equal tokens.

mod allowed;
mod checker;
mod junk;
mod kattis;
mod lenient;
mod other_answer;

pub use allowed::AllowedTokens;
pub use checker::Checker;
pub use junk::{JUNK_WORD, JunkTest, TestedChecker, junk_like};
pub use kattis::KattisDefault;
pub use lenient::{FormDifferences, Lenient, USUAL_TOLERANCE};
pub use other_answer::may_be_another_answer;
