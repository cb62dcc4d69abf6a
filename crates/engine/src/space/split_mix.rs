//! A quick random number generator. Case ids rest on `scramble`, and on nothing else here.

/// SplitMix64.
pub struct SplitMix(u64);

const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;

impl SplitMix {
    #[inline]
    pub fn new(seed: u64, index: u64) -> Self {
        Self(seed ^ scramble(index))
    }

    #[inline(always)]
    pub fn word(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(GOLDEN_RATIO);
        scramble(self.0)
    }

    /// A word at a third of the cost, by wyrand's mixing, for filling long lists.
    #[inline(always)]
    pub fn quick_word(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(GOLDEN_RATIO);
        let product = self.0 as u128 * (self.0 ^ 0xe703_7ed1_a0b4_28db) as u128;
        (product >> 64) as u64 ^ product as u64
    }

    #[inline(always)]
    pub fn below(&mut self, count: usize) -> usize {
        ((self.word() as u128 * count as u128) >> 64) as usize
    }

    #[inline(always)]
    pub fn up_to(&mut self, most: u64) -> u64 {
        let word = self.word() as u128;
        ((word * most as u128 + word) >> 64) as u64
    }

    #[inline(always)]
    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    #[inline]
    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())]
    }
}

#[inline(always)]
pub fn scramble(word: u64) -> u64 {
    let word = word.wrapping_add(GOLDEN_RATIO);
    let word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ word >> 31
}
