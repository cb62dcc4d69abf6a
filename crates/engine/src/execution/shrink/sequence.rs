//! Drops cases from an input, and makes the many that have to stay alike.

use std::cell::Cell;
use std::collections::HashMap;

use super::InterestingnessTest;
use crate::space::{Shrinker, Space, bisect};

/// More cases than this are too many to go through one by one.
pub const MANY: usize = 64;
/// In a long list, so many edits in a row that gain nothing mean that finer ones would gain little.
const MOST_FRUITLESS: usize = 128;

/// As few of `items` as still fail, and at least one.
pub fn fewest<S: Space, T: Clone>(
    test: &InterestingnessTest<S>,
    mut items: Vec<T>,
    fails: impl Fn(&[T]) -> bool,
) -> Vec<T> {
    if items.len() > MANY {
        let all = items.len();
        items.truncate(least(test, all, |length| fails(&items[..length])));
        let all = items.len();
        items.drain(..all - least(test, all, |length| fails(&items[all - length..])));
    }
    let fails = |items: &[T]| !items.is_empty() && fails(items);
    while_gaining(test, items, |items| items.len(), fails, |shrinker| shrinker.list(|items| items))
}

/// Puts the lightest case in the place of as many others as possible. Returns the places of equal cases.
pub fn made_alike<S: Space>(test: &InterestingnessTest<S>, cases: &mut Vec<S::Case>) -> Vec<Vec<usize>> {
    let space = test.space();
    let mut first_places = HashMap::new();
    let mut first_like = |(at, case)| {
        let mut text = String::new();
        space.write(case, &mut text);
        *first_places.entry(blake3::hash(text.as_bytes())).or_insert(at)
    };
    let models: Vec<usize> = cases.iter().enumerate().map(&mut first_like).collect();
    let lightest = first_places.into_values().min_by_key(|&at| (space.weight(&cases[at]), at)).unwrap_or(0);
    let copied = |models: &[usize]| models.iter().map(|&at| cases[at].clone()).collect::<Vec<_>>();
    let others = |models: &[usize]| models.iter().filter(|&&model| model != lightest).count();
    let fails = |models: &[usize]| test.fails(&copied(models));
    let models = while_gaining(test, models, others, fails, |shrinker| flatten(shrinker, lightest));
    *cases = copied(&models);

    let mut places: Vec<usize> = (0..models.len()).collect();
    places.sort_by_key(|&at| models[at]);
    places.chunk_by(|&a, &b| models[a] == models[b]).map(Vec::from).collect()
}

fn flatten(shrinker: &mut Shrinker<Vec<usize>>, lightest: usize) {
    shrinker.each_span(
        |models| models.len(),
        |shrinker, span| {
            if shrinker.best()[span.clone()].iter().any(|&model| model != lightest) {
                shrinker.attempt(|models| models[span].fill(lightest));
            }
        },
    );
}

/// The least length that fails, assuming that all longer ones fail too. The length `all` is known to fail.
fn least<S: Space>(test: &InterestingnessTest<S>, all: usize, fails: impl Fn(usize) -> bool) -> usize {
    bisect(all as i128, 0, |length| !test.is_spent() && fails(length as usize)) as usize
}

/// Runs `moves` until they stall, or until a long list has stopped gaining.
fn while_gaining<S: Space, T: Clone>(
    test: &InterestingnessTest<S>,
    items: Vec<T>,
    weigh: impl Fn(&[T]) -> usize,
    fails: impl Fn(&[T]) -> bool,
    moves: impl Fn(&mut Shrinker<Vec<T>>),
) -> Vec<T> {
    let fruitless = Cell::new(0);
    let fails = &mut |items: &Vec<T>| {
        let failed = fails(items);
        let is_long = weigh(items) > MANY;
        fruitless.set(if failed || !is_long { 0 } else { fruitless.get() + 1 });
        failed
    };
    let is_spent = || test.is_spent() || fruitless.get() >= MOST_FRUITLESS;
    Shrinker::run(items, &|items| vec![weigh(items) as u128], fails, &is_spent, moves)
}
