//! The inputs that a description allows: generated, read, written and shrunk by one walk over it.

mod ambiguity;
mod arithmetic;
mod case;
mod census;
mod components;
mod every;
mod filler;
mod fit;
mod generate;
mod language;
mod learn;
mod mentions;
mod mutate;
mod packed;
mod read;
mod repair;
mod shapes;
mod shrink;
mod slot;
mod stretch;
mod walk;
mod write;

use std::convert::Infallible;
use std::sync::{Arc, OnceLock};

pub use case::Case;
pub use every::{Enumerator, Estimate, Horizon, Part, Shell};
pub use language::Description;
pub use learn::{Learned, Stance, StrayLine, Unlearned, learn, widened};
pub use mentions::Mentions;
pub use mutate::Mutation;
pub use shapes::Pattern;

use self::case::Spelling;
use self::generate::Brief;
use super::script::{REPETITION_HINT, Script, printed_cases};
use super::{Choices, FileLimits, Layout, Shrinker, Space, Stretch, Ticket, Weight, read_all, write_all};
use crate::text::{ReadError, Reader};
use crate::work::Halt;

pub struct Described {
    description: Description,
    maker: Maker,
    mentions: OnceLock<Mentions>,
    fillers: Vec<Case>,
}

enum Maker {
    Own {
        /// A legal case, for when no other turns up.
        witness: Case,
    },
    /// It may well meet conditions that random values never would.
    Users(Arc<dyn Script>),
}

impl Described {
    /// Fails if no input seems to fit the description.
    pub fn new(mut description: Description) -> Result<Self, ReadError> {
        let mut witness = generate::witness(&mut description)?;
        let fillers = filler::install(&mut description, &witness);
        if filler::are_needed(&description) {
            witness = filler::witness_among(&description, &fillers)?;
        }
        let warning = ambiguity::warning(&description);
        description.warnings.extend(warning);
        Ok(Self { description, maker: Maker::Own { witness }, mentions: OnceLock::new(), fillers })
    }

    pub fn with_script(mut description: Description, script: Arc<dyn Script>) -> Self {
        let witness =
            filler::are_needed(&description).then(|| generate::witness(&mut description).ok()).flatten();
        let fillers = witness.map_or(Vec::new(), |witness| filler::install(&mut description, &witness));
        Self { description, maker: Maker::Users(script), mentions: OnceLock::new(), fillers }
    }

    /// The name of a signed sum for which some legal cases may never be drawn or enumerated, for want of a filler.
    pub fn sum_that_may_hide_cases(&self) -> Option<&str> {
        filler::inexact_sum(&self.description)
    }

    /// What is legal, and may not be what its writer meant.
    pub fn warnings(&self) -> &[ReadError] {
        &self.description.warnings
    }

    pub fn description(&self) -> &Description {
        &self.description
    }

    pub fn enumerator(&self) -> Enumerator<'_> {
        Enumerator::new(&self.description)
    }

    /// Nothing, if the edit cannot be mended or changes nothing.
    pub fn mutated(&self, mutation: &Mutation, choices: &mut Choices) -> Option<Case> {
        mutate::mutated(&self.description, mutation, choices)
    }

    fn drawn(&self, witness: &Case, choices: &mut Choices, size: usize, brief: Brief) -> Case {
        generate::generate(&self.description, choices, size, brief).unwrap_or_else(|| witness.clone())
    }

    fn has_own_generator(&self) -> bool {
        matches!(self.maker, Maker::Own { .. })
    }
}

impl Space for Described {
    type Case = Case;
    /// Only programs answer.
    type Answer = Infallible;
    type Made = ();

    fn max_size(&self) -> usize {
        self.description.max_size()
    }

    fn size(&self, case: &Case) -> usize {
        case.summary().size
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

    fn redeem(&self, ticket: Ticket, seed: u64, cases: &mut Vec<Case>) -> Result<(), Halt> {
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

    /// A user's generator is given the same seeds as ever.
    fn generator_version(&self) -> u32 {
        if self.has_own_generator() { generate::VERSION } else { 1 }
    }

    fn has_steady_ids(&self) -> bool {
        match &self.maker {
            Maker::Own { .. } => true,
            Maker::Users(script) => script.heeds_its_seed(),
        }
    }

    fn take_hints(&self, sources: &[String]) {
        self.mentions.get_or_init(|| Mentions::in_sources(sources));
    }

    fn has_hints(&self) -> bool {
        self.has_own_generator()
            && self.mentions.get().is_some_and(|it| !it.numbers.is_empty() || !it.words.is_empty())
    }

    fn has_bands(&self) -> bool {
        self.has_own_generator()
    }

    fn keeps_values_small(&self, index: u64) -> bool {
        generate::keeps_values_small(index)
    }

    fn hard_shapes(&self) -> usize {
        if self.has_own_generator() { Pattern::hardest(&self.description).len() } else { 0 }
    }

    fn repetition_hint(&self) -> &'static str {
        REPETITION_HINT
    }

    fn read(&self, reader: &mut Reader) -> Result<Case, ReadError> {
        read::read_writable(&self.description, reader)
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

    fn write(&self, case: &Case, text: &mut String) {
        write::write(&self.description, case, text);
    }

    fn layout(&self) -> Layout {
        self.description.layout.clone()
    }

    fn has_whole_lines(&self) -> bool {
        self.description.reading.has_lines
    }

    fn file_limits(&self) -> FileLimits {
        self.description.limits.clone()
    }

    fn loads(&self, case: &Case) -> Vec<i128> {
        case.loads()
    }

    fn bulk(&self, case: &Case) -> usize {
        case.value_count()
    }

    fn magnitude(&self, case: &Case) -> u32 {
        case.summary().magnitude
    }

    fn is_small(&self, case: &Case) -> bool {
        case.summary().is_small
    }

    fn is_tiny(&self, case: &Case) -> bool {
        case.summary().is_tiny
    }

    fn plainest(&self, case: &Case) -> Option<Case> {
        shrink::plainest(&self.description, case)
    }

    fn fillers(&self) -> &[Case] {
        &self.fillers
    }

    fn most_cases(&self, size: usize) -> Option<f64> {
        Some(census::most_cases(
            &self.description,
            if self.has_own_generator() { size } else { self.max_size() },
        ))
    }

    /// A user's generator may keep rules of its own, so only its cases are used, and only their number grows.
    fn dimensions(&self) -> Option<Vec<usize>> {
        match self.maker {
            Maker::Own { .. } => Some(stretch::dimensions(&self.description)),
            Maker::Users(_) => self.description.limits.is_bounded().then(Vec::new),
        }
    }

    fn stretched(&self, choices: &mut Choices, stretch: Stretch) -> Result<Option<Case>, Halt> {
        Ok(match self.maker {
            Maker::Own { .. } => stretch::stretched(&self.description, choices, stretch),
            Maker::Users(_) => {
                let largest = self.generated(choices, 1)?.into_iter().max_by_key(Case::value_count);
                largest.map(|case| case.spelled(None))
            }
        })
    }

    fn weight(&self, case: &Case) -> Weight {
        shrink::weight(&self.description, case)
    }

    fn shrink(&self, shrinker: &mut Shrinker<Case>) {
        let constants = self.mentions.get().map_or(&[][..], |mentions| &mentions.numbers);
        shrinker.repeat(|shrinker| shrink::moves(&self.description, constants, shrinker));
    }
}
