//! A description as a [`Space`], with each capability that it has.

use std::convert::Infallible;
use std::sync::Arc;

use dissent_engine::space::{
    Capabilities, Choices, Counting, FileFormat, FileLimits, GeneratorKind, Layout, Scaling, Shrinker, Space,
    Tactics, Ticket, ValueProfile, Values, Weight, generated, printed_cases, read_all, write_all,
};
use dissent_engine::text::{ReadError, Reader};
use dissent_engine::work::Halt;

use super::case::Spelling;
use super::generate::{self, Brief};
use super::{census, read, shrink, stretch, write};
use crate::{Case, Described, Maker, Pattern};

impl Described {
    fn drawn(&self, witness: &Case, choices: &mut Choices, size: usize, brief: Brief) -> Case {
        generate::generate(&self.description, choices, size, brief).unwrap_or_else(|| witness.clone())
    }

    fn has_own_generator(&self) -> bool {
        matches!(self.maker, Maker::Own { .. })
    }
}

impl Space for Described {
    type Case = Case;
    /// Only programs answer, so there is no type of answer.
    type Answer = Infallible;
    type Made = ();

    fn max_size(&self) -> usize {
        self.description.max_size()
    }

    fn size(&self, case: &Case) -> usize {
        case.summary().size
    }

    fn bulk(&self, case: &Case) -> usize {
        case.value_count()
    }

    fn generate_into(&self, choices: &mut Choices, size: usize, cases: &mut Vec<Case>) -> Result<(), Halt> {
        match &self.maker {
            Maker::Own { witness } => {
                let brief = Brief::grown(choices.one_in(3), choices);
                cases.push(self.drawn(witness, choices, size, brief));
            }
            Maker::Users(script) => cases.extend(printed_cases(&**script, self, choices)?),
        }
        Ok(())
    }

    fn generate_at(&self, ticket: Ticket, seed: u64, cases: &mut Vec<Case>) -> Result<(), Halt> {
        let choices = &mut Choices::seeded(seed, ticket.index);
        let Maker::Own { witness } = &self.maker else {
            return self.generate_into(choices, ticket.size, cases);
        };
        let brief = match ticket.is_inspired {
            true => Brief { mentions: self.mentions.get(), ..Brief::default() },
            false => Brief::for_case(ticket.index, choices),
        };
        cases.push(self.drawn(witness, choices, ticket.size, brief));
        Ok(())
    }

    fn generator(&self) -> GeneratorKind<'_> {
        match &self.maker {
            Maker::Own { .. } => GeneratorKind::Described { version: generate::VERSION },
            Maker::Users(script) => GeneratorKind::Program(&**script),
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
        let constants = self.mentions.get().map_or(&[][..], |mentions| &mentions.numbers);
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
        if self.has_own_generator() { stretch::dimensions(&self.description) } else { Vec::new() }
    }

    fn hard_shapes(&self) -> usize {
        if self.has_own_generator() { Pattern::hardest(&self.description).len() } else { 0 }
    }

    fn scaled(
        &self,
        choices: &mut Choices,
        sizes: &[usize],
        profile: ValueProfile,
    ) -> Result<Option<Case>, Halt> {
        if self.has_own_generator() {
            return Ok(stretch::stretched(&self.description, choices, sizes, profile));
        }
        let largest = generated(self, choices, 1)?.into_iter().max_by_key(Case::value_count);
        Ok(largest.map(|case| case.spelled(None)))
    }
}

impl Values<Case> for Described {
    fn magnitude(&self, case: &Case) -> u32 {
        case.summary().magnitude
    }

    fn is_small(&self, case: &Case) -> bool {
        case.summary().is_small
    }

    fn is_tiny(&self, case: &Case) -> bool {
        case.summary().is_tiny
    }

    fn simplest(&self, case: &Case) -> Option<Case> {
        shrink::plainest(&self.description, case)
    }
}

impl Tactics for Described {
    fn keeps_values_small(&self, index: u64) -> bool {
        generate::keeps_values_small(index)
    }

    fn has_dictionary(&self) -> bool {
        self.mentions.get().is_some_and(|it| !it.numbers.is_empty() || !it.words.is_empty())
    }
}

impl Counting<Case> for Described {
    fn most_cases(&self, size: usize) -> Option<f64> {
        // A user's generator is not told the size.
        let size = if self.has_own_generator() { size } else { self.max_size() };
        Some(census::most_cases(&self.description, size))
    }
}
