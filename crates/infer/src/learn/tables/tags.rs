//! Typed queries that all have the same number of fields, so that the outline had no need to tell them apart.

use std::collections::BTreeMap;

use super::super::Generalization;
use super::super::example::integer;
use super::super::outline::{Fields, LineGroup};

const MOST_NUMERIC_TAGS: usize = 4;
/// Each tag has to have this many rows, on average.
const LEAST_ROWS: usize = 3;

/// What decides how much it takes to read a first field as a tag.
#[derive(Clone, Copy)]
pub struct TagContext {
    pub generalization: Generalization,
    pub follows_data: bool,
}

/// The rows of each tag, if the first field seems to be a tag.
pub fn branches_of_one_width<'h, 'a>(
    group: &LineGroup<'h, 'a>,
    fields: &Fields,
    context: TagContext,
) -> Option<BTreeMap<&'a str, LineGroup<'h, 'a>>> {
    if fields.array.is_some() || fields.before < 2 || group.gathered.blocks[group.step].is_none() {
        return None;
    }
    let branches = group.by_tag()?;
    let differ = |is_unlike: fn(&Profile, &Profile) -> bool| {
        let profiles: Vec<Vec<Profile>> =
            branches.values().map(|group| profile(group, fields.before)).collect();
        profiles
            .iter()
            .any(|one| profiles.iter().any(|other| one.iter().zip(other).any(|(a, b)| is_unlike(a, b))))
    };
    let has_words =
        branches.keys().all(|tag| integer(tag).is_none()) && group.rows.len() >= LEAST_ROWS * branches.len();
    let may_be_tags = fields.before > 2 && branches.len() <= MOST_NUMERIC_TAGS;
    let has_enough_rows = branches.values().all(|group| group.rows.len() >= LEAST_ROWS);
    // The first field of an edge or an interval goes about as high as the second, and a tag does not.
    let may_be_queries = || {
        let all = profile(group, fields.before);
        let greatest_tag = branches.keys().filter_map(|tag| integer(tag)).max().unwrap_or(0);
        context.follows_data || 2 * greatest_tag <= all[0].most
    };
    // An exact description keeps an order that one kind of query has, however few its rows are.
    let keeps_any_order = || context.generalization == Generalization::Exact && may_be_queries();
    let are_kinds = has_words
        || (may_be_tags && has_enough_rows && differ(Profile::is_unlike))
        || (may_be_tags && keeps_any_order() && differ(Profile::is_ordered_unlike));
    are_kinds.then_some(branches)
}

/// Statistics of one field of one branch.
struct Profile {
    is_numeric: bool,
    least: i128,
    most: i128,
    rows: usize,
    /// How often the field is below the field before it.
    descents: usize,
}

impl Profile {
    fn is_ordered_unlike(&self, other: &Self) -> bool {
        self.descents == 0 && other.descents > 0
    }

    fn is_unlike(&self, other: &Self) -> bool {
        const MANY: usize = 8;
        const FAR: i128 = 10;
        let has_many = self.rows.min(other.rows) >= MANY;
        // Rare descents count too, if this branch has rows enough for many at that rate.
        let should_have_descents =
            4 * other.descents >= other.rows || self.rows * other.descents >= MANY * other.rows;
        let is_ordered_alone = self.descents == 0 && should_have_descents;
        let is_wider = self.most > FAR * other.most.max(1) || (self.least < -1 && other.least > 0);
        self.is_numeric != other.is_numeric || (has_many && (is_ordered_alone || is_wider))
    }
}

fn profile(group: &LineGroup, width: usize) -> Vec<Profile> {
    let numbers = |at: usize| group.lines().map(move |line| integer(line.tokens[at]));
    let of_field = |at: usize| Profile {
        is_numeric: numbers(at).all(|number| number.is_some()),
        least: numbers(at).flatten().min().unwrap_or(0),
        most: numbers(at).flatten().max().unwrap_or(0),
        rows: group.rows.len(),
        descents: numbers(at).zip(numbers(at - 1)).filter(|(own, before)| at > 1 && own < before).count(),
    };
    (1..width).map(of_field).collect()
}
