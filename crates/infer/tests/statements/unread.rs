//! What cannot be read is reported, and never passed over.

use dissent_infer::{Markup, Statement, TooLarge, Undescribed};

use crate::{one_line, read, statement};

const PAIR: &str = r"The only line contains two integers $a$ and $b$ ($1 \le a, b \le 9$).";

#[test]
fn a_sentence_that_may_limit_the_input_is_quoted() {
    for sentence in [
        "It is guaranteed that the answer exists.",
        "The two numbers are coprime.",
        "Exactly one of them is a square.",
        "It is guaranteed that a is not a square.",
        "It is guaranteed that a is even if b is.",
        "The sum of a and b is odd.",
        "It is guaranteed that some value is even.",
        "Not all values are distinct.",
        "The first number is the smaller.",
        "If a > 5, then b < 7.",
    ] {
        let description = read(&format!("{PAIR} {sentence}"), "2 3");
        assert_eq!(
            (one_line(&description).as_str(), &description.unread[..]),
            ("a: 1..9, b: 1..9", &[sentence.to_owned()][..])
        );
    }
    assert_eq!(
        statement("It is guaranteed that Ann can win.", PAIR, "2 3").description.unwrap().unread.len(),
        1
    );
}

#[test]
fn a_formula_that_no_description_states_is_not_taken_for_another() {
    let array = r"The first line contains $n$ ($2 \le n \le 9$). The second line contains $n$ integers $a_i$ ($1 \le a_i \le 9$).";
    for formula in [
        r"a_1 = a_2 = \ldots = a_n",
        r"\sum_{i=1}^{2} a_i \le 10",
        r"a_1 \le -2^{126} \cdot 2",
        &"n".repeat(9000),
    ] {
        let description = read(&format!("{array} It is guaranteed that ${formula} > 0$."), "2 / 3 3");
        assert_eq!(
            (one_line(&description).as_str(), description.unread.len()),
            ("n: 2..9; a[n]: 1..9", 1),
            "{formula}"
        );
    }
}

#[test]
fn a_promise_is_read_in_a_note_and_before_a_consequence() {
    let expected = "a: 1..9 where a%2 == 0, b: 1..9";
    assert_eq!(
        one_line(&read(
            &format!("{PAIR} It is guaranteed that a is even, and it can be shown that Ann wins."),
            "2 3"
        )),
        expected
    );
    let source = format!("Input\n{PAIR}\nOutput\nPrint it.\nNote\nIn all tests a is even.");
    assert_eq!(
        one_line(&Statement::read(&source, Markup::Plain, &["2 3"]).unwrap().description.unwrap()),
        expected
    );
}

#[test]
fn that_an_answer_exists_is_a_promise_unless_it_is_said_to_follow() {
    for (sentence, unread) in [
        ("An answer always exists.", 1),
        ("An answer always exists; if there are several, print any.", 1),
        ("An answer always exists and does not exceed 1000.", 1),
        ("There is always at least one way.", 1),
        ("It is always possible to pay.", 1),
        ("It can be shown that an answer always exists.", 0),
        ("A solution does not always exist.", 0),
        ("Say whether it is always possible.", 0),
        ("Under these constraints, a solution always exists.", 0),
    ] {
        let source = format!("Input\n{PAIR}\nOutput\nPrint it. {sentence}");
        let description = Statement::read(&source, Markup::Plain, &["2 3"]).unwrap().description.unwrap();
        assert_eq!(description.unread.len(), unread, "{sentence}");
    }
}

#[test]
fn a_sentence_that_only_explains_is_not() {
    for sentence in [
        "If $a = 1$, the door is open.",
        "The numbers are not necessarily distinct.",
        "Here $a$ is the number of different colours.",
    ] {
        assert_eq!(read(&format!("{PAIR} {sentence}"), "2 3").unread, [""; 0]);
    }
}

#[test]
fn a_rule_that_a_sample_breaks_is_dropped_alone() {
    let description = read(&format!("{PAIR} It is guaranteed that $a < b$."), "3 2");
    assert_eq!(one_line(&description), "a: 1..9, b: 1..9");
    assert_eq!(description.unread, ["It is guaranteed that a < b."]);
}

#[test]
fn a_missing_limit_is_guessed_and_marked() {
    let description = read(r"The only line contains an integer $n$ ($n \ge 2$).", "7");
    assert_eq!(description.text, "n: 2..100  # guess: the upper limit of n\n");
    assert!(description.unread[0].contains("the upper limit of n"));
}

