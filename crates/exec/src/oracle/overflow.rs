//! Notices a reference that answers an input at once although it is too slow for a smaller one. A count of its own has
//! then most likely overflowed, as `1 << n` does.

use std::collections::BTreeMap;
use std::sync::Mutex;

use dissent_engine::space::TINY_SIZE;
use dissent_engine::work::locked;

/// Each map has a magnitude for each size.
#[derive(Default)]
pub struct OverflowSigns {
    /// The least magnitudes that the reference has timed out on.
    too_slow: Mutex<BTreeMap<usize, usize>>,
    /// The greatest magnitudes that it has answered at once.
    at_once: Mutex<BTreeMap<usize, usize>>,
}

impl OverflowSigns {
    pub fn note_a_time_out(&self, size: usize, magnitude: usize) {
        locked(&self.too_slow)
            .entry(size)
            .and_modify(|least| *least = magnitude.min(*least))
            .or_insert(magnitude);
    }

    pub fn note_an_instant_answer(&self, size: usize, magnitude: usize) {
        locked(&self.at_once)
            .entry(size)
            .and_modify(|most| *most = magnitude.max(*most))
            .or_insert(magnitude);
    }

    /// The least size that the reference is too slow for, if it has answered this larger `size` at once, with values
    /// that were no smaller.
    pub fn slow_size_below(&self, size: usize) -> Option<usize> {
        let magnitude = *locked(&self.at_once).get(&size)?;
        let too_slow = locked(&self.too_slow);
        let mut smaller = too_slow.range(..size).filter(|&(&slow_size, _)| slow_size > TINY_SIZE);
        smaller.find(|&(_, &least)| least <= magnitude).map(|(&slow_size, _)| slow_size)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_out_that_larger_values_explain_is_no_sign() {
        let signs = OverflowSigns::default();
        signs.note_an_instant_answer(31, 4);
        signs.note_a_time_out(20, 30);
        signs.note_a_time_out(40, 4);
        assert_eq!(signs.slow_size_below(31), None);
        signs.note_a_time_out(30, 4);
        assert_eq!([31, 32].map(|size| signs.slow_size_below(size)), [Some(30), None]);
    }
}
