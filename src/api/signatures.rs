//! Adapters for functions that do not take one input by reference, or whose answer borrows.

use std::borrow::{Borrow, BorrowMut};
use std::fmt::{self, Debug};
use std::ops::Deref;

use arbitrary::Arbitrary;

use super::Input;
use crate::debug_text;

/// Lets a function of up to four arguments be compared as it is. It may take each by value, by `&` or by `&mut`.
///
/// Several arguments are generated as a tuple. The function changes a copy of one that it takes by `&mut`, and the
/// answer is then a pair: what it has returned, and that copy.
///
/// ```
/// use dissent::{call, compare};
///
/// fn rotate(list: &mut [u8], steps: u8) {
///     (0..usize::from(steps).min(list.len())).for_each(|_| list.rotate_left(1));
/// }
/// fn rotate_at_once(list: &mut [u8], steps: u8) {
///     list.rotate_left(usize::from(steps).min(list.len()));
/// }
/// compare(call(rotate_at_once), call(rotate)).run();
/// ```
pub fn call<F: Callable<How>, How>(function: F) -> impl Fn(&F::Arguments) -> F::Answer {
    move |arguments| function.call_with(arguments)
}

/// Like [`call`], for a function whose answer borrows from its arguments. The answer is what it prints as.
///
/// ```
/// use dissent::{compare, printed};
///
/// fn trim(text: &str) -> &str {
///     text.trim_start().trim_end()
/// }
/// compare(printed(trim), printed(str::trim)).run();
/// ```
pub fn printed<F: Printable<How>, How>(function: F) -> impl Fn(&F::Arguments) -> Printed {
    move |arguments| {
        let text = function.print_with(arguments);
        assert!(!debug_text::leaves_something_out(&text), "{}: {text}", debug_text::LEAVES_SOMETHING_OUT);
        Printed(text)
    }
}

/// The `Debug` text of an answer. Two are equal whatever the order in their sets and maps.
pub struct Printed(String);

impl Deref for Printed {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl Debug for Printed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self)
    }
}

impl PartialEq for Printed {
    fn eq(&self, other: &Self) -> bool {
        debug_text::agree(self, other, None)
    }
}

/// `How` only keeps the implementations apart, and is inferred.
#[diagnostic::on_unimplemented(
    message = "`call` cannot adapt this function",
    note = "it takes up to four arguments, each by `&`, by `&mut`, or by value if it is `Arbitrary + Clone`",
    note = "if the answer borrows from an argument, use `printed`"
)]
pub trait Callable<How> {
    type Arguments;
    type Answer;

    fn call_with(&self, arguments: &Self::Arguments) -> Self::Answer;
}

#[diagnostic::on_unimplemented(
    message = "`printed` cannot adapt this function",
    note = "it takes up to four arguments, each by `&`, by `&mut`, or by value if it is `Arbitrary + Clone`"
)]
pub trait Printable<How> {
    type Arguments;

    fn print_with(&self, arguments: &Self::Arguments) -> String;
}

/// The type of a parameter, with the way to pass a generated value for it.
pub trait Parameter<How> {
    type Owned: Debug + 'static;
    /// The parameter's type, with any lifetime.
    type Passed<'x>;
    /// An answer, together with the argument if the function can change that.
    type With<A>;

    fn pass<'x>(value: &'x Self::Owned, copy: &'x mut Option<Self::Owned>) -> Self::Passed<'x>;
    fn with<A>(answer: A, copy: Option<Self::Owned>) -> Self::With<A>;
}

pub struct ByValue;
pub struct ByReference;
pub struct InPlace;

/// No reference is `Arbitrary` for every lifetime, so the bound tells a value from one.
impl<T: for<'b> Arbitrary<'b> + Clone + Debug + 'static> Parameter<ByValue> for T {
    type Owned = T;
    type Passed<'x> = T;
    type With<A> = A;

    fn pass<'x>(value: &'x T, _: &'x mut Option<T>) -> T {
        value.clone()
    }

    fn with<A>(answer: A, _: Option<T>) -> A {
        answer
    }
}

