//! Number theory that generating and shrinking share.

pub fn gcd(a: i128, b: i128) -> i128 {
    if b == 0 { a.abs() } else { gcd(b, a % b) }
}

pub fn is_prime(number: i128) -> bool {
    u64::try_from(number).is_ok_and(|number| machine_prime::is_prime(number))
}