#[test]
fn a_format_that_no_sample_bears_out_is_not_sure() {
    assert!(read(PAIR, "2 3").is_format_sure);
    assert!(!read(PAIR, "2 3 / 4").is_format_sure);
    let cases = r"The first line has $t$ ($1 \le t \le 9$), the number of test cases. Each test case has an integer $n$ ($1 \le n \le 9$).";
    assert!(!read(cases, "3 / 1 / 5 / 2 / 7 / 4 / 4").is_format_sure);
    let without_samples =
        Statement::read(&format!("Input\n{PAIR}"), Markup::Plain, &[]).unwrap().description.unwrap();
    assert!(!without_samples.is_format_sure && without_samples.unread.len() == 1);
}

#[test]
fn what_is_no_statement_is_refused() {
    let refusal = |source: &str| Statement::read(source, Markup::Plain, &[]).map(|it| it.description.err());
    assert_eq!(refusal("Buy milk."), Ok(Some(Undescribed::NoInputSection)));
    assert_eq!(refusal("Input\nThere is none."), Ok(Some(Undescribed::NoSample)));
    assert_eq!(
        refusal(&format!("This is an interactive problem.\nInput\n{PAIR}")),
        Ok(Some(Undescribed::Interactive))
    );
    assert_eq!(refusal(&"Buy milk. ".repeat(Statement::MOST_TEXT / 9)), Err(TooLarge));
    assert_eq!(refusal(&"Sample Input\n1\n".repeat(101)), Err(TooLarge));
    assert_eq!(refusal(&" ".repeat(Statement::MOST_BYTES + 1)), Err(TooLarge));
}

/// A statement with two lists of pairs, each with what it is called, and then a `rule`.
fn read_two_lists([first, second]: [&str; 2], rule: &str) -> (String, Vec<String>) {
    let input = format!(
        r"The first line contains $n$ and $m$ ($2 \le n, m \le 9$). Each of the next $n-1$ lines contains two integers $a$ and $b$ ($1 \le a, b \le n$) — {first}. Each of the next $m$ lines contains two integers $x$ and $y$ ($1 \le x, y \le n$) — {second}. {rule}"
    );
    let third = if first.contains("tree") { "3 4" } else { "3 3" };
    let description = read(&input, &format!("4 2 / 1 2 / 2 3 / {third} / 1 3 / 1 4"));
    (one_line(&description), description.unread)
}

#[test]
fn a_rule_without_names_goes_to_the_list_whose_words_it_has() {
    let lists = ["a red point", "a blue point"];
    for (rule, distinct) in [
        ("The blue points", [false, true]),
        ("The yellow points", [false; 2]),
        ("All the points", [false; 2]),
    ] {
        let (text, unread) = read_two_lists(lists, &format!("{rule} are distinct."));
        assert_eq!(["n-1 distinct", "m distinct"].map(|it| text.contains(it)), distinct, "{rule}: {text}");
        assert_eq!(unread.len(), usize::from(distinct == [false; 2]), "{rule}");
    }
    let shops = r"The first line contains $n$ and $m$ ($1 \le n, m \le 9$). Each of the next $n$ lines contains an integer $s$ ($1 \le s \le 99$), the position of a shop. Each of the next $m$ lines contains an integer $h$ ($1 \le h \le 99$), the position of a house. The positions of the shops are distinct.";
    let text = one_line(&read(shops, "2 3 / 1 / 2 / 3 / 4 / 5"));
    assert!(text.ends_with("s: 1..99 distinct; repeat m; h: 1..99"), "{text}");
}

#[test]
fn a_rule_of_a_graph_is_unread_where_a_second_list_has_edges_too() {
    let rule = "The graph has no self-loops and no multiple edges.";
    assert_eq!(read_two_lists(["an edge of the tree", "an extra edge"], rule).1, [rule]);
    assert_eq!(read_two_lists(["an edge of the tree", "a query"], rule).1, [""; 0]);
}

#[test]
fn what_a_field_is_called_may_limit_it() {
    for query in
        ["two different cities", "a vertex and one of its ancestors", "the empty cell where Ann starts"]
    {
        let (_, unread) = read_two_lists(["a road", query], "");
        assert!(matches!(&unread[..], [sentence] if sentence.contains(query)), "{query}: {unread:?}");
    }
}

#[test]
fn a_story_may_tell_how_often_each_value_occurs() {
    let story = "You are given an array in which every value occurs exactly twice, except one.";
    assert_eq!(statement(story, PAIR, "2 3").description.unwrap().unread, [story]);
}
