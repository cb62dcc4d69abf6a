//! Passes that make a case smaller. Each edits the columns freely, and a repair makes them legal again.

mod cut;
mod elements;
mod letters;
mod pairs;
mod paths;
mod related;
mod scale_variables;
mod special_values;
mod values;

use dissent_engine::space::{Shrinker, Weight};

use super::language::{Description, Id, Sort};
use super::repair::repaired;
use super::slot::Slot;
use crate::Case;

/// At first a list is cut into at most this many spans, so that one stubborn count does not use up the
/// budget while another is still huge.
const FEW_SPANS: usize = 8;
const ANY_SPANS: usize = usize::MAX;

/// The order that the passes aim at: a smaller scale, fewer values, lower counts, and then lower values, with the
/// low ones first.
pub fn weight(description: &Description, case: &Case) -> Weight {
    let counts =
        case.streams().zip(&description.variables).filter(|(_, variable)| variable.sort == Sort::Count);
    let counts = counts.flat_map(|(column, _)| column).map(i128::unsigned_abs).sum();
    let mut sum = 0u128;
    let mut earliness = 0u128;
    for value in case.streams().flatten() {
        // 0, 1, -1, 2, -2 and so on.
        sum += 2 * value.unsigned_abs() + u128::from(value < 0);
        earliness += sum;
    }
    let scale = scale_variables::scale_variables(description).flat_map(|id| case.streams().nth(id)).flatten();
    vec![scale.map(i128::unsigned_abs).sum(), case.value_count() as u128, counts, sum, earliness]
}

/// Runs all the passes. `constants` are those of the dictionary.
pub fn moves(description: &Description, constants: &[i128], shrinker: &mut Shrinker<Case>) {
    let passes = Passes { description, constants };
    let before = weight(description, shrinker.best());
    // A large case may get only a few runs, so each of these passes gains much.
    passes.halve(shrinker);
    if !passes.long_counts(shrinker.best()).is_empty() {
        passes.simplify_all_at_once(shrinker);
        passes.contract_paths(shrinker);
        passes.trim(shrinker, elements::ROUGH);
    }
    let values_before = shrinker.best().value_count();
    passes.delete_elements(shrinker, FEW_SPANS);
    if shrinker.best().value_count() < values_before {
        // While coarse deletions still work, anything finer would be spent on values that are about to go.
        return;
    }
    passes.flatten_spans(shrinker, FEW_SPANS);
    passes.trim(shrinker, elements::EXACT);
    passes.delete_elements(shrinker, ANY_SPANS);
    passes.merge_rows(shrinker);
    passes.flatten_spans(shrinker, ANY_SPANS);
    passes.lower_together(shrinker, Sort::Number);
    passes.lower_together(shrinker, Sort::Letters);
    passes.lower_related(shrinker);
    passes.lower_each(shrinker);
    passes.edit_pairs(shrinker);
    if weight(description, shrinker.best()) == before {
        passes.delete_letters_in_twos(shrinker);
        passes.try_special_values(shrinker);
        passes.draw_on_a_smaller_scale(shrinker);
    }
}

/// Every number is at its simplest, or counts up from there if those of its column must differ.
pub fn simplest(description: &Description, case: &Case) -> Option<Case> {
    let passes = Passes { description, constants: &[] };
    let mut columns: Vec<Vec<i128>> = case.streams().map(Vec::from_iter).collect();
    [0, 1].into_iter().find_map(|step| {
        for id in description.all(Sort::Number) {
            columns[id].iter_mut().zip(0..).for_each(|(value, at)| *value = passes.target(id) + step * at);
        }
        passes.repaired(columns.clone())
    })
}

struct Passes<'a> {
    description: &'a Description,
    constants: &'a [i128],
}

impl Passes<'_> {
    /// Tries one edit of the best case, and returns whether it was kept.
    fn edit(&self, shrinker: &mut Shrinker<Case>, edit: impl FnOnce(&mut [Vec<i128>])) -> bool {
        shrinker.offer(|best| {
            let mut columns = best.columns().into_owned();
            edit(&mut columns);
            if columns == *best.columns() { None } else { self.repaired(columns) }
        })
    }

    fn repaired(&self, columns: Vec<Vec<i128>>) -> Option<Case> {
        repaired(self.description, columns)
    }

    fn slots(&self, case: &Case, sorts: &[Sort]) -> Vec<Slot> {
        let ids = sorts.iter().flat_map(|&sort| self.description.all(sort));
        ids.flat_map(|id| (0..case.columns()[id].len()).map(move |at| Slot { id, at })).collect()
    }

    /// The simplest value that a variable can have.
    fn target(&self, id: Id) -> i128 {
        self.description.variables[id].range.nearest(0)
    }
}
