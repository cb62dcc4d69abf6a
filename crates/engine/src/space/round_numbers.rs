//! Round numbers, where a formula changes its length, its type or its branch. Descriptions and generators in Rust both
//! draw them. Each function makes one that is at most about `most`, which has to be positive.

/// Draws a number from the first to the second.
pub type Between<'a> = &'a mut dyn FnMut(i128, i128) -> i128;

/// The widths of number types, in bits. 53 is where a double stops counting by ones, and 24 a float.
const TYPES: [u32; 10] = [7, 8, 15, 16, 24, 31, 32, 53, 63, 64];

pub fn power_of_two(_: Between, most: i128) -> i128 {
    1 << most.ilog2()
}

pub fn power_of_ten(_: Between, most: i128) -> i128 {
    10i128.pow(most.ilog10())
}

pub fn square(between: Between, most: i128) -> i128 {
    between(most.isqrt() / 2, most.isqrt()).pow(2)
}

/// A number that ends in a run of nines or zeros.
pub fn ending_in_a_run(between: Between, most: i128) -> i128 {
    let unit = 10i128.pow(between(0, most.ilog10().into()) as u32);
    between(1, most / unit) * unit - between(0, 1)
}

/// The largest value of a number type, or its square root.
pub fn end_of_a_type(between: Between, most: i128) -> i128 {
    let end = 1i128 << TYPES[between(0, TYPES.len() as i128 - 1) as usize];
    if end > 2 * most || between(0, 3) == 3 { end.isqrt() } else { end - between(0, 1) }
}
