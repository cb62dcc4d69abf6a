//! On these systems a call cannot be abandoned, since it is not known whether it is inside the allocator.

use crate::work::on_stack;

pub const CAN_ABANDON: bool = false;

/// Runs `work`, and returns whether it came to its end.
pub fn run(stack: Option<usize>, work: &mut dyn FnMut(), _if_abandoned: &dyn Fn()) -> bool {
    match stack {
        Some(size) => on_stack(size, work),
        None => work(),
    }
    true
}

#[derive(Clone, Copy)]
pub struct Thread;

impl Thread {
    pub fn current() -> Self {
        Self
    }

    pub fn interrupt(self) {}

    pub fn cpu_time(self) -> Option<std::time::Duration> {
        None
    }

    pub fn name_in_proc(self) -> String {
        "self".to_owned()
    }
}

#[cfg(unix)]
pub fn has_overflowed(_: usize) -> bool {
    false
}

#[cfg(unix)]
pub fn abandon() {}

#[cfg(unix)]
pub fn is_in_own_code(_: *mut libc::c_void) -> bool {
    false
}

#[cfg(unix)]
pub fn go_on_in_the_reserve(_: usize) -> bool {
    false
}

#[cfg(unix)]
pub fn is_in_the_reserve() -> bool {
    false
}

#[cfg(unix)]
pub fn stop_interrupts() {}

#[cfg(unix)]
pub fn is_at_the_stack_pointer(_: usize, _: *mut libc::c_void) -> bool {
    false
}
