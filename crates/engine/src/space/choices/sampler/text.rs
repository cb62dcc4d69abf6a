//! What the text of one case is like. Characters are given by their codes.

#[cfg(feature = "arbitrary")]
use super::numbers::round_number;
use crate::space::split_mix::SplitMix;

/// Few letters make repeats. The others are what splitting, trimming, parsing and changing case turn on.
const ALPHABETS: [&[u8]; 14] = [
    b"ab",
    b"ab",
    b"abc",
    b"abc",
    b"abcdef",
    b"abcdefghijklmnopqrstuvwxyz",
    b"aAbB",
    b"aaab  ",
    b"ab\n\r",
    b"aa \t\n\r",
    b"0123456789",
    b"00112599+-. e_",
    b"a1,;:/.\"'\\",
    b"a()[]{}<>*?|",
];
/// These take from two to four bytes. Some are white space, combine, or change their length with their case.
const UNUSUAL: [char; 16] = [
    'é',
    'É',
    'ß',
    'İ',
    'Σ',
    'ς',
    '\u{a0}',
    '\u{85}',
    '\u{301}',
    '\u{2028}',
    '\u{feff}',
    '٣',
    '中',
    '😀',
    '\0',
    char::MAX,
];

#[derive(Clone, Copy)]
pub enum Style {
    Alphabet(&'static [u8]),
    /// A few printable characters, which the salt picks.
    Few {
        salt: u64,
        count: u64,
    },
    Printable,
    /// Letters, with unusual characters among them.
    Unusual,
    Any,
    /// A string is a number as people write it.
    Numeral,
}

impl Style {
    pub fn of(salt: u64) -> Self {
        let random = &mut SplitMix::new(salt, 3);
        match random.below(16) {
            0..9 => Self::Alphabet(random.pick(&ALPHABETS)),
            9..11 => Self::Few { salt, count: 2 + random.up_to(6) },
            11 => Self::Printable,
            12..14 => Self::Unusual,
            14 => Self::Any,
            _ => Self::Numeral,
        }
    }

    pub fn code(self, random: &mut SplitMix) -> u64 {
        let printable = |random: &mut SplitMix| u64::from(b' ') + random.up_to((b'~' - b' ').into());
        match self {
            Self::Alphabet(alphabet) => random.pick(alphabet).into(),
            Self::Few { salt, count } => printable(&mut SplitMix::new(salt, random.up_to(count - 1))),
            Self::Printable => printable(random),
            Self::Unusual if random.one_in(2) => random.pick(&UNUSUAL).into(),
            Self::Unusual => random.pick(b"aaB ").into(),
            Self::Any => {
                let most = random.pick(&[0x7f, 0xff, 0x7ff, 0xffff, char::MAX.into()]);
                random.up_to(most)
            }
            Self::Numeral => random.pick(b"0123456789").into(),
        }
    }

    /// A string of about `length` characters.
    #[cfg(feature = "arbitrary")]
    pub fn codes(self, random: &mut SplitMix, length: usize) -> Vec<u64> {
        const LONGEST_NUMERAL: usize = 40;
        match self {
            Self::Numeral if length <= LONGEST_NUMERAL => numeral(random).bytes().map(u64::from).collect(),
            _ => (0..length).map(|_| self.code(random)).collect(),
        }
    }
}

#[cfg(feature = "arbitrary")]
fn numeral(random: &mut SplitMix) -> String {
    let start = random.pick(&["", "", "", "-", "-", "+", "0", " "]);
    let end_of_a_type = (1_i128 << random.pick(&[7, 8, 15, 16, 31, 31, 32, 63, 63, 64])) - 1;
    let number = if random.one_in(2) { end_of_a_type } else { round_number(random, u64::MAX) }
        + random.pick(&[0, 1, 1, 2]);
    match random.pick(&["", "", "", ".", ".", ".0", "e", "e-"]) {
        "" => format!("{start}{number}"),
        separator => format!("{start}{number}{separator}{}", round_number(random, 999)),
    }
}
