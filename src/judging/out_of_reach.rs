//! A reference's way to say that an input is too much for it.

use std::cell::Cell;
use std::panic::resume_unwind;

/// What the reference unwinds with.
pub struct OutOfReach;

thread_local! {
    static IS_IN_REFERENCE: Cell<bool> = const { Cell::new(false) };
}

/// Ends the reference of a [`Comparison`](crate::Comparison) without an answer, from any depth.
///
/// The fast function then only has to survive the input, which counts as [unjudged](crate::Summary::unjudged). The same
/// is done by itself for a reference that takes too long, but finding that out costs some seconds.
///
/// ```
/// fn by_every_subset(weights: &[u8]) -> u32 {
///     if weights.len() > 12 {
///         dissent::out_of_reach();
///     }
///     // …
/// #   0
/// }
/// ```
///
/// # Panics
///
/// Anywhere but in a reference that a comparison has called, and on a thread that the reference has started.
#[track_caller]
pub fn out_of_reach() -> ! {
    assert!(
        IS_IN_REFERENCE.get(),
        "only the reference of a comparison can be out of reach, on the thread that calls it"
    );
    resume_unwind(Box::new(OutOfReach))
}

/// Notes whether this thread is in a reference, and returns whether it was.
#[inline]
pub fn set_is_in_reference(is_in_reference: bool) -> bool {
    IS_IN_REFERENCE.replace(is_in_reference)
}
