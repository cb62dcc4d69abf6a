//! Fillers: the cases that complete a file which needs more cases than it is given, or a lower sum.

use std::iter::successors;

use dissent_engine::text::ReadError;

use super::language::{Description, Id, Interval, MOST_VALUES, Sort};
use super::repair::repaired;
use super::{generate, shrink};
use crate::Case;
use dissent_engine::space::MOST_FILLERS;

/// This many small random cases are starting points, besides the simplest one.
const SAMPLES: u64 = 32;
/// A filler's counts are raised no further than this.
const LARGEST_COUNT: i128 = 1 << 12;

/// Finds the fillers, and has the description draw only cases that fit in a file beside one of them.
pub fn install(description: &mut Description, witness: &Case) -> Vec<Case> {
    if !are_needed(description) {
        return Vec::new();
    }
    let samples: Vec<Case> = generate::samples(description, SAMPLES).collect();
    let simplest = shrink::simplest(description, witness);
    let mut fillers = vec![simplest.unwrap_or_else(|| witness.clone())];
    for sum in 0..description.sums.len() {
        let mut lighter: Vec<Case> = samples.iter().chain([witness]).cloned().collect();
        lighter.sort_by_key(Case::value_count);
        for start in [fillers[0].clone()].into_iter().chain(lighter) {
            descend(description, sum, start, &mut fillers);
        }
    }
    let limits = &description.limits;
    if limits.sums.iter().filter(|sum| sum.is_signed).count() > 1 {
        fillers.extend(descend_together(description, &fillers[0]));
    }
    fillers.retain(|filler| limits.sums.iter().any(|sum| sum.is_signed) || fits_alone(description, filler));
    // A file may be padded with as many fillers as it can hold, and has to stay of a size that fits in memory.
    let most_fillers = (*limits.cases.end()).min(MOST_FILLERS) as usize;
    let smallest = fillers.iter().map(Case::value_count).min().unwrap_or(0);
    fillers.retain(|filler| filler.value_count() <= smallest.max(MOST_VALUES / most_fillers.max(1)));
    description.filler_loads = fillers.iter().map(Case::loads).collect();
    let others = i128::from(limits.cases.end() - 1).min(MOST_VALUES as i128);
    for (at, sum) in limits.sums.clone().iter().enumerate().filter(|(_, sum)| sum.is_signed) {
        let lowest = description.filler_loads.iter().map(|loads| loads[at]).min().unwrap_or(0).min(0);
        description.guide_sum(at, sum.limit.saturating_sub(lowest.saturating_mul(others)));
    }
    fillers
}

pub fn are_needed(description: &Description) -> bool {
    let limits = &description.limits;
    limits.sums.iter().any(|sum| sum.is_signed || *limits.cases.start() > 1)
}

/// A filler whose own copies make a legal file, to stand in when no other case turns up.
pub fn witness_among(description: &Description, fillers: &[Case]) -> Result<Case, ReadError> {
    fillers.iter().find(|filler| fits_alone(description, filler)).cloned().ok_or_else(|| {
        let sum = &description.limits.sums[0];
        let why = format!("`{}` is above {}", sum.name, sum.limit);
        ReadError::at(description.sums[0].1, format_args!("{}: {why}", generate::NO_INPUT))
    })
}

/// A signed sum for which a case may exist that adds less than any filler does.
pub fn inexact_sum(description: &Description) -> Option<&str> {
    let variables = &description.variables;
    let is_exact = |at: usize| {
        let summed = &description.sums[at].0;
        let lowest = description.filler_loads.iter().map(|loads| loads[at]).min();
        description.sums.len() == 1
            && summed.names().iter().all(|&id| variables[id].comes_once())
            && lowest == Some(summed.range(variables).low)
    };
    let mut sums = description.limits.sums.iter().enumerate();
    sums.find(|&(at, sum)| sum.is_signed && !is_exact(at)).map(|(_, sum)| sum.name.as_str())
}

fn fits_alone(description: &Description, case: &Case) -> bool {
    let loads = case.loads();
    description.limits.fillers_needed(1, &loads, &loads).is_some()
}

/// Moves the summed values of `case` outward, and then its counts, in steps that double. Each case on the way that
/// adds less to the sum than any filler so far becomes one, so that a file can take the mildest that will do.
fn descend(description: &Description, sum: usize, mut case: Case, fillers: &mut Vec<Case>) {
    let load = |case: &Case| case.loads()[sum];
    let mut keep_if_lowest = |case: &Case| {
        if fillers.iter().all(|filler| load(case) < load(filler)) {
            fillers.push(case.clone());
        }
    };
    let start = case.clone();
    if description.limits.sums[sum].is_signed {
        for id in description.sums[sum].0.names().into_iter().chain(description.all(Sort::Count)) {
            for value in outward(description, id) {
                if let Some(lower) =
                    with_all(description, &case, id, value).filter(|it| load(it) < load(&case))
                {
                    keep_if_lowest(&lower);
                    case = lower;
                }
            }
        }
    }
    keep_if_lowest(&start);
}

/// The cases on a way down that lowers all sums at once. The summed variables take turns, so that none of them uses up
/// the room that a condition leaves for the others.
fn descend_together(description: &Description, start: &Case) -> Vec<Case> {
    let summed = description.sums.iter().flat_map(|(sum, _)| sum.names());
    let mut edits: Vec<(usize, Id, i128)> = summed
        .flat_map(|id| outward(description, id).enumerate().map(move |(turn, value)| (turn, id, value)))
        .collect();
    edits.sort_by_key(|&(turn, ..)| turn);
    let mut way: Vec<Case> = Vec::new();
    for (_, id, value) in edits {
        let case = way.last().unwrap_or(start);
        let before = case.loads();
        let is_lower =
            |after: Vec<i128>| after != before && after.iter().zip(&before).all(|(new, old)| new <= old);
        way.extend(with_all(description, case, id, value).filter(|edited| is_lower(edited.loads())));
    }
    way
}

/// The values of a variable from the simplest to both ends of its range.
fn outward(description: &Description, id: Id) -> impl Iterator<Item = i128> {
    let variable = &description.variables[id];
    let range = match variable.sort {
        Sort::Count => Interval { high: variable.range.nearest(LARGEST_COUNT), ..variable.range },
        _ => variable.range,
    };
    let centre = range.nearest(0);
    let steps = successors(Some(1i128), move |&step| (step < range.width()).then_some(2 * step));
    [centre]
        .into_iter()
        .chain(steps.flat_map(move |step| [centre - step, centre + step].map(|it| range.nearest(it))))
}

/// The legal case nearest to `case` with every value of one variable set. New elements copy the last old one.
fn with_all(description: &Description, case: &Case, id: Id, value: i128) -> Option<Case> {
    let mut columns = case.columns().into_owned();
    columns[id].fill(value);
    if description.variables[id].sort == Sort::Count {
        for number in description.all(Sort::Number) {
            let column = &mut columns[number];
            column.resize(column.len().max(value.max(0) as usize), column.last().copied().unwrap_or(0));
        }
    }
    repaired(description, columns)
}
