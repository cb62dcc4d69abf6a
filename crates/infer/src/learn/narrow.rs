//! A limit that was rounded up may be above the real one, and then no input of full size is legal. Whoever can tell a
//! legal input can be asked where the limit is.

use dissent_engine::space::ValueProfile;
use dissent_engine::text::scaled;

use super::widen::{is_legal_at_its_limits, numbers_in, with_number};
use super::{Learned, verified};

/// Longer examples are read only once, to check the result.
const LONGEST_REREAD: usize = 20_000;
/// One limit may be held down by another that is raised after it.
const PASSES: usize = 2;

/// The description with each limit no higher than what `is_legal`. There is none if the limits are legal already, if some
/// other rule is broken, or if it would leave out one of the `examples`.
pub fn narrowed(learned: &Learned, examples: &[&str], is_legal: &dyn Fn(&str) -> bool) -> Option<Learned> {
    let short = Vec::from_iter(examples.iter().copied().filter(|text| text.len() <= LONGEST_REREAD));
    // The highest values test every limit, but may break a rule such as that they are distinct.
    for profile in [ValueProfile::Highest, ValueProfile::Mixed] {
        let is_legal = |text: &str| {
            verified(text.to_owned(), &[]).is_ok_and(|it| is_legal_at_its_limits(&it, profile, is_legal))
        };
        if is_legal(&learned.text) {
            break;
        }
        let lowest = lowest_for(&learned.text, &short);
        if is_legal(&lowest) {
            return verified(highest_below(&learned.text, &lowest, is_legal), examples).ok();
        }
    }
    None
}

/// The description with each limit as low as the examples allow.
fn lowest_for(text: &str, examples: &[&str]) -> String {
    limits_in(text).fold(text.to_owned(), |text, (number, limit)| {
        let candidates = round_numbers_up_to(limit);
        let is_too_low = |&lower: &i128| verified(with_number(&text, number, lower), examples).is_err();
        with_number(&text, number, *candidates.get(candidates.partition_point(is_too_low)).unwrap_or(&limit))
    })
}

/// Raises each limit from the `lowest` for as long as it `is_legal`, up to that of the `original`. A bound on a product
/// lets a limit go furthest alone, and a rule such as `n <= m` together with the others. So the higher of both counts.
fn highest_below(original: &str, lowest: &str, is_legal: impl Fn(&str) -> bool) -> String {
    let limit_of = |text: &str, number| {
        limits_in(text).find(|&(other, _)| other == number).map_or(0, |(_, limit)| limit)
    };
    let highest = |text: &str, (number, limit)| {
        let now = limit_of(text, number);
        let higher = Vec::from_iter(round_numbers_up_to(limit).into_iter().filter(|&it| it > now));
        let legal = higher.partition_point(|&it| is_legal(&with_number(text, number, it)));
        *higher[..legal].last().unwrap_or(&now)
    };
    let together =
        (0..PASSES).flat_map(|_| limits_in(original)).fold(lowest.to_owned(), |text, limit @ (number, _)| {
            with_number(&text, number, highest(&text, limit))
        });
    limits_in(original).fold(together, |text, limit @ (number, _)| {
        with_number(&text, number, highest(lowest, limit).max(limit_of(&text, number)))
    })
}

/// The whole numbers that end a range, each after its place among all that do.
fn limits_in(text: &str) -> impl Iterator<Item = (usize, i128)> {
    let places =
        numbers_in(text).into_iter().enumerate().filter(|(_, place)| !text[place.end..].starts_with('.'));
    places.filter_map(|(number, place)| Some((number, scaled(&text[place], 0)?)))
}

/// The numbers of at most two significant digits below a limit, and then the limit.
fn round_numbers_up_to(limit: i128) -> Vec<i128> {
    let larger = (0..)
        .map_while(|zeros| 10i128.checked_pow(zeros))
        .flat_map(|unit| (10..100).map(move |digits| digits * unit));
    (1..10).chain(larger).take_while(|&it| it < limit).chain([limit]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::learn::{Generalization, learn};

    const EXAMPLES: [&str; 3] = ["3\n5 1 71000000000\n", "1\n7\n", "4\n2 2 8 1\n"];

    fn narrowed_by(is_legal: fn(&[i128]) -> bool) -> Option<Vec<i128>> {
        let is_legal =
            |text: &str| is_legal(&Vec::from_iter(text.split_whitespace().map(|it| it.parse().unwrap())));
        narrowed(&learn(&EXAMPLES, Generalization::Rounded).unwrap(), &EXAMPLES, &is_legal)
            .map(|it| limits_in(&it.text).map(|(_, limit)| limit).collect())
    }

    #[test]
    fn counts_and_values_come_down_to_what_is_legal() {
        let limits =
            narrowed_by(|numbers| numbers[0] <= 32 && numbers.iter().all(|&it| it <= 500_000_000_000));
        assert_eq!(limits, Some(vec![32, 500_000_000_000]));
    }

    #[test]
    fn each_limit_gets_all_the_room_under_a_joint_rule() {
        let limits = narrowed_by(|numbers| numbers[1..].iter().sum::<i128>() <= 2_840_000_000_000);
        assert_eq!(limits, Some(vec![40, 710_000_000_000]));
    }

    #[test]
    fn limits_stay_where_another_rule_is_broken() {
        assert_eq!([narrowed_by(|_| false), narrowed_by(|_| true)], [None, None]);
    }
}
