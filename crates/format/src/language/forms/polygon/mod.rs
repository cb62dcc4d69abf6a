//! `polygon(-1e4..1e4) convex`: x and y in each row, which together go anticlockwise round a polygon.

mod convex;
mod plane;
mod simple;
mod sweep;

use dissent_engine::space::Choices;

use self::plane::{Point, Square};
use super::order::first_repeat;
use super::{Id, Interval, Item, Known, Parsed, Parser, Rule, Token, Value, Violation};

/// Beyond this, a cross product would not fit in 128 bits.
const FARTHEST: i128 = 10i128.pow(18);
const NEEDS_ROWS: &str = "a polygon must be in every row of a `repeat`, with the same range in each";

pub fn parse(parser: &mut Parser, name: Token) -> Parsed<Vec<Item>> {
    let (low, high) = parser.bounds(None)?;
    parser.expect(")")?;
    let x = parser.integer(name, low, high);
    let is_convex = parser.modifier(&["convex"])?.is_some();
    if !x.is_steady || parser.is_in_a_branch() {
        return Err(name.error(NEEDS_ROWS));
    }
    let variable = &mut parser.variables[x.id];
    variable.is_integer = false;
    variable.root = None;
    if variable.range.low < -FARTHEST || variable.range.high > FARTHEST {
        return Err(name.error("a polygon's coordinates may be at most 1e18 from zero"));
    }
    parser.add_rule(Polygon { coordinate: x.clone(), is_convex }, name, NEEDS_ROWS)?;
    Ok(vec![Item::Value(x.clone()), Item::Value(Value { part: 1, ..x })])
}

struct Polygon {
    coordinate: Value,
    is_convex: bool,
}

impl Polygon {
    fn range(&self, known: &Known) -> Option<Interval> {
        let range =
            Interval { low: self.coordinate.low.value(known)?, high: self.coordinate.high.value(known)? };
        (!range.is_empty()).then_some(range)
    }
}

fn points(run: &[i128]) -> Vec<Point> {
    run.as_chunks().0.to_vec()
}

impl Rule for Polygon {
    fn id(&self) -> Id {
        self.coordinate.id
    }

    fn lack_of_room(&self, rows: usize, known: &Known) -> Option<String> {
        let side = self.range(known)?.width();
        // A convex polygon has at most two corners on any line.
        let most = side.saturating_mul(if self.is_convex { side.min(2) } else { side });
        match rows {
            ..3 => Some(format!("a polygon needs at least 3 corners, not {rows}")),
            _ => (rows as i128 > most).then(|| format!("the range has no room for {rows} corners")),
        }
    }

    fn violation(&self, run: &[i128], _: &Known) -> Option<Violation> {
        let corners = points(run);
        let (at, complaint) = match first_repeat(corners.iter()) {
            Some(at) => (at, "must be simple, but this corner is listed twice"),
            None if self.is_convex => convex::flaw(&corners)?,
            None => simple::flaw(&corners)?,
        };
        Violation::at(2 * at, complaint)
    }

    fn row(&self, known: &Known) -> Option<(usize, Interval)> {
        Some((2, self.range(known)?))
    }

    fn repair(&self, run: &mut [i128], _: &Known) {
        let corners = run.as_chunks_mut().0;
        if !plane::is_anticlockwise(corners) {
            corners.reverse();
        }
    }

    fn make(&self, run: &mut [i128], known: &Known, choices: &mut Choices) {
        let Some(range) = self.range(known) else { return };
        let square = Square::around(run, range);
        let make = if self.is_convex { convex::make } else { simple::make };
        if let Some(mut corners) = make(points(run), square, choices) {
            let first = choices.below(corners.len());
            corners.rotate_left(first);
            run.copy_from_slice(corners.as_flattened());
        }
    }
}
