//! The two built-in problems, [`fatmouse`] and [`square_destroyer`]. Each implements the library's `Problem` trait.
//!
//! | In each problem's folder | Holds |
//! |---|---|
//! | `grid` | A case, and the judge's format |
//! | `memo_dfs` or `bitmask_iddfs` | The fast solver |
//! | `reference` | The naive solver, which shares no logic with the fast one |
//! | `certificate` | Evidence for answers that are beyond the reference, and its checker |
//! | `generate_v1`, `shrink`, `draw` | Making, shrinking and showing cases |
//! | `mutants` | Planted bugs, which show that the harness can fail |
//! | `proof` | Every input up to a size |
//! | `small_numbers` or `geometry` | A fast reader for FatMouse; where the sticks and squares lie |
//!
//! `arbitrary` has the two types of case implement the traits of the `arbitrary` and `quickcheck` crates.

#[cfg(any(feature = "arbitrary", feature = "quickcheck"))]
mod arbitrary;
pub mod fatmouse;
pub mod square_destroyer;

use dissent_engine::problem::Problem;
use dissent_proof::Provable;

/// A problem that ships with its solvers, and with mutants that show that the harness can fail.
pub trait BuiltIn:
    Problem<Case: 'static, Answer = u32> + Provable<<Self as Problem>::Case> + Default
{
    const TITLE: &'static str;
    /// Its input, as a problem file would have it.
    const DESCRIPTION: &'static str;

    /// The real solvers, the default first.
    fn solvers() -> Vec<Named<Self::Case>>;

    fn mutants() -> Vec<Named<Self::Case>>;

    /// The real solvers, then the mutants.
    fn all() -> Vec<Named<Self::Case>> {
        Self::solvers().into_iter().chain(Self::mutants()).collect()
    }

    fn names() -> Vec<String> {
        Self::all().into_iter().map(|named| named.name).collect()
    }
}

/// A solver with its name and a line about it.
pub struct Named<C> {
    pub name: String,
    pub about: &'static str,
    pub solve: Box<dyn Fn(&C) -> u32 + Send + Sync>,
}

impl<C> Named<C> {
    fn new(name: &str, about: &'static str, solve: impl Fn(&C) -> u32 + Send + Sync + 'static) -> Self {
        Self { name: name.to_owned(), about, solve: Box::new(solve) }
    }

    fn mutant(name: &str, about: &'static str, solve: impl Fn(&C) -> u32 + Send + Sync + 'static) -> Self {
        Self::new(&format!("mutant:{name}"), about, solve)
    }
}
