//! Each error names its line, its column and its cause.

use dissent_engine::space::read_all;

use super::{parsed, problem};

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
        ("cases t: 1..9\n  n: 1..9\n  sum(n) <= 20", "a total over all cases follows their count"),
        ("cases t: 1..9\n  n: 1..9\n  require sum(n) <= 20", "a total over all cases follows their count"),
        ("n: 2..9\np[n-1]: 1..i", "to use an index, name it, as in `p[i in 2..n]: 1..i-1`"),
        ("n: 2..9\np[n-1]: parents", "`parents` needs its arguments in brackets"),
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
        ("n: 1..9\nx: 1..sum(n)", "3:11: `n` is not an array"),
        ("s: string(3, \"ab\")\nx: 1..sum(s)", "`s` does not hold integers"),
        ("a[3]: 1..9\nx: 0..count(a, \"1\")", "`a` is not a string"),
        ("s: string(3, \"ab\")\nx: 0..count(s, \"c\")", "3:16: `c` is not in the alphabet"),
        ("repeat 2\n  a[2]: 1..9\nx: 1..a[1]", "`a` has rows"),
        ("a[3]: 1..9\nx: 1..a[4]", "there is no `a[4]`"),
        ("a[3]: 5..9\nrequire sum(a) <= 14", "3:1: no input that fits"),
        ("p[i in 1..1]: permutation where p[i] != i", "a `where` does not hold"),
        ("x: 24..28 prime", "`x` must be prime"),
        ("let n: 1..9\nx: 1..n", "2:5: `n` is not written, so it must be the size of"),
        ("let n: 1..9\na[n]: 1..9, k: 1..9", "reads as the terminator or as another case"),
        ("w: word(\"a\", \"a\")", "2:14: this word is listed twice"),
        ("w[3]: string(1, \"ab\") distinct", "3 distinct rows or strings are needed, but only 2 exist"),
        ("repeat 2 columns\n  a[2]: 1..9", "`columns` needs rows with a fixed number of tokens"),
        ("s: line(5, \"a \"), n: 1..9", "takes the rest of its line"),
        ("n: 1..9, g: grid(n, n, \".#\")", "2:10: this field has lines of its own"),
        ("g: grid(1, 1, \".\") once(\"SG\")", "must have one `S`"),
        ("s: brackets(3)", "3 brackets cannot be balanced"),
        ("s: brackets(4, \"()[\")", "expected pairs of different brackets"),
        ("repeat 2\n  p: polygon(0..9)", "at least 3 corners"),
        ("repeat 5\n  p: polygon(0..1) convex", "no room for 5 corners"),
        ("x: among(bag)", "2:10: nothing goes into `bag`"),
        ("x: among(bag), y: 1..9 into(bag)", "`x` must be in `bag`"),
        (
            "repeat 2\n  oneof\n    \"a\", x: 1..9\n    \"b\", x: 1..9\ny: sum(x)",
            "several fields of that `repeat` are called `x`",
        ),
        ("cases t: 1..9\n  let n: 1..9\n  repeat n\n    x: 1..9", "what a `let` sizes has to end with"),
        ("p[i in 1..5]: permutation where p[p[i]] == i", "this element of `p` may not have come yet"),
        ("a[i in 1..5]: 1..9 where a[i] >= a[i-1]", "there is no `a[0]`"),
        ("g: grid(2, 2, \".#\") connected(\".\") connected(\"#\")", "only one `connected`"),
        ("n: 1..9; repeat n; x: 1..m", "2:26: unknown name `m`"),
        ("n: 1..9; repeat n", "2:10: expected an indented block"),
        ("n: 1..9; repeat n; x: 1..9; end; end", "2:34: `end` closes a block that was opened before a `;`"),
        ("repeat 2\n  x: 1..9\nend", "4:1: `end` closes"),
        ("repeat 2; end; x: 1..9", "expected an indented block"),
        ("repeat 2; x: 1..9; end; y: 1..x", "unknown name `x`"),
        (&"repeat 1; ".repeat(40), "nested at most 32"),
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
        ("a[3]: 1..9 descending", "5 5 6", "1:5: `a` must be in descending order"),
        ("repeat 2 distinct(x)\n  x: 1..9, y: 1..9", "1 2\n1 3", "2:1: the rows must be distinct in `x`"),
        ("s: string(3, \"a-z\") distinct_letters", "aba", "1:3: `s` must have distinct letters"),
        ("s: string(3, \"a-z\") first(2)", "abc", "1:3: `s` must keep to the first 2 letters"),
        ("repeat 2\n  d[2]: 0..9 symmetric", "0 1\n2 0", "2:1: `d` must be the same as the value across"),
        ("g: grid(2, 2, \"01\") symmetric", "01\n00", "2:1: `g` must be symmetric"),
        ("p[3]: parents(4)", "1 4 3", "1:3: `p` must be a tree, but this vertex is its own ancestor"),
        (
            "p[3]: parents(3) root(0)",
            "0 1 0",
            "1:5: `p` must be a tree, but this is no vertex, nor the only root",
        ),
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
        ("a[2]: 1..9\ntotal: sum(a)", "1 2\n4", "2:1: expected `total` to be 3, found `4`"),
        ("p[i in 1..3]: permutation where p[i] != i", "3 2 1", "1:3: a `where` does not hold"),
        ("a[2]: 1..99 prime", "2 91", "1:3: `a` must be prime, but 91 is not"),
        ("let n: 1..2\na[n]: 1..9", "1 2 3\n", "1:5: 3 values fit no `n` from 1 to 2"),
        ("let n: 1..9\na[n]: 1..n", "1 3", "1:3: expected `a` from 1 to 2, found `3`"),
        ("w: word(\"red\", \"blue\")", " pink", "1:2: expected `w` to be one of `red`, `blue`, found `pink`"),
        ("repeat 2\n  s: string(1, \"ab\") distinct, x: 1..9", "a 1\na 2", "2:1: `s` must be distinct"),
        ("repeat 2 distinct\n  x: 1..9, y: 1..9", "1 2\n1 2", "2:1: the rows must be distinct"),
        ("repeat 2 columns\n  e: tree(3) ordered", "1 3\n2 2", "1:3: `e` must have the smaller vertex first"),
        ("h: 0..23 pad(2) ~ \":\" ~ m: 0..59 pad(2)", "07:5", "1:4: expected `m` from 00 to 59, found `5`"),
        ("h: 0..23 ~ \":\" ~ m: 0..59", "7: 5", "1:3: expected `m` from 0 to 59 with no space before it"),
        ("\"d\" ~ n: 1..20", "d6x", "1:3: unexpected `x`"),
        ("s: line(1..9, \"a \")", "\n a b", "2:4: expected one of `a ` in `s`, found `b`"),
        ("g: grid(2, 2, \".#\") once(\"S\")", "S.\n.S", "2:2: `g` must have one `S`, but this is a second"),
        ("g: grid(2, 2, \".#\") connected(\".\")", ".#\n#.", "2:2: `g` must be connected"),
        ("s: brackets(4, \"()[]\")", "([)]", "1:3: `s` must be balanced"),
        ("n: 1..9\nrepeat n\n  s: line(0..9, \"a\")", "3\na\n", "3:1: expected the line `s`, found the end"),
        ("a: bigint(1..9)", " 012", "1:2: `a` must have no leading zero"),
        ("repeat 3\n  p: polygon(0..9)", "0 0\n0 1\n1 0", "1:1: `p` must go anticlockwise"),
        ("repeat 4\n  p: polygon(0..9)", "0 0\n1 1\n1 0\n0 1", "3:1: `p` must be simple"),
        ("repeat 4\n  p: polygon(0..9) convex", "0 0\n1 0\n2 0\n0 2", "2:1: `p` must be strictly convex"),
        ("repeat 5\n  p: polygon(0..9) convex", "5 1\n8 9\n1 4\n9 4\n2 9", "goes round a second time"),
        (
            "x[2]: 1..9 into(bag), y: outof(bag), z: among(bag)",
            "4 5 4 4",
            "1:7: `z` must be in `bag`, but 4 is not",
        ),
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

#[test]
fn an_input_beyond_the_examples_is_told_by_its_line_and_value() {
    let seen = problem("n: 2..2; a[n]: 1..9");
    let reason = |input| seen.why_rejected(input).unwrap();
    assert_eq!(reason("3\n1 1 1\n"), "its line 1 has `3`, where the examples have only 2");
    assert_eq!(
        reason("2\n1 12\n"),
        "its line 2 has `12` as value 2, where the examples have only values from 1 to 9"
    );
}
