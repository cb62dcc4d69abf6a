//! Ordinary algorithms with one ordinary bug each, beside naive versions. The benchmark uses them too.
#![expect(clippy::ptr_arg, reason = "each function takes the type of its input")]

use std::collections::{BTreeMap, BinaryHeap};
use std::fmt::Debug;

use arbitrary::Arbitrary;

/// Is shown each bug in turn. An input's type is all that it is told about the input.
pub trait Hunter {
    fn hunt<T: Input, A: PartialEq + Debug>(&mut self, name: &str, fast: fn(&T) -> A, naive: fn(&T) -> A);
}

/// Each program that has this file says what else its inputs have to be.
pub trait Input: for<'a> Arbitrary<'a> + Debug + crate::ForPeers {}

impl<T: for<'a> Arbitrary<'a> + Debug + crate::ForPeers> Input for T {}

pub fn show_each(hunter: &mut impl Hunter) {
    hunter.hunt("KMP falls back to the start", kmp, every_offset);
    hunter.hunt("Binary search stops at any equal", lower_bound, count_below);
    hunter
        .hunt("Vector sum drops a tail of 15", sum_in_lanes, |list| list.iter().map(|&n| i64::from(n)).sum());
    hunter.hunt("Byte count overflows its lanes", count_in_lanes, |list| {
        list.iter().filter(|&&n| n < 128).count()
    });
    hunter.hunt("Segment tree forgets a lazy add", segment_tree, plain_array);
    hunter.hunt("LRU cache keeps the age on a hit", lru_cache, lru_by_list);
    hunter.hunt("Kadane allows an empty run", kadane, every_run);
    hunter.hunt("Merge counts ties as inversions", inversions_by_merging, inversions);
    hunter.hunt("Intervals that touch stay apart", merged_intervals, painted_intervals);
    hunter.hunt("Union-find links a node, not its root", components, components_by_labels);
    hunter.hunt("Window of distinct letters moves back", longest_distinct, longest_distinct_by_trying);
    hunter.hunt("Bit set shifts a whole word by 64", rank_in_words, |bits| {
        bits.iter().filter(|&&bit| bit).count()
    });
    hunter.hunt("Midpoint overflows", |&(a, b): &(i32, i32)| a.wrapping_add(b) / 2, |&(a, b)| a.midpoint(b));
}

fn kmp((text, pattern): &(Vec<u8>, Vec<u8>)) -> Option<usize> {
    let step = |border: &[usize], mut matched: usize, byte: u8| {
        if matched > 0 && pattern[matched] != byte {
            matched = border[matched - 1];
        }
        if pattern[matched] == byte { matched + 1 } else { 0 }
    };
    let mut border = vec![0; pattern.len()];
    for at in 1..pattern.len() {
        border[at] = step(&border, border[at - 1], pattern[at]);
    }
    let mut matched = 0;
    for (at, &byte) in text.iter().enumerate() {
        if matched == pattern.len() {
            return Some(at - matched);
        }
        matched = step(&border, matched, byte);
    }
    (matched == pattern.len()).then(|| text.len() - matched)
}

fn every_offset((text, pattern): &(Vec<u8>, Vec<u8>)) -> Option<usize> {
    (0..=text.len()).find(|&at| text[at..].starts_with(pattern))
}

fn lower_bound((list, key): &(Vec<i8>, i8)) -> usize {
    let mut sorted = list.clone();
    sorted.sort_unstable();
    let mut low = 0;
    let mut high = sorted.len();
    while low < high {
        let middle = (low + high) / 2;
        match sorted[middle].cmp(key) {
            std::cmp::Ordering::Less => low = middle + 1,
            std::cmp::Ordering::Equal => return middle,
            std::cmp::Ordering::Greater => high = middle,
        }
    }
    low
}

fn count_below((list, key): &(Vec<i8>, i8)) -> usize {
    list.iter().filter(|&number| number < key).count()
}

