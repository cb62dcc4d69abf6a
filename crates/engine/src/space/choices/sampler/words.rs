//! Raw words for code that was written for rand, which makes its own ranges of them.

use crate::space::split_mix::SplitMix;

/// This share of words is always uniform, so that a loop which draws until it gets a new value ends.
const UNIFORM_RARITY: usize = 8;

pub fn word(random: &mut SplitMix, salt: u64) -> u64 {
    let uniform = random.word();
    if random.one_in(UNIFORM_RARITY) {
        return uniform;
    }
    let style = &mut SplitMix::new(salt, 1);
    match style.below(8) {
        0..2 => uniform,
        // Few different words make repeats.
        2..4 => SplitMix::new(salt, random.up_to(style.pick(&[1, 2, 4, 16]))).word(),
        // Low words make numbers near the start of their range, and so short lists.
        4..6 => uniform >> style.pick(&[2, 4, 6, 8]),
        6 => uniform >> random.below(64),
        _ => random.pick(&[0, u64::MAX, 1 << 63, uniform]),
    }
}
