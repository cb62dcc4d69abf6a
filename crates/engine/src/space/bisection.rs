//! Finds where a test of integers changes its outcome.

/// Returns an accepted integer next to a refused one. Either end may be the larger, and neither is tested.
pub fn bisect(mut accepted: i128, mut refused: i128, mut accepts: impl FnMut(i128) -> bool) -> i128 {
    while accepted.abs_diff(refused) > 1 {
        let middle = accepted.midpoint(refused);
        if accepts(middle) { accepted = middle } else { refused = middle }
    }
    accepted
}

#[test]
fn the_last_accepted_integer_is_found_from_either_side() {
    assert_eq!([bisect(i128::MIN, i128::MAX, |it| it <= 41), bisect(99, -99, |it| it > -7)], [41, -6]);
}
