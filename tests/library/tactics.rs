//! The kinds of input that a search makes from a type alone.

use std::collections::BTreeSet;

use arbitrary::Arbitrary;

use crate::support::smallest;

#[test]
fn a_list_of_operations_grows_a_collection_and_uses_its_keys_again() {
    #[derive(Debug, Arbitrary)]
    enum Op {
        Insert(u64),
        Remove(u64),
        Pop,
        Clear,
    }
    let removes_from_many = |ops: &Vec<Op>| {
        let mut set = BTreeSet::new();
        ops.iter().any(|op| match op {
            Op::Insert(key) => (set.insert(*key), false).1,
            Op::Remove(key) => *key > 1 << 40 && set.remove(key) && set.len() >= 30,
            Op::Pop => (set.pop_first(), false).1,
            Op::Clear => (set.clear(), false).1,
        })
    };
    assert_eq!(smallest(removes_from_many).matches("Insert").count(), 31);
}

#[test]
fn one_part_of_an_input_is_copied_into_another() {
    let is_varied = |text: &str| BTreeSet::from_iter(text.chars()).len() > 5;
    let found = smallest(|(patterns, text): &(Vec<String>, String)| {
        let has_many_letters = |pattern: &&String| BTreeSet::from_iter(pattern.chars()).len() > 5;
        patterns.iter().filter(has_many_letters).any(|it| text.contains(it.as_str()) && it != text)
    });
    assert!(is_varied(&found) && found.len() < 40, "{found}");
    let differ_in_one_place = |(a, b): &(Vec<u64>, Vec<u64>)| {
        BTreeSet::from_iter(a).len() > 20
            && a.len() == b.len()
            && a.iter().zip(b).filter(|(a, b)| a != b).count() == 1
    };
    assert!(smallest(differ_in_one_place).starts_with("(["));
}

#[test]
fn numbers_are_round_and_text_has_lines_and_numerals() {
    assert_eq!(smallest(|&n: &u64| n == 9_999_999_999), "9999999999");
    assert_eq!(smallest(|text: &String| text.contains("a\r\n")), r#""a\r\n""#);
    assert_eq!(smallest(|text: &String| text.parse() == Ok(i32::MIN)), r#""-2147483648""#);
}

#[test]
fn all_of_a_large_value_varies_and_lists_pass_a_buffers_end() {
    assert!(smallest(|page: &[u8; 4096]| page[4090] > 0).ends_with(" 0, 1, 0, 0, 0, 0, 0]"));
    assert_eq!(smallest(|text: &String| text.chars().count() > 8_192).len(), 8_193 + 2);
    let after_many_bytes =
        |(numbers, last): &(Vec<u128>, String)| numbers.len() > 4_000 && last.starts_with('b');
    assert!(smallest(after_many_bytes).contains("], \"b"));
    let words = smallest(|words: &Vec<String>| words.len() > 1_000);
    assert_eq!((words.matches("\"\"").count(), words.matches(',').count()), (1_001, 1_000));
}
