//! The Shrinking Challenge. Each peer gets the generator that its own documentation would suggest, and no shrinker
//! is written for any of them.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::challenge::{self as claims, CASES, Expression, Heap, Node, Shrunk, TASKS, Task};
use crate::measure::median;
use crate::peers::{self, noted};

const SEEDS: u64 = 100;

type Attempt = fn(u64) -> Option<Shrunk>;

pub fn run() {
    println!("\n| Task | `compare_on` | `compare` | proptest | quickcheck |\n|---|--:|--:|--:|--:|");
    for task in &TASKS {
        let attempts =
            [Some(task.by_generator), task.by_type, Some(by_proptest(task.name)), by_quickcheck(task.name)];
        let cells = attempts.map(|attempt| attempt.map_or(String::new(), |attempt| cell(task, attempt)));
        println!("| {} | {} |", task.name, cells.join(" | "));
    }
}

/// The seeds that reach the smallest form, and the median of the runs on all that fail.
fn cell(task: &Task, attempt: Attempt) -> String {
    let results: Vec<Shrunk> = (0..SEEDS).filter_map(attempt).collect();
    if results.is_empty() {
        return "not found".to_owned();
    }
    let smallest = results.iter().filter(|shrunk| (task.is_smallest)(&shrunk.input)).count();
    format!("{smallest} ({})", median(results.iter().map(|shrunk| shrunk.runs as f64).collect()))
}

fn by_proptest(task: &str) -> Attempt {
    fn on<S: Strategy>(seed: u64, inputs: S, claim: impl Fn(&S::Value) -> bool) -> Option<Shrunk> {
        peers::proptest(seed, Some(CASES), inputs, claim)
    }
    const PAIR: (std::ops::RangeFrom<u32>, std::ops::RangeFrom<u32>) = (1.., 1..);
    match task {
        "reverse" => |seed| on(seed, any::<Vec<i64>>(), |list| claims::reverse(list)),
        "bound5" => |seed| on(seed, any::<[Vec<i16>; 5]>(), claims::bound5),
        "large union list" => |seed| on(seed, any::<Vec<Vec<i64>>>(), |lists| claims::large_union(lists)),
        "calculator" => |seed| on(seed, expressions(), claims::calculator),
        "length list" => |seed| {
            on(seed, (1..=100usize).prop_flat_map(|length| vec(0..=1000i64, length)), |list| {
                claims::length_list(list)
            })
        },
        "difference is not zero" => |seed| on(seed, PAIR, claims::not_zero),
        "difference is not small" => |seed| on(seed, PAIR, claims::not_small),
        "difference is not one" => |seed| on(seed, PAIR, claims::not_one),
        "binary heap" => |seed| on(seed, heaps(), claims::binary_heap),
        "coupling" => |seed| on(seed, vec(0..=10usize, 0..=20), |list| claims::coupling(list)),
        "deletion" => |seed| {
            let with_element =
                vec(any::<i64>(), 1..=100).prop_flat_map(|list| (Just(list.clone()), select(list)));
            on(seed, with_element, claims::deletion)
        },
        "distinct" => |seed| on(seed, any::<Vec<i64>>(), |list| claims::distinct(list)),
        "nested lists" => |seed| on(seed, any::<Vec<Vec<i64>>>(), |lists| claims::nested_lists(lists)),
        _ => unreachable!("there is no task `{task}`"),
    }
}

fn expressions() -> impl Strategy<Value = Expression> {
    any::<i64>().prop_map(Expression::Int).prop_recursive(8, 64, 2, |inner| {
        let operator = select([Expression::Add as fn(_, _) -> _, Expression::Div].to_vec());
        (operator, inner.clone(), inner).prop_map(|(operator, a, b)| operator(a.into(), b.into()))
    })
}

/// Each key is made as its distance from the one above.
fn heaps() -> impl Strategy<Value = Heap> {
    fn below(least: i64, heap: Heap) -> Heap {
        let Node(step, left, right) = *heap?;
        let key = least.saturating_add(step);
        Some(Box::new(Node(key, below(key, left), below(key, right))))
    }
    let steps = Just(None).prop_recursive(8, 64, 2, |inner| {
        (0..=i64::from(u32::MAX), inner.clone(), inner)
            .prop_map(|(step, left, right)| Some(Box::new(Node(step, left, right))))
    });
    steps.prop_map(|heap| below(0, heap))
}

/// For a tree, or a list that depends on a number, quickcheck has only the shrinker that its user writes.
fn by_quickcheck(task: &str) -> Option<Attempt> {
    fn on<T: quickcheck::Arbitrary + std::fmt::Debug>(seed: u64, claim: fn(T) -> bool) -> Option<Shrunk> {
        peers::quickcheck(seed, CASES, claim)
    }
    Some(match task {
        "reverse" => |seed| on(seed, |list: Vec<i64>| noted(&list, |list| claims::reverse(list))),
        "bound5" => |seed| on(seed, |lists: (_, _, _, _, _)| noted(&lists.into(), claims::bound5)),
        "large union list" => {
            |seed| on(seed, |lists: Vec<_>| noted(&lists, |lists| claims::large_union(lists)))
        }
        "difference is not zero" => |seed| on(seed, |pair| noted(&pair, claims::not_zero)),
        "difference is not small" => |seed| on(seed, |pair| noted(&pair, claims::not_small)),
        "difference is not one" => |seed| on(seed, |pair| noted(&pair, claims::not_one)),
        "coupling" => |seed| {
            on(seed, |list: Vec<u8>| {
                noted(&Vec::from_iter(list.iter().map(|&to| usize::from(to % 11))), |list| {
                    claims::coupling(list)
                })
            })
        },
        "deletion" => |seed| on(seed, |input| noted(&input, claims::deletion)),
        "distinct" => |seed| on(seed, |list: Vec<i64>| noted(&list, |list| claims::distinct(list))),
        "nested lists" => |seed| on(seed, |lists: Vec<_>| noted(&lists, |lists| claims::nested_lists(lists))),
        _ => return None,
    })
}
