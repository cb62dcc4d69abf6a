//! Every case within some bounds, each once, in parts that can be gone through apart.
//!
//! Records of proofs rest on the order, on the split into parts, and so on the estimate too.

mod caps;
mod estimate;
mod odometer;

pub use caps::CaseBounds;
pub use estimate::Estimate;

use self::caps::Caps;
use self::odometer::{DigitOrder, Odometer};
use super::ambiguity::is_unambiguous;
use super::language::Description;
use super::walk::walk;
use crate::Case;

/// The cases that are within `outer`, and not within `inner`.
#[derive(Debug, Clone, Copy)]
pub struct Layer {
    pub outer: CaseBounds,
    pub inner: Option<CaseBounds>,
}

impl Layer {
    pub fn within(outer: CaseBounds) -> Self {
        Self { outer, inner: None }
    }
}

/// One of `1 << bits` parts of a layer. Its number is read as bits, and each bit picks one half of the first choice
/// that is still open.
#[derive(Debug, Clone, Copy, Default)]
pub struct LayerPart {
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
    pub fn cases(&self, layer: Layer, part: LayerPart) -> impl Iterator<Item = Option<Case>> {
        let mut next = Some(Vec::new());
        std::iter::from_fn(move || {
            let steering = DigitOrder::Counting { least: next.take()?, part };
            let (case, odometer) = self.follow(layer, steering);
            next = odometer.successor();
            Some(case)
        })
    }

    pub fn every_case(&self, bounds: CaseBounds) -> impl Iterator<Item = Option<Case>> {
        self.cases(Layer::within(bounds), LayerPart::default())
    }

    /// What is beyond the bounds, a few words for each variable.
    pub fn beyond(&self, bounds: CaseBounds) -> Vec<String> {
        self.caps.beyond(self.description, bounds)
    }

    fn follow<'s>(&'s self, layer: Layer, steering: DigitOrder<'s>) -> (Option<Case>, Odometer<'s>) {
        let mut odometer = Odometer::new(self.description, &self.caps, layer.outer, steering);
        let case = walk(self.description, &mut odometer).ok();
        let belongs =
            odometer.owns_its_case() && layer.inner.is_none_or(|inner| !inner.hold(odometer.needed));
        (case.filter(|case| belongs && is_unambiguous(self.description, case)), odometer)
    }
}
