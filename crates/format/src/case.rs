//! One case of a description: for each variable, its values in order of appearance.
//!
//! A file may hold millions of cases or millions of values, so a case takes hardly more memory than its
//! packed bytes. Those hold a summary, the case's loads, and then the variables' columns.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use dissent_engine::space::{TINY_BULK, TINY_SIZE, TINY_VALUE};

use super::language::{Description, Sort};
use super::packed::{self, Column};

/// As many bytes as fit in the room that a pointer to more would take.
const INLINE_BYTES: usize = 22;
/// Up to this many bytes, unpacking a case again and again costs nothing.
const FEW_BYTES: usize = 256;
const BEFORE_VARIABLES: usize = 2;

#[derive(Debug, Clone)]
pub struct Case(Form);

#[derive(Debug, Clone)]
enum Form {
    Inline { length: u8, bytes: [u8; INLINE_BYTES] },
    Lean(Arc<[u8]>),
    Full(Arc<Full>),
}

#[derive(Debug)]
struct Full {
    bytes: Box<[u8]>,
    /// The unpacked columns, which only shrinking needs.
    unpacked: OnceLock<Vec<Vec<i128>>>,
    spelling: Option<Arc<Spelling>>,
}

/// The file that some cases came from, which is spelled otherwise than the description would spell it.
#[derive(Debug)]
pub struct Spelling {
    pub text: String,
    pub cases: usize,
}

pub struct Summary {
    /// The largest count or length, and at least 1.
    pub size: usize,
    pub value_count: usize,
    /// The number of bits in its largest value, and at least 1.
    pub magnitude: u32,
    /// Whether the case is within what the reference is said to handle.
    pub is_small: bool,
    pub is_tiny: bool,
}

impl PartialEq for Case {
    fn eq(&self, other: &Self) -> bool {
        self.bytes() == other.bytes()
    }
}

impl Case {
    /// `loads` are what the case adds to each of the file's sums.
    pub(super) fn new(description: &Description, columns: &[Vec<i128>], loads: &[i128]) -> Self {
        let summary = Summary::of(description, columns).to_numbers();
        let all = [&summary[..], loads].into_iter().chain(columns.iter().map(Vec::as_slice));
        Self::from_bytes(packed::pack(all), None)
    }

    pub(super) fn spelled(&self, spelling: Option<Arc<Spelling>>) -> Self {
        Self::from_bytes(self.bytes().to_vec(), spelling)
    }

    pub(super) fn spelling(&self) -> Option<&Arc<Spelling>> {
        if let Form::Full(full) = &self.0 { full.spelling.as_ref() } else { None }
    }

    pub(super) fn summary(&self) -> Summary {
        Summary::from_numbers(packed::columns(self.bytes()).flatten())
    }

    pub(super) fn value_count(&self) -> usize {
        self.summary().value_count
    }

    pub(super) fn loads(&self) -> Vec<i128> {
        packed::columns(self.bytes()).nth(1).map(Vec::from_iter).unwrap_or_default()
    }

    /// The columns as iterators, for going through the values once without unpacking them.
    pub(super) fn streams(&self) -> impl Iterator<Item = Column<'_>> {
        packed::columns(self.bytes()).skip(BEFORE_VARIABLES)
    }

    pub(super) fn columns(&self) -> Cow<'_, [Vec<i128>]> {
        let unpack = || self.streams().map(Vec::from_iter).collect();
        match &self.0 {
            Form::Full(full) => Cow::Borrowed(full.unpacked.get_or_init(unpack)),
            _ => Cow::Owned(unpack()),
        }
    }

    fn from_bytes(packed: Vec<u8>, spelling: Option<Arc<Spelling>>) -> Self {
        let length = packed.len();
        Self(if length > FEW_BYTES || spelling.is_some() {
            Form::Full(Arc::new(Full { bytes: packed.into(), unpacked: OnceLock::new(), spelling }))
        } else if length > INLINE_BYTES {
            Form::Lean(packed.into())
        } else {
            let mut bytes = [0; INLINE_BYTES];
            bytes[..length].copy_from_slice(&packed);
            Form::Inline { length: length as u8, bytes }
        })
    }

    fn bytes(&self) -> &[u8] {
        match &self.0 {
            Form::Inline { length, bytes } => &bytes[..usize::from(*length)],
            Form::Lean(bytes) => bytes,
            Form::Full(full) => &full.bytes,
        }
    }
}

impl Summary {
    fn of(description: &Description, columns: &[Vec<i128>]) -> Self {
        let mut size = 1;
        let mut largest = 1;
        let mut is_small = true;
        let mut is_plain = true;
        for (variable, column) in description.variables.iter().zip(columns) {
            let farthest = column.iter().map(|value| value.abs()).max().unwrap_or(0);
            largest = largest.max(farthest);
            is_small &= variable.small.is_none_or(|most| farthest <= most);
            is_plain &= farthest <= variable.range.nearest(0).abs() + TINY_VALUE;
            if variable.sort == Sort::Count {
                size = column.iter().copied().fold(size, i128::max);
            }
        }
        let size = size as usize;
        let value_count = columns.iter().map(Vec::len).sum();
        let is_tiny = is_plain && size <= TINY_SIZE && value_count <= TINY_BULK;
        Self { size, value_count, magnitude: largest.ilog2() + 1, is_small, is_tiny }
    }

    fn to_numbers(&self) -> [i128; 5] {
        [
            self.size as i128,
            self.value_count as i128,
            self.magnitude.into(),
            self.is_small.into(),
            self.is_tiny.into(),
        ]
    }

    fn from_numbers(mut numbers: impl Iterator<Item = i128>) -> Self {
        let [size, value_count, magnitude, is_small, is_tiny] = [(); 5].map(|()| numbers.next().unwrap_or(0));
        Self {
            size: size as usize,
            value_count: value_count as usize,
            magnitude: magnitude as u32,
            is_small: is_small != 0,
            is_tiny: is_tiny != 0,
        }
    }
}
