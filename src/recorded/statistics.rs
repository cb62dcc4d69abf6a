//! Counts the judged inputs by their sizes and their labels.

use std::sync::Mutex;

use dissent_engine::work::locked;

use crate::outcome::Summary;

/// The sizes are 0, then 1, then 2 to 3, and so on, each range twice as wide as the one before.
const RANGES: usize = 32;

pub struct Statistics {
    labels: usize,
    total: Mutex<InputCounts>,
}

#[derive(Default)]
pub struct InputCounts {
    sizes: [u64; RANGES],
    elements: u64,
    pub labels: Vec<u64>,
}

impl InputCounts {
    #[inline]
    pub fn count(&mut self, size: usize) {
        self.sizes[((usize::BITS - size.leading_zeros()) as usize).min(RANGES - 1)] += 1;
        self.elements += size as u64;
    }
}

impl Statistics {
    pub(super) fn new(labels: usize) -> Self {
        Self { labels, total: Mutex::new(InputCounts { labels: vec![0; labels], ..InputCounts::default() }) }
    }

    pub fn no_counts(&self) -> InputCounts {
        InputCounts { labels: vec![0; self.labels], ..InputCounts::default() }
    }

    pub fn add(&self, part: &InputCounts) {
        let InputCounts { sizes, elements, labels } = &mut *locked(&self.total);
        sizes
            .iter_mut()
            .zip(&part.sizes)
            .chain(labels.iter_mut().zip(&part.labels))
            .for_each(|(sum, count)| *sum += count);
        *elements += part.elements;
    }

    pub(super) fn clear(&self) {
        *locked(&self.total) = self.no_counts();
    }

    /// Those of the labels that no input has had.
    pub fn unused<'n>(&self, names: &[&'n str]) -> Vec<&'n str> {
        names
            .iter()
            .zip(&locked(&self.total).labels)
            .filter(|&(_, &count)| count == 0)
            .map(|(&name, _)| name)
            .collect()
    }

    pub fn add_to(&self, summary: &mut Summary, names: &[&str]) {
        let total = locked(&self.total);
        let ranges = (0..RANGES).map(|bits| (1_usize << bits) / 2..=(1 << bits) - 1);
        summary.sizes = ranges.zip(total.sizes).filter(|&(_, count)| count > 0).collect();
        summary.elements = total.elements;
        summary.labels =
            names.iter().map(|&name| name.to_owned()).zip(total.labels.iter().copied()).collect();
    }
}
