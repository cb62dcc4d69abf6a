//! One case of a description: for each variable, its values in order of appearance.

use std::sync::{Arc, OnceLock};

use super::language::{Description, Sort};
use super::packed::{Column, Packed};
use crate::space::{TINY_BULK, TINY_SIZE, TINY_VALUE};

#[derive(Debug, Clone)]
pub struct Case {
    pub(super) contents: Arc<Contents>,
    /// The file that it came from, if that is spelled otherwise than the description would spell it.
    pub(super) spelling: Option<Arc<Spelling>>,
}

#[derive(Debug)]
pub struct Contents {
    packed: Packed,
    /// Only shrinking needs these.
    unpacked: OnceLock<Box<[Vec<i128>]>>,
    /// What it adds to each of the file's sums.
    pub loads: Box<[i128]>,
    /// The largest count or length, and at least 1.
    pub size: u32,
    pub value_count: u32,
    /// The number of bits in its largest value, and at least 1.
    pub magnitude: u8,
    /// Whether it is within what the reference is said to handle.
    pub is_small: bool,
    pub is_tiny: bool,
}

#[derive(Debug)]
pub struct Spelling {
    pub text: String,
    pub cases: usize,
}

impl PartialEq for Case {
    fn eq(&self, other: &Self) -> bool {
        self.contents.packed == other.contents.packed
    }
}

impl Case {
    pub(super) fn new(description: &Description, columns: &[Vec<i128>], loads: Vec<i128>) -> Self {
        let (mut size, mut largest, mut is_small, mut is_plain) = (1, 1, true, true);
        for (variable, column) in description.variables.iter().zip(columns) {
            let farthest = column.iter().map(|value| value.abs()).max().unwrap_or(0);
            largest = largest.max(farthest);
            is_small &= variable.small.is_none_or(|most| farthest <= most);
            is_plain &= farthest <= variable.range.nearest(0).abs() + TINY_VALUE;
            if variable.sort == Sort::Count {
                size = column.iter().copied().fold(size, i128::max);
            }
        }
        let value_count: usize = columns.iter().map(Vec::len).sum();
        let contents = Contents {
            packed: Packed::new(columns),
            unpacked: OnceLock::new(),
            loads: loads.into(),
            size: size.try_into().unwrap_or(u32::MAX),
            value_count: value_count as u32,
            magnitude: largest.ilog2() as u8 + 1,
            is_small,
            is_tiny: is_plain && size <= TINY_SIZE as i128 && value_count <= TINY_BULK,
        };
        Self { contents: Arc::new(contents), spelling: None }
    }

    pub(super) fn value_count(&self) -> usize {
        self.contents.value_count as usize
    }

    /// For going through the values once, which takes no memory.
    pub(super) fn streams(&self) -> impl Iterator<Item = Column<'_>> {
        self.contents.packed.columns()
    }

    pub(super) fn columns(&self) -> &[Vec<i128>] {
        self.contents.unpacked.get_or_init(|| self.streams().map(Vec::from_iter).collect())
    }
}
