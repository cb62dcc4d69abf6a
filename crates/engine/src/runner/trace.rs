//! What a program did with an input: where it went, and what it compared.
//!
//! A trace comes from a copy of the program, and only steers a search. No verdict rests on it.

use std::ops::Range;
use std::path::PathBuf;

/// A point in a program: an address in a native one, a line in Python.
pub type Place = u32;

pub trait Tracer: Send + Sync {
    /// One trace for each input. A run that ends badly leaves none.
    fn trace(&self, inputs: &[&str]) -> Vec<Option<Trace>>;

    fn source_map(&self) -> &SourceMap;

    /// Why the real program may run lines that no trace shows, if it may.
    fn why_lines_are_unknown(&self) -> Option<&'static str>;

    /// Why the tracer has given up, if it has.
    fn unavailable_reason(&self) -> Option<String>;
}

pub struct Trace {
    /// The number of edges that the run took, as the measure of its cost.
    pub steps: u64,
    /// False if the run took too many steps, or went to too many places, to follow.
    pub is_whole: bool,
    pub edges: Vec<Edge>,
    pub comparisons: Vec<Compared>,
}

pub struct Edge {
    pub from: Place,
    pub to: Place,
    pub count: u32,
}

/// What was observed of one comparison in the code.
pub struct Compared {
    pub place: Place,
    /// Its number among the comparisons at the same location, such as the cases of a `switch`.
    pub number: u8,
    pub times_equal: u32,
    /// The two sides when they were nearest without being equal, if they ever were unequal.
    pub near_miss: Option<[i64; 2]>,
}

/// Which places are the user's own source, and not a library's.
pub struct SourceMap {
    pub source: PathBuf,
    /// The ranges of locations in the user's own source, in order.
    pub own: Vec<Range<Place>>,
    /// Each line that has code, with each place from which that code runs.
    pub lines: Vec<(u32, Place)>,
}

impl SourceMap {
    pub fn is_own(&self, place: Place) -> bool {
        let next = self.own.partition_point(|range| range.end <= place);
        self.own.get(next).is_some_and(|range| range.contains(&place))
    }
}
