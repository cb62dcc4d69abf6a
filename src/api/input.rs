//! What a function can take by reference, and the type in which such an input is kept.

use std::borrow::BorrowMut;

/// A type that a compared function can take by reference: any sized type, a slice, or `str`.
pub trait Input {
    /// The type that is generated: a `Vec` for a slice, a `String` for `str`, and otherwise the type itself.
    type Owned: BorrowMut<Self>;
}

impl<T> Input for T {
    type Owned = T;
}

impl<T> Input for [T] {
    type Owned = Vec<T>;
}

impl Input for str {
    type Owned = String;
}
