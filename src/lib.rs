//! Finds the smallest input on which a fast solver and a naive one disagree, and keeps it so that
//! the bug stays fixed.
//!
//! Give two functions to [`compare`], or with a generator to [`compare_on`], or a data structure and its [`model`]. That
//! gives you seeded search on all cores, shrinking, a regression corpus, and fuzzing by `dissent fuzz --test NAME`.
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
//! | `problems` | [`FatMouse`] and [`SquareDestroyer`] |
//! | `arbitrary` | [`compare`], [`call`], [`printed`] and [`Choices::any`], and that crate's `Arbitrary` for [`CheeseGrid`] and [`StickGrid`] |
//! | `quickcheck` | [`Choices::quickcheck`], and that crate's `Arbitrary` for the same two |
//!
//! All are on by default. For the library alone, use `default-features = false, features = ["arbitrary"]`.

#![warn(missing_docs)]

// A call goes through these in turn. `api` has what the user builds. `process` gives it to the engine, in this process or
// in a child. `recorded` makes and shrinks the inputs, `judging` calls the functions, and `report` words a finding.
mod api;
mod debug_text;
mod judging;
mod outcome;
mod process;
mod recorded;
mod report;
mod settings;

pub use api::{Comparison, Harness, Input, Model, Step, WithoutEq, compare_on, model, step};
#[cfg(feature = "arbitrary")]
pub use api::{Printed, call, compare, printed};
pub use dissent_engine::problem::Problem;
pub use dissent_engine::space::{Choices, Layout, Shrinker};
pub use dissent_engine::text::{ReadError, Reader};
#[cfg(feature = "problems")]
pub use dissent_problems::fatmouse::{CheeseGrid, FatMouse};
#[cfg(feature = "problems")]
pub use dissent_problems::square_destroyer::{SquareDestroyer, StickGrid};
pub use judging::out_of_reach;
pub use outcome::{Failure, Summary};
