//! How many cases there are, by Knuth's method: a random walk stands for the product of the choices that it had.

use dissent_engine::space::Choices;

use super::odometer::DigitOrder;
use super::{Enumerator, Layer, LayerPart};

const PROBES: u64 = 400;
/// A part has about this many ways to choose: enough for a few batches, and little to lose when a proof is stopped.
const WAYS_IN_A_PART: f64 = 256.0;
/// Each smaller count takes an equal share of the parts, and leaves them empty. The number of parts is raised to make
/// up for that, by at most this factor.
const MOST_MADE_UP_FOR: usize = 16;
const MOST_BITS: u32 = 44;

#[derive(Debug, Clone, Copy)]
pub struct Estimate {
    pub cases: f64,
    /// The ways to choose, including those that lead to no case of the layer.
    pub ways: f64,
    /// The number of bits that name one of the layer's parts.
    pub bits: u32,
}

impl Enumerator<'_> {
    /// Estimates a layer. The result is the same each time.
    pub fn estimate(&self, layer: Layer) -> Estimate {
        let mut cases = 0.0;
        let mut ways = 0.0;
        for index in 0..PROBES {
            let (case, odometer) = self.follow(layer, DigitOrder::Probing(Choices::seeded(0, index).into()));
            ways += odometer.weight / PROBES as f64;
            cases += case.map_or(0.0, |_| odometer.weight / PROBES as f64);
        }
        let parts = ways * layer.outer.size.clamp(1, MOST_MADE_UP_FOR) as f64 / WAYS_IN_A_PART;
        Estimate { cases, ways, bits: (parts as u64).max(1).ilog2().min(MOST_BITS) }
    }

    /// The number of cases, unless there are more ways to choose than `most`.
    pub fn count(&self, layer: Layer, most: usize) -> Option<u64> {
        let mut ways = self.cases(layer, LayerPart::default());
        let cases = ways.by_ref().take(most).flatten().count();
        ways.next().is_none().then_some(cases as u64)
    }
}
