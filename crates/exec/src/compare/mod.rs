mod checker;
mod kattis;

pub use checker::Checker;
pub use kattis::KattisDefault;
