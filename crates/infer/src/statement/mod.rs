//! A description, read from a problem's statement in English.
//!
//! The markup becomes `text`, and that `passages` of sentences. Each sentence gives `facts`, by tables of phrases. The
//! `layout` is the input's lines, and the `description` gives their fields the facts as rules. Whatever a step cannot use
//! is reported as unread. A rule can still be missed where no word marks it as one, as in a story or a subtask.

mod description;
mod facts;
mod judging;
mod layout;
mod passages;
mod replacements;
mod sentence;
mod text;

use std::collections::BTreeSet;
use std::fmt;

pub use judging::Judging;
pub use text::{Markup, Sample};

use self::description::Written;
use self::passages::{Passages, Section};
use self::text::Sections;
use crate::learn::{Generalization, WorkLimit, fitted};

pub struct Statement {
    pub description: Result<ReadDescription, Undescribed>,
    /// The samples that the statement itself shows.
    pub samples: Vec<Sample>,
    pub judging: Judging,
}

pub struct ReadDescription {
    /// The text, in the language of a problem file's `input`. It accepts every sample.
    pub text: String,
    /// The sentences about the input that it may not keep to, and notes of what had to be guessed.
    pub unread: Vec<String>,
    /// Those of them that were understood and are left out, as when a sample contradicts one.
    pub unused: Vec<String>,
    /// Whether the statement and the samples agree on the format. If not, a note among `unread` says so.
    pub is_format_sure: bool,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Undescribed {
    NoInputSection,
    Interactive,
    /// The sentences tell no format, and there is no sample to learn one from.
    NoSample,
    /// The samples fit neither the statement nor each other.
    NoFormat,
}

/// A statement is beyond [`Statement::MOST_BYTES`] or [`Statement::MOST_TEXT`], or has too many samples.
#[derive(Debug, PartialEq, Eq)]
pub struct TooLarge;

const UNCHECKED_FORMAT: &str =
    "The format is a guess, since the statement's could not be read or the samples do not show all of it.";
const FORMAT_WITHOUT_SAMPLES: &str =
    "The format is a guess, since there is no sample to check it by. Add one to the statement.";

impl Statement {
    /// The most that a statement's file may hold. A saved page is mostly scripts and menus.
    pub const MOST_BYTES: usize = 2 << 20;
    /// The most text that it may have, without its markup and its samples.
    pub const MOST_TEXT: usize = 32 << 10;

    /// Reads a statement. `inputs` are samples besides its own.
    pub fn read(source: &str, markup: Markup, inputs: &[&str]) -> Result<Self, TooLarge> {
        let sections = (source.len() <= Self::MOST_BYTES).then(|| text::sections_of(source, markup));
        let sections = sections
            .filter(|it| it.text_size() <= Self::MOST_TEXT && it.samples.len() <= Sections::MOST_SAMPLES)
            .ok_or(TooLarge)?;
        let passages = Passages::of(&sections, markup);
        let judging = Judging::of(&passages, &sections.samples);
        let inputs =
            Vec::from_iter(sections.samples.iter().map(|it| it.input.as_str()).chain(inputs.iter().copied()));
        let description = match described(&passages, &inputs) {
            _ if judging.is_interactive => Err(Undescribed::Interactive),
            _ if sections.input.is_empty() => Err(Undescribed::NoInputSection),
            description => description.map_or_else(|| guessed(&passages, &inputs), Ok),
        };
        Ok(Self { description, judging, samples: sections.samples })
    }
}

impl fmt::Display for Undescribed {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::NoInputSection => {
                "no section is headed \"Input\"; the statement has to be in English, with its headings"
            }
            Self::Interactive => {
                "the problem is interactive, so the statement does not tell what its input is"
            }
            Self::NoSample => "the input's format could not be read, and there is no sample to learn it from",
            Self::NoFormat => "no format fits both the statement and its samples",
        })
    }
}

impl fmt::Display for TooLarge {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (file, text) = (Statement::MOST_BYTES >> 20, Statement::MOST_TEXT >> 10);
        write!(
            formatter,
            "a statement may have {file} MiB, of which {text} KiB are text, and {} samples; keep only the one problem in it",
            Sections::MOST_SAMPLES
        )
    }
}

/// The description that the sentences give.
fn described(passages: &Passages, samples: &[&str]) -> Option<ReadDescription> {
    let (layout, is_format_sure) = layout::layout_of(passages, samples)?;
    let (stated, mut unread) = facts::of_a_statement(passages);
    unread.extend(facts::possible_rules_in_the_story(passages, layout.has_query_forms()));
    unread.extend(facts::promises_of_an_answer(passages));
    let Written { text, unused, guesses } = description::written(&layout, passages, &stated, samples)?;
    let text_of = |&number: &usize| passages.sentences[number].1.text.clone();
    let sentences = unread.union(&unused).map(text_of);
    let guesses =
        guesses.iter().map(|guess| format!("Not stated, and so guessed from the samples: {guess}."));
    let format = if samples.is_empty() { FORMAT_WITHOUT_SAMPLES } else { UNCHECKED_FORMAT };
    let entries = (!is_format_sure).then(|| format.to_owned()).into_iter().chain(sentences).chain(guesses);
    let mut seen = BTreeSet::new();
    Some(ReadDescription {
        text,
        unread: entries.filter(|entry| seen.insert(entry.clone())).collect(),
        unused: unused.iter().map(text_of).collect(),
        is_format_sure,
    })
}

/// The description that the samples alone give, with all that the statement says of the input unread.
fn guessed(passages: &Passages, samples: &[&str]) -> Result<ReadDescription, Undescribed> {
    if samples.is_empty() {
        return Err(Undescribed::NoSample);
    }
    let learned =
        fitted(samples, Generalization::Rounded, WorkLimit::Brief).map_err(|_| Undescribed::NoFormat)?;
    let sentences =
        [Section::Constraints, Section::Input].into_iter().flat_map(|section| passages.within(section));
    let unread =
        [UNCHECKED_FORMAT.to_owned()].into_iter().chain(sentences.map(|(_, sentence)| sentence.text.clone()));
    Ok(ReadDescription {
        text: learned.text,
        unread: unread.collect(),
        unused: Vec::new(),
        is_format_sure: false,
    })
}
