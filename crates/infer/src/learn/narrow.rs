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

/// Lowers the limits until a case with all of them reached `is_legal`. If that fails, or would leave out one of the
/// `examples`, they stay as they are.
pub fn narrowed(learned: Learned, examples: &[&str], is_legal: &dyn Fn(&str) -> bool) -> Learned {
    let short = Vec::from_iter(examples.iter().copied().filter(|text| text.len() <= LONGEST_REREAD));
    // The highest values test every limit, but may break a rule such as that they are distinct.
    for profile in [ValueProfile::Highest, ValueProfile::Mixed] {
        let is_legal = |it: &Learned| is_legal_at_its_limits(it, profile, is_legal);
        if is_legal(&learned) {
            break;
        }
        let is_legal = |text: &str| verified(text.to_owned(), &[]).is_ok_and(|it| is_legal(&it));
        let lowest = lowest_for(&learned.text, &short);
        if is_legal(&lowest) {
            return verified(highest_below(&learned.text, lowest, is_legal), examples).unwrap_or(learned);
        }
    }
    learned
}

/// The description with each limit as low as the examples allow.
fn lowest_for(text: &str, examples: &[&str]) -> String {
    limits_in(text).fold(text.to_owned(), |text, (number, limit)| {
        let candidates = round_numbers_up_to(limit);
        let is_too_low = |&lower: &i128| verified(with_number(&text, number, lower), examples).is_err();
        with_number(&text, number, *candidates.get(candidates.partition_point(is_too_low)).unwrap_or(&limit))
    })
}

/// Raises each limit of `text` for as long as it `is_legal`, up to that of the `original`.
fn highest_below(original: &str, mut text: String, is_legal: impl Fn(&str) -> bool) -> String {
    for (number, limit) in (0..PASSES).flat_map(|_| limits_in(original)) {
        let now = limits_in(&text).find(|&(other, _)| other == number).map_or(limit, |(_, now)| now);
        let higher = Vec::from_iter(round_numbers_up_to(limit).into_iter().filter(|&it| it > now));
        let legal = higher.partition_point(|&it| is_legal(&with_number(&text, number, it)));
        if let Some(&highest) = higher[..legal].last() {
            text = with_number(&text, number, highest);
        }
    }
    text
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

    fn narrowed_by(is_legal: fn(&[i128]) -> bool) -> String {
        let is_legal =
            |text: &str| is_legal(&Vec::from_iter(text.split_whitespace().map(|it| it.parse().unwrap())));
        narrowed(learn(&EXAMPLES, Generalization::Rounded).unwrap(), &EXAMPLES, &is_legal).text
    }

    #[test]
    fn counts_and_values_come_down_to_what_is_legal() {
        let text = narrowed_by(|numbers| numbers[0] <= 32 && numbers.iter().all(|&it| it <= 500_000_000_000));
        assert_eq!(Vec::from_iter(limits_in(&text).map(|(_, limit)| limit)), [32, 500_000_000_000], "{text}");
    }

    #[test]
    fn limits_stay_where_another_rule_is_broken() {
        assert_eq!(narrowed_by(|_| false), narrowed_by(|_| true));
    }
}
