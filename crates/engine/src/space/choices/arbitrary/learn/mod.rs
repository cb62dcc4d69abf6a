//! Works out a type's grammar. One sample is read from left to right, and each byte of it is changed to see
//! what it is for. Where a byte decides between variants, each of those is a new sample.

mod sample;
mod tags;

use std::cell::Cell;

use crate::space::{ChoiceSource, Choices, Recorder, Sampler};
use crate::work::catching_panic;

use self::sample::{Effect, Prober, Sample};
use self::tags::Tag;
use super::grammar::{Element, Grammar, Rule, Variant};
use super::number::Number;
use super::probe::{Probe, Spot};

/// What a type reads where a sample says nothing. Each ends a list. With zeros an enum takes its first
/// variant, which may hold itself without end, and a `NonZero` has no value.
const FILLERS: [u8; 4] = [0x00, 0xfe, 0x80, 0x40];
/// This bounds the time that learning takes to some tenths of a second.
const MOST_TOKENS: usize = 2_000_000;
const DEEPEST: usize = 24;
/// A derived enum reads four bytes, of which only the last decides.
const IDLE_IN_A_TAG: usize = 3;
/// A byte with more outcomes than this, and no enum's tag, is a count that nothing is gained by listing.
const MOST_OUTCOMES: usize = 40;
const WIDEST_NUMBER: usize = 16;
/// A grammar has to predict what the type reads in this many cases.
const TESTS: u64 = 24;

pub fn grammar(probe: Probe) -> Option<Grammar> {
    let budget = &Cell::new(MOST_TOKENS);
    FILLERS.into_iter().find_map(|filler| {
        let sample = Sample::new(Prober { probe, filler, budget }, Vec::new())?;
        let mut learner = Learner::default();
        learner.grammar.whole = learner.parts(&sample, Spot::default(), sample.seen.end)?;
        Some(learner.grammar).filter(|grammar| holds_up(grammar, probe))
    })
}

fn holds_up(grammar: &Grammar, probe: Probe) -> bool {
    let is_read_as_written = |seed| {
        let choices = &mut Choices::recorded(Recorder::new(
            ChoiceSource::Chance(Sampler::new(seed, None)),
            None,
            usize::MAX,
        ));
        let bytes = catching_panic(|| grammar.bytes(choices)).ok()?;
        Some(bytes.end() == probe(bytes, 0)?.end)
    };
    let results: Vec<bool> = (0..TESTS).filter_map(is_read_as_written).collect();
    results.len() as u64 >= TESTS / 4 && !results.contains(&false)
}

#[derive(Default)]
struct Learner {
    grammar: Grammar,
    /// The rules that are being learned, each with the look of its tag.
    open: Vec<(Vec<String>, usize)>,
    /// How often a rule has turned up inside itself.
    recursions: usize,
}

impl Learner {
    /// What a sample holds between two spots.
    fn parts(&mut self, sample: &Sample, mut at: Spot, end: Spot) -> Option<Vec<Element>> {
        let mut parts = Vec::new();
        let mut idle = 0;
        let hidden_numbers = |idle| (0..idle).map(|_| Element::Number(Number::BYTE));
        while at != end {
            let part = if at.strings < end.strings && sample.has_string_at(at) {
                at.strings += 1;
                Element::Text
            } else if at.front >= end.front {
                return None;
            } else {
                match sample.effect(at.front)? {
                    Effect::None => {
                        at.front += 1;
                        idle += 1;
                        continue;
                    }
                    Effect::Value(token) => self.number(sample, &mut at.front, end.front, token),
                    Effect::Shape(_) => {
                        let tag =
                            Tag::read(sample, at, if idle >= IDLE_IN_A_TAG { IDLE_IN_A_TAG } else { 0 })?;
                        at = tag.end_in_sample;
                        idle -= tag.idle;
                        Element::Rule(self.rule(&tag)?)
                    }
                }
            };
            parts.extend(hidden_numbers(std::mem::take(&mut idle)).chain([part]));
        }
        parts.extend(hidden_numbers(idle));
        Some(parts)
    }

    /// All the bytes from `front` on that change the same token. The method moves `front` past them.
    fn number(&mut self, sample: &Sample, front: &mut usize, end: usize, token: usize) -> Element {
        let start = *front;
        let places = (start..end).take(WIDEST_NUMBER);
        let width = places.take_while(|&at| sample.effect(at) == Some(Effect::Value(token))).count().max(1);
        let number =
            Number::recognized(width, &mut |bytes| Some(sample.with(start, bytes)?.tokens.get(token).into()));
        self.grammar.is_guessed |= matches!(number, Number::Ranged { .. });
        *front += width;
        Element::Number(number)
    }

    fn rule(&mut self, tag: &Tag) -> Option<usize> {
        if let Some(&(_, rule)) = self.open.iter().find(|(look, _)| *look == tag.look) {
            self.recursions += 1;
            return Some(rule);
        }
        if self.open.len() > DEEPEST || (tag.idle == 0 && tag.outcomes.len() > MOST_OUTCOMES) {
            return None;
        }
        let rule = self.grammar.rules.len();
        self.grammar.rules.push(Rule::List(Vec::new()));
        self.open.push((tag.look.clone(), rule));
        self.grammar.rules[rule] = match tag.element() {
            Some((sample, end)) => Rule::List(self.parts(sample, tag.after, end)?),
            None => self.variants(tag)?,
        };
        self.open.pop();
        Some(rule)
    }

    fn variants(&mut self, tag: &Tag) -> Option<Rule> {
        let mut leaves = Vec::new();
        let mut branches = Vec::new();
        for outcome in &tag.outcomes {
            let recursions_before = self.recursions;
            let parts = self.parts(&outcome.sample, tag.after, outcome.end)?;
            let kind = if self.recursions > recursions_before { &mut branches } else { &mut leaves };
            kind.push(Variant { tag: outcome.bytes.clone(), parts });
        }
        Some(Rule::Variants { leaves, branches })
    }
}
