//! The thirteen tasks of the Shrinking Challenge, <https://github.com/jlink/shrinking-challenge>, written from its
//! descriptions. Each is a claim that is false, and the smallest input that shows it. The benchmark uses them too.

use std::collections::BTreeSet;
use std::fmt::Debug;

use arbitrary::Arbitrary;
use dissent::{Choices, Comparison, compare, compare_on};

pub struct Task {
    pub name: &'static str,
    pub is_smallest: fn(&str) -> bool,
    pub by_generator: fn(u64) -> Option<Shrunk>,
    /// Where the type alone says what the inputs are.
    pub by_type: Option<fn(u64) -> Option<Shrunk>>,
}

pub struct Shrunk {
    pub input: String,
    pub runs: u64,
}

/// Enough to find each failure, so that it is shrinking that is measured.
pub const CASES: u64 = 100_000;

pub const TASKS: [Task; 13] = [
    Task {
        name: "reverse",
        is_smallest: |input| input == "[0, 1]",
        by_generator: |seed| generated(seed, integers, |list| reverse(list)),
        by_type: Some(|seed| typed(seed, |list: &Vec<i64>| reverse(list))),
    },
    Task {
        name: "bound5",
        is_smallest: |input| {
            let mut numbers: Vec<&str> =
                input.split(|c| "[], ".contains(c)).filter(|word| !word.is_empty()).collect();
            numbers.sort_unstable();
            numbers == ["-1", "-32768"]
        },
        by_generator: |seed| generated(seed, five_lists, bound5),
        by_type: Some(|seed| typed(seed, bound5)),
    },
    Task {
        name: "large union list",
        is_smallest: |input| input == "[[0, 1, -1, 2, -2]]",
        by_generator: |seed| generated(seed, lists, |lists| large_union(lists)),
        by_type: Some(|seed| typed(seed, |lists: &Vec<Vec<i64>>| large_union(lists))),
    },
    Task {
        name: "calculator",
        is_smallest: |input| input == "Div(Int(0), Add(Int(0), Int(0)))",
        by_generator: |seed| generated(seed, expression, calculator),
        by_type: Some(|seed| typed(seed, calculator)),
    },
    Task {
        name: "length list",
        is_smallest: |input| input == "[900]",
        by_generator: |seed| generated(seed, counted_list, |list| length_list(list)),
        by_type: None,
    },
    Task {
        name: "difference is not zero",
        is_smallest: |input| input == "(10, 10)",
        by_generator: |seed| generated(seed, positive_pair, not_zero),
        by_type: Some(|seed| typed(seed, not_zero)),
    },
    Task {
        name: "difference is not small",
        is_smallest: |input| input == "(10, 6)",
        by_generator: |seed| generated(seed, positive_pair, not_small),
        by_type: Some(|seed| typed(seed, not_small)),
    },
    Task {
        name: "difference is not one",
        is_smallest: |input| input == "(10, 9)",
        by_generator: |seed| generated(seed, positive_pair, not_one),
        by_type: Some(|seed| typed(seed, not_one)),
    },
    Task {
        name: "binary heap",
        is_smallest: |input| {
            input == "Some((0, None, Some((0, Some((0, None, None)), Some((1, None, None))))))"
        },
        by_generator: |seed| generated(seed, |choices| heap(choices, 0), binary_heap),
        by_type: None,
    },
    Task {
        name: "coupling",
        is_smallest: |input| input == "[1, 0]",
        by_generator: |seed| {
            generated(seed, |choices| choices.list(0..=20, |c| c.below(11)), |list| coupling(list))
        },
        by_type: Some(|seed| typed(seed, |list: &Vec<usize>| coupling(list))),
    },
    Task {
        name: "deletion",
        is_smallest: |input| input == "([0, 0], 0)",
        by_generator: |seed| generated(seed, list_and_element, deletion),
        by_type: Some(|seed| typed(seed, deletion)),
    },
    Task {
        name: "distinct",
        is_smallest: |input| ["[0, 1, -1]", "[0, 1, 2]"].contains(&input),
        by_generator: |seed| generated(seed, integers, |list| distinct(list)),
        by_type: Some(|seed| typed(seed, |list: &Vec<i64>| distinct(list))),
    },
    Task {
        name: "nested lists",
        is_smallest: |input| input == "[[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]]",
        by_generator: |seed| generated(seed, lists, |lists| nested_lists(lists)),
        by_type: Some(|seed| typed(seed, |lists: &Vec<Vec<i64>>| nested_lists(lists))),
    },
];

fn generated<T: Debug>(seed: u64, generator: fn(&mut Choices) -> T, claim: fn(&T) -> bool) -> Option<Shrunk> {
    shrunk(compare_on(generator, claim, |_| true).cases(CASES), seed)
}

fn typed<T: for<'a> Arbitrary<'a> + Debug>(seed: u64, claim: fn(&T) -> bool) -> Option<Shrunk> {
    shrunk(compare(claim, |_| true).cases(CASES), seed)
}

pub fn shrunk<T: Debug, A: PartialEq + Debug>(comparison: Comparison<T, A>, seed: u64) -> Option<Shrunk> {
    let corpus = tempfile::tempdir().unwrap();
    let failure = comparison.seed(seed).corpus(&corpus).check().err()?;
    let report = failure.to_string();
    let runs = report.split_once("shrunk    in ").and_then(|(_, rest)| rest.split(' ').next());
    Some(Shrunk {
        input: failure.input().expect(&report).to_owned(),
        runs: runs?.replace(',', "").parse().ok()?,
    })
}

