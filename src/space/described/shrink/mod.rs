//! Moves that make a case smaller. Each edits the columns freely, and a repair makes them legal again.

mod cut;

use std::collections::BTreeMap;
use std::ops::Range;

use self::cut::{Cut, cut};
use super::Case;
use super::stored::repaired;
use crate::space::Shrinker;
use crate::space::described::language::{Description, Id, Sort};

/// The first round tries only spans of at least this share, so that one stubborn count does not
/// use up the budget while another is still huge.
const COARSE: usize = 8;
/// Up to this many values, trying every pair of them is cheap.
const PAIRS_UP_TO: usize = 12;

/// The values' places: a variable, and an index into its column.
type Places = Vec<(Id, usize)>;

/// Fewer values, then lower counts, then lower values, with the low ones first.
pub fn weight(description: &Description, case: &Case) -> Vec<u128> {
    let counts =
        description.all(Sort::Count).flat_map(|id| &case.columns[id]).map(|count| count.unsigned_abs()).sum();
    let (mut sum, mut earliness) = (0u128, 0u128);
    for &value in case.columns.iter().flatten() {
        sum += 2 * value.unsigned_abs() + u128::from(value < 0);
        earliness += sum;
    }
    vec![case.value_count() as u128, counts, sum, earliness]
}

pub fn moves(description: &Description, shrinker: &mut Shrinker<Case>) {
    let moves = Moves { description };
    for coarseness in [COARSE, usize::MAX] {
        let before = shrinker.best().value_count();
        moves.delete_elements(shrinker, coarseness);
        if coarseness == COARSE && shrinker.best().value_count() < before {
            return;
        }
        moves.flatten_spans(shrinker, coarseness);
    }
    moves.lower_together(shrinker);
    for place in moves.places(shrinker.best(), &[Sort::Number, Sort::Letters, Sort::Vertices]) {
        moves.lower(shrinker, &[place]);
    }
    if shrinker.best().value_count() <= 2 * PAIRS_UP_TO {
        moves.edit_pairs(shrinker);
    }
}

struct Moves<'a> {
    description: &'a Description,
}

