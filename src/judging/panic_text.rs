//! What the detail of a failure says about a panic. It is text, since it passes between processes.

pub fn is_a_panic(detail: &str) -> bool {
    detail.contains("panicked at")
}

/// Whether the panic is that of unwrapping a lock which an earlier panic has poisoned.
pub fn is_of_a_poisoned_lock(detail: &str) -> bool {
    detail.contains("PoisonError")
}