fn integer(choices: &mut Choices) -> i64 {
    choices.range(i64::MIN..=i64::MAX)
}

fn integers(choices: &mut Choices) -> Vec<i64> {
    choices.list(0..=100, integer)
}

fn lists(choices: &mut Choices) -> Vec<Vec<i64>> {
    choices.list(0..=100, integers)
}

pub fn reverse(list: &[i64]) -> bool {
    list.iter().eq(list.iter().rev())
}

pub fn distinct(list: &[i64]) -> bool {
    BTreeSet::from_iter(list).len() < 3
}

pub fn large_union(lists: &[Vec<i64>]) -> bool {
    BTreeSet::from_iter(lists.concat()).len() <= 4
}

pub fn nested_lists(lists: &[Vec<i64>]) -> bool {
    lists.concat().len() <= 10
}

fn five_lists(choices: &mut Choices) -> [Vec<i16>; 5] {
    std::array::from_fn(|_| choices.list(0..=100, |choices| choices.range(-32768..=32767) as i16))
}

pub fn bound5(lists: &[Vec<i16>; 5]) -> bool {
    let sum = |list: &[i16]| list.iter().fold(0, |sum: i16, &number| sum.wrapping_add(number));
    lists.iter().any(|list| sum(list) >= 256) || sum(&lists.concat()) < 5 * 256
}

/// The task asks for a length first, and then that many numbers.
fn counted_list(choices: &mut Choices) -> Vec<i64> {
    (0..choices.range(1..=100)).map(|_| choices.range(0..=1000)).collect()
}

pub fn length_list(list: &[i64]) -> bool {
    list.iter().all(|&number| number < 900)
}

fn positive_pair(choices: &mut Choices) -> (u32, u32) {
    let mut positive = || choices.range(1..=u32::MAX.into()) as u32;
    (positive(), positive())
}

pub fn not_zero(&(a, b): &(u32, u32)) -> bool {
    a < 10 || a != b
}

pub fn not_small(&(a, b): &(u32, u32)) -> bool {
    a < 10 || !(1..=4).contains(&a.abs_diff(b))
}

pub fn not_one(&(a, b): &(u32, u32)) -> bool {
    a < 10 || a.abs_diff(b) != 1
}

/// Where every number is a place in the list, no two point at each other.
pub fn coupling(list: &[usize]) -> bool {
    list.iter().any(|&to| to >= list.len())
        || list.iter().enumerate().all(|(from, &to)| to == from || list[to] != from)
}

fn list_and_element(choices: &mut Choices) -> (Vec<i64>, i64) {
    let list = choices.list(1..=100, integer);
    let element = choices.pick(&list);
    (list, element)
}

pub fn deletion((list, element): &(Vec<i64>, i64)) -> bool {
    let mut rest = list.iter().skip_while(|&other| other != element).skip(1);
    !rest.any(|other| other == element)
}

#[derive(Debug, Clone, Arbitrary)]
pub enum Expression {
    Int(i64),
    Add(Box<Self>, Box<Self>),
    Div(Box<Self>, Box<Self>),
}

fn expression(choices: &mut Choices) -> Expression {
    let operation = |choices: &mut Choices| {
        let operator = choices.pick(&[Expression::Add, Expression::Div]);
        operator(expression(choices).into(), expression(choices).into())
    };
    choices.recursive(8, |choices| Expression::Int(integer(choices)), operation)
}

pub fn calculator(expression: &Expression) -> bool {
    fn divides_by_literal_zero(expression: &Expression) -> bool {
        match expression {
            Expression::Int(_) => false,
            Expression::Div(_, divisor) if matches!(**divisor, Expression::Int(0)) => true,
            Expression::Add(a, b) | Expression::Div(a, b) => {
                divides_by_literal_zero(a) || divides_by_literal_zero(b)
            }
        }
    }
    fn value(expression: &Expression) -> Option<i128> {
        match expression {
            Expression::Int(number) => Some(i128::from(*number)),
            Expression::Add(a, b) => Some(value(a)? + value(b)?),
            Expression::Div(a, b) => value(a)?.checked_div(value(b)?),
        }
    }
    divides_by_literal_zero(expression) || value(expression).is_some()
}

pub type Heap = Option<Box<Node>>;

#[derive(Clone)]
pub struct Node(pub i64, pub Heap, pub Heap);

impl Debug for Node {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        (self.0, &self.1, &self.2).fmt(f)
    }
}

fn heap(choices: &mut Choices, least: i64) -> Heap {
    let node = |choices: &mut Choices| {
        let key = choices.range(least..=i64::MAX);
        Some(Box::new(Node(key, heap(choices, key), heap(choices, key))))
    };
    choices.recursive(8, |_| None, node)
}

/// Sorting is to take the top and go on with the merged children. The wrong way does so only once.
pub fn binary_heap(heap: &Heap) -> bool {
    fn merged(a: Heap, b: Heap) -> Heap {
        let (Some(first), Some(second)) = (&a, &b) else { return a.or(b) };
        let (top, other) = if first.0 <= second.0 { (a, b) } else { (b, a) };
        top.map(|top| Box::new(Node(top.0, merged(top.2, other), top.1)))
    }
    fn keys(heap: &Heap) -> Vec<i64> {
        heap.iter().flat_map(|node| [vec![node.0], keys(&node.2), keys(&node.1)].concat()).collect()
    }
    heap.clone().is_none_or(|top| [vec![top.0], keys(&merged(top.1, top.2))].concat().is_sorted())
}
