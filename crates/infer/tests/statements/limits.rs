//! Wordings that are read in full.

use crate::{one_line, read, statement};

const ARRAY: &str = r"The first line contains $n$ ($1 \le n \le 9$). The second line contains $n$ integers $a_1, \ldots, a_n$";
const EDGES: &str = r"The first line has two integers $n$ and $m$ ($2 \le n, m \le 9$). Each of the next $m$ lines has two integers $u$ and $v$ ($1 \le u, v \le n$).";

#[track_caller]
fn reads(input: &str, sample: &str, expected: &str) {
    let description = read(input, sample);
    assert_eq!((one_line(&description).as_str(), &description.unread[..]), (expected, &[][..]), "{input}");
}

#[test]
fn a_chain_bounds_each_variable_and_leaves_room_for_the_later_ones() {
    for (limits, expected) in [
        (r"1 \le k \le n \le 2 \cdot 10^5", "n: 1..2e5, k: 1..n"),
        (r"0 \le n < k \le 10^9", "n: 0..1e9-1, k: n+1..1e9"),
        (r"1 \le n, k \le 2.5 \times 10^5", "n: 1..250000, k: 1..250000"),
        (r"|n|, |k| \le 1\,000", "n: -1000..1000, k: -1000..1000"),
        (r"1 \le n \le 9; 0 \le k \le \frac{n(n+1)}{2}", "n: 1..9, k: 0..n*(n+1)/2"),
        (r"1 \le n \le 50, 1 \le k \le \min(n, 26)", "n: 1..50, k: 1..min(n, 26)"),
        (r"1 \le n \cdot k \le 100", "n: 1..100, k: 1..100 where 1 <= n*k and n*k <= 100"),
    ] {
        let sample = if limits.contains('<') { "2 3" } else { "3 2" };
        reads(&format!("The only line contains two integers $n$ and $k$ (${limits}$)."), sample, expected);
    }
}

#[test]
fn the_rules_of_an_array_are_read() {
    for (rule, expected) in [
        (r"($1 \le a_i \le 99$). All $a_i$ are distinct.", "a[n]: 1..99 distinct"),
        (r"($1 \le a_1 < a_2 < \dots < a_n \le 99$).", "a[n]: 1..99 increasing"),
        (r"($1 \le a_i \le 99$), in non-decreasing order.", "a[n]: 1..99 sorted"),
        (r"($1 \le a_i \le 99$, $a_i \ne a_{i+1}$).", "a[i in 1..n]: 1..99 where i == 1 or a[i-1] != a"),
        (r"($1 \le a_i \le n$) — the permutation.", "a[n]: permutation"),
        (r"($1 \le a_i \le i$).", "a[i in 1..n]: 1..i"),
        (r"($a_i = -1$ or $1 \le a_i \le n$).", "a[n]: -1..n where a == -1 or 1 <= a"),
        (
            r"($1 \le a_i \le 99$). Adjacent elements are different.",
            "a[i in 1..n]: 1..99 where i == 1 or a[i-1] != a",
        ),
        (r"($a_i \in [1, 3]$).", "a[n]: 1..3"),
        (", each between 1 and 99 inclusive.", "a[n]: 1..99"),
        (
            r"($1 \le a_i \le 9$). The sum of all $a_i$ does not exceed 20.",
            "a[n]: 1..9; require sum(a) <= 20",
        ),
    ] {
        reads(&format!("{ARRAY} {rule}"), "3 / 1 2 3", &format!("n: 1..9; {expected}"));
    }
}

#[test]
fn the_rules_of_a_graph_are_read() {
    for (rule, edges, form) in [
        ("The graph has no self-loops or multiple edges.", "2..min(n*(n-1)/2, 9)", "graph(n) simple"),
        ("It is guaranteed that the graph is connected.", "max(n-1, 2)..9", "graph(n) connected"),
        (r"The graph is connected, and $u \ne v$.", "max(n-1, 2)..9", "graph(n) no_loops connected"),
    ] {
        reads(
            &format!("{EDGES} {rule}"),
            "3 2 / 1 2 / 3 2",
            &format!("n: 2..9, m: {edges}; repeat m; u_v: {form}"),
        );
    }
    let tree = r"The first line has $n$ ($2 \le n \le 9$). Then $n - 1$ lines follow, each with two integers $u$ and $v$.";
    reads(tree, "3 / 1 2 / 3 2", "n: 2..9; repeat n-1; u_v: tree(n)");
}

