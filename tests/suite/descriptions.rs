//! The language of `input`: what it generates, reads, refuses and shrinks to.

use std::collections::HashSet;

use dissent::Choices;
use dissent::internals::{Described, Space, candidates, described_in, read_all, write_all};

fn parsed(input: &str) -> Result<Described, String> {
    described_in(&format!("input = '''\n{input}'''")).map_err(|error| error.to_string())
}

fn samples(input: &str, size: usize, count: u64) -> Vec<String> {
    let problem = parsed(input).unwrap();
    (0..count)
        .map(|index| write_all(&problem, &problem.generated(&mut Choices::seeded(1, index), size).unwrap()))
        .collect()
}

/// Takes the first candidate that `fails` until there is none.
fn shrunk(input: &str, text: &str, fails: impl Fn(&[i64]) -> bool) -> String {
    let problem = parsed(input).unwrap();
    let written = |case: &_| write_all(&problem, std::slice::from_ref(case));
    let fails = |case: &_| {
        fails(&written(case).split_whitespace().map(|token| token.parse().unwrap()).collect::<Vec<_>>())
    };
    let mut case = read_all(&problem, text.as_bytes()).unwrap().remove(0);
    assert!(fails(&case));
    while let Some(smaller) = candidates(&problem, &case).into_iter().find(fails) {
        case = smaller;
    }
    written(&case)
}

const DESCRIPTIONS: [&str; 24] = [
    "n: 1..2e5, q: 1..2e5\na[n]: -1e9..1e9\nrepeat q\n  oneof\n    \"1\", i: 1..n, x: -1e9..1e9\n    \"2\", l: 1..n, r: l..n",
    "cases until \"-1 -1\"\n  n: 1..100, k: 1..100\n  repeat n\n    cheese[n]: 0..100",
    "cases t: 1..1000\n  n: 1..5\n  k: 0..2*n*(n+1), missing[k]: 1..2*n*(n+1) distinct",
    "cases until \"0 0\"\n\tn: 0..5, m: 0..5 # tabs\n\n\ta[n+m]: 0..1",
    "cases t: 3..10, sum(n) <= 20, sum(n*m) <= 50\n  n: 1..20, m: 1..20\n  repeat n\n    s: string(m, \".#\")",
    "n: 2..1e5, m: n-1..min(2e5, n*(n-1)/2)\nrepeat m\n  e: graph(n) simple connected, w: 1..1e9",
    "n: 1..50, m: 0..200\nrepeat m\n  e: graph(n) simple directed acyclic from(0)\nw[m]: 1..9",
    "n: 1..50, m: 0..200\nrepeat m\n  e: graph(n) simple directed connected",
    "n: 1..1e6, m: 0..20\nrepeat m\n  e: graph(n) acyclic",
    "n: 1..50, m: 0..200\nrepeat m\n  e: graph(n)",
    "n: 3..50\nrepeat n\n  e: graph(n) simple connected",
    "n: 1..1e5\nc[n]: 1..3\nrepeat n-1\n  e: tree(n) from(0), w: 1..5\nq: 1..9\nrepeat q\n  u: 0..n-1, v: 0..n-1",
    "n: 1..1e5\np[i in 2..n]: 1..i-1",
    "n: 1..1e5\np[n]: permutation\nq[n]: permutation from(0)",
    "n: 1..1e5\na[n]: 1..1e9 distinct sorted\nb[n]: -5..5 sorted\nrepeat n\n  t: 1..1e6 sorted, id: 1..n distinct",
    "x: -1.5..1.5 digits(3), n: 1..9\ny[n]: 0..n digits(6)",
    "n: 1..9\nw[n]: string(1..50, \"a-zA-Z0-9_-\")\ns: string(n, \"01\")",
    "n: 2..1e9, q: 1..1e3\nrepeat q\n  a: 1..n, b: 1..n\n  require a + b <= n and a != b",
    "n: 1..1e5, m: 1..1e5\nrequire n * m <= 400\nrepeat n\n  row[m]: 0..1",
    "n: 1..99\nrepeat i in 1..n\n  row[i]: 1..9",
    "n: 1..99\nrepeat n\n  k: 0..5, next[k]: 1..n distinct",
    "a: -9223372036854775808..9223372036854775807, b: 0..2^64-1",
    "n: 0..6\na[2^n]: 0..n % 3 + 1",
    "n: 10..99\nrequire 2 <= n % 7 <= 3\nrepeat n\n  oneof\n    \"add edge\", x: 1..1e9 distinct\n    \"add\", \"vertex\"\n    \"ask\", k: 1..3, v[k]: 1..n",
];

