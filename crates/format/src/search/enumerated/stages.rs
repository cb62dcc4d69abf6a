//! The bounds that a proof passes through, from the smallest. Each stage has the inputs that the one before lacks.

use dissent_engine::space::Space;
use dissent_proof::{Bounds, ProofRecord, Stage};

use crate::Described;
use crate::enumerate::{CaseBounds, Enumerator, Estimate, Layer};
use dissent_engine::text::grouped;

const LARGEST_SIZE: usize = 1_000;
/// No number of machines gets through more ways to choose than this.
const MOST_WAYS: f64 = 1e15;
/// With a size and no largest value, values go as far as leaves about this many inputs.
const USUAL_INPUTS: f64 = 100_000.0;
/// Up to this many ways to choose, inputs are counted and not estimated.
const COUNTABLE: usize = 200_000;

/// What the user asked for. With no size, the stages go on as far as anybody could get.
#[derive(Clone, Copy)]
pub struct RequestedBounds {
    pub size: Option<usize>,
    pub max_value: Option<u64>,
}

/// Why nobody could finish the proof that was asked for.
pub enum TooLarge {
    Size { most: usize },
    Inputs { size: usize, most: f64 },
}

pub struct ProofStages<'a> {
    pub(super) enumerator: Enumerator<'a>,
    pub(super) bounded_stages: Vec<BoundedStage>,
    pub(super) stages: Vec<Stage>,
    is_open: bool,
}

pub(super) struct BoundedStage {
    pub layer: Layer,
    pub estimate: Estimate,
}

impl<'a> ProofStages<'a> {
    pub fn new(space: &'a Described, requested: RequestedBounds) -> Result<Self, TooLarge> {
        let mut proof_stages = Self {
            enumerator: space.enumerator(),
            bounded_stages: Vec::new(),
            stages: Vec::new(),
            is_open: requested.size.is_none(),
        };
        let max_value = requested.max_value.map(i128::from);
        match requested.size {
            Some(size) => proof_stages.build_to(size.min(space.max_size()), max_value)?,
            None => proof_stages.build_on(space.max_size().min(LARGEST_SIZE), max_value),
        }
        Ok(proof_stages)
    }

    fn build_to(&mut self, size: usize, max_value: Option<i128>) -> Result<(), TooLarge> {
        if size > LARGEST_SIZE {
            return Err(TooLarge::Size { most: LARGEST_SIZE });
        }
        let value = max_value.unwrap_or_else(|| self.usual_value(size));
        match (1..=size).find(|&size| !self.add(CaseBounds { size, value })) {
            Some(size) => Err(TooLarge::Inputs { size, most: MOST_WAYS }),
            None => Ok(()),
        }
    }

    /// Adds the further stages. Size and value rise together. Once the size is at its limit, the value doubles.
    fn build_on(&mut self, largest: usize, max_value: Option<i128>) {
        let mut bounds = CaseBounds { size: 1, value: max_value.unwrap_or(1) };
        while self.add(bounds) {
            let value = match bounds.size < largest {
                _ if max_value.is_some() || !self.caps_values(bounds) => bounds.value,
                true => bounds.value + 1,
                false => 2 * bounds.value,
            };
            let next = CaseBounds { size: largest.min(bounds.size + 1), value };
            if next == bounds {
                break;
            }
            bounds = next;
        }
    }

    /// Adds a stage, and returns whether it is small enough for anybody to finish. The first always counts as such.
    fn add(&mut self, outer: CaseBounds) -> bool {
        let layer = Layer { outer, inner: self.bounded_stages.last().map(|stage| stage.layer.outer) };
        let estimate = self.enumerator.estimate(layer);
        if estimate.ways > MOST_WAYS && !(self.is_open && self.bounded_stages.is_empty()) {
            return false;
        }
        let method = match self.caps_values(outer) {
            true => format!("every input with values up to {}", grouped(outer.value)),
            false => "every input".to_owned(),
        };
        self.stages.push(Stage {
            n: outer.size,
            units: 1 << estimate.bits,
            method: method.into(),
            estimate: Some(estimate.cases),
        });
        self.bounded_stages.push(BoundedStage { layer, estimate });
        true
    }

    fn caps_values(&self, bounds: CaseBounds) -> bool {
        self.enumerator.beyond(bounds)
            != self.enumerator.beyond(CaseBounds { value: u64::MAX.into(), ..bounds })
    }

    fn usual_value(&self, size: usize) -> i128 {
        let is_affordable =
            |value| self.enumerator.estimate(Layer::within(CaseBounds { size, value })).ways <= USUAL_INPUTS;
        let mut value = 2;
        while self.caps_values(CaseBounds { size, value }) && is_affordable(value + 1 + value / 8) {
            value += 1 + value / 8;
        }
        value
    }

    pub fn is_open(&self) -> bool {
        self.is_open
    }

    pub(super) fn claim(&self) -> Bounds {
        stored(self.top())
    }

    fn top(&self) -> CaseBounds {
        self.bounded_stages.last().map(|stage| stage.layer.outer).unwrap_or_default()
    }

    /// The number of inputs, and whether that is exact.
    pub fn inputs(&self) -> (f64, bool) {
        let whole = Layer::within(self.top());
        let is_countable =
            self.bounded_stages.last().is_some_and(|stage| stage.estimate.ways <= COUNTABLE as f64);
        match is_countable.then(|| self.enumerator.count(whole, COUNTABLE)).flatten() {
            Some(count) => (count as f64, true),
            None => (self.bounded_stages.iter().map(|stage| stage.estimate.cases).sum(), false),
        }
    }

    /// The largest bounds within which all is done.
    pub fn reached(&self, record: &ProofRecord) -> Option<Bounds> {
        self.finished(record).map(stored)
    }

    fn finished(&self, record: &ProofRecord) -> Option<CaseBounds> {
        let done = record.sizes.iter().take_while(|size| size.units_done == size.units).count();
        self.bounded_stages[..done].last().map(|stage| stage.layer.outer)
    }

    pub(super) fn beyond(&self, record: &ProofRecord) -> Vec<String> {
        let bounds = if self.is_open { self.finished(record).unwrap_or_default() } else { self.top() };
        self.enumerator.beyond(bounds).into_iter().map(|gap| format!("inputs with {gap}")).collect()
    }
}

fn stored(bounds: CaseBounds) -> Bounds {
    Bounds { size: bounds.size, max_value: Some(bounds.value.min(u64::MAX.into()) as u64) }
}
