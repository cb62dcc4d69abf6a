//! Polygons whose sides meet only at their corners.

use std::collections::BTreeSet;

use dissent_engine::space::Choices;

use super::plane::{Point, Square, is_anticlockwise, turn};
use super::{Interval, sweep};

/// So few corners in a random order are often a polygon, and then one of any shape.
const FEW_CORNERS: usize = 8;
const SHUFFLES: usize = 20;

/// The first corner that breaks the rule, and how. The corners are distinct.
pub fn flaw(corners: &[Point]) -> Option<(usize, &'static str)> {
    match sweep::crossed_side(corners) {
        Some(at) => Some((at, "must be simple, but the side from this corner touches another")),
        None => (!is_anticlockwise(corners)).then_some((0, "must go anticlockwise")),
    }
}

pub fn make(drawn: Vec<Point>, square: Square, choices: &mut Choices) -> Option<Vec<Point>> {
    if drawn.len().is_multiple_of(2)
        && choices.one_in(6)
        && let Some(corners) = skyline(drawn.len() / 2, square, choices)
    {
        return Some(corners);
    }
    let square = square.at_least((2 * drawn.len() as i128).isqrt() + 1);
    let mut corners = made_distinct(drawn, square, choices);
    if corners.iter().all(|&corner| turn(corners[0], corners[1], corner) == 0) {
        corners = made_distinct(vec![square.any_point(choices); corners.len()], square, choices);
    }
    let shuffles = if corners.len() <= FEW_CORNERS { SHUFFLES } else { 0 };
    let is_tangled = (0..shuffles).all(|_| {
        choices.shuffle(&mut corners);
        sweep::crossed_side(&corners).is_some()
    });
    if is_tangled {
        corners.sort_unstable();
        corners = if choices.one_in(2) { in_two_chains(&corners) } else { as_a_fan(corners) };
    }
    if !is_anticlockwise(&corners) {
        corners.reverse();
    }
    Some(corners)
}

/// A polygon with every side parallel to an axis, `walls` of them upright: blocks of different heights on one floor.
fn skyline(walls: usize, square: Square, choices: &mut Choices) -> Option<Vec<Point>> {
    let square = square.at_least(walls.max(3) as i128);
    let Interval { low: floor, high } = square.side;
    let step = square.side.width() / walls as i128;
    if step == 0 || high < floor + 2 {
        return None;
    }
    let mut corners = Vec::new();
    let mut height = floor;
    for wall in (0..walls as i128).rev() {
        let [offset, drawn] = square.any_point(choices);
        let x = floor + wall * step + (offset - floor) % step;
        let next = [drawn, floor + 1, floor + 2].into_iter().find(|&it| it != height && it != floor)?;
        let next = if wall == 0 { floor } else { next };
        corners.extend([[x, height], [x, next]]);
        height = next;
    }
    Some(corners)
}

fn made_distinct(mut points: Vec<Point>, square: Square, choices: &mut Choices) -> Vec<Point> {
    let mut seen = BTreeSet::new();
    let Square { side, .. } = square;
    for point in &mut points {
        if seen.contains(point) {
            *point = square.any_point(choices);
        }
        // The square has room, so going through it row by row comes to a free point.
        while !seen.insert(*point) {
            let [x, y] = *point;
            let next = |coordinate| if coordinate < side.high { coordinate + 1 } else { side.low };
            *point = [next(x), if x < side.high { y } else { next(y) }];
        }
    }
    points
}

/// Orders points from left to right below the line between the ends, and back above it. `points` are sorted.
fn in_two_chains(points: &[Point]) -> Vec<Point> {
    let left = points[0];
    let right = points[points.len() - 1];
    let is_any_above = points.iter().any(|&point| turn(left, right, point) > 0);
    let least_turn_above = i128::from(is_any_above);
    let is_above =
        |&&point: &&Point| point != left && point != right && turn(left, right, point) >= least_turn_above;
    let (above, below): (Vec<&Point>, Vec<&Point>) = points.iter().partition(is_above);
    below.into_iter().chain(above.into_iter().rev()).copied().collect()
}

/// Orders points by their angle as seen from the first. `points` are sorted, so those on one ray go outward.
fn as_a_fan(mut points: Vec<Point>) -> Vec<Point> {
    let centre = points[0];
    points[1..].sort_by(|&a, &b| 0.cmp(&turn(centre, a, b)));
    let last = points[points.len() - 1];
    let before_last_ray = points.iter().rposition(|&point| turn(centre, last, point) != 0).unwrap_or(0);
    points[before_last_ray + 1..].reverse();
    points
}
