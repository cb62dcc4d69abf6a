//! Two functions or more, and what can be said about how to compare them.

mod running;
mod sides;

use std::any::{type_name, type_name_of_val};
use std::borrow::Borrow;
use std::fmt::Debug;

use dissent_engine::space::Choices;

pub use self::running::WithoutEq;
use self::sides::{Generator, Sides};
use super::Input;
use super::options::{Options, option_methods};
use crate::report::names_of;

/// A fast function and a naive one, from inputs `T` to answers `A`. [`compare`] and [`compare_on`] make one.
///
/// A wrong answer, a panic, a hang and a crash are each shrunk, and saved in a corpus that later runs try first.
/// `DISSENT_SEED`, `DISSENT_CASES` and `DISSENT_TIME` in the environment override what the code says.
#[must_use = "nothing is compared until `run` or `check` is called"]
pub struct Comparison<'a, T: Input + ?Sized, A>(WithoutEq<'a, T, A>);

/// Compares two functions on inputs of any type that is [`Arbitrary`](arbitrary::Arbitrary), on slices of one, or on
/// `str`. [`call`](crate::call) adapts functions of other signatures.
///
/// ```
/// let starts_from_zero = |numbers: &[i32]| numbers.iter().fold(0, |most, &number| number.max(most));
/// let comparison = dissent::compare(starts_from_zero, |numbers| numbers.iter().copied().max().unwrap_or(0));
/// # let folder = tempfile::tempdir().unwrap();
/// # let comparison = comparison.corpus(&folder);
/// assert_eq!(comparison.check().unwrap_err().input(), Some("[-1]"));
/// ```
#[cfg(feature = "arbitrary")]
#[track_caller]
pub fn compare<'a, T, A>(
    fast: impl Fn(&T) -> A + Sync + 'a,
    naive: impl Fn(&T) -> A + Sync + 'a,
) -> Comparison<'a, T, A>
where
    T: Input<Owned: for<'b> arbitrary::Arbitrary<'b> + Debug> + ?Sized + 'a,
    A: Debug + 'a,
{
    let mut comparison = Comparison::new(Box::new(|choices| choices.any_or_none()), fast, naive);
    comparison.0.can_be_listed = false;
    comparison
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
#[track_caller]
pub fn compare_on<'a, T: Debug + 'a, A: Debug + 'a>(
    generator: impl Fn(&mut Choices) -> T + Sync + 'a,
    fast: impl Fn(&T) -> A + Sync + 'a,
    naive: impl Fn(&T) -> A + Sync + 'a,
) -> Comparison<'a, T, A> {
    Comparison::new(Box::new(move |choices| Some(generator(choices))), fast, naive)
}

impl<'a, T: Input + ?Sized + 'a, A: 'a> Comparison<'a, T, A> {
    #[track_caller]
    fn new(
        generator: Generator<'a, T>,
        fast: impl Fn(&T) -> A + Sync + 'a,
        naive: impl Fn(&T) -> A + Sync + 'a,
    ) -> Self {
        let [fast_type, naive_type] = [type_name_of_val(&fast), type_name_of_val(&naive)];
        let options = Options::new(fast_type, type_name::<T::Owned>(), names_of(fast_type, naive_type));
        Self(WithoutEq {
            sides: Sides::new(generator, Box::new(fast), Box::new(naive)),
            options,
            can_be_listed: true,
        })
    }

    fn options_mut(&mut self) -> &mut Options {
        &mut self.0.options
    }

    option_methods!();

    /// Compares one more function with the naive one.
    pub fn also(mut self, name: &str, fast: impl Fn(&T) -> A + Sync + 'a) -> Self {
        self.0.sides.solvers.push(Box::new(fast));
        self.0.options.solvers.push(name.to_owned());
        self
    }

    /// Runs this input before the search. A report shows each finding in this form.
    pub fn example(mut self, input: T::Owned) -> Self
    where
        T::Owned: Clone + Sync,
    {
        self.0.sides.examples.push(Box::new(move || input.clone()));
        self
    }

    /// Runs only the inputs that are legal. Where few are, it is quicker to [generate](compare_on) only those.
    pub fn assume(mut self, is_legal: impl Fn(&T) -> bool + Sync + 'a) -> Self {
        self.0.sides.assumptions.push(Box::new(is_legal));
        self
    }

    /// Replaces `==`. The checker is given the input, the fast function's answer, and the naive one's.
    ///
    /// An answer has to pass every checker, and the [`tolerance`](Self::tolerance) if one is set.
    pub fn agree(mut self, checker: impl Fn(&T, &A, &A) -> bool + Sync + 'a) -> Self {
        self.0.sides.checkers.push(Box::new(checker));
        self
    }

    /// Has the [`Summary`](crate::Summary) count the judged inputs to which this `applies`.
    pub fn label(mut self, name: &str, applies: impl Fn(&T) -> bool + Sync + 'a) -> Self {
        self.0.sides.labels.push((name.to_owned(), Box::new(applies)));
        self
    }
}

fn borrowed<T: Input + ?Sized>(input: &T::Owned) -> &T {
    input.borrow()
}
