//! Strings, and the choices that stand for a character. The simplest are the letters, and then the rest of ASCII.

use std::ops::RangeBounds;

use super::lists::inclusive;
use super::{Choices, Domain};

#[cfg(feature = "arbitrary")]
const RANKS: Domain = Domain { low: 0, high: 255 };
/// From this rank on, a second choice says how far beyond ASCII the character is.
#[cfg(feature = "arbitrary")]
const FIRST_FAR_RANK: u32 = 224;
#[cfg(feature = "arbitrary")]
const BEYOND_ASCII: Domain = Domain { low: 0, high: char::MAX as i128 - 0x80 };
/// The characters that have a rank of their own: the first rank, the first character, and how many follow.
#[cfg(feature = "arbitrary")]
const RUNS: [(u32, u32, u32); 5] =
    [(0, 'a' as u32, 26), (26, ' ' as u32, 65), (91, '{' as u32, 5), (96, 0, 32), (128, 0xa0, 96)];

impl Choices<'_> {
    /// A string of characters from `alphabet`, whose number is in `lengths`. It shrinks toward the first.
    ///
    /// ```
    /// # let choices = &mut dissent_engine::space::Choices::seeded(42, 0);
    /// assert!(choices.string(1..20, "()").starts_with(['(', ')']));
    /// ```
    ///
    /// # Panics
    ///
    /// If the alphabet is empty.
    #[track_caller]
    pub fn string(&mut self, lengths: impl RangeBounds<usize>, alphabet: &str) -> String {
        let alphabet: Vec<char> = alphabet.chars().collect();
        assert!(!alphabet.is_empty(), "the alphabet is empty");
        let places =
            self.number_list(inclusive(&lengths), Domain { low: 0, high: alphabet.len() as i128 - 1 });
        places.into_iter().map(|place| alphabet[place as usize]).collect()
    }
}

#[cfg(feature = "arbitrary")]
impl Choices<'_> {
    pub(super) fn any_string(&mut self) -> String {
        match self.recorder().and_then(|recorder| recorder.whole_string()) {
            Some(string) => string,
            None => self.list(.., Self::character_by_its_choices).into_iter().collect(),
        }
    }

    pub(super) fn any_character(&mut self) -> char {
        let whole = self.recorder().and_then(|recorder| recorder.whole_character());
        whole.unwrap_or_else(|| self.character_by_its_choices())
    }

    fn character_by_its_choices(&mut self) -> char {
        let rank = self.within(RANKS) as u32;
        let code = match RUNS.iter().find(|(first, _, count)| rank < first + count) {
            Some((first, first_code, _)) => first_code + rank - first,
            None => 0x80 + self.within(BEYOND_ASCII) as u32,
        };
        char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER)
    }
}

/// The choices that make a character.
#[cfg(feature = "arbitrary")]
pub fn choices_for(character: char) -> impl Iterator<Item = (Domain, i128)> {
    let code = u32::from(character);
    let run = RUNS.iter().find(|&&(_, first_code, count)| (first_code..first_code + count).contains(&code));
    let rank = run.map_or(FIRST_FAR_RANK, |(first, first_code, _)| first + code - first_code);
    let beyond_ascii = run.is_none().then(|| (BEYOND_ASCII, i128::from(code - 0x80)));
    [(RANKS, rank.into())].into_iter().chain(beyond_ascii)
}
