//! Columns of integers in about half the bytes that their text takes.
//!
//! A number is written seven bits to a byte, the low ones first, with its sign as the lowest bit. Each
//! column follows its length in bytes.

const MORE: u8 = 0x80;

pub fn pack<'c>(columns: impl Iterator<Item = &'c [i128]> + Clone) -> Vec<u8> {
    let lengths = columns.clone().map(|column| column.iter().copied().map(width).sum::<usize>() as i128);
    let lengths: Vec<i128> = lengths.collect();
    let mut bytes = Vec::with_capacity(lengths.iter().map(|&length| width(length) + length as usize).sum());
    for (column, length) in columns.zip(lengths) {
        push(&mut bytes, length);
        column.iter().for_each(|&value| push(&mut bytes, value));
    }
    bytes
}

pub fn columns(bytes: &[u8]) -> impl Iterator<Item = Column<'_>> {
    let mut rest = Column(bytes);
    std::iter::from_fn(move || {
        let length = rest.next()?;
        rest.0.split_off(..length as usize).map(Column)
    })
}

/// The packed width of a value, in bytes.
fn width(value: i128) -> usize {
    let bits = i128::BITS - value.abs().leading_zeros();
    (bits + 1).div_ceil(7) as usize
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
        let size = word >> 1;
        let is_negative = word & 1 == 1;
        Some(if is_negative { -size } else { size })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_come_back() {
        let all = [vec![0, -1, 63, 64, -64], vec![], vec![i64::MIN.into(), u64::MAX.into()]];
        assert_eq!(
            columns(&pack(all.iter().map(Vec::as_slice))).map(Vec::from_iter).collect::<Vec<_>>(),
            all
        );
    }
}
