//! The letters of some strings, as the language writes them.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::super::Generalization;

/// A class of letters, and how many different ones must be seen before the whole class is assumed.
const CLASSES: [(RangeInclusive<char>, usize); 3] = [('a'..='z', 3), ('A'..='Z', 6), ('0'..='9', 3)];
/// Once each letter has come up this often, on average, no others are expected.
const HITS_OF_A_LETTER: usize = 12;

pub struct Alphabet {
    pub letters: BTreeSet<char>,
}

impl Alphabet {
    pub fn of(strings: &[&str], generalization: Generalization) -> Self {
        let mut hits = [0usize; 128];
        let mut letters = BTreeSet::new();
        for letter in strings.iter().flat_map(|string| string.chars()) {
            match hits.get_mut(letter as usize) {
                Some(hits) => *hits += 1,
                None => _ = letters.insert(letter),
            }
        }
        letters.extend((0..128u8).map(char::from).filter(|&letter| hits[letter as usize] > 0));
        for (class, least) in CLASSES.into_iter().filter(|_| generalization == Generalization::Rounded) {
            let seen: Vec<usize> =
                class.clone().map(|letter| hits[letter as usize]).filter(|&it| it > 0).collect();
            let is_saturated = seen.iter().all(|&hits| hits >= HITS_OF_A_LETTER);
            let is_most_of_it = 3 * seen.len() >= 2 * class.clone().count();
            if seen.len() >= least && (!is_saturated || is_most_of_it) {
                letters.extend(class);
            }
        }
        Self { letters }
    }

    /// The alphabet as it is written, with its quotes.
    pub fn written(&self) -> String {
        let mut letters = self.letters.clone();
        // A quote can only be had within a range, and a dash stands for itself only at an end.
        if letters.contains(&'"') {
            letters.extend(['!', '#']);
        }
        let dash = if letters.remove(&'-') { "-" } else { "" };
        let letters: Vec<char> = letters.into_iter().collect();
        let follows =
            |a: &char, b: &char| *a as u32 + 1 == *b as u32 && a.is_alphanumeric() == b.is_alphanumeric();
        let spelled = |run: &[char]| match run {
            [first, .., last] if (run.len() > 3 && first.is_alphanumeric()) || run.contains(&'"') => {
                format!("{first}-{last}")
            }
            _ => run.iter().collect(),
        };
        let (words, signs): (Vec<&[char]>, Vec<&[char]>) =
            letters.chunk_by(follows).partition(|run| run[0].is_alphanumeric());
        format!("\"{}{dash}\"", words.into_iter().chain(signs).map(spelled).collect::<String>())
    }
}

#[cfg(test)]
mod tests {
    use super::{Alphabet, Generalization};

    #[test]
    fn letters_are_written_so_that_they_read_back() {
        let written = |text, generalization| Alphabet::of(&[text], generalization).written();
        assert_eq!(written("dcba-,x", Generalization::Seen), r#""a-dx,-""#);
        assert_eq!(written("say\"", Generalization::Seen), r##""asy!-#""##);
        assert_eq!(written("hello", Generalization::Rounded), r#""a-z""#);
        assert_eq!(written("LRUD01", Generalization::Rounded), r#""01DLRU""#);
    }
}
