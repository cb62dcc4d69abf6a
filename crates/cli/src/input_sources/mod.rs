//! Where a command's inputs come from. A generator seldom reaches the limits of the statement beside it, so a problem with
//! both has two sources, each with its own space and corpus. They are searched one after the other.

mod implied_rules;

use std::time::Duration;

use dissent_engine::store::Corpus;
use dissent_engine::verdict::{Doubt, Verdict};
use dissent_engine::work::interrupted;

use crate::last_input::{self, LAST_INPUT};
use crate::load::{AnyBuiltIn, AnySubject, Naming, Opening, UserDefined, with_subject};
use crate::options::Reporting;
use crate::report::{InputsFrom, Section};
use crate::session::announce;

/// A problem with inputs from one space.
pub struct InputSource {
    pub naming: Naming,
    pub subject: AnySubject,
    /// Which one it is, if its problem has two.
    inputs_from: Option<InputsFrom>,
}

pub struct InputSources {
    pub all: Vec<InputSource>,
    /// This is false if the sources are the two built-in problems.
    are_of_one_problem: bool,
}

/// What the search of one source is given.
pub struct SourceSearch<'a> {
    pub source: &'a InputSource,
    pub reporting: &'a Reporting,
    /// Its share of the command's time.
    pub time: Option<Duration>,
}

impl InputSource {
    pub fn open(naming: Naming, opening: &Opening) -> Result<Self, String> {
        Ok(Self { subject: AnySubject::open(&naming, opening)?, naming, inputs_from: None })
    }

    fn named(self, inputs_from: InputsFrom) -> Self {
        Self { inputs_from: Some(inputs_from), ..self }
    }

    pub fn user_defined(&self) -> Option<&dyn UserDefined> {
        with_subject!(&self.subject, |subject| subject.user_defined())
    }

    pub fn corpus(&self, reporting: &Reporting) -> Corpus {
        with_subject!(&self.subject, |subject| subject.corpus(reporting.corpus.as_deref()))
    }

    /// Whether its corpus has `last.in`, as a finding or as an input that was shrunk by a guess.
    pub fn has_saved_the_last_input(&self, reporting: &Reporting) -> bool {
        let corpus = self.corpus(reporting);
        last_input::read(&corpus, LAST_INPUT)
            .is_some_and(|input| [corpus.guessed(), corpus].iter().any(|it| it.path_of(&input).exists()))
    }
}

impl InputSources {
    pub fn open(naming: Naming, opening: &Opening) -> Result<Self, String> {
        let source = InputSource::open(naming, opening)?;
        let all = if source.user_defined().is_some_and(UserDefined::has_a_description_beside_its_generator) {
            let statement = InputSource::open(source.naming.leaving_out("generator"), opening)?;
            vec![source.named(InputsFrom::Generator), statement.named(InputsFrom::Statement)]
        } else {
            vec![source]
        };
        Ok(Self { all, are_of_one_problem: true })
    }

    /// The sources of the problem that is named, or else both built-in problems.
    pub fn named_or_built_in(naming: Naming, opening: &Opening) -> Result<Self, String> {
        if !naming.is_empty() {
            return Self::open(naming, opening);
        }
        let all = AnyBuiltIn::ALL.map(|any| InputSource::open(Naming::of(any.name()), opening));
        Ok(Self { all: all.into_iter().collect::<Result<_, _>>()?, are_of_one_problem: false })
    }

    /// The source that knows the most about the problem's format and limits.
    pub fn best_described(&self) -> &InputSource {
        &self.all[self.all.len() - 1]
    }

    /// Searches one source after another. A problem's further source is left out once the verdict is `stop_at` or worse.
    pub fn search(
        &self,
        reporting: &Reporting,
        time: Option<Duration>,
        stop_at: Verdict,
        mut search: impl FnMut(SourceSearch) -> Result<Vec<Section>, String>,
    ) -> Result<Vec<Section>, String> {
        announce(self.best_described().user_defined(), reporting)?;
        let reporting = &reporting.after_the_announcement();
        let mut sources = Vec::from_iter(&self.all);
        // After an edit, the user wants to know first whether the input that failed last is fixed.
        sources.sort_by_cached_key(|source| !source.has_saved_the_last_input(reporting));
        let time = time.map(|time| time / sources.len() as u32);
        let generator = self.all.iter().find(|source| source.inputs_from == Some(InputsFrom::Generator));

        let mut sections: Vec<Section> = Vec::new();
        for source in sources {
            if interrupted() {
                let first = sections.first_mut().ok_or("interrupted before anything was run")?;
                first.results.add_doubt(Doubt::interrupted());
                break;
            }
            match search(SourceSearch { source, reporting, time }) {
                Ok(more) => sections
                    .extend(more.into_iter().map(|section| section.with_inputs_from(source.inputs_from))),
                // What an earlier source has found is still reported.
                Err(error) => match sections.last_mut() {
                    Some(earlier) => earlier
                        .results
                        .errors
                        .push(format!("the next search could not be made: {error}").into()),
                    None => return Err(error),
                },
            }
            let settles_it = |section: &Section| {
                section.verdict() >= stop_at
                    && !generator.is_some_and(|it| implied_rules::depends_on(it, section))
            };
            if self.are_of_one_problem && sections.iter().any(settles_it) {
                break;
            }
        }
        if let Some(generator) = generator {
            implied_rules::doubt_findings(generator, &mut sections);
            drop_repeated_doubts(&mut sections);
        }
        Ok(sections)
    }
}

/// Both searches of a problem may raise a doubt in the same words, and one remedy settles both.
fn drop_repeated_doubts(sections: &mut [Section]) {
    let mut earlier = Vec::new();
    for doubts in sections.iter_mut().map(|section| &mut section.results.doubts) {
        doubts.retain(|doubt| !earlier.contains(&doubt.diagnostic));
        earlier.extend(doubts.iter().map(|doubt| doubt.diagnostic.clone()));
    }
}
