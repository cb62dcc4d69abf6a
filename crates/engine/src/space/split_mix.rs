//! A quick random number generator. Case ids rest on `scramble`, and on nothing else here.

/// SplitMix64.
pub struct SplitMix(u64);

const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;

impl SplitMix {
    #[inline]
    pub fn new(seed: u64, index: u64) -> Self {
        Self(seed ^ scramble(index))
    }

    #[inline]
    pub fn word(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(GOLDEN_RATIO);
        scramble(self.0)
    }

    #[inline]
    pub fn below(&mut self, count: usize) -> usize {
        ((u128::from(self.word()) * count as u128) >> 64) as usize
    }

    #[inline]
    pub fn up_to(&mut self, most: u64) -> u64 {
        let word = u128::from(self.word());
        ((word * u128::from(most) + word) >> 64) as u64
    }

    #[inline]
    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    #[inline]
    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())]
    }
}

#[inline]
pub fn scramble(word: u64) -> u64 {
    let word = word.wrapping_add(GOLDEN_RATIO);
    let word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ word >> 31
}
