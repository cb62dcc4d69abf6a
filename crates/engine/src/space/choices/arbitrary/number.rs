//! The bytes of one number or character: what kind they are, and how to write one.

use crate::space::choices::floats::FloatRange;
use crate::space::{Choices, Domain, Precision, bisect};

/// What a number's bytes print as, if they make a value.
pub type Print<'a> = &'a mut dyn FnMut(&[u8]) -> Option<String>;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Number {
    /// An integer as the machine stores it.
    Integer {
        width: usize,
        domain: Domain,
    },
    /// An integer as its distance from the lowest, as `int_in_range` reads it.
    Ranged {
        width: usize,
        domain: Domain,
        is_big_endian: bool,
    },
    Float {
        width: usize,
    },
    Character,
}

impl Number {
    pub const BYTE: Self = Self::Integer { width: 1, domain: Domain { low: 0, high: 255 } };

    /// Whatever is of no known kind is taken as unsigned.
    pub fn recognized(width: usize, print: Print) -> Self {
        let mut prints =
            |bytes: &[u8], text: &str| bytes.len() == width && print(bytes).as_deref() == Some(text);
        if prints(&0x1_f600u32.to_le_bytes(), "'\u{1f600}'") {
            return Self::Character;
        }
        if prints(&1.1f32.to_le_bytes(), "1.1") || prints(&1.1f64.to_le_bytes(), "1.1") {
            return Self::Float { width };
        }
        let ones = vec![0xff; width];
        let most = u64::MAX >> (64 - 8 * width.min(8));
        let is_stored = prints(&bytes_of(1, width, false), "1");
        if is_stored && prints(&ones, "-1") {
            let high = i128::from(most / 2);
            return Self::Integer { width, domain: Domain { low: -high - 1, high } };
        }
        let is_unsigned = width > 8 || (is_stored && prints(&ones, &most.to_string()));
        let ranged = if is_unsigned {
            None
        } else {
            [true, false].into_iter().find_map(|order| ranged(width, order, print))
        };
        let refuses_zero = is_unsigned && print(&vec![0; width]).is_none_or(|text| !text.starts_with('0'));
        ranged.unwrap_or(Self::Integer {
            width,
            domain: Domain { low: refuses_zero.into(), high: most.into() },
        })
    }

    pub fn write(&self, choices: &mut Choices, bytes: &mut Vec<u8>) {
        match *self {
            Self::Integer { width: width @ ..=8, domain } => push_word(bytes, choices.within(domain), width),
            Self::Integer { width, domain } => {
                let high_half = if choices.one_in(4) { choices.within(domain) } else { 0 };
                bytes.extend(bytes_of((high_half << 64).wrapping_add(choices.within(domain)), width, false));
            }
            Self::Ranged { width, domain, is_big_endian } => {
                bytes.extend(bytes_of(choices.within(domain) - domain.low, width, is_big_endian));
            }
            Self::Float { width: 4 } => {
                bytes.extend((any_float(choices, Precision::Single) as f32).to_le_bytes())
            }
            Self::Float { .. } => bytes.extend(any_float(choices, Precision::Double).to_le_bytes()),
            Self::Character => bytes.extend(u32::from(choices.any_character()).to_le_bytes()),
        }
    }
}

/// Copying a whole word and dropping some of it is quicker than a copy of unknown length.
#[inline]
pub fn push_word(bytes: &mut Vec<u8>, number: i128, width: usize) {
    bytes.extend_from_slice(&(number as u64).to_le_bytes());
    bytes.truncate(bytes.len() - 8 + width);
}

fn any_float(choices: &mut Choices, precision: Precision) -> f64 {
    choices.float_in(FloatRange { precision, bounds: None })
}

/// A number that rises with its bytes up to some value, and then starts again.
fn ranged(width: usize, is_big_endian: bool, print: Print) -> Option<Number> {
    let mut value = |word: i128| print(&bytes_of(word, width, is_big_endian))?.parse::<i128>().ok();
    let low = value(0)?;
    let words = 1 << (8 * width);
    let rising = bisect(0, words, |word| value(word) == low.checked_add(word));
    let starts_again = rising > 0 && value(words - 1)? == low + (words - 1) % (rising + 1);
    starts_again.then_some(Number::Ranged {
        width,
        domain: Domain { low, high: low + rising },
        is_big_endian,
    })
}

fn bytes_of(word: i128, width: usize, is_big_endian: bool) -> Vec<u8> {
    if is_big_endian { word.to_be_bytes()[16 - width..].into() } else { word.to_le_bytes()[..width].into() }
}
