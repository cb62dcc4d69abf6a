//! A checker rejects every certificate that does not prove its answer.

use dissent_problems::fatmouse::CheeseGrid;
use dissent_problems::fatmouse::certificate as cheese;
use dissent_problems::square_destroyer::StickGrid;
use dissent_problems::square_destroyer::certificate::{self as sticks, RefutationStep};

use crate::properties::holds;

#[test]
fn each_flaw_in_a_cheese_certificate_is_named() {
    use cheese::Violation::*;
    let grid = CheeseGrid::new(3, 1, vec![1, 2, 5, 10, 11, 6, 12, 12, 7]).unwrap();
    let honest = cheese::find(&grid);
    assert_eq!(cheese::check(&grid, &honest), Ok(37));
    let with_path =
        |path: &[usize]| cheese::check(&grid, &cheese::Certificate { path: path.to_vec(), ..honest.clone() });
    assert_eq!(with_path(&[]), Err(WrongStart));
    assert_eq!(with_path(&[1, 2]), Err(WrongStart));
    assert_eq!(with_path(&[0, 2]), Err(IllegalMove { from: 0, to: 2 }));
    assert_eq!(with_path(&[0, 4]), Err(IllegalMove { from: 0, to: 4 }));
    assert_eq!(with_path(&[0, 99]), Err(IllegalMove { from: 0, to: 99 }));
    assert_eq!(with_path(&[0, 3, 6, 7]), Err(IllegalMove { from: 6, to: 7 }));
    assert_eq!(with_path(&[0, 3, 4, 7]), Err(Gap { eaten: 34, bound: 37 }));
    let with_bounds =
        |bounds: Vec<u32>| cheese::check(&grid, &cheese::Certificate { bounds, ..honest.clone() });
    assert_eq!(with_bounds(honest.bounds[..8].to_vec()), Err(WrongNumberOfBounds(8)));
    let mut bounds = honest.bounds.clone();
    bounds[1] = cheese::UNBOUNDED;
    assert_eq!(with_bounds(bounds), Err(BoundTooLow { cell: 0, bound: 37, needed: cheese::UNBOUNDED }));
}

#[test]
fn lowering_any_bound_is_rejected() {
    holds(100, 12, |(grid, pick): (CheeseGrid, usize)| {
        let mut certificate = cheese::find(&grid);
        let is_lowerable = |bound: &&mut u32| (1..cheese::UNBOUNDED).contains(*bound);
        let mut bounds: Vec<&mut u32> = certificate.bounds.iter_mut().filter(is_lowerable).collect();
        let Some(at) = pick.checked_rem(bounds.len()) else { return true };
        *bounds[at] -= 1;
        cheese::check(&grid, &certificate).is_err()
    });
}

#[test]
fn each_flaw_in_a_stick_certificate_is_named() {
    use sticks::Violation::*;
    // Squares 0 to 3 are the unit squares, and 4 is the large one. Sticks 1, 7 and 9 are enough.
    let grid = StickGrid::new(2, Vec::new()).unwrap();
    let check = |taken: &[u8], refutation: &[RefutationStep]| {
        sticks::check(&grid, &sticks::Certificate { sticks: taken.to_vec(), refutation: refutation.to_vec() })
    };
    let honest = sticks::find(&grid).refutation;
    assert_eq!(check(&[1, 7, 9], &honest), Ok(3));
    assert_eq!(check(&[1, 7, 13], &honest), Err(NoSuchStick(13)));
    assert_eq!(check(&[0], &honest), Err(NoSuchStick(0)));
    assert_eq!(check(&[4, 9], &honest), Err(SquareLeft(4)));
    assert_eq!(check(&[1, 7, 9], &[]), Err(Unfinished));
    assert_eq!(
        check(&[1, 7, 9], &[RefutationStep::Close(0b1001)]),
        Err(TooFewSquares { named: 2, sticks_left: 2 })
    );
    assert_eq!(check(&[1, 7, 9], &[RefutationStep::Close(0b11001)]), Err(SharedStick(4)));
    assert_eq!(check(&[1, 7, 9], &[RefutationStep::Close(0b01011)]), Err(SharedStick(1)));
    assert_eq!(check(&[1, 7, 9], &[RefutationStep::Split(5)]), Err(NotIntact(5)));
    assert_eq!(
        check(&[1, 7, 9], &[RefutationStep::Split(0), RefutationStep::Close(0b1001)]),
        Err(NotIntact(0))
    );
    assert_eq!(
        check(&[1, 7, 9], &[RefutationStep::Split(0), RefutationStep::Split(1), RefutationStep::Split(2)]),
        Err(SplitWithNoStickLeft)
    );
}

#[test]
fn no_tampering_proves_another_stick_count() {
    holds(300, 4, |(grid, pick, noise): (StickGrid, usize, u64)| {
        let honest = sticks::find(&grid);
        let tampered = |edit: &dyn Fn(&mut sticks::Certificate)| {
            let mut certificate = honest.clone();
            edit(&mut certificate);
            sticks::check(&grid, &certificate).is_err()
        };
        let one_more_with_noise = |certificate: &mut sticks::Certificate| {
            certificate.sticks.push(1);
            certificate
                .refutation
                .insert(pick % (honest.refutation.len() + 1), RefutationStep::Close(noise >> (pick % 64)));
        };
        tampered(&|certificate| certificate.sticks.push(1))
            && tampered(&one_more_with_noise)
            && (honest.sticks.is_empty()
                || tampered(&|c| _ = c.sticks.pop()) && tampered(&|c| _ = c.refutation.pop()))
    });
}
