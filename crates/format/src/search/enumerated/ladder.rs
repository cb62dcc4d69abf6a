//! The bounds that a proof passes through, from the smallest. Each stage has the inputs that the one before lacks.

use dissent_engine::space::Space;
use dissent_engine::text::grouped;
use dissent_proof::{Bounds, ProofRecord, Stage};

use crate::Described;
use crate::every::{Enumerator, Estimate, Horizon, Shell};

const LARGEST_SIZE: usize = 1_000;
/// No number of machines gets through more ways to choose than this.
const MOST_WAYS: f64 = 1e15;
/// With a size and no largest value, values go as far as leaves about this many inputs.
const USUAL_INPUTS: f64 = 100_000.0;
/// Up to this many ways to choose, inputs are counted and not estimated.
const COUNTABLE: usize = 200_000;

/// What the user asked for. With no size, the stages go on as far as anybody could get.
#[derive(Clone, Copy)]
pub struct Wish {
    pub size: Option<usize>,
    pub max_value: Option<u64>,
}

pub struct Ladder<'a> {
    pub(super) enumerator: Enumerator<'a>,
    pub(super) rungs: Vec<Rung>,
    pub(super) stages: Vec<Stage>,
    is_open: bool,
}

pub(super) struct Rung {
    pub shell: Shell,
    pub estimate: Estimate,
}

impl<'a> Ladder<'a> {
    pub fn new(space: &'a Described, wish: Wish) -> Result<Self, String> {
        let mut ladder = Self {
            enumerator: space.enumerator(),
            rungs: Vec::new(),
            stages: Vec::new(),
            is_open: wish.size.is_none(),
        };
        let max_value = wish.max_value.map(i128::from);
        match wish.size {
            Some(size) => ladder.build_to(size.min(space.max_size()), max_value)?,
            None => ladder.build_on(space.max_size().min(LARGEST_SIZE), max_value),
        }
        Ok(ladder)
    }

    fn build_to(&mut self, size: usize, max_value: Option<i128>) -> Result<(), String> {
        if size > LARGEST_SIZE {
            return Err(format!("--size may be at most {}", grouped(LARGEST_SIZE)));
        }
        let value = max_value.unwrap_or_else(|| self.usual_value(size));
        match (1..=size).find(|&size| !self.add(Horizon { size, value })) {
            Some(size) => Err(format!(
                "with size {size} there are more than {MOST_WAYS:e} inputs; lower --size or --max-value"
            )),
            None => Ok(()),
        }
    }

    /// Adds the further stages. Size and value rise together. Once the size is at its limit, the value doubles.
    fn build_on(&mut self, largest: usize, max_value: Option<i128>) {
        let mut bounds = Horizon { size: 1, value: max_value.unwrap_or(1) };
        while self.add(bounds) {
            let value = match bounds.size < largest {
                _ if max_value.is_some() || !self.caps_values(bounds) => bounds.value,
                true => bounds.value + 1,
                false => 2 * bounds.value,
            };
            let next = Horizon { size: largest.min(bounds.size + 1), value };
            if next == bounds {
                break;
            }
            bounds = next;
        }
    }

    /// Adds a stage, and returns whether it is small enough for anybody to finish. The first always counts as such.
    fn add(&mut self, outer: Horizon) -> bool {
        let shell = Shell { outer, inner: self.rungs.last().map(|rung| rung.shell.outer) };
        let estimate = self.enumerator.estimate(shell);
        if estimate.ways > MOST_WAYS && !(self.is_open && self.rungs.is_empty()) {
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
        self.rungs.push(Rung { shell, estimate });
        true
    }

    fn caps_values(&self, bounds: Horizon) -> bool {
        self.enumerator.beyond(bounds) != self.enumerator.beyond(Horizon { value: u64::MAX.into(), ..bounds })
    }

    fn usual_value(&self, size: usize) -> i128 {
        let is_affordable =
            |value| self.enumerator.estimate(Shell::within(Horizon { size, value })).ways <= USUAL_INPUTS;
        let mut value = 2;
        while self.caps_values(Horizon { size, value }) && is_affordable(value + 1 + value / 8) {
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

    fn top(&self) -> Horizon {
        self.rungs.last().map(|rung| rung.shell.outer).unwrap_or_default()
    }

    /// The number of inputs, and whether that is exact.
    pub fn inputs(&self) -> (f64, bool) {
        let whole = Shell::within(self.top());
        let is_countable = self.rungs.last().is_some_and(|rung| rung.estimate.ways <= COUNTABLE as f64);
        match is_countable.then(|| self.enumerator.count(whole, COUNTABLE)).flatten() {
            Some(count) => (count as f64, true),
            None => (self.rungs.iter().map(|rung| rung.estimate.cases).sum(), false),
        }
    }

    /// The largest bounds within which all is done.
    pub fn reached(&self, record: &ProofRecord) -> Option<Bounds> {
        self.finished(record).map(stored)
    }

    fn finished(&self, record: &ProofRecord) -> Option<Horizon> {
        let done = record.sizes.iter().take_while(|size| size.units_done == size.units).count();
        self.rungs[..done].last().map(|rung| rung.shell.outer)
    }

    pub(super) fn beyond(&self, record: &ProofRecord) -> Vec<String> {
        let bounds = if self.is_open { self.finished(record).unwrap_or_default() } else { self.top() };
        self.enumerator.beyond(bounds).into_iter().map(|gap| format!("inputs with {gap}")).collect()
    }
}

fn stored(bounds: Horizon) -> Bounds {
    Bounds { size: bounds.size, max_value: Some(bounds.value.min(u64::MAX.into()) as u64) }
}
