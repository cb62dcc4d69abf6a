//! The keys of a problem, and the rules between them.

use std::path::{Path, PathBuf};
use std::time::Duration;

use dissent_engine::oracle::compare::Tokens;
use dissent_engine::runner::Limits;
use dissent_exec::{AllowedTokens, Convention, NamedFiles, Spec};
use serde::Deserialize;

use super::source::Source;
use super::values::{Checked, FileName, Files, Memory, Sentences, Small, Tolerance};
use crate::load::sample_files;

pub const NEEDLESS: &str = "a checker does all the comparing, so this would be ignored";

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct Keys {
    pub input: Option<Checked<String>>,
    like: Option<Checked<Files>>,
    pub statement: Option<Checked<String>>,
    unread: Option<Checked<Sentences>>,
    several_answers: Option<Checked<bool>>,
    reference: Option<Checked<Spec>>,
    solution: Option<Checked<Spec>>,
    pub small: Option<Checked<Small>>,
    pub time_limit: Option<Checked<Duration>>,
    pub memory_limit: Option<Checked<Memory>>,
    tolerance: Option<Checked<Tolerance>>,
    output: Option<Checked<AllowedTokens>>,
    checker: Option<Checked<Spec>>,
    checker_style: Option<Checked<Convention>>,
    interactor: Option<Checked<Spec>>,
    validator: Option<Checked<Spec>>,
    generator: Option<Checked<Spec>>,
    ignore_case: Option<Checked<bool>>,
    input_file: Option<Checked<FileName>>,
    output_file: Option<Checked<FileName>>,
    #[serde(skip)]
    pub read: Option<ReadKeys>,
}

/// What a statement has added to the keys.
#[derive(Clone)]
pub struct ReadKeys {
    pub statement: PathBuf,
    pub description: StatementsDescription,
    /// The keys on judging, as the flags that a user could have typed.
    pub flags: Vec<String>,
    /// Its samples, as far as `like` does not have them too.
    pub samples: Vec<PathBuf>,
}

/// What has become of the description that a statement gives.
#[derive(Clone, PartialEq)]
pub enum StatementsDescription {
    /// It is the key `input`.
    Used,
    /// A generator makes this problem's inputs, so the description gets a search of its own.
    BesideAGenerator(String),
    /// The statement gives none, or the user has written one.
    None,
}

/// All that the keys say besides the description.
pub struct Settings {
    /// The inputs of `like` and of the statement.
    pub samples: Vec<PathBuf>,
    pub read: Option<ReadKeys>,
    /// The rules that the description may leave out.
    pub unread: Vec<String>,
    pub is_unread_in_the_file: bool,
    /// The key `several-answers`, if it is set either way.
    pub several_answers: Option<bool>,
    pub has_a_file_or_statement: bool,
    pub reference: Option<Placed>,
    pub solution: Option<Placed>,
    pub has_small: bool,
    /// The limits for a solver.
    pub limits: Limits,
    pub files: NamedFiles,
    pub tokens: Tokens,
    /// The key `ignore-case`, if it is set either way.
    pub ignore_case: Option<bool>,
    pub absolute_tolerance: Option<f64>,
    /// Whether `tolerance` is set, to a number or to `false`.
    pub has_tolerance_key: bool,
    pub output: Option<AllowedTokens>,
    pub checker: Option<Placed>,
    pub checker_style: Convention,
    pub interactor: Option<Placed>,
    pub validator: Option<Placed>,
    pub generator: Option<Placed>,
    /// Whether `--generator ''` has left a generator out.
    pub is_without_its_generator: bool,
}

#[derive(Clone)]
pub struct Placed {
    pub spec: Spec,
    /// What its paths are relative to.
    pub folder: PathBuf,
}

impl Settings {
    /// The text of the statement's description, if a generator makes the inputs.
    pub fn description_beside_the_generator(&self) -> Option<&str> {
        match &self.read.as_ref()?.description {
            StatementsDescription::BesideAGenerator(text) => Some(text),
            StatementsDescription::Used | StatementsDescription::None => None,
        }
    }

    /// The statement, if the description was read from it.
    pub fn described_by(&self) -> Option<&Path> {
        let read = self.read.as_ref().filter(|read| read.description == StatementsDescription::Used)?;
        Some(&read.statement)
    }
}