#[test]
fn whatever_is_generated_or_shrunk_reads_back() {
    for input in DESCRIPTIONS {
        let problem = parsed(input).unwrap_or_else(|error| panic!("{error} in\n{input}"));
        let mut distinct = HashSet::new();
        for index in 0..120 {
            let size = [1, 2, 3, 5, 8, 40][index as usize % 6].min(problem.max_size());
            let case = problem.generated(&mut Choices::seeded(1, index), size).unwrap().remove(0);
            let smaller =
                if index < 17 && problem.bulk(&case) < 60 { candidates(&problem, &case) } else { Vec::new() };
            for case in smaller.iter().chain([&case]) {
                let text = write_all(&problem, std::slice::from_ref(case));
                assert_eq!(
                    read_all(&problem, text.as_bytes()).map(|read| read[0] == *case),
                    Ok(true),
                    "{input}\n{text}"
                );
            }
            distinct.insert(write_all(&problem, &[case]));
        }
        assert!(distinct.len() > 25, "{} distinct inputs of\n{input}", distinct.len());
    }
}

#[test]
fn generation_reaches_the_shapes_that_break_programs() {
    let rows = |text: &String| -> Vec<Vec<i64>> {
        text.lines().map(|line| line.split_whitespace().map(|t| t.parse().unwrap()).collect()).collect()
    };
    let arrays: Vec<Vec<i64>> =
        samples("n: 1..1e5\na[n]: 1..1e9", 6, 300).iter().map(|text| rows(text).remove(1)).collect();
    assert!(arrays.iter().all(|a| a.len() == 6));
    assert!(
        arrays.iter().any(|a| a.iter().all(|&x| x > 999_999_000))
            && arrays.iter().any(|a| a.iter().all(|&x| x < 5))
    );
    assert!(arrays.iter().any(|a| a[0] == a[5] && (1000..999_000_000).contains(&a[0])));
    assert!(
        arrays.iter().any(|a| a.is_sorted_by(|x, y| x < y))
            && arrays.iter().any(|a| a.is_sorted_by(|x, y| x > y))
    );
    let most_degree = |text: &String| {
        (1..=20).map(|v| rows(text)[1..].concat().iter().filter(|&&end| end == v).count()).max()
    };
    let degrees: HashSet<_> =
        samples("n: 1..1e5\nrepeat n-1\n  e: tree(n)", 20, 100).iter().filter_map(most_degree).collect();
    assert!(degrees.contains(&2) && degrees.contains(&19), "paths and stars");
    let graphs = samples(DESCRIPTIONS[5], 10, 300);
    assert!(
        graphs.iter().any(|text| text.starts_with("5 10\n"))
            && graphs.iter().any(|text| text.starts_with("10 9\n"))
    );
}

#[test]
fn deleting_an_element_renumbers_what_points_at_it() {
    let asks_for_77 = |t: &[i64]| t[t[t.len() - 1] as usize] == 77 && t[1] == 5;
    assert_eq!(shrunk("n: 1..99\na[n]: 0..99\nat: 1..n", "6\n5 1 2 77 3 4\n4", asks_for_77), "2\n5 77\n2\n");
}

#[test]
fn a_size_used_twice_loses_any_row_with_any_column() {
    let grid = "3\n1 1 7\n1 1 1\n1 1 1";
    assert_eq!(shrunk("n: 1..9\nrepeat n\n  a[n]: 0..9", grid, |t| t.contains(&7)), "1\n7\n");
}

#[test]
fn trees_and_graphs_lose_vertices() {
    let has_heavy_edges = |t: &[i64]| t.contains(&88) && t.contains(&99);
    let tree = shrunk(
        "n: 1..99\nrepeat n-1\n  e: tree(n), w: 1..99",
        "6\n1 2 5\n2 3 88\n3 4 5\n4 5 5\n5 6 99",
        has_heavy_edges,
    );
    assert_eq!(tree, "3\n1 2 88\n1 3 99\n");
    let graph = shrunk(DESCRIPTIONS[5], "5 6\n1 2 5\n2 3 88\n3 1 5\n3 4 5\n4 5 99\n5 1 5", has_heavy_edges);
    assert_eq!(graph, "3 2\n1 2 88\n1 3 99\n");
    let permutation = shrunk("n: 1..99\np[n]: permutation", "6\n2 3 6 1 5 4", |t| !t[1..].is_sorted());
    assert_eq!(permutation, "2\n2 1\n");
}

