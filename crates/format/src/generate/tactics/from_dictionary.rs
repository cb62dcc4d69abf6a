//! Tactics that use the dictionary: the programs' constants, and their words repeated and overlapped.

use super::{Context, Distribution, Interval, farthest};

pub fn number(context: &mut Context, _: &mut Distribution, range: Interval) -> Option<i128> {
    let all = &context.dictionary?.numbers;
    let within_reach = &all[..all.partition_point(|&number| number <= 2 * farthest(range))];
    let constant = *within_reach.get(context.choices.below(within_reach.len()))?;
    let size = match context.choices.below(12) {
        0..=4 => constant,
        5 | 6 => constant * context.between(2, 10),
        7 => constant * context.any_magnitude(farthest(range) / constant),
        8 => constant.pow((1 + context.choices.below(farthest(range).ilog(constant) as usize)) as u32),
        9 => constant / 2,
        // With an earlier value the number adds up to the constant, or differs by it, or multiplies to it.
        10 => (constant + context.choices.pick(&[-1, 1]) * context.earlier()?).abs(),
        _ => constant.checked_div(context.earlier()?)?,
    };
    let size = context.near(size);
    Some(context.signed(size, range))
}

/// Letters from the dictionary's words, by their places in the alphabet. Their number is one of the `lengths`.
pub fn letters(context: &mut Context, alphabet: &[char], lengths: Interval) -> Option<Vec<i128>> {
    let words = &context.dictionary?.words;
    let spell = |context: &mut Context| {
        (0..8).find_map(|_| spelled(words.get(context.choices.below(words.len()))?, alphabet))
    };
    let favourite = spell(context).filter(|_| !context.choices.one_in(4))?;
    let shortest = lengths.low as usize;
    let longest = lengths.high as usize;
    let mut text = Vec::new();
    let enough = shortest.max(1 + context.choices.below(longest));
    while text.len() < enough {
        let word =
            if context.choices.one_in(2) { spell(context).unwrap_or_default() } else { favourite.clone() };
        let cut = context.choices.below(word.len() + 1);
        match context.choices.below(10) {
            0..=3 => text.extend(&word),
            4..=6 => text.extend(&word[overlap(&text, &word)..]),
            7 => text.extend(&word[..cut]),
            8 => text.extend(&word[cut..]),
            _ => text.push(context.choices.below(alphabet.len()) as i128),
        }
    }
    text.truncate(longest);
    Some(text)
}

/// A word's letters by their places in the alphabet, in the other case if the alphabet has only that.
fn spelled(word: &str, alphabet: &[char]) -> Option<Vec<i128>> {
    let place = |letter: char| {
        let exactly = alphabet.iter().position(|&known| known == letter);
        exactly.or_else(|| alphabet.iter().position(|known| known.eq_ignore_ascii_case(&letter)))
    };
    word.chars().map(|letter| place(letter).map(|at| at as i128)).collect()
}

/// The most letters, short of all, with which `word` begins and `text` ends.
fn overlap(text: &[i128], word: &[i128]) -> usize {
    (1..word.len()).rfind(|&length| text.ends_with(&word[..length])).unwrap_or(0)
}
