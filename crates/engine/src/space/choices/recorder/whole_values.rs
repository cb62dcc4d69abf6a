//! Values that the sampler or a fuzzer's bytes give in one piece. Their choices are then noted as if they had been made
//! one by one. A tape has only those choices, so from a tape each method gives `None`.

use std::ops::RangeInclusive;

use super::{ChoiceSource, Recorder, fuzzer};
use crate::space::choices::floats::FloatRange;
#[cfg(feature = "arbitrary")]
use crate::space::choices::text;
use crate::space::choices::{Domain, Draw, List, Purpose};

impl Recorder<'_> {
    /// Each number is given as its distance from the lowest.
    #[inline]
    pub fn whole_number_list(&mut self, lengths: &RangeInclusive<usize>, domain: Domain) -> Option<Vec<u64>> {
        let distances = match &mut self.supply {
            ChoiceSource::Chance(sampler) => sampler.number_list(lengths, domain),
            ChoiceSource::Fuzzer(bytes) => fuzzer::number_list(bytes, lengths, domain),
            ChoiceSource::Tape(_) => return None,
        };
        self.note_list(lengths, &distances, |&distance| [(domain, domain.low + i128::from(distance))]);
        Some(distances)
    }

    pub fn whole_float(&mut self, range: FloatRange) -> Option<f64> {
        let value = range.nearest(match &mut self.supply {
            ChoiceSource::Chance(sampler) => sampler.float(range),
            ChoiceSource::Fuzzer(bytes) => fuzzer::float(bytes, range.precision),
            ChoiceSource::Tape(_) => return None,
        });
        self.note_numbers(range.precision.choices_for(value));
        Some(value)
    }

    #[cfg(feature = "arbitrary")]
    pub fn whole_string(&mut self) -> Option<String> {
        let characters = match &mut self.supply {
            ChoiceSource::Chance(sampler) => sampler.string(),
            ChoiceSource::Fuzzer(bytes) => fuzzer::string(bytes),
            ChoiceSource::Tape(_) => return None,
        };
        self.note_list(&(0..=usize::MAX), &characters, |&character| text::choices_for(character));
        Some(characters.into_iter().collect())
    }

    #[cfg(feature = "arbitrary")]
    pub fn whole_character(&mut self) -> Option<char> {
        let character = match &mut self.supply {
            ChoiceSource::Chance(sampler) => sampler.character(),
            ChoiceSource::Fuzzer(bytes) => fuzzer::character(bytes),
            ChoiceSource::Tape(_) => return None,
        };
        self.note_numbers(text::choices_for(character));
        Some(character)
    }

    /// The choices of a value that shrinks by its own rules: a seed, and the steps that shrinking has taken from it.
    #[cfg(feature = "quickcheck")]
    pub fn seed_and_steps(&mut self) -> Vec<u64> {
        const WORDS: Domain = Domain { low: 0, high: u64::MAX as i128 };
        let start = self.draws_so_far();
        let choices = match &mut self.supply {
            ChoiceSource::Chance(sampler) => vec![sampler.uniform(u64::MAX)],
            ChoiceSource::Fuzzer(bytes) => vec![fuzzer::number(bytes, WORDS) as u64],
            ChoiceSource::Tape(ranks) => {
                let seed = super::next(ranks);
                let steps = std::iter::repeat_with(|| super::next(ranks)).take_while(|&step| step > 0);
                [seed].into_iter().chain(steps).collect()
            }
        };
        for &choice in choices.iter().chain(&[0]) {
            self.note(Draw { value: choice.into(), domain: WORDS, purpose: Purpose::Opaque });
        }
        if let Some(trace) = &mut self.trace {
            trace.stepped.push(start..trace.draws.len());
        }
        choices
    }

    #[inline]
    fn note_list<T, C: IntoIterator<Item = (Domain, i128)>>(
        &mut self,
        lengths: &RangeInclusive<usize>,
        elements: &[T],
        choices_for: impl Fn(&T) -> C,
    ) {
        self.elements += elements.len();
        if self.trace.is_none() {
            return self.count_draws(2 * elements.len() + 1);
        }
        let mut flags = Vec::with_capacity(elements.len() + 1);
        for length in 0..=elements.len() {
            let is_forced = length < *lengths.start() || length >= *lengths.end();
            let purpose = if is_forced { Purpose::Forced } else { Purpose::Flag };
            flags.push(self.draws_so_far());
            self.note(Draw { value: (length < elements.len()).into(), domain: Domain::FLAG, purpose });
            if let Some(element) = elements.get(length) {
                self.note_numbers(choices_for(element));
            }
        }
        if let Some(trace) = &mut self.trace {
            trace.lists.push(List { flags });
        }
    }

    fn note_numbers(&mut self, numbers: impl IntoIterator<Item = (Domain, i128)>) {
        for (domain, value) in numbers {
            self.note(Draw { value, domain, purpose: Purpose::Number });
        }
    }
}