#[test]
fn errors_in_a_description_point_at_line_and_column() {
    let deep_blocks: String = (0..40).map(|depth| format!("{}repeat 1\n", " ".repeat(depth))).collect();
    let cases = [
        ("n: 1..9\na[m]: 1..9", "3:3: unknown name `m`"),
        ("count: 1..9\na[cuont]: 1..9", "did you mean `count`?"),
        ("n: 1..9\na[n]: 1..9 distnct", "3:12: unknown word `distnct`; did you mean `distinct`?"),
        (
            "n: 1..9\nrepaet n\n  x: 1..9",
            "3:8: expected `:` after `repaet`, found `n`; did you mean `repeat`?",
        ),
        ("n: 1..9\np[n]: permutaton", "did you mean `permutation`?"),
        ("n: 1..9\n  x: 1..9", "3:3: this line is indented"),
        ("repeat 2\n\tx: 1..9\n    y: 1..9", "tabs and spaces"),
        ("n: 1..9, n: 1..9", "2:10: the name `n` is already in use"),
        ("a[3]: 1..9\nb: 1..a", "`a` is not a single integer"),
        ("x: 0.5..1", "`digits(6)`"),
        ("x: 1..1e30", "64 bits"),
        ("x: 1..1/0", "divides by zero"),
        ("e: tree(5)", "inside a `repeat`"),
        ("repeat 2\n  oneof\n    \"a\"\n    \"a\", x: 1..2", "5:5: this line's leading literals"),
        (
            "x: 5..1",
            "2:1: no input that fits the description could be found: the range of `x`, 5..1, is empty",
        ),
        (
            "repeat 90\n  e: graph(10) simple directed acyclic",
            "with 10 vertices it can have at most 45 edges, not 90",
        ),
        ("a[9]: 1..5 distinct", "needs 9 distinct values"),
        ("x: 1..9\nrequire x > 9", "3:1: no input that fits"),
        ("a[1e9]: 1..9", "at most 10,000,000 values"),
        ("repeat 1e6\n  a[1e6]: 1..9", "at most 10,000,000 values"),
        (&format!("x: 1..{}9{}", "(".repeat(99), ")".repeat(99)), "nested at most 32"),
        (&deep_blocks, "nested at most 32"),
    ];
    for (input, message) in cases {
        let error = parsed(input).err().unwrap_or_default();
        assert!(error.contains(message), "`{error}` for\n{input}");
    }
}

#[test]
fn errors_in_an_input_point_at_line_and_column() {
    let cases = [
        ("n: 1..9\na[n]: 1..n", "2\n1 3", "2:3: expected `a` from 1 to 2, found `3`"),
        ("n: 1..9\na[n]: permutation", "3\n2 1 2", "2:5: `a` must be distinct, but 2 is listed twice"),
        ("a[3]: 1..9 sorted", "1 5 4", "1:5: `a` must be sorted"),
        ("s: string(3, \"a-c\")", "abd", "1:3: expected one of `abc` in `s`, found `d`"),
        ("x: 0..1 digits(2)", "0.125", "1:1: expected `x` from 0.00 to 1.00 with at most 2 decimals"),
        ("repeat 3\n  e: tree(4)", "1 2\n2 1\n3 4", "2:1: `e` must have no cycle"),
        ("repeat 3\n  e: graph(4) connected", "1 2\n2 1\n3 4", "3:1: `e` must be connected"),
        ("repeat 2\n  e: graph(4) simple", "1 2\n2 1", "2:1: `e` must be simple"),
        ("repeat 2\n  e: graph(4) directed acyclic", "1 2\n2 1", "2:1: `e` must be acyclic"),
        ("oneof\n  \"add\"\n  \"ask\"", "sub", "1:1: expected one of `add`, `ask`, found `sub`"),
        (
            "a: 1..9, b: 1..9\nrequire a < b",
            "5 5",
            "1:3: a `require` does not hold (line 3 of the problem file)",
        ),
        ("cases t: 1..9, sum(n) <= 10\n  n: 1..9", "2\n6\n5", "3:1: case 2 breaks `sum(n) <= 10`"),
        ("n: 1..1e18\na[n]: 1..9", "999999999999 1", "at most 10,000,000 values"),
    ];
    for (input, text, message) in cases {
        let error = read_all(&parsed(input).unwrap(), text.as_bytes())
            .err()
            .map(|error| error.to_string())
            .unwrap_or_default();
        assert!(error.contains(message), "`{error}` for\n{input}");
    }
}
