//! Finds two sides that touch, by the sweep of Shamos and Hoey: before two meet, they are neighbours on the sweep line.

use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::ops::Bound::{Excluded, Unbounded};

use super::plane::{Point, turn};

/// The corner that begins a side which touches another. The corners are distinct.
pub fn crossed_side(corners: &[Point]) -> Option<usize> {
    let count = corners.len();
    let mut from_left: Vec<usize> = (0..count).collect();
    from_left.sort_unstable_by_key(|&at| corners[at]);
    let mut crossing = BTreeSet::new();
    for at in from_left {
        let sides = [(at + count - 1) % count, at].map(|from| Segment::new(corners, from));
        for side in sides.iter().filter(|side| side.right == corners[at]) {
            crossing.remove(side);
            if let [Some(below), Some(above)] = neighbours(&crossing, side)
                && below.touches(above)
            {
                return Some(below.from.max(above.from));
            }
        }
        for side in sides.iter().filter(|side| side.left == corners[at]) {
            if let Some(other) = neighbours(&crossing, side).into_iter().flatten().find(|it| it.touches(side))
            {
                return Some(other.from.max(side.from));
            }
            crossing.insert(*side);
        }
    }
    None
}

fn neighbours<'s>(sides: &'s BTreeSet<Segment>, side: &Segment) -> [Option<&'s Segment>; 2] {
    [sides.range(..side).next_back(), sides.range((Excluded(side), Unbounded)).next()]
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Segment {
    from: usize,
    left: Point,
    right: Point,
}

impl Segment {
    fn new(corners: &[Point], from: usize) -> Self {
        let a = corners[from];
        let b = corners[(from + 1) % corners.len()];
        Self { from, left: a.min(b), right: a.max(b) }
    }

    fn turn_to(&self, point: Point) -> i128 {
        turn(self.left, self.right, point)
    }

    /// Whether two sides touch. A corner that they share does not count.
    fn touches(&self, other: &Self) -> bool {
        let straddles = |a: &Self, b: &Self| a.turn_to(b.left) * a.turn_to(b.right) < 0;
        let holds = |a: &Self, point| a.turn_to(point) == 0 && a.left < point && point < a.right;
        let holds_an_end = |a: &Self, b: &Self| holds(a, b.left) || holds(a, b.right);
        (straddles(self, other) && straddles(other, self))
            || holds_an_end(self, other)
            || holds_an_end(other, self)
    }
}

/// Sides are ordered from below to above, where the later of the two begins.
impl Ord for Segment {
    fn cmp(&self, other: &Self) -> Ordering {
        if other.left < self.left {
            return other.cmp(self).reverse();
        }
        let start = self.turn_to(other.left);
        let end = self.turn_to(other.right);
        0.cmp(&start).then(0.cmp(&end)).then(self.from.cmp(&other.from))
    }
}

impl PartialOrd for Segment {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

#[cfg(test)]
mod tests {
    use super::super::super::order::first_repeat;
    use super::*;
    use dissent_engine::space::Choices;

    #[test]
    fn the_sweep_agrees_with_trying_all_pairs() {
        let mut simple = 0;
        for index in 0..40_000 {
            let choices = &mut Choices::seeded(3, index);
            let corners = choices.list(3..=8, |choices| [(); 2].map(|()| choices.below(5) as i128));
            if first_repeat(corners.iter()).is_none() {
                let sides: Vec<Segment> =
                    (0..corners.len()).map(|from| Segment::new(&corners, from)).collect();
                let is_crossed = sides.iter().any(|a| sides.iter().any(|b| a.touches(b)));
                assert_eq!(crossed_side(&corners).is_some(), is_crossed, "{corners:?}");
                simple += usize::from(!is_crossed);
            }
        }
        assert!(simple > 5000);
    }
}
