//! Shrinks a tape of choices. The order that the passes aim at is the space's weight: fewer choices first,
//! then simpler ones, from the first on. The ideas are those of Hypothesis's shrinker.

mod budget;
mod counts;
mod delete;
mod editor;
mod escape;
mod floats;
mod lower;
mod pairs;
mod reorder;
mod steps;

use dissent_engine::space::{Shrinker, Trace};

pub use self::budget::ShrinkBudget;
use self::editor::{Editor, Retrace};
use super::Recording;

type Pass = fn(&mut Editor);

/// These passes gain much for few runs, and all run in each round. Pairs are among them, or two numbers that constrain
/// each other would fall only slowly.
const QUICK: [Pass; 16] = [
    steps::take_more,
    delete::inner_lists,
    delete::elements,
    delete::kinds_of_element,
    delete::from_two_lists,
    delete::above_subtrees,
    lower::spans_to_simplest,
    counts::with_what_they_count,
    counts::scaled_from_words,
    delete::between_lists,
    floats::round,
    lower::to_their_order,
    lower::equal_ones,
    lower::each,
    pairs::together,
    reorder::lists,
];

/// These passes take many runs. They get a turn once the quick ones stall, until one of them gains.
const THOROUGH: [Pass; 12] = [
    delete::whole_blocks,
    pairs::merge_elements,
    pairs::move_value,
    delete::and_renumber,
    reorder::parts,
    reorder::numbers,
    delete::blocks,
    lower::all_together,
    lower::by_strides,
    escape::trade,
    escape::regraft,
    escape::all_lighter,
];

pub fn one_round(
    shrinker: &mut Shrinker<Recording>,
    trace: Trace,
    retrace: Retrace,
    shrink_budget: &ShrinkBudget,
) {
    let editor = &mut Editor::new(shrinker, trace, retrace, shrink_budget);
    QUICK.into_iter().for_each(|pass| editor.run(pass));
    for pass in THOROUGH {
        if !editor.has_gained() {
            editor.run(pass);
        }
    }
}
