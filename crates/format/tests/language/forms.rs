//! Forms in combination, and at the edges of what they allow.

use dissent_engine::space::{read_all, write_all};

use super::recipes::assert_reads_back;
use super::{numbers, problem, rows, samples};

pub const DESCRIPTIONS: [&str; 40] = [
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
    "line: 1..9, word: line..9, grid: 1..word, len: 1..9, count: len..9, let: 1..9\nsum[min(len)]: 1..count",
    "cases t: 1..9\n  let n: 0..5\n  a[n]: 1..99\n  k: 0..n",
    "cases t: 1..9\n  s: line(0..9, \"a b\")\n  n: 1..9, rest: line(0..n, \"x \")",
    "let n: 1..9\nrepeat n\n  row[n]: 0..9",
    "let n: 2..30\nrepeat n-1 columns\n  e: tree(n), \"w\" ~ w: 1..99",
    "let n: 1..9\nrepeat n\n  let k: 1..4\n  w[k]: string(1..3, \"a-c\")\n\"end\"",
    "let n: 1..20\ns: brackets(2*n), t: string(n, \"ab\")",
    "let n: 0..9\n\"[\" ~ first: 1..99, a[n]: 1..99 ~ \"]\"",
    "q: 1..50\nrepeat q\n  oneof\n    \"d\" ~ x: -9..9\n    \"del\"\n    \"de\" ~ s: string(1..2, \"xy\") distinct",
    "x: -9.5..9.5 digits(1) pad(3) ~ \";\" ~ y: -99..99 pad(2) ~ z: 0..9",
    "n: 1..50\nrepeat n\n  w: 1..100, v: -9..9\nrequire sum(w) <= 60 and max(v) == 9\nx: w[1]..sum(w) + len(v)",
    "n: 1..20, m: 1..20\nrepeat n\n  a[m]: 0..9\nrequire sum(a) == n + m",
    "n: 3..30\nrepeat n\n  p: polygon(0..40) convex, colour: word(\"r\", \"g\")",
    "n: 3..25\nrepeat n\n  p: polygon(-2..2)",
    "n: 2..9\ng: grid(n, n, \".#\") once(\"S\")\nh: grid(n, n, \".#\")\nk: 0..count(g, \"#\")",
    "n: 1..9\np[n]: 2..1000 prime distinct into(bag)\nrepeat n\n  x: outof(bag)",
];

#[test]
fn whatever_is_generated_or_shrunk_reads_back() {
    DESCRIPTIONS.into_iter().for_each(assert_reads_back);
}

#[test]
fn a_sum_is_spread_over_its_array() {
    let arrays: Vec<_> = samples("n: 1..1000\na[n]: 1..1e9\nrequire sum(a) <= 5000", 1000, 60)
        .iter()
        .map(|it| rows(it).remove(1))
        .collect();
    assert!(arrays.iter().all(|a| a.len() == 1000 && a.iter().sum::<i64>() <= 5000));
    assert!(arrays.iter().any(|a| a.iter().sum::<i64>() == 5000));
    assert!(arrays.iter().filter(|a| a[900..].iter().any(|&x| x > 1)).count() > 15);
}

#[test]
fn conditions_that_chance_would_never_meet_are_met() {
    let input = "a: 1..1e18, b: 1..1e18, c: 1..1e18, d: 1..1e18 where d % 1000003 == 7\nrequire a + b == c";
    let drawn: std::collections::HashSet<_> =
        samples(input, 1, 100).iter().map(|text| numbers(text)).collect();
    assert!(drawn.len() > 50 && drawn.iter().all(|it| it[0] + it[1] == it[2] && it[3] % 1_000_003 == 7));
}

#[test]
fn a_count_over_many_strings_is_met() {
    let texts = samples("n: 1..999\nw[n]: string(10, \"ab\")\nrequire count(w, \"a\") == 3", 500, 10);
    assert!(texts.iter().all(|text| text.starts_with("500\n") && text.matches('a').count() == 3));
}

