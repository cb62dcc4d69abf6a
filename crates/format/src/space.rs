//! A description as a [`Space`], with each capability that it has.

use std::convert::Infallible;
use std::sync::Arc;

use dissent_engine::space::{
    Capabilities, CaseIndex, Choices, Counting, FileFormat, FileLimits, GeneratorKind, Layout, Scaling,
    Shrinker, Space, Tactics, ValueProfile, Values, Weight, generated, printed_cases, read_all, write_all,
};
use dissent_engine::text::{ReadError, Reader};
use dissent_engine::work::{FatalError, interrupted};

use super::case::Spelling;
use super::generate::{self, CaseRequest};
use super::language::Sort;
use super::repair::repaired;
use super::{census, read, scale, shrink, write};
use crate::described::CaseGenerator;
use crate::{Case, Described, Pattern};

impl Described {
    fn drawn(&self, witness: &Case, choices: &mut Choices, size: usize, request: CaseRequest) -> Case {
        generate::generate(&self.description, choices, size, request).unwrap_or_else(|| witness.clone())
    }

    fn has_own_generator(&self) -> bool {
        matches!(self.generator, CaseGenerator::Own { .. })
    }
}

impl Space for Described {
    type Case = Case;
    /// Only programs answer, so there is no type of answer.
    type Answer = Infallible;
    type Argument = ();

    fn max_size(&self) -> usize {
        self.description.max_size()
    }

    fn size(&self, case: &Case) -> usize {
        case.summary().size
    }

    fn bulk(&self, case: &Case) -> usize {
        case.value_count()
    }

    fn generate_into(
        &self,
        choices: &mut Choices,
        size: usize,
        cases: &mut Vec<Case>,
    ) -> Result<(), FatalError> {
        match &self.generator {
            CaseGenerator::Own { witness } => {
                let request = CaseRequest::grown(choices.one_in(3), choices);
                cases.push(self.drawn(witness, choices, size, request));
            }
            CaseGenerator::Users(script) => cases.extend(printed_cases(&**script, self, choices)?),
        }
        Ok(())
    }

    fn generate_at(&self, case_index: CaseIndex, seed: u64, cases: &mut Vec<Case>) -> Result<(), FatalError> {
        let choices = &mut Choices::seeded(seed, case_index.index);
        let CaseGenerator::Own { witness } = &self.generator else {
            return self.generate_into(choices, case_index.size, cases);
        };
        let request = match case_index.uses_dictionary {
            true => CaseRequest { dictionary: self.dictionary.get(), ..CaseRequest::default() },
            false => CaseRequest::for_case(case_index.index, choices),
        };
        cases.push(self.drawn(witness, choices, case_index.size, request));
        Ok(())
    }

    fn generator(&self) -> GeneratorKind<'_> {
        match &self.generator {
            CaseGenerator::Own { .. } => GeneratorKind::Described { version: generate::VERSION },
            CaseGenerator::Users(script) => GeneratorKind::Program(&**script),
        }
    }

    fn read(&self, reader: &mut Reader) -> Result<Case, ReadError> {
        read::read_writable(&self.description, reader)
    }

    fn write(&self, case: &Case, text: &mut String) {
        write::write(&self.description, case, text);
    }

    fn layout(&self) -> Layout {
        self.description.layout.clone()
    }

    fn weight(&self, case: &Case) -> Weight {
        shrink::weight(&self.description, case)
    }

    fn shrink(&self, shrinker: &mut Shrinker<Case>) {
        let constants = self.dictionary.get().map_or(&[][..], |dictionary| &dictionary.numbers);
        shrinker.repeat(|shrinker| shrink::moves(&self.description, constants, shrinker));
    }

    #[inline]
    fn capabilities(&self) -> Capabilities<'_, Case> {
        let can_scale = self.has_own_generator() || self.description.limits.is_bounded();
        Capabilities {
            file_format: Some(self),
            scaling: can_scale.then_some(self),
            values: Some(self),
            tactics: self.has_own_generator().then_some(self),
            counting: Some(self),
            seen_ranges: self.seen.is_some().then_some(self),
            ..Capabilities::NONE
        }
    }
}

