//! Points with integer coordinates, and the part of the plane that they are drawn from.

use dissent_engine::space::Choices;

use super::Interval;

pub type Point = [i128; 2];

/// Positive if the way from `a` through `b` to `c` turns left, and zero if it is straight.
pub fn turn(a: Point, b: Point, c: Point) -> i128 {
    ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])).signum()
}

/// A corner, with the one before and the one after it.
pub fn around(corners: &[Point], at: usize) -> [Point; 3] {
    let count = corners.len();
    [corners[(at + count - 1) % count], corners[at], corners[(at + 1) % count]]
}

/// For a simple polygon, its leftmost corner tells.
pub fn is_anticlockwise(corners: &[Point]) -> bool {
    let leftmost = (0..corners.len()).min_by_key(|&at| corners[at]);
    leftmost.map(|at| around(corners, at)).is_none_or(|[a, b, c]| turn(a, b, c) > 0)
}

#[derive(Clone, Copy)]
pub struct Square {
    /// The range of either coordinate.
    pub side: Interval,
    /// The square never grows beyond this range.
    limit: Interval,
}

impl Square {
    /// The least square that holds these coordinates.
    pub fn around(coordinates: &[i128], limit: Interval) -> Self {
        let sides = coordinates.iter().map(|&only| Interval::only(limit.nearest(only)));
        Self { side: sides.reduce(Interval::joined).unwrap_or(limit), limit }
    }

    /// The same square with at least this many points along a side, if the limit allows.
    pub fn at_least(self, points: i128) -> Self {
        let missing = (points - self.side.width()).max(0);
        let high = self.limit.nearest(self.side.high + missing / 2);
        let low = self.limit.nearest(self.side.low.min(high - points + 1));
        Self { side: Interval { low, high: self.limit.nearest(high.max(low + points - 1)) }, ..self }
    }

    pub fn any_point(self, choices: &mut Choices) -> Point {
        [(); 2].map(|()| self.side.low + i128::from(choices.up_to((self.side.width() - 1) as u64)))
    }
}
