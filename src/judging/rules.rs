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

/// Why an answer is not accepted.
pub enum Difference {
    /// The answer is not equal to the expected one.
    Unequal,
    /// The user's own test of agreement rejects the answer.
    Rejected,
    /// Only their texts could tell whether the answers agree, and those leave something out.
    Unknown,
}

impl Rules {
    #[inline]
    pub fn difference<A: Debug>(self, actual: &A, expected: &A, equality: Equality<A>) -> Option<Difference> {
        let Some(equals) = equality else { return self.difference_of_texts(actual, expected, true) };
        if equals(actual, expected) {
            return None;
        }
        // An answer that holds a NaN is not even equal to itself, so its text has to do.
        let have_nan = !equals(actual, actual) && !equals(expected, expected);
        if have_nan || self.tolerance.is_some() {
            self.difference_of_texts(actual, expected, have_nan)
        } else {
            Some(Difference::Unequal)
        }
    }

    /// If `==` rejects two answers whose texts are identical, they differ in a field that `Debug` hides.
    fn difference_of_texts(
        self,
        actual: &dyn Debug,
        expected: &dyn Debug,
        may_be_identical: bool,
    ) -> Option<Difference> {
        let [actual, expected] = [actual, expected].map(|answer| format!("{answer:?}"));
        if !debug_text::agree(&actual, &expected, self.tolerance) {
            Some(Difference::Unequal)
        } else if debug_text::leaves_something_out(&expected) {
            Some(Difference::Unknown)
        } else {
            (!may_be_identical && actual == expected).then_some(Difference::Unequal)
        }
    }
}
