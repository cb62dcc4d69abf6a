//! A byte that decides on the shape of a value: between variants, or whether a list goes on.

use super::sample::{Effect, Sample};
use crate::space::choices::arbitrary::grammar::GOES_ON;
use crate::space::choices::arbitrary::probe::Spot;

pub struct Tag<'a> {
    /// The bytes before the deciding one that are part of it.
    pub idle: usize,
    /// Just after the deciding byte.
    pub after: Spot,
    /// Where the variant that the sample itself has ends.
    pub end_in_sample: Spot,
    pub outcomes: Vec<Outcome<'a>>,
    /// What each outcome prints as. A tag inside another that looks the same is taken to be of its type.
    pub look: Vec<String>,
}

pub struct Outcome<'a> {
    pub bytes: Vec<u8>,
    pub sample: Sample<'a>,
    /// Where its fields end.
    pub end: Spot,
}

impl<'a> Tag<'a> {
    pub fn read(sample: &Sample<'a>, at: Spot, idle: usize) -> Option<Self> {
        let after = Spot { front: at.front + 1, ..at };
        let samples = one_for_each_outcome(sample, at.front)?;
        let name = samples
            .iter()
            .filter_map(|(_, other)| other.seen.tokens.first_difference(&sample.seen.tokens))
            .min();
        let end_in_sample = name.map_or(Some(after), |name| end_of_fields(sample, after, name))?;
        let look =
            samples.iter().map(|(_, other)| other.seen.tokens.instead_of(&sample.seen.tokens)).collect();
        let outcome = |(byte, other): (u8, Sample<'a>)| {
            // All that follows the fields is the same for each outcome.
            let front = (end_in_sample.front + other.seen.end.front).checked_sub(sample.seen.end.front)?;
            let strings =
                (end_in_sample.strings + other.seen.end.strings).checked_sub(sample.seen.end.strings)?;
            let bytes = [vec![sample.prober.filler; idle], vec![byte]].concat();
            Some(Outcome { bytes, sample: other, end: Spot { front, strings } })
        };
        let outcomes = samples.into_iter().map(outcome).collect::<Option<_>>()?;
        Some(Self { idle, after, end_in_sample, outcomes, look })
    }

    /// If the tag is a list's flag, gives a sample with one element, and where that ends.
    pub fn element(&self) -> Option<(&Sample<'a>, Spot)> {
        let [empty, one] = &self.outcomes[..] else { return None };
        let stride = one.end.front.checked_sub(self.after.front).filter(|&stride| stride > 0)?;
        if one.bytes != [GOES_ON] || empty.end != self.after {
            return None;
        }
        // An option in an option grows once more, but only a list grows twice more.
        let two = one.sample.changed(one.end.front - 1, &[GOES_ON])?;
        let three = two.changed(one.end.front - 1 + stride, &[GOES_ON])?;
        let has_grown = |sample: &Sample, times: usize| {
            sample.seen.end.front == one.sample.seen.end.front + times * stride
        };
        (has_grown(&two, 1) && has_grown(&three, 2))
            .then_some((&one.sample, Spot { front: one.end.front - 1, ..one.end }))
    }
}

/// One sample for each outcome, with the lowest byte that gives it.
fn one_for_each_outcome<'a>(sample: &Sample<'a>, at: usize) -> Option<Vec<(u8, Sample<'a>)>> {
    let mut samples: Vec<(u8, Sample)> = Vec::new();
    for byte in 0..=u8::MAX {
        let other = sample.changed(at, &[byte])?;
        if !samples.iter().any(|(_, known)| known.seen == other.seen) {
            samples.push((byte, other));
        }
    }
    Some(samples)
}

/// The fields are the bytes that show between the brackets after the variant's name.
fn end_of_fields(sample: &Sample, after: Spot, name: usize) -> Option<Spot> {
    let fields = sample.seen.tokens.fields_of(name);
    let mut end = Spot { strings: after.strings + sample.seen.tokens.count("\"\"", fields.clone()), ..after };
    for at in after.front..sample.seen.end.front {
        match sample.effect(at)? {
            Effect::None => {}
            Effect::Value(token) | Effect::Shape(token) if fields.contains(&token) => end.front = at + 1,
            _ => break,
        }
    }
    Some(end)
}