#[test]
fn strings_get_their_alphabets_and_lengths() {
    for (words, sample, expected) in [
        (
            r"a string $s$ ($1 \le |s| \le 50$) consisting of lowercase English letters.",
            "ab",
            r#"string(1..50, "a-z")"#,
        ),
        ("a binary string $s$. Its length does not exceed 50.", "10", r#"string(1..50, "01")"#),
        ("a string $s$ of at most 9 characters `(`, `)` and/or `?`.", "(?", r#"string(1..9, "()?")"#),
        ("a string $s$. It is either `left` or `right`.", "left", r#"word("left", "right")"#),
        (r"an integer $s$ ($0 \le s < 10^{100}$) without leading zeros.", "12", "bigint(1..100)"),
        (
            r"a real number $s$ ($0 < s \le 1$) with at most two digits after the decimal point.",
            "0.5",
            "0.01..1.0 digits(2)",
        ),
    ] {
        reads(&format!("The only line contains {words}"), sample, &format!("s: {expected}"));
    }
}

#[test]
fn cases_have_their_sums() {
    let input = r"The first line contains $t$ ($1 \le t \le 99$), the number of test cases. The first line of each test case contains two
        integers $h$ and $w$ ($1 \le h, w \le 9$). Each of the next $h$ lines contains $w$ characters, each either `.` or `#`.
        The sum of $h \cdot w$ over all test cases does not exceed $500$.";
    let expected = r##"cases t: 1..99, sum(h*w) <= 500; h: 1..9, w: 1..9; cells: grid(h, w, "#.")"##;
    reads(&input.replace("\n       ", ""), "1 / 2 3 / .#. / ...", expected);
    for unquoted in [". or #", "# or ."] {
        reads(
            &input.replace("\n       ", "").replace("`.` or `#`", unquoted),
            "1 / 2 3 / .#. / ...",
            expected,
        );
    }
}

#[test]
fn a_format_block_gives_arrays_rows_and_grids() {
    let block = "```\nN M\nA_0 A_1 ... A_N\nx_1 y_1 c_1\n:\nx_M y_M c_M\nS_{1,1}...S_{1,N}\n:\nS_{N,1}...S_{N,N}\n```";
    let limits = [
        r"$1 \le N, M \le 9$",
        r"$0 \le A_i \le 5$",
        r"$1 \le x_i, y_i, c_i \le N$",
        r"$(x_i, y_i) \ne (x_j, y_j)$",
        "$S_{i,j}$ is `0` or `1`.",
        "$S_{i,j} = S_{j,i}$",
    ];
    let description = statement(
        &format!("## Constraints\n\n- {}", limits.join("\n- ")),
        block,
        "2 1 / 0 1 2 / 1 2 2 / 01 / 10",
    )
    .description
    .unwrap();
    let expected = r#"N: 1..9, M: 1..9; A[N+1]: 0..5; repeat M distinct(x, y); x: 1..N, y: 1..N, c: 1..N; S: grid(N, N, "01") symmetric"#;
    assert_eq!((one_line(&description).as_str(), description.unread.len()), (expected, 0));
}

#[test]
fn the_samples_tell_a_format_that_the_sentences_do_not() {
    let input = r"First comes an integer $m$ ($1 \le m \le 9$). Each list is then given by two lines. The first line contains an integer $k$ ($1 \le k \le 5$). The second line contains $k$ integers $b_j$ ($0 \le b_j \le 7$).";
    reads(input, "3 / 2 / 4 5 / 1 / 7 / 3 / 0 0 6", "m: 1..9; repeat m; k: 1..5; b[k]: 0..7");
}

#[test]
fn a_story_only_fills_gaps() {
    let legend = r"You are given a string of uppercase letters. Choose an index $n$ ($5 \le n \le 6$).";
    let input = r"The first line contains $n$ ($1 \le n \le 9$). The second line contains a string $s$ of length $n$.";
    assert_eq!(
        one_line(&statement(legend, input, "2 / AB").description.unwrap()),
        r#"n: 1..9; s: string(n, "A-Z")"#
    );
}

#[test]
fn a_story_gives_a_graphs_rules_however_its_vertices_are_bounded() {
    for (bounds, order) in [(r"1 \le u, v \le n", ""), (r"1 \le u < v \le n", " ordered")] {
        let input = EDGES.replace(r"1 \le u, v \le n", bounds);
        let description = statement("You are given a simple connected graph.", &input, "3 2 / 1 2 / 2 3")
            .description
            .unwrap();
        assert!(
            one_line(&description).ends_with(&format!("graph(n) simple connected{order}")),
            "{}",
            description.text
        );
    }
}

#[test]
fn cases_may_go_on_to_a_terminator_or_to_the_end_of_the_file() {
    let case = r"There are several test cases. Each case is a line with an integer $n$ ($1 \le n \le 9$).";
    reads(
        &format!("{case} The input is terminated by a line with $n = 0$."),
        "4 / 2 / 0",
        r#"cases until "0"; n: 1..9"#,
    );
    reads(&format!("{case} Read up to the end of the file."), "4 / 2", "cases until eof; n: 1..9");
}

#[test]
fn a_count_before_an_adjective_is_not_the_subject() {
    for (words, expected) in [
        ("distinct integers from 1 to 50", "1..50 distinct"),
        ("even integers, each between 2 and 8", "2..8 where values%2 == 0"),
    ] {
        let input =
            format!(r"The first line contains $n$ ($1 \le n \le 9$). The second line contains $n$ {words}.");
        reads(&input, "2 / 4 2", &format!("n: 1..9; values[n]: {expected}"));
    }
}

#[test]
fn an_order_may_be_told_by_its_ends() {
    let told = |order| format!(r"{ARRAY} ($1 \le a_i \le 99$), the positions of the houses, from {order}.");
    reads(&told("smallest to largest"), "3 / 1 4 9", "n: 1..9; a[n]: 1..99 sorted");
    for order in ["left to right", "the nearest to the farthest", "a scale from lowest to highest"] {
        assert_eq!(read(&told(order), "3 / 1 4 9").unread.len(), 1, "{order}");
    }
}

#[test]
fn free_pairs_up_to_n_are_a_graph_unless_they_have_other_rules_or_n_is_huge() {
    for (most, rule, row) in [
        ("99", r"1 \le u, v \le n", "u_v: graph(n)"),
        ("99", r"1 \le u < v \le n", "u: 1..n-1, v: u+1..n"),
        ("10^9", r"1 \le u, v \le n", "u: 1..n, v: 1..n"),
    ] {
        let input = format!(
            r"The first line contains $n$ and $m$ ($2 \le n \le {most}$, $1 \le m \le 9$). Each of the next $m$ lines contains $u$ and $v$ (${rule}$)."
        );
        let description = one_line(&read(&input, "3 2 / 1 2 / 2 3"));
        assert!(description.ends_with(row), "{description}");
    }
    let input = r"The first line contains $n$ and $m$ ($2 \le n, m \le 9$). Each of the next $m$ lines contains $u$, $v$ and $k$ ($1 \le u, v \le n$, $1 \le k \le u$).";
    reads(input, "3 2 / 1 2 1 / 2 3 2", "n: 2..9, m: 2..9; repeat m; u: 1..n, v: 1..n, k: 1..u");
}

#[test]
fn queries_are_read_by_their_forms_in_the_input_section_or_the_story() {
    let data = format!(
        r"{ARRAY} ($1 \le a_i \le 99$). The third line contains $q$ ($1 \le q \le 9$). Each of the next $q$ lines describes a query."
    );
    let sample = "3 / 1 2 3 / 3 / 3 / 1 2 5 / 2 1 2";
    let expected = r#"n: 1..9; a[n]: 1..99; q: 1..9; repeat q; oneof; "1", i: 1..n, x: 1..50; "2", l: 1..n, r: l..n; "3""#;
    let lists = [
        "1 i x (1≤i≤n, 1≤x≤50);\n\n2 l r (1≤l≤r≤n);\n\n3 — print the sum.",
        "* $1\\ i\\ x$ ($1 \\le i \\le n$, $1 \\le x \\le 50$) — add $x$ to $a_i$.\n* $2~l~r$ ($1 \\le l \\le r \\le n$) — reverse them.\n* $3$ — print the sum.",
        "- `1 i x`: add ($1 \\le i \\le n$, $1 \\le x \\le 50$).\n- `2 l r`: reverse ($1 \\le l \\le r \\le n$).\n- `3`: print $a_1$.",
    ];
    for list in lists {
        reads(&format!("{data}\n\n{list}"), sample, expected);
        let of_the_story = statement(&format!("There are three queries:\n\n{list}"), &data, sample);
        assert_eq!(one_line(&of_the_story.description.unwrap()), expected, "{list}");
    }
}

#[test]
fn the_forms_of_queries_share_limits_and_need_a_sample_each() {
    let data = r"The first line contains $n$ and $q$ ($1 \le n, q \le 9$). Each of the next $q$ lines describes a query.";
    let list = "* $1\\ x_1\\ x_2\\ v$ ($1 \\le v \\le 50$)\n* $2\\ x_1\\ x_2$ — print it.\n\nIn all queries $1 \\le x_1 \\le x_2 \\le n$.";
    let input = &format!("{data}\n\n{list}");
    let expected = r#"n: 1..9, q: 1..9; repeat q; oneof; "1", x1: 1..n, x2: x1..n, v: 1..50; "2", x1_2: 1..n, x2_2: x1_2..n"#;
    let sample = "3 2 / 1 1 2 7 / 2 1 3";
    reads(input, sample, expected);
    let with_a_stray_digit = statement("At first every cell holds the same value: 0.", input, sample);
    assert_eq!(one_line(&with_a_stray_digit.description.unwrap()), expected);
    assert!(!read(input, "2 1 / 1 1 2 7").is_format_sure);
    let rule = "Only cells that were set are printed.";
    assert_eq!(
        statement(&format!("You only have to print. {rule}"), input, sample).description.unwrap().unread,
        [rule]
    );
}

#[test]
fn what_a_story_says_is_always_so_is_unread() {
    let rule = "The first value is always the least.";
    let legend = &format!("{rule} The answer is always an integer.");
    let description =
        statement(legend, &format!(r"{ARRAY} ($1 \le a_i \le 99$)."), "2 / 1 4").description.unwrap();
    assert_eq!(description.unread, [rule]);
}

#[test]
fn a_condition_on_indexes_may_follow_its_relation() {
    let input = &format!(r"{ARRAY} ($1 \le a_i \le 99$). It is guaranteed that $a_i \ne a_j$ if $i \ne j$.");
    reads(input, "2 / 1 4", "n: 1..9; a[n]: 1..99 distinct");
    let of_neighbours = read(&input.replace(r"i \ne j$", "j = i + 1$"), "2 / 1 4");
    assert_eq!((one_line(&of_neighbours).as_str(), of_neighbours.unread.len()), ("n: 1..9; a[n]: 1..99", 1));
}

#[test]
fn what_a_story_says_is_distinct_is_read_of_values_and_unread_of_other_things() {
    let of =
        |story| statement(story, &format!(r"{ARRAY} ($1 \le a_i \le 99$)."), "2 / 1 4").description.unwrap();
    for story in [
        "All heights are distinct.",
        "There are houses at distinct points of a line.",
        "Any two houses are at different points.",
        "Two players play with $n$ stones at distinct positions.",
        "There are two kinds of cows standing at distinct positions.",
        "Bob has to choose one of $n$ houses, which are located at distinct points.",
    ] {
        assert_eq!(one_line(&of(story)), "n: 1..9; a[n]: 1..99 distinct", "{story}");
    }
    for story in [
        "Find two gifts at different positions whose prices add up to 9.",
        "You may swap any two values that are at different positions.",
        "Remove $k$ cards at distinct positions.",
        "Ann picks some cards at distinct positions.",
        "The two gifts must be at different positions.",
    ] {
        assert_eq!(
            (one_line(&of(story)).as_str(), of(story).unread.len()),
            ("n: 1..9; a[n]: 1..99", 0),
            "{story}"
        );
    }
    for story in [
        "All balls are different.",
        "Paint three of the cells at distinct positions.",
        "Cows stand in a row, no two at the same point.",
        "Ann wrote the numbers from 1 to 99 in some order.",
    ] {
        assert_eq!(
            (one_line(&of(story)), of(story).unread),
            ("n: 1..9; a[n]: 1..99".into(), vec![story.into()])
        );
    }
}

#[test]
fn distinct_ordered_pairs_are_a_simple_graph() {
    let input =
        EDGES.replace("u, v \\le", "u < v \\le") + r" It is guaranteed that $(u_i, v_i) \ne (u_j, v_j)$.";
    let description = read(&input, "3 2 / 1 2 / 1 3");
    assert!(description.text.contains("graph(n) simple ordered"), "{}", description.text);
    assert!(!read(&input.replace(r"\le 9", r"\le 10^9"), "3 2 / 1 2 / 1 3").text.contains("graph"));
}

#[test]
fn a_grid_may_have_several_letters_once() {
    let grid = r"The first line contains $n$ ($2 \le n \le 9$). Each of the next $n$ lines contains $n$ characters: '.' is a floor, 'S' is the start and 'T' is the target.";
    for rule in [
        "There is exactly one 'S' and exactly one 'T'.",
        "It is guaranteed that S and T each appear exactly once.",
    ] {
        let description = read(&format!("{grid} {rule}"), "2 / S. / .T");
        assert!(
            one_line(&description).ends_with(r#"once("ST")"#) && description.unread.is_empty(),
            "{rule}: {} {:?}",
            description.text,
            description.unread
        );
    }
}