fn sum_in_lanes(list: &Vec<i32>) -> i64 {
    let (blocks, tail) = list.as_chunks::<16>();
    let tail = if blocks.is_empty() { tail } else { &tail[..tail.len().min(14)] };
    blocks.iter().flatten().chain(tail).map(|&number| i64::from(number)).sum()
}

fn count_in_lanes(list: &Vec<u8>) -> usize {
    let five_bit_lane = |block: &[u8]| block.iter().filter(|&&byte| byte < 128).count() % 32;
    list.chunks(32).map(five_bit_lane).sum()
}

/// Each is a range of eight cells, and an amount to add to it or else a query of its sum.
type Steps = Vec<(u8, u8, Option<i8>)>;

fn cells(a: u8, b: u8) -> (usize, usize) {
    (usize::from((a % 8).min(b % 8)), usize::from((a % 8).max(b % 8)) + 1)
}

fn segment_tree(steps: &Steps) -> Vec<i64> {
    fn visit(
        tree: &mut [(i64, i64)],
        node: usize,
        own: (usize, usize),
        range: (usize, usize),
        add: i64,
    ) -> i64 {
        let width = (own.1 - own.0) as i64;
        if range.1 <= own.0 || own.1 <= range.0 {
            return 0;
        }
        if range.0 <= own.0 && own.1 <= range.1 {
            tree[node] = (tree[node].0 + add * width, tree[node].1 + add);
            return tree[node].0;
        }
        let pending = std::mem::take(&mut tree[node].1);
        for child in [2 * node, 2 * node + 1] {
            tree[child] =
                (tree[child].0 + pending * width / 2, if pending == 0 { tree[child].1 } else { pending });
        }
        let middle = (own.0 + own.1) / 2;
        let sum = visit(tree, 2 * node, (own.0, middle), range, add)
            + visit(tree, 2 * node + 1, (middle, own.1), range, add);
        tree[node].0 = tree[2 * node].0 + tree[2 * node + 1].0;
        sum
    }
    let mut tree = [(0, 0); 16];
    let step = |&(a, b, add): &(u8, u8, Option<i8>)| {
        let sum = visit(&mut tree, 1, (0, 8), cells(a, b), add.unwrap_or(0).into());
        add.is_none().then_some(sum)
    };
    steps.iter().filter_map(step).collect()
}

fn plain_array(steps: &Steps) -> Vec<i64> {
    let mut array = [0; 8];
    let mut sums = Vec::new();
    for &(a, b, add) in steps {
        let (from, to) = cells(a, b);
        match add {
            Some(add) => array[from..to].iter_mut().for_each(|cell| *cell += i64::from(add)),
            None => sums.push(array[from..to].iter().sum()),
        }
    }
    sums
}

#[derive(Debug, Clone, Arbitrary)]
pub enum Use {
    Get(u8),
    Put { key: u8, value: u16 },
}

const CAPACITY: usize = 3;

fn lru_cache(uses: &Vec<Use>) -> Vec<Option<u16>> {
    let mut cache = BTreeMap::<u8, (usize, u16)>::new();
    let mut answers = Vec::new();
    for (time, step) in uses.iter().enumerate() {
        match *step {
            Use::Get(key) => answers.push(cache.get(&key).map(|&(_, value)| value)),
            Use::Put { key, value } => _ = cache.insert(key, (time, value)),
        }
        if cache.len() > CAPACITY {
            let oldest = cache.values().map(|&(time, _)| time).min();
            cache.retain(|_, &mut (time, _)| Some(time) != oldest);
        }
    }
    answers
}

fn lru_by_list(uses: &Vec<Use>) -> Vec<Option<u16>> {
    let mut latest_first = Vec::<(u8, u16)>::new();
    let mut answers = Vec::new();
    for step in uses {
        let (Use::Get(key) | Use::Put { key, .. }) = *step;
        let mut entry =
            latest_first.iter().position(|entry| entry.0 == key).map(|at| latest_first.remove(at));
        match *step {
            Use::Get(_) => answers.push(entry.map(|(_, value)| value)),
            Use::Put { value, .. } => entry = Some((key, value)),
        }
        latest_first.splice(0..0, entry);
        latest_first.truncate(CAPACITY);
    }
    answers
}

