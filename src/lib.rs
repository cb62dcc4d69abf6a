//! Finds the smallest input on which a fast solver and a naive one disagree, and keeps it so that
//! the bug stays fixed.
//!
//! Give two functions to [`compare`], or with a generator to [`compare_on`]. That gives you seeded search on
//! all cores, shrinking, a regression corpus and a cargo-fuzz target.
//!
//! ```
//! let by_bits = |&n: &u32| n & n.wrapping_sub(1) == 0 && n != 0;
//! dissent::compare(by_bits, |&n| (0..32).any(|power| n == 1 << power)).run();
//! ```
//!
//! # A problem with a format of its own
//!
//! Where inputs are files, as on a judge, implement [`Problem`] and hand it to a [`Harness`] with your solver.
//!
//! ```
//! use dissent::{Choices, Harness, Problem, ReadError, Reader, Shrinker};
//!
//! /// The largest of some numbers.
//! struct Maximum;
//!
//! impl Problem for Maximum {
//!     type Case = Vec<i64>;
//!     type Answer = i64;
//!
//!     fn name(&self) -> &str { "maximum" }
//!     fn max_size(&self) -> usize { 1000 }
//!     fn size(&self, case: &Vec<i64>) -> usize { case.len() }
//!
//!     fn generate(&self, choices: &mut Choices, size: usize) -> Vec<i64> {
//!         (0..size).map(|_| choices.edgy(-100..=100)).collect()
//!     }
//!
//!     fn shrink(&self, shrinker: &mut Shrinker<Vec<i64>>) {
//!         shrinker.list(|case| case);
//!         shrinker.integers(|case| case, 0);
//!     }
//!
//!     fn read(&self, reader: &mut Reader) -> Result<Vec<i64>, ReadError> {
//!         let n = reader.integer("n", 1..=1000)?;
//!         (0..n).map(|_| reader.integer("a number", -100..=100)).collect()
//!     }
//!
//!     fn write(&self, case: &Vec<i64>, text: &mut String) {
//!         let numbers: Vec<String> = case.iter().map(i64::to_string).collect();
//!         *text += &format!("{}\n{}\n", case.len(), numbers.join(" "));
//!     }
//!
//!     fn reference(&self, case: &Vec<i64>) -> Option<i64> {
//!         case.iter().copied().max()
//!     }
//! }
//!
//! let starts_from_zero = |case: &Vec<i64>| case.iter().fold(0, |most, &number| number.max(most));
//! # let corpus = tempfile::tempdir().unwrap();
//! let failure = Harness::new(Maximum, starts_from_zero).corpus(&corpus).seed(1).check().unwrap_err();
//! assert_eq!(failure.input(), Some("1\n-1\n"));
//! ```
//!
//! # Features
//!
//! | Feature | Adds |
//! |---|---|
//! | `cli` | The `dissent` command |
//! | `arbitrary` | [`compare`], and that crate's `Arbitrary` for [`CheeseGrid`] and [`StickGrid`] |
//! | `quickcheck` | That crate's `Arbitrary` for the same two |
//!
//! All are on by default. For the library alone, use `default-features = false, features = ["arbitrary"]`.

// Much of the engine serves only the command.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

#[cfg(all(feature = "programs", not(unix)))]
compile_error!(
    "the `dissent` command needs Linux or another Unix; on Windows use WSL, or the library without default features"
);

mod api;
#[allow(missing_docs, reason = "most of it is public only through `internals`")]
mod builtin;
#[cfg(feature = "cli")]
mod cli;
mod diagnostic;
mod engine;
#[cfg(feature = "programs")]
mod load;
mod oracle;
#[cfg(feature = "programs")]
mod package;
mod problem;
#[cfg(feature = "cli")]
mod report;
mod runner;
#[allow(missing_docs, reason = "most of it is public only through `internals`")]
mod space;
mod store;
mod strategy;
mod task;
mod text;
mod work;

#[cfg(feature = "arbitrary")]
pub use api::compare;
pub use api::{Comparison, Failure, Harness, Summary, compare_on, out_of_reach};
pub use builtin::fatmouse::{CheeseGrid, FatMouse};
pub use builtin::square_destroyer::{SquareDestroyer, StickGrid};
pub use problem::Problem;
pub use space::{Choices, Layout, Shrinker};
pub use text::{ReadError, Reader};

/// What this repository's binary, tests, benchmarks and fuzz targets need. Any release may change it.
#[doc(hidden)]
pub mod internals {
    pub use crate::builtin::{BuiltIn, fatmouse, square_destroyer};
    #[cfg(feature = "cli")]
    pub use crate::cli::main;
    pub use crate::space::{
        CaseId, Counting, Scaling, Space, Ticket, ValueProfile, candidates, decode_bytes, fit_in_one_file,
        generated, read_all, smallest_within, write_all,
    };
    #[cfg(feature = "programs")]
    pub use crate::{
        load::described_in,
        space::{Described, Horizon, Mutation, Pattern, Stance, Unlearned, learn},
    };
}
