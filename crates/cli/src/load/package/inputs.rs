//! A package's space: the user's description or generator, or else what its stored tests and validators teach.

use std::path::PathBuf;
use std::sync::Arc;

use dissent_engine::oracle::{Basis, Legality};
use dissent_engine::space::read_all;
use dissent_exec::Validator;
use dissent_format::Described;
use dissent_infer::{Learned, Opaque};
use dissent_packages::tidy_text_of;

use super::learning::{edits_of, learned_description, probes, seen_ranges};
use super::statement::by_its_statement;
use super::{Inputs, OpenPackage, Packaged};
use crate::load::naming::Opening;
use crate::load::problem_file::{Opened, ProblemFile};
use crate::load::{GuessSource, UserDefined, UserSpace};

/// The bytes to learn from: of the smallest tests, which show the structure, and of the largest, which show the limits.
const SMALL_BYTES: u64 = 2 << 20;
const LARGE_BYTES: u64 = 12 << 20;
const ADVICE: &str = "write `input` or `generator` in a problem.toml in the package";

pub enum AnyPackage {
    Described(Box<Packaged<Described>>),
    Opaque(Box<Packaged<Opaque>>),
}

pub fn with_inputs(mut open_package: OpenPackage, opening: &Opening) -> Result<AnyPackage, String> {
    let examples = stored_inputs(&open_package)?;
    let validators = open_package.judges.validators()?;
    let is_validated = validators.complete().is_some();
    let validator = validators.of_new_inputs.clone();
    let has_validator = validator.is_some();
    let unless_validated =
        |legality| Legality { has_validator, ..if is_validated { Legality::STATED } else { legality } };
    match open_package.overrides.inputs.take() {
        Some(Opened::Described(file)) => {
            return Ok(AnyPackage::Described(as_stated(*file, open_package, examples, unless_validated)));
        }
        Some(Opened::Opaque(file)) => {
            return Ok(AnyPackage::Opaque(as_stated(*file, open_package, examples, unless_validated)));
        }
        None => {}
    }
    if let Some((space, inputs)) =
        (!has_validator).then(|| by_its_statement(&open_package, &examples)).flatten()
    {
        return Ok(AnyPackage::Described(Box::new(Packaged { space, open_package, inputs })));
    }
    let legality =
        unless_validated(Legality { generated: Basis::Guessed, edited: Basis::Guessed, has_validator });
    let edits = edits_of(&examples, &open_package);
    let validator = validator.as_ref();
    let probes = validator.map(|it| probes(it, edits.clone())).unwrap_or_default();
    let saved = saved_inputs(&open_package, opening, validator);
    let learned = learned_description(&examples, &probes, &saved, validator);
    let mut inputs = Inputs::undescribed(legality, examples);
    match learned {
        Ok(Learned { text, space }) => {
            inputs.description = text;
            inputs.probes = probes;
            inputs.source = Some(GuessSource::Examples("the stored tests"));
            let seen = (!is_validated).then(|| seen_ranges(&inputs.examples)).flatten();
            let space = space.with_seen_ranges(seen);
            Ok(AnyPackage::Described(Box::new(Packaged { space, open_package, inputs })))
        }
        Err(why) if has_validator && !edits.examples.is_empty() => {
            inputs.warnings.push(format!("{why}, so they are only edited, token by token; {ADVICE}"));
            Ok(AnyPackage::Opaque(Box::new(Packaged {
                space: Opaque::new(Arc::new(edits)),
                open_package,
                inputs,
            })))
        }
        Err(why) => Err(format!("{why}; {ADVICE}")),
    }
}

fn as_stated<S: UserSpace>(
    file: ProblemFile<S>,
    open_package: OpenPackage,
    examples: Vec<String>,
    unless_validated: impl Fn(Legality) -> Legality,
) -> Box<Packaged<S>> {
    let legality = unless_validated(file.legality());
    let mut warnings = file.warnings();
    let (space, description) = file.into_inputs();
    let first_error = examples.iter().find_map(|text| read_all(&space, text.as_bytes()).err());
    warnings.extend(
        first_error.map(|error| {
            format!("`input` does not take every stored test, so it may be too narrow: {error}")
        }),
    );
    let inputs = Inputs { description, warnings, ..Inputs::undescribed(legality, examples) };
    Box::new(Packaged { space, open_package, inputs })
}

/// The stored inputs, each once and the smallest first, with any that the user has named.
fn stored_inputs(open_package: &OpenPackage) -> Result<Vec<String>, String> {
    let measured = |path: &PathBuf| Some((path.metadata().ok()?.len(), path.canonicalize().ok()?));
    let has_validator = open_package.judges.validators()?.of_new_inputs.is_some();
    let counted = open_package.package.tests.iter().filter(|test| test.counts || has_validator);
    let mut files: Vec<(u64, PathBuf)> = counted.filter_map(|test| measured(&test.input)).collect();
    files.sort();
    files.dedup();
    let smallest = taken_within(SMALL_BYTES, files.iter()).len().max(1).min(files.len());
    let (small, others) = files.split_at(smallest);
    let paths = small.iter().chain(taken_within(LARGE_BYTES, others.iter().rev()).into_iter().rev());
    let mut texts: Vec<String> = paths.map(|(_, path)| tidy_text_of(path)).collect::<Result<_, _>>()?;
    texts.extend(open_package.overrides.samples.clone());
    texts.retain(|text| !text.trim().is_empty());
    Ok(texts)
}

/// The files, in order, that each still fit in `room` bytes.
fn taken_within<'f>(
    mut room: u64,
    files: impl Iterator<Item = &'f (u64, PathBuf)>,
) -> Vec<&'f (u64, PathBuf)> {
    let mut taken = Vec::new();
    for file @ (bytes, _) in files {
        if let Some(rest) = room.checked_sub(*bytes) {
            room = rest;
            taken.push(file);
        }
    }
    taken
}

/// The findings of earlier runs, which a new description has to take too.
fn saved_inputs(open_package: &OpenPackage, opening: &Opening, validator: Option<&Validator>) -> Vec<String> {
    let corpus = open_package.corpus(opening.corpus.as_deref());
    let is_legal = |text: &String| validator.is_none_or(|it| it.admit(text).is_ok());
    corpus
        .entries()
        .unwrap_or_default()
        .iter()
        .flat_map(|entry| tidy_text_of(&entry.path))
        .filter(is_legal)
        .collect()
}
