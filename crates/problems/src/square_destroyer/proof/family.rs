//! Lists the positions that have exactly some unit squares, each once.
//!
//! Larger squares are added in their order. A square's sticks may complete others, and the result
//! counts only if none of those comes earlier: otherwise it is reached by adding that one.

use std::sync::LazyLock;

use crate::square_destroyer::geometry::{breaks, members, squares};
use crate::square_destroyer::grid::MAX_N;

#[derive(Clone, Copy)]
pub struct Position {
    pub squares: u64,
    /// The sticks of its squares, and no other.
    pub sticks: u64,
}

pub struct Families {
    outlines: Vec<u64>,
    all_squares: u64,
    unit_squares: u64,
    /// For each byte of a set of sticks and each value of it, the squares that lack a stick there.
    broken: [[u64; 256]; 8],
}

impl Families {
    pub fn of(n: usize) -> &'static Self {
        static ALL: LazyLock<Vec<Families>> = LazyLock::new(|| (0..=MAX_N).map(Families::new).collect());
        &ALL[n]
    }

    fn new(n: usize) -> Self {
        let outlines: Vec<u64> = squares(n).iter().map(|square| square.bits).collect();
        let broken_without = |sticks: u64| {
            members(sticks)
                .filter_map(|stick| breaks(n).get(usize::from(stick)))
                .fold(0, |all, some| all | some)
        };
        let by_value =
            |byte| std::array::from_fn(|value| broken_without(u64::from(!(value as u8)) << (8 * byte)));
        Self {
            all_squares: (1 << outlines.len()) - 1,
            unit_squares: (1 << (n * n)) - 1,
            broken: std::array::from_fn(by_value),
            outlines,
        }
    }

    /// The positions with exactly these unit squares. There are none if the sticks of `unit_squares` complete another
    /// unit square.
    pub fn with(&self, unit_squares: u64) -> Vec<Position> {
        let least =
            self.made_of(members(unit_squares).fold(0, |sticks, square| sticks | self.outline(square)));
        let mut family = Vec::new();
        if least.squares & self.unit_squares == unit_squares {
            // Most squares are ruled out here, once for the whole family.
            let adds_no_unit =
                |&square: &u8| self.adding(square, least).squares & self.unit_squares == unit_squares;
            let open = members(self.all_squares & !self.unit_squares).filter(adds_no_unit);
            self.extend(least, open.map(|square| 1 << square).sum(), &mut family);
        }
        family
    }

    /// Lists this position, and those that have some of the `open` squares besides.
    fn extend(&self, position: Position, mut open: u64, family: &mut Vec<Position>) {
        family.push(position);
        for square in members(open & !position.squares) {
            let larger = self.adding(square, position);
            if larger.squares & !position.squares & !open == 0 {
                self.extend(larger, open, family);
            }
            // Every position with this square has now been listed.
            open &= !(1 << square);
        }
    }

    fn adding(&self, square: u8, position: Position) -> Position {
        self.made_of(position.sticks | self.outline(square))
    }

    fn made_of(&self, sticks: u64) -> Position {
        let by_byte = self.broken.iter().zip(sticks.to_le_bytes());
        let broken = by_byte.fold(0, |broken, (table, value)| broken | table[usize::from(value)]);
        Position { squares: self.all_squares & !broken, sticks }
    }

    fn outline(&self, square: u8) -> u64 {
        self.outlines[usize::from(square)]
    }
}
