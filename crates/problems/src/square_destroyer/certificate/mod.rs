//! Evidence for an answer that is too costly for the reference.
//!
//! A list of sticks shows that the answer is enough. A refutation shows that one fewer is not. It
//! is a case analysis: an intact square must lose a stick, so try each in turn, and once a stick has
//! been tried assume that it stays. A case is closed by naming more intact squares than there are
//! sticks left to take, no two of which share a stick that may still be taken.
//!
//! Only [`check`] has to be trusted, and it takes no bound on trust: it counts for itself. A mistake
//! in `find` leaves a case unjudged, never misjudged.

mod find;

pub use find::find;

use super::StickGrid;
use super::geometry::{bits_of, members, squares, stick_count};

#[derive(Debug, Clone)]
pub struct Certificate {
    pub sticks: Vec<u8>,
    /// The steps of the refutation, depth first. Empty if the answer is 0.
    pub refutation: Vec<RefutationStep>,
}

/// Squares are named by their place in [`squares`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RefutationStep {
    /// One case follows for each stick of this square that may be taken.
    Split(u8),
    /// These squares, one bit each, need a stick each.
    Close(u64),
}

#[derive(Debug, PartialEq, Eq)]
pub enum Violation {
    NoSuchStick(u8),
    SquareLeft(usize),
    NotIntact(u8),
    SharedStick(u8),
    TooFewSquares { named: u32, sticks_left: u32 },
    SplitWithNoStickLeft,
    Unfinished,
}

/// The answer that the certificate proves.
pub fn check(grid: &StickGrid, certificate: &Certificate) -> Result<u32, Violation> {
    let Certificate { sticks, refutation } = certificate;
    if let Some(&stick) = sticks.iter().find(|stick| !(1..=stick_count(grid.n)).contains(stick)) {
        return Err(Violation::NoSuchStick(stick));
    }
    let missing = bits_of(&grid.missing);
    let taken = bits_of(sticks);
    let is_left = |square: &super::geometry::Square| square.bits & missing == 0 && square.bits & taken == 0;
    if let Some(square) = squares(grid.n).iter().position(is_left) {
        return Err(Violation::SquareLeft(square));
    }
    let answer = sticks.len() as u32;
    if let Some(fewer) = answer.checked_sub(1) {
        replay(grid.n, &mut refutation.iter().copied(), missing, 0, fewer)?;
    }
    Ok(answer)
}

/// Checks that with `gone` taken and `kept` staying, `sticks_left` more cannot destroy every square.
fn replay(
    n: usize,
    steps: &mut impl Iterator<Item = RefutationStep>,
    gone: u64,
    mut kept: u64,
    sticks_left: u32,
) -> Result<(), Violation> {
    let takeable = |square: u8| match squares(n).get(usize::from(square)) {
        Some(found) if found.bits & gone == 0 => Ok(found.bits & !kept),
        _ => Err(Violation::NotIntact(square)),
    };
    match steps.next().ok_or(Violation::Unfinished)? {
        RefutationStep::Close(named) => {
            members(named).try_fold(0, |claimed: u64, square| match takeable(square)? {
                sticks if sticks & claimed == 0 => Ok(claimed | sticks),
                _ => Err(Violation::SharedStick(square)),
            })?;
            let named = named.count_ones();
            if named > sticks_left { Ok(()) } else { Err(Violation::TooFewSquares { named, sticks_left }) }
        }
        RefutationStep::Split(square) => {
            let fewer = sticks_left.checked_sub(1).ok_or(Violation::SplitWithNoStickLeft)?;
            for stick in members(takeable(square)?) {
                replay(n, steps, gone | 1 << stick, kept, fewer)?;
                kept |= 1 << stick;
            }
            Ok(())
        }
    }
}