impl FileFormat<Case> for Described {
    fn limits(&self) -> FileLimits {
        self.description.limits.clone()
    }

    fn loads(&self, case: &Case) -> Vec<i128> {
        case.loads()
    }

    fn fillers(&self) -> &[Case] {
        &self.fillers
    }

    fn has_whole_lines(&self) -> bool {
        self.description.reading.has_lines
    }

    fn read_verbatim(&self, text: String) -> Result<Vec<Case>, ReadError> {
        let mut cases = read_all(self, text.as_bytes())?;
        if write_all(self, &cases) != text {
            let spelling = Arc::new(Spelling { text, cases: cases.len() });
            cases.iter_mut().for_each(|case| *case = case.spelled(Some(spelling.clone())));
        }
        Ok(cases)
    }

    fn verbatim<'c>(&self, cases: &'c [Case]) -> Option<&'c str> {
        let spelling = cases.first()?.spelling()?;
        let is_from_it = |case: &Case| case.spelling().is_some_and(|own| Arc::ptr_eq(own, spelling));
        (cases.len() == spelling.cases && cases.iter().all(is_from_it)).then_some(&spelling.text)
    }
}

/// A user's generator may keep rules of its own, so only its cases are used, and only their number grows.
impl Scaling<Case> for Described {
    fn dimensions(&self) -> Vec<usize> {
        if self.has_own_generator() { scale::dimensions(&self.description) } else { Vec::new() }
    }

    fn hard_shapes(&self) -> Vec<String> {
        let patterns =
            if self.has_own_generator() { Pattern::hardest(&self.description) } else { Vec::new() };
        patterns.iter().map(|pattern| pattern.name(&self.description)).collect()
    }

    fn scaled(
        &self,
        choices: &mut Choices,
        sizes: &[usize],
        profile: ValueProfile,
    ) -> Result<Option<Case>, FatalError> {
        if self.has_own_generator() {
            let case = scale::scaled(&self.description, choices, sizes, profile);
            return if interrupted() { Err(FatalError::Interrupted) } else { Ok(case) };
        }
        let largest = generated(self, choices, 1)?.into_iter().max_by_key(Case::value_count);
        Ok(largest.map(|case| case.spelled(None)))
    }
}

impl Values<Case> for Described {
    fn magnitude(&self, case: &Case) -> u32 {
        case.summary().magnitude
    }

    fn magnitudes(&self, case: &Case) -> Vec<u32> {
        case.streams()
            .map(|values| values.fold(1, |largest, value| value.abs().max(largest)).ilog2() + 1)
            .collect()
    }

    fn is_small(&self, case: &Case) -> bool {
        case.summary().is_small
    }

    fn is_tiny(&self, case: &Case) -> bool {
        case.summary().is_tiny
    }

    fn capped(&self, case: &Case, most: i128) -> Option<Case> {
        let mut columns = case.columns().into_owned();
        for id in self.description.all(Sort::Number) {
            columns[id].iter_mut().for_each(|value| *value = (*value).clamp(-most, most));
        }
        repaired(&self.description, columns)
    }

    fn simplest(&self, case: &Case) -> Option<Case> {
        shrink::simplest(&self.description, case)
    }
}

impl Tactics for Described {
    fn keeps_values_small(&self, index: u64) -> bool {
        generate::keeps_values_small(index)
    }

    fn has_dictionary(&self) -> bool {
        self.dictionary.get().is_some_and(|it| !it.numbers.is_empty() || !it.words.is_empty())
    }
}

impl Counting<Case> for Described {
    fn most_cases(&self, size: usize) -> Option<f64> {
        // A user's generator is not told the size.
        let size = if self.has_own_generator() { size } else { self.max_size() };
        Some(census::most_cases(&self.description, size))
    }

    /// A user's generator may keep rules of its own, so no other cases are made beside it.
    fn all_cases(&self, size: usize) -> Option<Vec<Case>> {
        self.has_own_generator().then(|| census::all_cases(&self.description, size)).flatten()
    }
}
