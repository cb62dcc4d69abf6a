//! From names, flags, problem files and packages to a job: a space, an oracle and runners.

mod any;
mod beside;
mod builtin;
mod cph;
mod doubted;
mod naming;
mod package;
mod problem_file;
mod samples;
mod solvers;
mod statement;
mod structure;
mod subject;
#[cfg(test)]
mod tests;
mod unread;

pub use any::{AnyBuiltIn, AnySubject};
pub(crate) use any::{with_built_in, with_subject};
pub use beside::{AlwaysTaken, Operands};
pub use doubted::turn_into_doubts;
pub use naming::{Flag, JudgedInputs, Naming, Opening};
pub use package::{AnyPackage, OpenPackage, Packaged, with_inputs};
pub use problem_file::{GIVE_A_CHECKER, described_in};
pub use samples::{description_like, sample_files};
pub use solvers::{SolverOptions, may_be_a_program, solvers};
pub use statement::{description_of, further_samples, keys_of_a_statement, read_statement};
pub use structure::UserSpace;
pub use subject::{Guess, GuessSource, ProgramStatus, SlowReference, Subject, UserDefined};
pub use unread::shown_entries;

/// The name by which a problem file is found in a folder.
pub const PROBLEM_FILE: &str = "problem.toml";
