//! Stick grids of every shape that tends to break a solution.
//!
//! Generator version 1, frozen: case ids rest on what it makes. A better one goes beside it.

use dissent_engine::space::Choices;

use super::StickGrid;
use super::geometry::{grid_with, squares, stick_count};

pub fn grid(choices: &mut Choices, n: usize) -> StickGrid {
    let order = choices.below(4);
    let present = match choices.below(12) {
        0..=2 => each_stick(choices, n),
        3 | 4 => !few_sticks(choices, n, 2 * n),
        5 => !few_sticks(choices, n, 3),
        6 => few_sticks(choices, n, 2 * n),
        7 | 8 => few_squares(choices, n),
        9 => fan(choices, n),
        10 => few_squares(choices, n) | few_sticks(choices, n, 4 * n),
        _ => few_squares(choices, n) & !few_sticks(choices, n, 2),
    };
    let mut grid = grid_with(n, present);
    match order {
        0 => {}
        1 => grid.missing.reverse(),
        _ => choices.shuffle(&mut grid.missing),
    }
    grid
}

/// Each stick is there or not by its own choice, at any density.
fn each_stick(choices: &mut Choices, n: usize) -> u64 {
    let density = choices.pick(&[14, 13, 12, 11, 10, 8, 6, 3]);
    (1..=stick_count(n)).filter(|_| choices.below(16) < density).fold(0, |bits, stick| bits | 1 << stick)
}

fn few_sticks(choices: &mut Choices, n: usize, most: usize) -> u64 {
    (0..choices.below(most + 1)).fold(0, |bits, _| bits | any_stick(choices, n))
}

/// Any stick, as a bit.
fn any_stick(choices: &mut Choices, n: usize) -> u64 {
    let stick = 1 + choices.below(stick_count(n).into());
    1 << stick
}

/// Most of the squares that one stick is part of.
fn fan(choices: &mut Choices, n: usize) -> u64 {
    let hub = any_stick(choices, n);
    let chosen = squares(n).iter().filter(|square| square.bits & hub != 0 && !choices.one_in(4));
    chosen.fold(0, |bits, square| bits | square.bits)
}

/// The outlines of a few squares of any size. Often they all share one stick, or each touches the others.
fn few_squares(choices: &mut Choices, n: usize) -> u64 {
    let hub = any_stick(choices, n);
    let bond = choices.below(3);
    let least_side = 1 + choices.below(n.min(2));
    let mut present = 0;
    for _ in 0..=choices.below(2 * n) {
        let must_touch = match bond {
            0 if present != 0 => present,
            1 => hub,
            _ => u64::MAX,
        };
        let mut options =
            squares(n).iter().filter(|square| square.bits & must_touch != 0 && square.side >= least_side);
        let chosen = choices.below(options.clone().count());
        if let Some(square) = options.nth(chosen) {
            present |= square.bits;
        }
    }
    present
}
