//! Calling other people's code, which may panic.

use std::any::Any;
use std::cell::Cell;
use std::mem::ManuallyDrop;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use super::backtrace::own_frames;

pub struct Panic {
    /// The first line says where the panic was. The message is empty if the code unwound without panicking.
    pub message: String,
    pub payload: Box<dyn Any + Send>,
}

thread_local! {
    static IS_CATCHING: Cell<bool> = const { Cell::new(false) };
    static WANTS_BACKTRACE: Cell<bool> = const { Cell::new(false) };
    /// This is empty between calls, and has no destructor that an abandoned `exit` could have run.
    static MESSAGE: Cell<ManuallyDrop<String>> = const { Cell::new(ManuallyDrop::new(String::new())) };
}

#[inline]
pub fn catching_panic<T>(call: impl FnOnce() -> T) -> Result<T, Panic> {
    static HOOK: Once = Once::new();
    HOOK.call_once(keep_caught_panics_quiet);
    let was_catching = IS_CATCHING.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(call));
    IS_CATCHING.set(was_catching);
    result.map_err(|payload| Panic { message: replace_message(String::new()), payload })
}

fn replace_message(message: String) -> String {
    ManuallyDrop::into_inner(MESSAGE.replace(ManuallyDrop::new(message)))
}

/// Does `work`, in which the message of each caught panic ends in its backtrace. That takes too long for a search.
pub fn with_backtraces<T>(work: impl FnOnce() -> T) -> T {
    let outer = WANTS_BACKTRACE.replace(true);
    let result = work();
    WANTS_BACKTRACE.set(outer);
    result
}

/// An abandoned call does not come back through [`catching_panic`], so whoever abandons it does `work` through this.
pub(crate) fn restoring_the_catch<T>(work: impl FnOnce() -> T) -> T {
    let was_catching = IS_CATCHING.get();
    let result = work();
    IS_CATCHING.set(was_catching);
    result
}

/// The message of a caught panic is kept for the report. Any other panic is printed as usual, or aborts under
/// libFuzzer.
fn keep_caught_panics_quiet() {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |info| match (IS_CATCHING.get(), WANTS_BACKTRACE.get()) {
        (true, true) => drop(replace_message(format!("{info}{}", own_frames()))),
        (true, false) => drop(replace_message(info.to_string())),
        (false, _) => usual(info),
    }));
}
