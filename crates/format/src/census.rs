//! How many different cases a description allows: exactly where they are few, and otherwise roughly.

use super::enumerate::{CaseBounds, Enumerator, Layer, LayerPart};
use super::language::{Description, Id, Item, Sort};
use crate::Case;

/// Up to this many ways to choose, the legal ones are counted: rules may leave far fewer than the ranges allow.
const FEW: f64 = 2_000.0;
/// Ranges that allow more cases than this are not gone through, in the hope that the rules leave few.
const HOPELESS: f64 = 1e12;

/// A bound on the number of cases with no count above `size`.
pub fn most_cases(description: &Description, size: usize) -> f64 {
    let bound = Census { description, size: size as i128 }.of(&description.body);
    if bound > FEW {
        return bound;
    }
    let layer = up_to(description, size);
    Enumerator::new(description).count(layer, FEW as usize).map_or(FEW, |count| count as f64)
}

/// Every case with no count above `size`, if there are few.
pub fn all_cases(description: &Description, size: usize) -> Option<Vec<Case>> {
    let size = size.min(description.max_size());
    if (Census { description, size: size as i128 }).of(&description.body) > HOPELESS {
        return None;
    }
    let enumerator = Enumerator::new(description);
    let mut ways = enumerator.cases(up_to(description, size), LayerPart::default());
    let cases = ways.by_ref().take(FEW as usize).flatten().collect();
    ways.next().is_none().then_some(cases)
}

/// A generator makes the least counts that there are, however small a size it is asked for.
fn up_to(description: &Description, size: usize) -> Layer {
    let least = description.all(Sort::Count).map(|id| description.variables[id].range.low.max(0) as usize);
    Layer::within(CaseBounds { size: least.fold(size, usize::max), value: u64::MAX.into() })
}

struct Census<'a> {
    description: &'a Description,
    size: i128,
}

impl Census<'_> {
    fn of(&self, items: &[Item]) -> f64 {
        items.iter().map(|item| self.of_one(item)).product()
    }

    fn of_one(&self, item: &Item) -> f64 {
        match item {
            Item::Literal(_) | Item::Require(_) | Item::Glue | Item::Newline => 1.0,
            Item::Value(value) => self.values(value.id),
            Item::Word(word) => {
                let lengths = if word.is_fixed() { 1.0 } else { self.values(word.length) };
                lengths * self.values(word.letters).powf(self.highest(word.length))
            }
            Item::Edge(edge) => self.values(edge.id).powi(2),
            Item::Repeat(repeat) => self.of(&repeat.body).powf(self.values(repeat.index)),
            Item::OneOf(one_of) => one_of.branches.iter().map(|branch| self.of(&branch.body)).sum(),
        }
    }

    fn values(&self, id: Id) -> f64 {
        (self.highest(id) - self.description.variables[id].range.low as f64 + 1.0).max(1.0)
    }

    fn highest(&self, id: Id) -> f64 {
        let variable = &self.description.variables[id];
        let follows_size = variable.root.is_some() || variable.sort == Sort::Count;
        (if follows_size { variable.range.nearest(self.size) } else { variable.range.high }) as f64
    }
}