fn kadane(list: &Vec<i32>) -> Option<i64> {
    let mut ending_here = 0;
    let best_ending_at = |&number: &i32| {
        ending_here = i64::max(ending_here + i64::from(number), 0);
        ending_here
    };
    list.iter().map(best_ending_at).max()
}

fn every_run(list: &Vec<i32>) -> Option<i64> {
    let runs = (1..=list.len()).flat_map(|length| list.windows(length));
    runs.map(|run| run.iter().map(|&number| i64::from(number)).sum()).max()
}

fn inversions_by_merging(list: &Vec<i16>) -> usize {
    fn sort(list: &mut [i16]) -> usize {
        if list.len() < 2 {
            return 0;
        }
        let (left, right) = list.split_at_mut(list.len() / 2);
        let within = sort(left) + sort(right);
        let across: usize =
            right.iter().map(|number| left.len() - left.partition_point(|other| other < number)).sum();
        list.sort();
        within + across
    }
    sort(&mut list.clone())
}

fn inversions(list: &Vec<i16>) -> usize {
    (0..list.len()).map(|at| list[..at].iter().filter(|&&earlier| earlier > list[at]).count()).sum()
}

fn merged_intervals(intervals: &Vec<(u8, u8)>) -> usize {
    let mut by_start: BinaryHeap<_> =
        intervals.iter().filter(|(from, to)| from < to).map(std::cmp::Reverse).collect();
    let mut pieces = 0;
    let mut end = None;
    while let Some(std::cmp::Reverse(&(from, to))) = by_start.pop() {
        pieces += usize::from(end <= Some(from));
        end = end.max(Some(to));
    }
    pieces
}

fn painted_intervals(intervals: &Vec<(u8, u8)>) -> usize {
    let is_painted: Vec<bool> =
        (0..=255).map(|cell| intervals.iter().any(|&(from, to)| (from..to).contains(&cell))).collect();
    is_painted.chunk_by(|a, b| a == b).filter(|run| run[0]).count()
}

fn components(edges: &Vec<(u8, u8)>) -> usize {
    let mut parent: Vec<usize> = (0..256).collect();
    for &(a, b) in edges {
        let root = |node: u8| {
            std::iter::successors(Some(node.into()), |&n: &usize| (parent[n] != n).then(|| parent[n])).last()
        };
        if let (Some(of_a), Some(of_b)) = (root(a), root(b))
            && of_a != of_b
        {
            parent[usize::from(a)] = of_b;
        }
    }
    (0..256).filter(|&node| parent[node] == node).count()
}

fn components_by_labels(edges: &Vec<(u8, u8)>) -> usize {
    let mut labels: Vec<u8> = (0..=255).collect();
    for &(a, b) in edges {
        let old = labels[usize::from(a)];
        let new = labels[usize::from(b)];
        labels.iter_mut().filter(|label| **label == old).for_each(|label| *label = new);
    }
    (0..=255).filter(|label| labels.contains(label)).count()
}

fn longest_distinct(text: &String) -> usize {
    let mut last_seen = BTreeMap::new();
    let mut start = 0;
    let longest_ending_at = |(at, letter)| {
        start = last_seen.insert(letter, at).map_or(start, |earlier| earlier + 1);
        at + 1 - start
    };
    text.chars().enumerate().map(longest_ending_at).max().unwrap_or(0)
}

fn longest_distinct_by_trying(text: &String) -> usize {
    let letters: Vec<char> = text.chars().collect();
    let longest_from = |start: usize| {
        (start..letters.len()).take_while(|&at| !letters[start..at].contains(&letters[at])).count()
    };
    (0..letters.len()).map(longest_from).max().unwrap_or(0)
}

fn rank_in_words(bits: &Vec<bool>) -> usize {
    let count = |bits: &[bool]| {
        let word = bits.iter().rev().fold(0u64, |word, &bit| word << 1 | u64::from(bit));
        (word & (1u64.wrapping_shl(bits.len() as u32) - 1)).count_ones() as usize
    };
    bits.chunks(64).map(count).sum()
}
