//! A string of digits is a number too, and has the same round values, related ones and ones from the dictionary.

use super::{Context, Distribution, Interval, round};

/// The tactics for numbers go up to this many digits.
const SHORT: usize = 19;
/// Working out a longer power of two would take too long.
const LONGEST: usize = 400;

/// Now and then, gives `length` digits from a tactic for numbers.
pub fn digits(
    context: &mut Context,
    distribution: &mut Distribution,
    alphabet: &[char],
    length: usize,
) -> Option<Vec<i128>> {
    if !alphabet.iter().copied().eq('0'..='9')
        || !(2..=LONGEST).contains(&length)
        || context.choices.one_in(2)
    {
        return None;
    }
    if length > SHORT || context.choices.one_in(4) {
        return context.choices.one_in(2).then(|| near_a_power_of_two(context, length));
    }
    let range = Interval { low: 10i128.pow(length as u32 - 1), high: 10i128.pow(length as u32) - 1 };
    let number = match context.choices.one_in(2) {
        true => distribution.draw(context, range),
        false => distribution.draw_by(round::round_number, context, range),
    };
    context.remember(number);
    Some(number.to_string().bytes().map(|digit| (digit - b'0').into()).collect())
}

fn near_a_power_of_two(context: &mut Context, length: usize) -> Vec<i128> {
    // The lowest digit comes first.
    let mut power = vec![1];
    let mut of_that_length = Vec::new();
    while power.len() <= length {
        of_that_length.extend((power.len() == length).then(|| power.clone()));
        let mut carry = 0;
        for digit in &mut power {
            (*digit, carry) = ((2 * *digit + carry) % 10, (2 * *digit + carry) / 10);
        }
        power.extend((carry > 0).then_some(carry));
    }
    let mut digits = context.choices.pick(&of_that_length);
    // A power of two ends in 2, 4, 6 or 8, so nothing carries.
    digits[0] = context.near(digits[0]);
    digits.reverse();
    digits
}
