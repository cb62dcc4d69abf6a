//! What `compare` makes of each kind of `Arbitrary` type.

use std::collections::{BTreeMap, HashSet};
use std::num::NonZeroU32;
use std::rc::Rc;
use std::sync::Mutex;

use arbitrary::{Arbitrary, Result, Unstructured};
use dissent::compare;

use crate::planted::Use;
use crate::support::smallest;

#[test]
fn lengths_and_alphabets_vary_from_the_first_hundreds_of_cases() {
    let seen = Mutex::new(Vec::new());
    let note = |list: &Vec<i32>| seen.lock().unwrap().push(list.clone());
    compare(note, |_| ()).seed(1).cases(900).check().unwrap();
    let seen = seen.into_inner().unwrap();
    for length in [0, 1, 15, 16, 17, 31, 32, 33, 63, 64, 65] {
        assert!(seen.iter().any(|list| list.len() == length), "{length}");
    }
    let long = || seen.iter().filter(|list| list.len() > 30);
    assert!(long().any(|list| list.iter().all(|number| (0..3).contains(number))));
    assert!(long().any(|list| list.iter().collect::<HashSet<_>>().len() == list.len()));
    assert!(long().any(|list| list.contains(&i32::MIN) && list.contains(&i32::MAX)));
}

#[test]
fn numbers_of_each_kind_shrink_toward_zero() {
    assert_eq!(smallest(|&n: &i64| n < -1000), "-1001");
    assert_eq!(smallest(|&n: &u64| n > 1 << 63), "9223372036854775809");
    assert_eq!(smallest(|&n: &u128| n > u64::MAX.into()), "18446744073709551616");
    assert_eq!(smallest(|&x: &f64| x > 99.5), "100.0");
    assert_eq!(smallest(|x: &f32| x.is_nan()), "NaN");
    assert_eq!(smallest(|list: &Vec<NonZeroU32>| list.len() == 2 && list[1].get() > 4), "[1, 5]");
}

#[test]
fn text_shrinks_toward_letters() {
    assert_eq!(
        smallest(|(a, n, b): &(String, u8, String)| a.chars().count() > 2 && *n > 6 && b.contains('c')),
        r#"("aaa", 7, "c")"#
    );
    assert_eq!(smallest(|words: &Vec<String>| words.len() > 1 && words[0] > words[1]), r#"["a", ""]"#);
    assert_eq!(smallest(|letters: &Vec<char>| letters.contains(&'Z')), "['Z']");
    assert_eq!(smallest(|text: &String| text.len() != text.chars().count()), r#""\u{a0}""#);
}

#[test]
fn collections_and_options_shrink_by_their_parts() {
    assert_eq!(
        smallest(|map: &BTreeMap<u8, Option<i16>>| map.values().flatten().any(|&n| n < -5)),
        "{0: Some(-6)}"
    );
    assert_eq!(smallest(|set: &Rc<HashSet<u32>>| set.iter().any(|&n| n > 70_000)), "{70001}");
    assert_eq!(smallest(|n: &Option<Option<u8>>| n.flatten() > Some(3)), "Some(Some(4))");
    assert_eq!(smallest(|grid: &[[bool; 2]; 2]| grid[1][0]), "[[false, false], [true, false]]");
}

#[test]
fn derived_types_shrink_by_their_variants_and_subtrees() {
    #[derive(Debug, Arbitrary)]
    enum Json {
        Both(Box<Json>, Box<Json>),
        Object(Vec<(String, Json)>),
        Number(i32),
        Null,
    }
    fn has_a_low_number(json: &Json) -> bool {
        match json {
            Json::Both(a, b) => has_a_low_number(a) || has_a_low_number(b),
            Json::Object(fields) => {
                fields.iter().any(|(key, json)| !key.is_empty() && has_a_low_number(json))
            }
            Json::Number(number) => *number < -9,
            Json::Null => false,
        }
    }
    let gets_what_was_put = |uses: &Vec<Use>| {
        uses.windows(2).any(
            |pair| matches!(pair, [Use::Put { key, value: 8.. }, Use::Get(same)] if key == same && *key > 2),
        )
    };
    assert_eq!(smallest(gets_what_was_put), "[Put { key: 3, value: 8 }, Get(3)]");
    assert_eq!(smallest(has_a_low_number), "Number(-10)");
    assert_eq!(
        smallest(|json| matches!(json, Json::Object(_)) && has_a_low_number(json)),
        r#"Object([("a", Number(-10))])"#
    );
}

#[test]
fn a_type_may_read_its_bytes_in_its_own_way() {
    #[derive(Debug)]
    struct Counted(Vec<i32>);
    impl Arbitrary<'_> for Counted {
        fn arbitrary(source: &mut Unstructured) -> Result<Self> {
            (0..source.int_in_range(1..=20)?)
                .map(|_| source.int_in_range(-500..=500))
                .collect::<Result<_>>()
                .map(Self)
        }
    }
    #[derive(Debug)]
    struct Rest(Vec<u8>);
    impl Arbitrary<'_> for Rest {
        fn arbitrary(source: &mut Unstructured) -> Result<Self> {
            Ok(Self(source.bytes(source.len())?.into()))
        }
    }
    assert_eq!(
        smallest(|list: &Counted| list.0.len() > 1 && list.0.iter().any(|&n| n > 400)),
        "Counted([0, 401])"
    );
    assert_eq!(smallest(|rest: &Rest| rest.0.len() > 1 && rest.0.contains(&6)), "Rest([0, 6])");
}

#[test]
fn a_duration_may_be_less_than_a_second() {
    assert_eq!(smallest(|time: &std::time::Duration| time.as_secs() == 0), "0ns");
}

#[test]
fn an_inner_list_gets_as_long_as_it_may() {
    let rows =
        |choices: &mut dissent::Choices| choices.list(1..=3, |c| c.list(0..=700, |c| c.below(2)).len());
    assert_eq!(
        crate::support::smallest_from(rows, |lengths| lengths.iter().any(|&length| length > 600)),
        "[601]"
    );
}
