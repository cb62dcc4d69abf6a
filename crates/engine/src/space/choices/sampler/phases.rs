//! The mix of operations in a list. An even mix of insertions and removals keeps a structure nearly empty, so a list has
//! phases, each of which favours some kinds and leaves others out. This is swarm testing within one case.
//!
//! The kind of an element is its first choice, if that is among few options, as the variant of an enum is.

use crate::space::split_mix::SplitMix;

const MOST_KINDS: u64 = 64;

#[derive(Default)]
pub struct Phases {
    /// The typical length of a phase, or 0 if the list has none.
    scale: usize,
    /// How many more elements this phase has.
    left: usize,
    /// The kind that most elements have, and how many in sixteen have it.
    favourite: u64,
    share_of_favourite: usize,
    /// A bit for each kind that the other elements may have.
    others: u64,
    is_at_an_element: bool,
}

impl Phases {
    #[inline]
    pub fn new(random: &mut SplitMix, length: usize) -> Self {
        let scale = match random.below(8) {
            0..2 => 0,
            2..7 => length,
            _ => length / 4,
        };
        Self { scale, ..Self::default() }
    }

    #[inline(always)]
    pub fn begin_element(&mut self) {
        self.is_at_an_element = self.scale > 0;
    }

    /// Notes that the next choice is not the first of an element.
    #[inline(always)]
    pub fn pass_over_element(&mut self) {
        self.is_at_an_element = false;
    }

    /// A kind from 0 to `last`, if that is what is being chosen.
    #[inline(always)]
    pub fn kind_of_element(&mut self, random: &mut SplitMix, last: u64) -> Option<u64> {
        let is_a_kind = self.is_at_an_element && last < MOST_KINDS;
        self.is_at_an_element = false;
        if is_a_kind { Some(self.kind(random, last)) } else { None }
    }

    fn kind(&mut self, random: &mut SplitMix, last: u64) -> u64 {
        if self.left == 0 {
            self.left = 1 + random.below(self.scale);
            self.favourite = random.up_to(last);
            self.share_of_favourite = random.pick(&[0, 0, 8, 12, 14, 16, 16]);
            self.others = if random.one_in(2) { u64::MAX } else { random.word() };
        }
        self.left -= 1;
        let other = random.up_to(last);
        let is_other = random.below(16) >= self.share_of_favourite && self.others >> other & 1 == 1;
        if is_other { other } else { self.favourite.min(last) }
    }
}
