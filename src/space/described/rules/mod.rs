//! The rules that hold across the rows of a repeat: order, distinctness, and the shape of a graph.

mod components;
mod graph;
mod order;

use std::collections::BTreeSet;

pub use components::Components;

use super::language::{Repeat, Rule};

/// A value that breaks a rule.
pub struct Breach {
    /// Its place among the values that were checked.
    pub at: usize,
    /// The words that follow the variable's name.
    pub complaint: String,
}

/// Says why no `rows` rows could obey the rule, before any is made or read.
pub fn lack_of_room(rule: &Rule, name: &str, repeat: &Repeat, rows: usize, names: &[i128]) -> Option<String> {
    match rule {
        Rule::Order(value) => order::lack_of_room(value, name, repeat, rows as i128, names),
        Rule::Graph(edge) => graph::lack_of_room(edge, edge.vertices.value(names).unwrap_or(0), rows as i128),
    }
}

/// Checks the values of one pass through a repeat.
pub fn breach(rule: &Rule, values: &[i128], names: &[i128]) -> Option<Breach> {
    match rule {
        Rule::Order(value) => order::breach(value, values),
        Rule::Graph(edge) => graph::breach(edge, edge.vertices.value(names).unwrap_or(0), values),
    }
}

/// The place of the first item that equals an earlier one.
fn first_repeat<T: Ord + Copy>(mut items: impl Iterator<Item = T> + Clone) -> Option<usize> {
    // Sorting is the quicker way to see that there is none, which is usual.
    let mut sorted: Vec<T> = items.clone().collect();
    sorted.sort_unstable();
    if sorted.windows(2).all(|pair| pair[0] != pair[1]) {
        return None;
    }
    let mut seen = BTreeSet::new();
    items.position(|item| !seen.insert(item))
}