impl Keys {
    /// The key that conflicts with another, and what is wrong with it.
    pub fn conflict(&self) -> Option<(&'static str, &'static str)> {
        match self {
            Self { input: None, like: None, small: Some(_), .. }
            | Self { input: None, generator: Some(_), small: Some(_), .. } => Some((
                "small",
                "only a description has names to limit; give an --input too, or have the generator make small cases",
            )),
            Self { checker: None, interactor: None, checker_style: Some(_), .. } => {
                Some(("checker-style", "there is no checker or interactor"))
            }
            Self { interactor: Some(_), .. } if self.idle_beside_an_interactor().is_some() => {
                self.idle_beside_an_interactor()
            }
            Self { checker: Some(_), tolerance: Some(_), .. } => Some(("tolerance", NEEDLESS)),
            Self { checker: Some(_), ignore_case: Some(Checked(true)), .. } => {
                Some(("ignore-case", NEEDLESS))
            }
            Self { interactor: None, input: None, unread: Some(_), .. } => {
                Some(("unread", "there is no description for it to be left out of"))
            }
            Self { input_file: Some(input), output_file: Some(output), .. } if input.0 == output.0 => {
                Some(("output-file", "this is the input's file too"))
            }
            _ => None,
        }
    }

    fn idle_beside_an_interactor(&self) -> Option<(&'static str, &'static str)> {
        const STREAMS: &str = "a solver talks to the interactor through its standard streams";
        const JUDGED: &str = "the interactor does the judging, so this would be ignored";
        let is_kattis = matches!(self.checker_style, Some(Checked(Convention::Kattis)));
        let idle = [
            (self.input_file.is_some(), "input-file", STREAMS),
            (self.output_file.is_some(), "output-file", STREAMS),
            (self.tolerance.is_some(), "tolerance", JUDGED),
            (self.output.is_some(), "output", JUDGED),
            (
                self.statement.is_some(),
                "statement",
                "an interactive problem's statement does not tell the interactor's input",
            ),
            (matches!(self.ignore_case, Some(Checked(true))), "ignore-case", JUDGED),
            (self.checker.is_some() && is_kattis, "checker", JUDGED),
            (self.reference.is_some() && self.checker.is_none(), "reference", JUDGED),
        ];
        idle.into_iter().find(|&(is_set, ..)| is_set).map(|(_, key, reason)| (key, reason))
    }

    /// The inputs of `like`.
    pub fn samples(&self, source: &Source) -> Result<Vec<PathBuf>, String> {
        let files = self.like.iter().flat_map(|Checked(Files(files))| files);
        sample_files(files.map(|file| source.folder_of("like").join(file)))
    }

    pub fn settings(&self, source: &Source) -> Result<Settings, String> {
        let placed = |key: &str, spec: &Option<Checked<Spec>>| {
            spec.as_ref()
                .map(|Checked(spec)| Placed { spec: spec.clone(), folder: source.folder_of(key).to_owned() })
        };
        let name =
            |file: &Option<Checked<FileName>>| file.as_ref().map(|Checked(FileName(name))| name.clone());
        let memory = self.memory_limit.as_ref().map(|Checked(Memory(bytes))| *bytes);
        Ok(Settings {
            samples: [
                self.samples(source)?,
                self.read.as_ref().map_or(Vec::new(), |read| read.samples.clone()),
            ]
            .concat(),
            read: self.read.clone(),
            is_unread_in_the_file: source.is_from_the_file("unread"),
            unread: self
                .unread
                .as_ref()
                .map_or(Vec::new(), |Checked(Sentences(sentences))| sentences.clone()),
            several_answers: self.several_answers.as_ref().map(|Checked(is_set)| *is_set),
            has_a_file_or_statement: self.read.is_some() || source.has_a_file(),
            reference: placed("reference", &self.reference),
            solution: placed("solution", &self.solution),
            has_small: self.small.is_some(),
            limits: Limits::default().with(self.time_limit.as_ref().map(|time| time.0), memory),
            files: NamedFiles {
                input: name(&self.input_file),
                output: name(&self.output_file),
                are_optional: false,
            },
            tokens: Tokens {
                tolerance: if let Some(Checked(Tolerance::AbsoluteOrRelative(error))) = self.tolerance {
                    Some(error)
                } else {
                    None
                },
                ignore_case: matches!(self.ignore_case, Some(Checked(true))),
            },
            ignore_case: self.ignore_case.as_ref().map(|Checked(is_set)| *is_set),
            absolute_tolerance: if let Some(Checked(Tolerance::Absolute(error))) = self.tolerance {
                Some(error)
            } else {
                None
            },
            has_tolerance_key: self.tolerance.is_some(),
            output: self.output.as_ref().map(|Checked(allowed)| allowed.clone()),
            checker: placed("checker", &self.checker),
            checker_style: self.checker_style.as_ref().map(|style| style.0).unwrap_or_default(),
            interactor: placed("interactor", &self.interactor),
            validator: placed("validator", &self.validator),
            generator: placed("generator", &self.generator),
            is_without_its_generator: source.leaves_out("generator"),
        })
    }
}