#[test]
fn a_size_that_the_rules_rule_out_gives_nearly_the_largest_that_they_allow() {
    let inputs = [
        ("n: 1..1e4\na[n]: 1..1e9 distinct\nrequire sum(a) <= 1e5", 446),
        ("n: 1..1e4\na[n]: 2..100 prime distinct", 25),
        ("n: 1..1e4\nrepeat n distinct\n  x: 1..99, y: 1..99\n  require x + y < 20", 171),
    ];
    for (input, largest) in inputs {
        let sizes: Vec<i64> = samples(input, 10_000, 4).iter().map(|text| numbers(text)[0]).collect();
        assert!(sizes.iter().all(|size| (largest / 3..=largest).contains(size)), "{sizes:?} of\n{input}");
    }
}

#[test]
fn a_line_of_a_oneof_may_run_out_of_distinct_values() {
    let texts = samples("q: 1..99\nrepeat q\n  oneof\n    \"add\", x: 1..5 distinct\n    \"ask\"", 99, 10);
    assert!(texts.iter().all(|text| text.starts_with("99\n") && text.matches("add").count() == 5));
}

#[test]
fn a_line_may_begin_as_the_terminator_does() {
    let problem = problem("cases until \"END\"\n  s: line(1..20, \"A-Z \")");
    let text = "END GAME\nA\nEND\n";
    assert_eq!(write_all(&problem, &read_all(&problem, text.as_bytes()).unwrap()), text);
}

#[test]
fn distinct_rows_can_use_up_all_that_there_are() {
    assert!(
        samples("n: 1..900\nrepeat n distinct\n  x: 1..30, y: 1..30", 900, 5)
            .iter()
            .all(|it| it.starts_with("900\n"))
    );
}

#[test]
fn spaces_count_in_a_line_and_nowhere_else() {
    let problem = problem("cases t: 1..9\n  s: line(0..9, \"a \")\n  n: 1..9");
    let cases = read_all(&problem, "3 \r\n  a \r\n 1 \r\n\r\n2\r\n   \r\n\t3".as_bytes()).unwrap();
    assert_eq!(write_all(&problem, &cases), "3\n  a \n1\n\n2\n   \n3\n");
}

#[test]
fn what_is_left_out_for_being_ambiguous_is_warned_of() {
    let warnings = |input| problem(input).warnings().iter().map(ToString::to_string).collect::<String>();
    assert!(warnings("a: 1..99 ~ b: 1..99").contains("some inputs are left out"));
    assert!(warnings("let n: 1..9\na[n]: 0..3, \"0\"").contains("some inputs are left out"));
    assert!(warnings("n: 0..5\na[n]: 1..9\nx: 0..max(a)").contains("`a` may have no values"));
    assert!(
        warnings("cases t: 1..9, sum(k) <= 9; oneof; \"a\", k: 1..9; \"b\", k: 1..9")
            .contains("only the last `k`")
    );
    assert!(warnings("n: 1-100").contains("this is always -99"));
}

#[test]
fn a_semicolon_parts_lines_and_a_block_takes_the_rest() {
    let spellings = [
        ("n: 1..9; a[n]: 1..9;", "n: 1..9\na[n]: 1..9"),
        (
            "cases t: 1..5; n: 2..9; repeat n-1; e: tree(n)",
            "cases t: 1..5\n n: 2..9\n repeat n-1\n  e: tree(n)",
        ),
        ("repeat 3; oneof; \"a\"; \"b\"\nk: 1..9", "repeat 3\n oneof\n  \"a\"\n  \"b\"\nk: 1..9"),
        (
            "repeat 3; oneof; \"a\"; \"b\"; end; end: 1..9; end; repeat 2\n k: 1..9",
            "repeat 3\n oneof\n  \"a\"\n  \"b\"\n end: 1..9\nrepeat 2\n k: 1..9",
        ),
        ("n: 1..9; repeat n\n x: 1..9", "n: 1..9\nrepeat n\n x: 1..9"),
        ("s: string(3, \"a;\"); n: 1..9 # x; y", "s: string(3, \"a;\")\nn: 1..9"),
    ];
    for (short, long) in spellings {
        assert_eq!(samples(short, 9, 20), samples(long, 9, 20), "{short}");
    }
}
