//! Round numbers and their neighbours, where a formula changes its length, its type or its branch.

use super::{Canvas, Interval, Manner, farthest};
use crate::arithmetic::is_prime;

/// Makes a round number that is at most about as large as it is told.
type Kind = fn(&mut Canvas, i128) -> i128;

const KINDS: [(usize, Kind); 11] = [
    (3, power_of_two),
    (3, power_of_ten),
    (2, power),
    (2, square),
    (1, triangular),
    (2, palindrome),
    (2, ending_in_a_run),
    (2, few_digits),
    (2, end_of_a_type),
    (2, prime_or_product_of_two),
    (1, many_divisors),
];
/// The widths of number types, in bits. 53 is where a double stops counting by ones, and 24 a float.
const TYPES: [u32; 10] = [7, 8, 15, 16, 24, 31, 32, 53, 63, 64];

pub fn round_number(canvas: &mut Canvas, _: &mut Manner, range: Interval) -> Option<i128> {
    let most = if canvas.choices.one_in(3) {
        farthest(range) + 1
    } else {
        canvas.any_magnitude(2 * farthest(range))
    };
    let round = canvas.weighted(&KINDS)(canvas, most);
    let size = canvas.near(round);
    Some(canvas.signed(size, range))
}

fn power_of_two(_: &mut Canvas, most: i128) -> i128 {
    1 << most.ilog2()
}

fn power_of_ten(_: &mut Canvas, most: i128) -> i128 {
    10i128.pow(most.ilog10())
}

fn power(canvas: &mut Canvas, most: i128) -> i128 {
    let base = 2 + canvas.any_magnitude(most.isqrt().isqrt() + 8);
    base.pow(most.ilog(base))
}

fn square(canvas: &mut Canvas, most: i128) -> i128 {
    canvas.between(most.isqrt() / 2, most.isqrt()).pow(2)
}

fn triangular(canvas: &mut Canvas, most: i128) -> i128 {
    let side = canvas.between(most.isqrt() / 2, (2 * most).isqrt());
    side * (side + 1) / 2
}

fn palindrome(canvas: &mut Canvas, most: i128) -> i128 {
    let mut digits = canvas.between(most / 2, most).to_string().into_bytes();
    super::arrangements::mirror(&mut digits);
    number_of(digits.into_iter().map(|digit| (digit - b'0').into()))
}

/// A number that ends in a run of nines or zeros.
fn ending_in_a_run(canvas: &mut Canvas, most: i128) -> i128 {
    let unit = 10i128.pow(canvas.choices.below(most.ilog10() as usize + 1) as u32);
    canvas.between(1, most / unit) * unit - i128::from(canvas.choices.one_in(2))
}

/// A number that is made of one digit, or of two.
fn few_digits(canvas: &mut Canvas, most: i128) -> i128 {
    let digits = [canvas.between(0, 9), canvas.between(1, 9)];
    let kinds = if canvas.choices.one_in(3) { &digits[1..] } else { &digits[..] };
    number_of((0..most.ilog10().max(1)).map(|_| canvas.choices.pick(kinds)))
}

/// The largest value of a number type, or its square root.
fn end_of_a_type(canvas: &mut Canvas, most: i128) -> i128 {
    let end = 1i128 << canvas.choices.pick(&TYPES);
    if end > 2 * most || canvas.choices.one_in(4) {
        end.isqrt()
    } else {
        end - canvas.choices.below(2) as i128
    }
}

fn prime_or_product_of_two(canvas: &mut Canvas, most: i128) -> i128 {
    let prime_up_to = |most: i128| (2..=most).rfind(|&number| is_prime(number)).unwrap_or(2);
    match canvas.choices.below(4) {
        0 => prime_up_to(most.isqrt()).pow(2),
        1 => {
            let one = prime_up_to(canvas.any_magnitude(most.isqrt()));
            one * prime_up_to(most / one)
        }
        _ => prime_up_to(most),
    }
}

fn many_divisors(canvas: &mut Canvas, most: i128) -> i128 {
    let is_factorial = canvas.choices.one_in(3);
    let mut product = 1;
    for step in 2.. {
        let factor = if is_factorial { step } else { canvas.choices.pick(&[2, 2, 2, 3, 3, 5, 7, 11, 13]) };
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
