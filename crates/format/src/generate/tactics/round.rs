//! Round numbers and their neighbours, where a formula changes its length, its type or its branch.

use dissent_engine::space::round_numbers::{
    Between, end_of_a_type, ending_in_a_run, power_of_ten, power_of_two, square,
};

use super::{Context, Distribution, Interval, farthest};
use crate::arithmetic::is_prime;

/// Makes a round number that is at most about as large as it is told.
type DrawRoundNumber = fn(&mut Context, i128) -> i128;

const KINDS: [(usize, DrawRoundNumber); 11] = [
    (3, |context, most| drawn_by(power_of_two, context, most)),
    (3, |context, most| drawn_by(power_of_ten, context, most)),
    (2, power),
    (2, |context, most| drawn_by(square, context, most)),
    (1, triangular),
    (2, palindrome),
    (2, |context, most| drawn_by(ending_in_a_run, context, most)),
    (2, few_digits),
    (2, |context, most| drawn_by(end_of_a_type, context, most)),
    (2, prime_or_product_of_two),
    (1, many_divisors),
];

pub fn round_number(context: &mut Context, _: &mut Distribution, range: Interval) -> Option<i128> {
    let most = if context.choices.one_in(3) {
        farthest(range) + 1
    } else {
        context.any_magnitude(2 * farthest(range))
    };
    let round = context.weighted(&KINDS)(context, most);
    let size = context.near(round);
    Some(context.signed(size, range))
}

fn drawn_by(kind: fn(Between, i128) -> i128, context: &mut Context, most: i128) -> i128 {
    kind(&mut |low, high| context.between(low, high), most)
}

fn power(context: &mut Context, most: i128) -> i128 {
    let base = 2 + context.any_magnitude(most.isqrt().isqrt() + 8);
    base.pow(most.ilog(base))
}

fn triangular(context: &mut Context, most: i128) -> i128 {
    let side = context.between(most.isqrt() / 2, (2 * most).isqrt());
    side * (side + 1) / 2
}

fn palindrome(context: &mut Context, most: i128) -> i128 {
    let mut digits = context.between(most / 2, most).to_string().into_bytes();
    super::arrangements::mirror(&mut digits);
    number_of(digits.into_iter().map(|digit| (digit - b'0').into()))
}

/// A number that is made of one digit, or of two.
fn few_digits(context: &mut Context, most: i128) -> i128 {
    let digits = [context.between(0, 9), context.between(1, 9)];
    let kinds = if context.choices.one_in(3) { &digits[1..] } else { &digits[..] };
    number_of((0..most.ilog10().max(1)).map(|_| context.choices.pick(kinds)))
}

fn prime_or_product_of_two(context: &mut Context, most: i128) -> i128 {
    let prime_up_to = |most: i128| (2..=most).rfind(|&number| is_prime(number)).unwrap_or(2);
    match context.choices.below(4) {
        0 => prime_up_to(most.isqrt()).pow(2),
        1 => {
            let one = prime_up_to(context.any_magnitude(most.isqrt()));
            one * prime_up_to(most / one)
        }
        _ => prime_up_to(most),
    }
}

fn many_divisors(context: &mut Context, most: i128) -> i128 {
    let is_factorial = context.choices.one_in(3);
    let mut product = 1;
    for step in 2.. {
        let factor = if is_factorial { step } else { context.choices.pick(&[2, 2, 2, 3, 3, 5, 7, 11, 13]) };
        if product * factor > most {
            break;
        }
        product *= factor;
    }
    product
}

fn number_of(digits: impl Iterator<Item = i128>) -> i128 {
    digits.fold(0, |number, digit| 10 * number + digit)
}
