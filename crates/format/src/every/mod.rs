//! Every case within some bounds, each once, in parts that can be gone through apart.
//!
//! Records of proofs rest on the order, on the split into parts, and so on the estimate too.

mod caps;
mod estimate;
mod odometer;

pub use caps::Horizon;
pub use estimate::Estimate;

use self::caps::Caps;
use self::odometer::{Odometer, Steering};
use super::ambiguity::is_unambiguous;
use super::language::Description;
use super::walk::walk;
use crate::Case;

/// The cases that are within `outer`, and not within `inner`.
#[derive(Debug, Clone, Copy)]
pub struct Shell {
    pub outer: Horizon,
    pub inner: Option<Horizon>,
}

impl Shell {
    pub fn within(outer: Horizon) -> Self {
        Self { outer, inner: None }
    }
}

/// One of `1 << bits` parts of a layer. Its number is read as bits, and each bit picks one half of the first choice
/// that is still open.
#[derive(Debug, Clone, Copy, Default)]
pub struct Part {
    pub index: u64,
    pub bits: u32,
}

pub struct Enumerator<'a> {
    description: &'a Description,
    caps: Caps,
}

impl<'a> Enumerator<'a> {
    pub(super) fn new(description: &'a Description) -> Self {
        Self { description, caps: Caps::of(description) }
    }

    /// An item for each way to choose. It is `None` where that makes no legal case, or one that belongs elsewhere.
    pub fn cases(&self, shell: Shell, part: Part) -> impl Iterator<Item = Option<Case>> {
        let mut next = Some(Vec::new());
        std::iter::from_fn(move || {
            let steering = Steering::Counting { least: next.take()?, part };
            let (case, odometer) = self.follow(shell, steering);
            next = odometer.successor();
            Some(case)
        })
    }

    pub fn every_case(&self, bounds: Horizon) -> impl Iterator<Item = Option<Case>> {
        self.cases(Shell::within(bounds), Part::default())
    }

    /// What is beyond the bounds, a few words for each variable.
    pub fn beyond(&self, bounds: Horizon) -> Vec<String> {
        self.caps.beyond(self.description, bounds)
    }

    fn follow<'s>(&'s self, shell: Shell, steering: Steering<'s>) -> (Option<Case>, Odometer<'s>) {
        let mut odometer = Odometer::new(self.description, &self.caps, shell.outer, steering);
        let case = walk(self.description, &mut odometer).ok();
        let belongs =
            odometer.owns_its_case() && shell.inner.is_none_or(|inner| !inner.hold(odometer.needed));
        (case.filter(|case| belongs && is_unambiguous(self.description, case)), odometer)
    }
}