impl<T: Input<Owned: Debug + 'static> + ?Sized + 'static> Parameter<ByReference> for &T {
    type Owned = T::Owned;
    type Passed<'x> = &'x T;
    type With<A> = A;

    fn pass<'x>(value: &'x T::Owned, _: &'x mut Option<T::Owned>) -> &'x T {
        value.borrow()
    }

    fn with<A>(answer: A, _: Option<T::Owned>) -> A {
        answer
    }
}

impl<T: Input<Owned: Clone + Debug + 'static> + ?Sized + 'static> Parameter<InPlace> for &mut T {
    type Owned = T::Owned;
    type Passed<'x> = &'x mut T;
    type With<A> = (A, T::Owned);

    fn pass<'x>(value: &'x T::Owned, copy: &'x mut Option<T::Owned>) -> &'x mut T {
        copy.insert(value.clone()).borrow_mut()
    }

    fn with<A>(answer: A, copy: Option<T::Owned>) -> (A, T::Owned) {
        (answer, copy.expect("`pass` has made a copy"))
    }
}

/// `Fn` under a name whose bounds may leave the answer's type open, as one that borrows needs.
pub trait Function<Arguments> {
    type Answer;

    fn apply(&self, arguments: Arguments) -> Self::Answer;
}

/// The type of an answer together with each argument that can change.
macro_rules! with_changes {
    ($answer:ty;) => { $answer };
    ($answer:ty; $first:ident $($rest:ident)*) => { with_changes!($first::With<$answer>; $($rest)*) };
}

/// Each parameter is given as its type, the way in which it is passed, and names for its value and its copy.
macro_rules! functions_of {
    ($($P:ident $How:ident $value:ident $copy:ident),+) => {
        impl<F: Fn($($P),+) -> A, $($P,)+ A> Function<($($P,)+)> for F {
            type Answer = A;

            fn apply(&self, ($($value,)+): ($($P,)+)) -> A {
                self($($value),+)
            }
        }

        #[allow(unused_parens, reason = "a single argument is no tuple")]
        impl<F, $($P: Parameter<$How>, $How,)+ A> Callable<(fn($($P),+) -> A, $($How),+)> for F
        where
            F: Fn($($P),+) -> A + for<'x> Function<($($P::Passed<'x>,)+), Answer = A>,
        {
            type Arguments = ($($P::Owned),+);
            type Answer = with_changes!(A; $($P)+);

            fn call_with(&self, ($($value),+): &Self::Arguments) -> Self::Answer {
                $(let mut $copy = None;)+
                let answer = self.apply(($($P::pass($value, &mut $copy),)+));
                $(let answer = $P::with(answer, $copy);)+
                answer
            }
        }

        #[allow(unused_parens, reason = "a single argument is no tuple")]
        impl<F, $($P: Parameter<$How>, $How,)+ A> Printable<(fn($($P),+) -> A, $($How),+)> for F
        where
            F: Fn($($P),+) -> A + for<'x> Function<($($P::Passed<'x>,)+), Answer: Debug>,
        {
            type Arguments = ($($P::Owned),+);

            fn print_with(&self, ($($value),+): &Self::Arguments) -> String {
                $(let mut $copy = None;)+
                let text = format!("{:?}", self.apply(($($P::pass($value, &mut $copy),)+)));
                $(let text = $copy.iter().fold(text, |text, changed| format!("({text}, {changed:?})"));)+
                text
            }
        }
    };
}

functions_of!(P1 How1 first first_copy);
functions_of!(P1 How1 first first_copy, P2 How2 second second_copy);
functions_of!(P1 How1 first first_copy, P2 How2 second second_copy, P3 How3 third third_copy);
functions_of!(P1 How1 first first_copy, P2 How2 second second_copy, P3 How3 third third_copy, P4 How4 fourth fourth_copy);
