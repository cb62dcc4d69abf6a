//! What a generator of one's own can be made of.

use dissent::{Choices, compare_on};
use rand::{Rng, RngExt};

use crate::planted::Use;
use crate::support::{assert_says, check, smallest, smallest_from};

#[test]
fn an_integer_has_any_type_and_range() {
    assert_eq!(smallest_from(|c| c.int(..u64::MAX), |&n| n > u64::MAX - 2), "18446744073709551614");
    assert_eq!(smallest_from(|c| c.int(..-3_i8), |_| true), "-4");
    assert_eq!(
        smallest_from(|c| c.int::<i128>(..), |&n| n < i128::from(i64::MIN) * 4),
        "-36893488147419103233"
    );
    assert_eq!(smallest_from(|c| c.int(u128::MAX - 9..), |&n| n % 2 == 1), (u128::MAX - 8).to_string());
    let all = compare_on(|c| (c.int(254_u8..), c.int(-1_isize..2), c.int(..=1_u128)), |&it| it, |&it| it);
    assert_eq!(all.prove(99).unwrap(), 12);
    assert_says(check(compare_on(|c| c.int(..0_u8), |&n| n, |&n| n)).unwrap_err(), "the range is empty");
}

#[test]
fn a_float_keeps_to_its_range_and_shrinks_to_few_digits() {
    assert!(check(compare_on(|c| c.float(-0.5..0.25), |x| (-0.5..0.25).contains(x), |_| true)).is_ok());
    assert_eq!(smallest_from(|c| c.float(0.0..1.0), |&x| x > 0.731), "0.8");
    assert_eq!(smallest_from(|c| c.float(..), |&x| (x * x).is_infinite()), "2e154");
    assert_eq!(smallest(|x: &f64| x.fract() > 0.0), "0.5");
    assert_eq!(smallest(|x: &f32| (1.2..1.3).contains(x)), "1.2");
    assert_eq!(
        smallest(|&x: &f64| x > 0.0 && (x + 0.5).floor() != x.round())
            .parse::<f64>()
            .map(|x| (x + 0.5).floor() - x.round()),
        Ok(1.0)
    );
}

#[test]
fn strings_weights_and_types_are_parts_of_a_generator() {
    assert_eq!(smallest_from(|c| c.string(2.., "xyé"), |text| text.contains('é')), r#""xé""#);
    let mixed = |c: &mut Choices| (c.list(2..9, Choices::any::<Use>), c.any::<Option<String>>());
    assert_eq!(smallest_from(mixed, |(_, name)| name.is_some()), r#"([Get(0), Get(0)], Some(""))"#);
    let weighted = |c: &mut Choices| c.weighted(&[(0, 'n'), (1, 'a'), (9, 'b')]);
    let labels = check(
        compare_on(weighted, |&it| it, |&it| it).label("a", |&it| it == 'a').label("n", |&it| it == 'n'),
    )
    .unwrap()
    .labels;
    assert!((1_800..2_200).contains(&labels[0].1) && labels[1].1 == 0, "{labels:?}");
}

#[test]
fn a_generator_for_rand_is_searched_and_shrunk() {
    fn graph(rng: &mut impl Rng) -> (u32, Vec<(u32, u32)>) {
        let nodes = rng.random_range(2..50);
        let edge = |rng: &mut _| loop {
            let [from, to] = [(); 2].map(|()| RngExt::random_range(rng, 0..nodes));
            if from != to {
                return (from, to);
            }
        };
        (nodes, (0..rng.random_range(0..200)).map(|_| edge(rng)).collect())
    }
    let has_both_ways =
        |(_, edges): &(u32, Vec<(u32, u32)>)| edges.iter().any(|&(from, to)| edges.contains(&(to, from)));
    let found = smallest_from(|rng| graph(rng), has_both_ways);
    assert!(["(2, [(0, 1), (1, 0)])", "(2, [(1, 0), (0, 1)])"].contains(&&*found), "{found}");
}

#[test]
fn a_type_of_quickchecks_shrinks_by_its_own_rules_and_is_replayed() {
    let corpus = tempfile::tempdir().unwrap();
    let has_two_high = |list: &Vec<u16>| list.iter().filter(|&&n| n > 99).count() > 1;
    let comparison = || compare_on(|c| c.quickcheck(), has_two_high, |_| false).seed(1).corpus(&corpus);
    assert_eq!(comparison().check().unwrap_err().input(), Some("[100, 100]"));
    assert_eq!(comparison().cases(0).check().unwrap_err().input(), Some("[100, 100]"));
}
