//! Polygons that turn left at every corner.

use dissent_engine::space::Choices;

use super::plane::{Point, Square, around, turn};
use crate::arithmetic::gcd;

/// The hull of random points seldom has more corners than this.
const FEW_CORNERS: usize = 10;
/// Further points are drawn for a hull this many times, twice as many each time.
const ROUNDS: usize = 7;

/// The first corner that breaks the rule, and how. The corners are distinct.
pub fn flaw(corners: &[Point]) -> Option<(usize, &'static str)> {
    let with_neighbours = || (0..corners.len()).map(|at| (at, around(corners, at)));
    if let Some((at, _)) = with_neighbours().find(|&(_, [a, b, c])| turn(a, b, c) <= 0) {
        return Some((
            at,
            "must be strictly convex and go anticlockwise, but does not turn left at this corner",
        ));
    }
    let (at, _) = with_neighbours().filter(|&(_, [a, b, c])| b < a && b < c).nth(1)?;
    Some((at, "must be convex, but goes round a second time from this corner"))
}

/// Any of the corners of a larger convex polygon make one too.
pub fn make(drawn: Vec<Point>, square: Square, choices: &mut Choices) -> Option<Vec<Point>> {
    let count = drawn.len();
    let by_chance = if count <= FEW_CORNERS { large_hull(drawn, square, choices) } else { None };
    let all = by_chance.or_else(|| ring(count, square, choices))?;
    let mut kept: Vec<usize> = (0..all.len()).collect();
    choices.shuffle(&mut kept);
    kept.truncate(count);
    kept.sort_unstable();
    Some(kept.into_iter().map(|at| all[at]).collect())
}

/// A convex polygon with at least as many corners as there are points to start from.
fn large_hull(mut points: Vec<Point>, square: Square, choices: &mut Choices) -> Option<Vec<Point>> {
    let count = points.len();
    let square = square.at_least(count as i128 - 1);
    for round in 0..ROUNDS {
        points = hull(points);
        if points.len() >= count {
            return Some(points);
        }
        points.extend((0..1 << round).map(|_| square.any_point(choices)));
    }
    None
}

fn hull(mut points: Vec<Point>) -> Vec<Point> {
    points.sort_unstable();
    points.dedup();
    let mut hull = Vec::new();
    for _lower_then_upper in 0..2 {
        let start = hull.len();
        for &point in &points {
            while matches!(hull[start..], [.., a, b] if turn(a, b, point) <= 0) {
                hull.pop();
            }
            hull.push(point);
        }
        hull.pop();
        points.reverse();
    }
    hull
}

/// The shortest steps in different directions, each turned four ways, fit the most corners into a square.
fn ring(count: usize, square: Square, choices: &mut Choices) -> Option<Vec<Point>> {
    let width = |steps: &[Point]| steps.iter().map(|[x, y]| x + y).sum::<i128>();
    let fewest = count.div_ceil(4);
    let mut steps: Vec<Point> = shortest_steps().take(fewest + choices.below(count)).collect();
    let side = square.at_least(width(&steps[..fewest]) + 1).side;
    while width(&steps) >= side.width() {
        steps.truncate((steps.len() > fewest).then(|| fewest.midpoint(steps.len()))?);
    }
    let scale = (side.width() - 1) / width(&steps);
    for step in &mut steps {
        let factor = scale - i128::from(choices.up_to((scale / 2) as u64));
        *step = step.map(|coordinate| coordinate * factor);
    }
    steps.sort_unstable_by(|&a, &b| 0.cmp(&turn([0, 0], a, b)));
    let mut corner = [side.low + steps.iter().map(|[_, y]| y).sum::<i128>(), side.low];
    let mut corners = Vec::new();
    for _quarter in 0..4 {
        for [x, y] in &mut steps {
            corners.push(corner);
            corner = [corner[0] + *x, corner[1] + *y];
            (*x, *y) = (-*y, *x);
        }
    }
    Some(corners)
}

/// The shortest steps to the right and not downward, each in a direction of its own.
fn shortest_steps() -> impl Iterator<Item = Point> {
    let of_length = |length: i128| (0..length).map(move |y| [length - y, y]);
    (1..).flat_map(of_length).filter(|&[x, y]| gcd(x, y) == 1)
}
