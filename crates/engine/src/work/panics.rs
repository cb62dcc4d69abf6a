//! Calling other people's code, which may panic.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

pub struct Panic {
    /// The first line says where the panic was. The message is empty if the code unwound without panicking.
    pub message: String,
    pub payload: Box<dyn Any + Send>,
}

thread_local! {
    static IS_CATCHING: Cell<bool> = const { Cell::new(false) };
    static MESSAGE: RefCell<String> = const { RefCell::new(String::new()) };
}

#[inline]
pub fn catching_panic<T>(call: impl FnOnce() -> T) -> Result<T, Panic> {
    static HOOK: Once = Once::new();
    HOOK.call_once(keep_caught_panics_quiet);
    let was_catching = IS_CATCHING.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(call));
    IS_CATCHING.set(was_catching);
    result.map_err(|payload| Panic { message: MESSAGE.take(), payload })
}

/// The message of a caught panic is kept for the report. Any other panic is printed as usual, or aborts under
/// libFuzzer.
fn keep_caught_panics_quiet() {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(
        move |info| {
            if IS_CATCHING.get() { MESSAGE.set(info.to_string()) } else { usual(info) }
        },
    ));
}
