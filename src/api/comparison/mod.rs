//! Two closures, and what can be said about how to compare them.

mod buffer;
mod erased;
mod folder;
mod reach;
mod running;

use std::any::type_name_of_val;
use std::fmt::Debug;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;

use dissent_engine::space::Choices;

pub use self::reach::out_of_reach;
use super::settings::Settings;

/// A generator gives `None` for an input that is not to be run.
type Generator<'a, T> = Box<dyn Fn(&mut Choices) -> Option<T> + Sync + 'a>;
type Function<'a, T, A> = Box<dyn Fn(&T) -> A + Sync + 'a>;
type Checker<'a, T, A> = Box<dyn Fn(&T, &A, &A) -> bool + Sync + 'a>;

/// A fast function and a naive one, from inputs `T` to answers `A`. [`compare`] and [`compare_on`] make one.
///
/// A wrong answer, a panic, a hang and a crash are each shrunk, and saved in a corpus that later runs try first.
/// `DISSENT_SEED`, `DISSENT_CASES` and `DISSENT_TIME` in the environment override what the code says.
#[must_use = "nothing is compared until `run` or `check` is called"]
pub struct Comparison<'a, T, A> {
    generator: Generator<'a, T>,
    /// Whether the generator is the user's own, and not made from a type.
    can_be_listed: bool,
    /// The type of the fast function, which tells one comparison from another.
    name: &'static str,
    fast: Function<'a, T, A>,
    naive: Function<'a, T, A>,
    agree: Checker<'a, T, A>,
    corpus: OnceLock<PathBuf>,
    settings: Settings,
}

/// Compares two functions on inputs of any type that is [`Arbitrary`](arbitrary::Arbitrary).
///
/// ```
/// let starts_from_zero = |numbers: &Vec<i32>| numbers.iter().fold(0, |most, &number| number.max(most));
/// let comparison = dissent::compare(starts_from_zero, |numbers| numbers.iter().copied().max().unwrap_or(0));
/// # let folder = tempfile::tempdir().unwrap();
/// # let comparison = comparison.corpus(&folder);
/// assert_eq!(comparison.check().unwrap_err().input(), Some("[-1]"));
/// ```
#[cfg(feature = "arbitrary")]
pub fn compare<'a, T, A>(
    fast: impl Fn(&T) -> A + Sync + 'a,
    naive: impl Fn(&T) -> A + Sync + 'a,
) -> Comparison<'a, T, A>
where
    T: for<'b> arbitrary::Arbitrary<'b> + Debug + 'a,
    A: PartialEq + Debug + 'a,
{
    let generator = Box::new(crate::grammar::arbitrary_generator());
    Comparison { can_be_listed: false, ..Comparison::new(generator, fast, naive) }
}

/// Compares two functions on the inputs that a generator makes. It has to take all its chance from the [`Choices`].
///
/// ```
/// use dissent::Choices;
///
/// let digits = |choices: &mut Choices| choices.list(1..=30, |choices| choices.range(0..=9));
/// let comparison = dissent::compare_on(digits, |list| list.iter().sum::<i64>() % 16, |list| list.iter().sum());
/// # let folder = tempfile::tempdir().unwrap();
/// # let comparison = comparison.corpus(&folder);
/// assert_eq!(comparison.check().unwrap_err().input(), Some("[7, 9]"));
/// ```
pub fn compare_on<'a, T: Debug + 'a, A: PartialEq + Debug + 'a>(
    generator: impl Fn(&mut Choices) -> T + Sync + 'a,
    fast: impl Fn(&T) -> A + Sync + 'a,
    naive: impl Fn(&T) -> A + Sync + 'a,
) -> Comparison<'a, T, A> {
    Comparison::new(Box::new(move |choices| Some(generator(choices))), fast, naive)
}

impl<'a, T: Debug + 'a, A: PartialEq + Debug + 'a> Comparison<'a, T, A> {
    fn new(
        generator: Generator<'a, T>,
        fast: impl Fn(&T) -> A + Sync + 'a,
        naive: impl Fn(&T) -> A + Sync + 'a,
    ) -> Self {
        let agree = Box::new(|_: &T, fast: &A, naive: &A| fast == naive || are_the_same_nan(fast, naive));
        Self {
            generator,
            can_be_listed: true,
            name: type_name_of_val(&fast),
            fast: Box::new(fast),
            naive: Box::new(naive),
            agree,
            corpus: OnceLock::new(),
            settings: Settings::default(),
        }
    }

    /// Fixes the seed. With [`cases`](Self::cases) too, the result is the same on every run.
    pub fn seed(mut self, seed: u64) -> Self {
        self.settings.seed = Some(seed);
        self
    }

    /// Ends the search after this many cases.
    pub fn cases(mut self, cases: u64) -> Self {
        self.settings.cases = Some(cases);
        self
    }

    /// Ends the search after this long. With neither this nor [`cases`](Self::cases), it takes 0.4 seconds,
    /// or up to 30 if some hundreds of cases need that.
    pub fn time(mut self, time: Duration) -> Self {
        self.settings.time = Some(time);
        self
    }

    /// Searches on this many threads, not on all cores.
    pub fn jobs(mut self, jobs: usize) -> Self {
        self.settings.jobs = Some(jobs);
        self
    }

    /// Takes a function to hang once it has spent this long on one input, not ten seconds.
    pub fn time_limit(mut self, time_limit: Duration) -> Self {
        self.settings.time_limit = Some(time_limit);
        self
    }

    /// Keeps failures in this very folder, not in `corpus/PROGRAM/TEST`. Comparisons with the same inputs can
    /// share one, as a test and a fuzz target do.
    pub fn corpus(self, folder: impl AsRef<Path>) -> Self {
        Self { corpus: folder.as_ref().to_owned().into(), ..self }
    }

    /// Runs only the inputs that are legal. Where few are, it is quicker to [generate](compare_on) only those.
    pub fn assume(self, is_legal: impl Fn(&T) -> bool + Sync + 'a) -> Self {
        let any = self.generator;
        Self { generator: Box::new(move |choices| any(choices).filter(&is_legal)), ..self }
    }

    /// Replaces `==`. The checker is given the input, the fast function's answer, and the naive one's.
    pub fn agree(self, checker: impl Fn(&T, &A, &A) -> bool + Sync + 'a) -> Self {
        Self { agree: Box::new(checker), ..self }
    }

    /// Lets two numbers agree if their absolute or their relative difference is at most this.
    pub fn tolerance(self, tolerance: f64) -> Self
    where
        A: Copy + Into<f64>,
    {
        self.agree(move |_, &fast, &naive| {
            let (fast, naive): (f64, f64) = (fast.into(), naive.into());
            let is_near = naive.is_finite() && (fast - naive).abs() <= tolerance * naive.abs().max(1.0);
            is_near || fast == naive || (fast.is_nan() && naive.is_nan())
        })
    }
}

/// An answer that holds a NaN is not even equal to itself, so its text has to do.
#[expect(clippy::eq_op, reason = "that is how to find a NaN in any type")]
fn are_the_same_nan<A: PartialEq + Debug>(fast: &A, naive: &A) -> bool {
    fast != fast && naive != naive && format!("{fast:?}") == format!("{naive:?}")
}
