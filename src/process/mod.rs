//! Gives the engine a job of the user's functions, and sees to it that nothing they do disturbs the other tests.
//!
//! The search runs in the test's own process, under a [`Guard`]. Three kinds of work go to a child, which is the same
//! program started for this one test: shrinking an input that hangs or crashes, searching with functions that print, and
//! running libFuzzer. The child does its task when it comes to the same [`Call`], and hands back the outcome.

mod call;
mod child;
mod death;
#[cfg(unix)]
mod examine;
#[cfg(unix)]
mod forked;
mod functions;
mod fuzzing;
mod guard;
mod handover;
mod libfuzzer;
mod printing;
pub mod test_program;

pub use call::Call;
pub use functions::{Frontend, Functions};
pub use guard::Guard;

/// Ends the process at once. A plain `exit` would wait for one that a function has begun, and be taken for another.
fn exit_now(status: i32) -> ! {
    #[cfg(unix)]
    #[expect(unsafe_code, reason = "the standard library has no `_exit`")]
    // SAFETY: `_exit` may be called at any time.
    unsafe {
        libc::_exit(status)
    }
    #[cfg(not(unix))]
    std::process::exit(status)
}
