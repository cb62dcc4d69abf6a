//! A reference's way to say that an input is too much for it.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

struct OutOfReach;

thread_local! {
    static IS_IN_REFERENCE: Cell<bool> = const { Cell::new(false) };
}

/// Ends the reference of a [`Comparison`](crate::Comparison) without an answer, from any depth.
///
/// The fast function then only has to survive the input, which counts as [unjudged](crate::Summary::unjudged).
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

#[inline]
pub fn if_within_reach<A>(reference: impl FnOnce() -> A) -> Option<A> {
    let outer = IS_IN_REFERENCE.replace(true);
    let result = catch_unwind(AssertUnwindSafe(reference));
    IS_IN_REFERENCE.set(outer);
    match result {
        Ok(answer) => Some(answer),
        Err(payload) if payload.is::<OutOfReach>() => None,
        Err(panic) => resume_unwind(panic),
    }
}
