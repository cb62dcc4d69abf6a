//! Columns of integers in about half the bytes that their text takes.
//!
//! A number is written seven bits to a byte, the low ones first, with its sign as the lowest bit. Each
//! column follows its length in bytes.

const MORE: u8 = 0x80;
const LENGTH_BYTES: usize = size_of::<u32>();

#[derive(Debug, PartialEq, Eq)]
pub struct Packed(Box<[u8]>);

impl Packed {
    pub fn new(columns: &[Vec<i128>]) -> Self {
        let values: usize = columns.iter().map(Vec::len).sum();
        let mut bytes = Vec::with_capacity(values + LENGTH_BYTES * columns.len());
        for column in columns {
            let header = bytes.len()..bytes.len() + LENGTH_BYTES;
            bytes.resize(header.end, 0);
            column.iter().for_each(|&value| push(&mut bytes, value));
            let length = (bytes.len() - header.end) as u32;
            bytes[header].copy_from_slice(&length.to_le_bytes());
        }
        Self(bytes.into())
    }

    pub fn columns(&self) -> impl Iterator<Item = Column<'_>> {
        let mut rest = &self.0[..];
        std::iter::from_fn(move || {
            let (length, after) = rest.split_first_chunk()?;
            rest = after;
            rest.split_off(..u32::from_le_bytes(*length) as usize).map(Column)
        })
    }
}

#[inline]
fn push(bytes: &mut Vec<u8>, value: i128) {
    let mut rest = value.unsigned_abs() << 1 | u128::from(value < 0);
    while rest >= MORE.into() {
        bytes.push(rest as u8 | MORE);
        rest >>= 7;
    }
    bytes.push(rest as u8);
}

pub struct Column<'a>(&'a [u8]);

impl Iterator for Column<'_> {
    type Item = i128;

    #[inline]
    fn next(&mut self) -> Option<i128> {
        let last = self.0.iter().position(|&byte| byte < MORE)?;
        let bytes = self.0.split_off(..=last)?;
        let word = bytes.iter().rev().fold(0, |word, &byte| word << 7 | i128::from(byte & !MORE));
        let (size, is_negative) = (word >> 1, word & 1 == 1);
        Some(if is_negative { -size } else { size })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_come_back() {
        let columns = [vec![0, -1, 63, 64, -64], vec![], vec![i64::MIN.into(), u64::MAX.into()]];
        assert_eq!(Packed::new(&columns).columns().map(Vec::from_iter).collect::<Vec<_>>(), columns);
    }
}
