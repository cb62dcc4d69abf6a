//! The third step: from a layout and the facts to the text of a description, which accepts every sample.

mod bounds;
mod comparisons;
mod distinctness;
mod draft;
mod ends;
mod expression;
mod forms;
mod graphs;
mod lines;
mod names;
mod numbers;
mod properties;
mod references;
mod strings;

use std::collections::BTreeSet;

use self::draft::Draft;
use super::facts::{Certainty, Fact, Property, Stated};
use super::layout::Layout;
use super::passages::{Passages, SentenceId};
use crate::learn::verified;

/// Later facts are left unread, since the samples may have to be read once for each.
const MOST_FACTS: usize = 150;

pub struct Written {
    pub text: String,
    /// The sentences with a binding fact that the language cannot state, or that a sample contradicts.
    pub unused: BTreeSet<SentenceId>,
    /// What the statement does not tell and the samples had to, such as "the upper limit of n".
    pub guesses: Vec<String>,
}

/// The description with all the facts, or else with each that the samples bear out beside those before it.
pub fn written(layout: &Layout, passages: &Passages, stated: &[Stated], samples: &[&str]) -> Option<Written> {
    let mut facts = Vec::from_iter(stated);
    // A graph and a row are known by their fields' bounds, so those come first.
    facts.sort_by_key(|it| {
        (
            matches!(it.fact, Fact::Graph(_)),
            it.certainty,
            matches!(it.fact, Fact::Property(_, Property::Distinct | Property::DistinctRows)),
        )
    });
    let mut left_out = facts.split_off(facts.len().min(MOST_FACTS));
    let with = |facts: &[&Stated]| {
        Some(Draft::of(layout, passages, facts).written())
            .filter(|it| verified(it.text.clone(), samples).is_ok())
    };
    let mut written = match with(&facts) {
        Some(written) => written,
        None => {
            let mut kept = Vec::new();
            for fact in facts {
                kept.push(fact);
                if with(&kept).is_none() {
                    left_out.extend(kept.pop());
                }
            }
            with(&kept)?
        }
    };
    written
        .unused
        .extend(left_out.iter().filter(|it| it.certainty == Certainty::Binding).map(|it| it.sentence));
    Some(written)
}
