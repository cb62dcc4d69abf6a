//! When two answers are the same.

use std::fmt::Debug;

use crate::debug_text;

/// The `==` of a type, if it has one.
pub type Equality<A> = Option<fn(&A, &A) -> bool>;

#[derive(Clone, Copy, Default)]
pub struct Rules {
    pub tolerance: Option<f64>,
    pub allows_panics: bool,
}

impl Rules {
    #[inline]
    pub fn are_equal<A: Debug>(self, actual: &A, expected: &A, equality: Equality<A>) -> bool {
        let Some(equals) = equality else { return self.print_alike(actual, expected, true) };
        if equals(actual, expected) {
            return true;
        }
        // An answer that holds a NaN is not even equal to itself, so its text has to do.
        let have_nan = !equals(actual, actual) && !equals(expected, expected);
        (have_nan || self.tolerance.is_some()) && self.print_alike(actual, expected, have_nan)
    }

    /// If `==` rejects two answers whose texts are identical, they differ in a field that `Debug` hides, so they do not agree.
    fn print_alike(self, actual: &dyn Debug, expected: &dyn Debug, may_be_identical: bool) -> bool {
        let [actual, expected] = [actual, expected].map(|answer| format!("{answer:?}"));
        (may_be_identical || actual != expected) && debug_text::agree(&actual, &expected, self.tolerance)
    }
}
