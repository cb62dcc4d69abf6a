//! Planted bugs under the default settings of `compare` and of proptest, each given only the input's type.

use std::fmt::Debug;

use crate::challenge::{Shrunk, shrunk};
use crate::peers;
use crate::planted::{Hunter, Input, Use, show_each};

const SEEDS: u64 = 100;

pub fn run() {
    println!("\n| Bug | Found | Length | Found by proptest | Length |\n|---|--:|--:|--:|--:|");
    show_each(&mut Table);
}

struct Table;

impl Hunter for Table {
    fn hunt<T: Input, A: PartialEq + Debug>(&mut self, name: &str, fast: fn(&T) -> A, naive: fn(&T) -> A) {
        let ours = cells(|seed| shrunk(dissent::compare(fast, naive), seed));
        let theirs = cells(|seed| {
            peers::proptest(seed, None, proptest::arbitrary::any::<T>(), |input| fast(input) == naive(input))
        });
        println!("| {name} | {ours} | {theirs} |");
    }
}

/// The seeds that find it, and the least, the median and the greatest length of the shrunk input's text.
fn cells(attempt: impl Fn(u64) -> Option<Shrunk>) -> String {
    let mut lengths: Vec<usize> =
        (0..SEEDS).filter_map(attempt).map(|shrunk| shrunk.input.chars().count()).collect();
    lengths.sort_unstable();
    match lengths.len() {
        0 => "0 |".to_owned(),
        found => format!("{found} | {}, {}, {}", lengths[0], lengths[found / 2], lengths[found - 1]),
    }
}

impl proptest::arbitrary::Arbitrary for Use {
    type Parameters = ();
    type Strategy = proptest::strategy::BoxedStrategy<Self>;

    fn arbitrary_with((): ()) -> Self::Strategy {
        use proptest::prelude::*;
        prop_oneof![
            any::<u8>().prop_map(Self::Get),
            any::<(u8, u16)>().prop_map(|(key, value)| Self::Put { key, value })
        ]
        .boxed()
    }
}