impl Moves<'_> {
    fn edit(&self, shrinker: &mut Shrinker<Case>, edit: impl FnOnce(&mut [Vec<i128>])) -> bool {
        shrinker.offer(|best| {
            let mut columns = best.columns.clone();
            edit(&mut columns);
            (columns != best.columns).then(|| repaired(self.description, &columns))?
        })
    }

    fn places(&self, case: &Case, sorts: &[Sort]) -> Places {
        let ids = sorts.iter().flat_map(|&sort| self.description.all(sort));
        ids.flat_map(|id| (0..case.columns[id].len()).map(move |at| (id, at))).collect()
    }

    /// The plainest value that a variable can have.
    fn target(&self, id: Id) -> i128 {
        self.description.variables[id].range.nearest(0)
    }

    /// Lowers each count by deleting the elements that it counts.
    fn delete_elements(&self, shrinker: &mut Shrinker<Case>, coarseness: usize) {
        for (id, at) in self.places(shrinker.best(), &[Sort::Count]) {
            let variable = &self.description.variables[id];
            let count = |case: &Case| {
                value_at(case, (id, at)).and_then(|count| count.try_into().ok()).unwrap_or(0usize)
            };
            let delete = |shrinker: &mut Shrinker<Case>, span: Range<usize>, inner: Range<usize>| {
                let count = count(shrinker.best());
                let is_worth_trying = (count - span.len()) as i128 >= variable.range.low;
                is_worth_trying
                    && [true, false].into_iter().any(|renumbers| {
                        let what = Cut {
                            count: id,
                            occurrence: at,
                            span: span.clone(),
                            inner: inner.clone(),
                            renumbers,
                        };
                        shrinker.offer(|best| repaired(self.description, &cut(self.description, best, &what)))
                    })
            };
            let finest = count(shrinker.best()) / coarseness;
            shrinker.each_span_down_to(
                finest,
                |case| count(case),
                |shrinker, span| _ = delete(shrinker, span.clone(), span),
            );
            if variable.is_square {
                shrinker.each_cross(coarseness, |case| count(case), delete);
            }
        }
    }

    fn flatten_spans(&self, shrinker: &mut Shrinker<Case>, coarseness: usize) {
        for id in self.description.all(Sort::Number).chain(self.description.all(Sort::Letters)) {
            let finest = shrinker.best().columns[id].len() / coarseness;
            shrinker.each_span_down_to(
                finest,
                |case| case.columns[id].len(),
                |shrinker, span| {
                    if shrinker.best().columns[id][span.clone()].iter().any(|&value| value != self.target(id))
                    {
                        self.edit(shrinker, |columns| columns[id][span].fill(self.target(id)));
                    }
                },
            );
        }
    }

    /// Moves that keep the relations between values: their order, their ratios, their ties.
    fn lower_together(&self, shrinker: &mut Shrinker<Case>) {
        for sort in [Sort::Number, Sort::Letters] {
            let mut holders: BTreeMap<i128, Places> = BTreeMap::new();
            for (id, at) in self.places(shrinker.best(), &[sort]) {
                holders.entry(shrinker.best().columns[id][at]).or_default().push((id, at));
            }
            // Positions are left alone by the moves that change everything.
            let is_free = |id: Id| self.description.variables[id].root.is_none();
            let map = |shrinker: &mut Shrinker<Case>, to: &dyn Fn(i128) -> i128| {
                self.edit(shrinker, |columns| {
                    for id in self.description.all(sort).filter(|&id| is_free(id)) {
                        columns[id].iter_mut().for_each(|value| *value = to(*value));
                    }
                })
            };
            let values: Vec<i128> = holders
                .iter()
                .filter(|(_, at)| at.iter().any(|&(id, _)| is_free(id)))
                .map(|(&v, _)| v)
                .collect();
            let rank = |value: i128| values.partition_point(|&other| other < value) as i128;
            let mut has_changed =
                [-rank(0), 0, 1].into_iter().any(|first| map(shrinker, &|value| first + rank(value)));
            for divisor in [1 << 16, 16, 2] {
                while map(shrinker, &|value| value / divisor) {
                    has_changed = true;
                }
            }
            for places in holders.values().filter(|places| places.len() > 1 && !has_changed) {
                self.lower(shrinker, places);
            }
        }
    }

    /// Moves the first of these values toward its target, and the others toward zero by as much.
    fn lower(&self, shrinker: &mut Shrinker<Case>, places: &[(Id, usize)]) {
        let Some(starts) =
            places.iter().map(|&place| value_at(shrinker.best(), place)).collect::<Option<Vec<i128>>>()
        else {
            return;
        };
        let set = |shrinker: &mut Shrinker<Case>, value: &dyn Fn(i128) -> i128| {
            self.edit(shrinker, |columns| {
                for (&(id, at), &start) in places.iter().zip(&starts) {
                    columns[id].get_mut(at).into_iter().for_each(|slot| *slot = value(start));
                }
            })
        };
        if starts[0] < 0 && set(shrinker, &|start| -start) {
            return;
        }
        shrinker.descend(starts[0], self.target(places[0].0), |shrinker, value| {
            set(shrinker, &|start| start - start.signum() * (starts[0] - value).abs())
        });
    }

    /// For values bound to each other: lowers two at once, moves weight from one to another, swaps them.
    fn edit_pairs(&self, shrinker: &mut Shrinker<Case>) {
        let places = self.places(shrinker.best(), &[Sort::Number]);
        let pairs =
            places.iter().enumerate().flat_map(|(at, &a)| places[at + 1..].iter().map(move |&b| (a, b)));
        for (a, b) in pairs.take(PAIRS_UP_TO * PAIRS_UP_TO / 2) {
            let Some((x, y)) = value_at(shrinker.best(), a).zip(value_at(shrinker.best(), b)) else {
                continue;
            };
            let moved = x - self.target(a.0);
            let changed = [(x - moved, y + moved), (y, x)].into_iter().any(|(x, y)| {
                a.0 == b.0 && self.edit(shrinker, |columns| (columns[a.0][a.1], columns[b.0][b.1]) = (x, y))
            });
            // One step shows whether lowering both is possible at all, and spares most bisections.
            let step = |columns: &mut [Vec<i128>]| {
                (columns[a.0][a.1], columns[b.0][b.1]) = (x - x.signum(), y - y.signum())
            };
            if !changed && self.edit(shrinker, step) {
                self.lower(shrinker, &[a, b]);
            }
        }
    }
}

fn value_at(case: &Case, (id, at): (Id, usize)) -> Option<i128> {
    case.columns[id].get(at).copied()
}
