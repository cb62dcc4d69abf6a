//! A case that copies parts of itself, now and then with a change: a pattern in its haystack, two strings that are nearly
//! the same, or a key that an earlier operation used.

use std::ops::{Range, RangeInclusive};

use crate::space::split_mix::SplitMix;

/// The bit in which the two cases of an ASCII letter differ.
const CASE_BIT: u64 = 0x20;
const LONGEST_RUN: usize = 16;
const SHORT_LIST: usize = 32;

pub struct Copies {
    /// The numbers so far, each with the last value of its range. A number is copied only into an equally wide range.
    history: Vec<(u64, u64)>,
    /// The places of the finished lists in the history, and the starts of the unfinished ones.
    lists: Vec<Range<usize>>,
    open_lists: Vec<usize>,
    /// The places that are being copied.
    source: Range<usize>,
    /// How many numbers come before the next copy begins, and the most that this can be.
    gap: usize,
    widest_gap: usize,
    /// One copied number in this many is changed.
    change_rarity: usize,
}

impl Copies {
    pub fn new(random: &mut SplitMix) -> Self {
        let widest_gap = random.pick(&[1, 2, 4, 16, 64, 1000]);
        Self {
            history: Vec::new(),
            lists: Vec::new(),
            open_lists: Vec::new(),
            source: 0..0,
            gap: 1 + random.below(widest_gap),
            widest_gap,
            change_rarity: random.pick(&[4, 16, usize::MAX, usize::MAX]),
        }
    }

    /// Returns the length of the list, which is that of its source if it is to be a copy.
    pub fn begin_list(
        &mut self,
        random: &mut SplitMix,
        length: usize,
        lengths: &RangeInclusive<usize>,
    ) -> usize {
        self.open_lists.push(self.history.len());
        if self.lists.is_empty() || random.one_in(3) {
            return length;
        }
        let list = self.any_list(random);
        let part = length.min(list.len());
        let start = list.start + random.pick(&[0, 1, 2, 2]) * random.below(list.len() - part + 1) / 2;
        self.source = start..start + part;
        // A list of lists takes more than one number for each element.
        if self.open_lists.len() == 1 && random.one_in(3) {
            let nearly = (list.len() + random.pick(&[0, 1, 1, 1, 2])).saturating_sub(1);
            if lengths.contains(&nearly) {
                self.source = list;
                return nearly;
            }
        }
        length
    }

    pub fn end_list(&mut self) {
        let start = self.open_lists.pop().unwrap_or_default();
        let has_inner_lists = self.lists.last().is_some_and(|inner| inner.start >= start);
        if start < self.history.len() && !has_inner_lists {
            self.lists.push(start..self.history.len());
        }
    }

    /// Puts copies in the place of some of the next `numbers`, which range from 0 to `last`.
    pub fn write_over(&mut self, random: &mut SplitMix, numbers: &mut [u64], last: u64) {
        self.history.reserve(numbers.len());
        // A long list gets wider gaps, and so no more copies than a short one.
        let spread = 1 + numbers.len() / SHORT_LIST;
        let mut at = 0;
        while at < numbers.len() {
            if self.source.start < self.source.end {
                let (its_last, earlier) = self.history[self.source.start];
                self.source.start += 1;
                if its_last == last {
                    numbers[at] = self.perhaps_changed(random, earlier, numbers[at]).min(last);
                }
                self.history.push((last, numbers[at]));
                at += 1;
            } else if self.gap > 0 {
                let fresh = &numbers[at..numbers.len().min(at + self.gap)];
                self.history.extend(fresh.iter().map(|&number| (last, number)));
                self.gap -= fresh.len();
                at += fresh.len();
            } else {
                self.choose_a_source(random, last);
                self.gap = (random.below(self.widest_gap + 1)
                    + usize::from(self.source.is_empty() || spread > 1))
                    * spread;
            }
        }
    }

    fn choose_a_source(&mut self, random: &mut SplitMix, last: u64) {
        const TRIES: usize = 4;
        let history = &self.history;
        if !self.lists.is_empty() && !self.open_lists.is_empty() && random.one_in(2) {
            self.source = self.any_list(random);
        } else if let Some(start) =
            (0..TRIES).map(|_| random.below(history.len())).find(|&at| history[at].0 == last)
        {
            let length = if random.one_in(2) { 1 } else { 1 + random.below(LONGEST_RUN) };
            self.source = start..history.len().min(start + length);
        }
    }

    #[inline(always)]
    fn perhaps_changed(&self, random: &mut SplitMix, earlier: u64, fresh: u64) -> u64 {
        if self.change_rarity == usize::MAX || !random.one_in(self.change_rarity) {
            return earlier;
        }
        random.pick(&[fresh, fresh, earlier.saturating_add(1), earlier.saturating_sub(1), earlier ^ CASE_BIT])
    }

    fn any_list(&self, random: &mut SplitMix) -> Range<usize> {
        self.lists[random.below(self.lists.len())].clone()
    }
}
