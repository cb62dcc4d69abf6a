//! A package's space: the user's description or generator, or else what its stored tests and validators teach.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use dissent_engine::oracle::{Basis, Legality};
use dissent_engine::runner::Mode;
use dissent_engine::space::{Choices, read_all};
use dissent_engine::work::Deadline;
use dissent_exec::Validator;
use dissent_format::{Described, Dictionary};
use dissent_infer::{Edits, Generalization, Learned, Opaque, Unlearned, learn, narrowed, widened};
use dissent_packages::tidy_text_of;

use super::statement::by_its_statement;
use super::{Inputs, OpenPackage, Packaged};
use crate::load::naming::Opening;
use crate::load::problem_file::{Opened, ProblemFile};
use crate::load::{GuessSource, UserDefined, UserSpace};

/// The bytes to learn from: of the smallest tests, which show the structure, and of the largest, which show the limits.
const SMALL_BYTES: u64 = 2 << 20;
const LARGE_BYTES: u64 = 12 << 20;
/// Edits are put to the validators in this many rounds, each of which builds on the last.
const ROUNDS: u64 = 6;
const PROBES_TO_A_ROUND: usize = 80;
const LONGEST_PROBED: usize = 20_000;
/// Only a validator that is slow to start meets this limit.
const PROBING_TIME: Duration = Duration::from_secs(4);
/// This many tests may be left out as odd, such as a sample with a blank line.
const MOST_ODD_TESTS: usize = 3;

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

const ADVICE: &str = "write `input` or `generator` in a problem.toml in the package";

fn as_stated<S: UserSpace>(
    file: ProblemFile<S>,
    open_package: OpenPackage,
    examples: Vec<String>,
    unless_validated: impl Fn(Legality) -> Legality,
) -> Box<Packaged<S>> {
    let legality = unless_validated(file.legality());
    let mut warnings = file.warnings();
    let (space, description) = file.into_inputs();
    let stray_line = examples.iter().find_map(|text| read_all(&space, text.as_bytes()).err());
    warnings.extend(
        stray_line.map(|error| {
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

/// Reads each file that still fits in the byte limit.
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

fn edits_of(examples: &[String], open_package: &OpenPackage) -> Edits {
    let package = &open_package.package;
    let arguments =
        package.groups.iter().flat_map(|group| group.validator_arguments.iter().flatten().flatten().cloned());
    let sources: Vec<String> =
        package.validators.iter().flat_map(|it| it.sources()).chain(arguments).collect();
    let small = examples.iter().enumerate().filter(|(at, text)| *at == 0 || text.len() <= LONGEST_PROBED);
    Edits {
        examples: small.map(|(_, text)| text.clone()).collect(),
        constants: Dictionary::in_sources(&sources).numbers,
    }
}

/// Edited tests that the validators accept. They refute the rules and limits that the stored ones keep by chance.
fn probes(validator: &Validator, mut edits: Edits) -> Vec<String> {
    edits.examples.retain(|text| text.len() <= LONGEST_PROBED);
    let stored = edits.examples.len();
    let deadline = Deadline::after(PROBING_TIME);
    if stored == 0 {
        return Vec::new();
    }
    for round in 0..ROUNDS {
        let choices = &mut Choices::seeded(0, round);
        let drawn: Vec<String> = (0..PROBES_TO_A_ROUND).map(|_| edits.draw(choices)).collect();
        let mut unasked = &Vec::from_iter(drawn.iter().map(String::as_str))[..];
        while !unasked.is_empty() && !deadline.has_passed() {
            let verdicts = validator.verdicts(unasked, Mode::Speculative);
            let legal = unasked
                .iter()
                .zip(&verdicts)
                .filter(|(text, verdict)| verdict.is_ok() && text.len() <= LONGEST_PROBED);
            for (&text, _) in legal {
                if !edits.examples.iter().any(|known| known == text) {
                    edits.examples.push(text.to_owned());
                }
            }
            unasked = &unasked[verdicts.len()..];
        }
    }
    without_odd_ones(edits.examples, stored)
}

/// The texts from `first` on. A lax validator lets through some that have lost their structure, and those are left out.
fn without_odd_ones(mut texts: Vec<String>, first: usize) -> Vec<String> {
    for _ in 0..PROBES_TO_A_ROUND {
        match learn(&Vec::from_iter(texts.iter().map(String::as_str)), Generalization::Rounded) {
            Err(Unlearned::StrayLine(stray_line)) if stray_line.example >= first => {
                texts.remove(stray_line.example);
            }
            _ => break,
        }
    }
    texts.split_off(first)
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

/// Learns a description. The saved inputs are left out unless they have to be, so that the description stays the same.
fn learned_description(
    examples: &[String],
    probes: &[String],
    saved: &[String],
    validator: Option<&Validator>,
) -> Result<Learned, String> {
    let from = |lists: &[&[String]]| {
        let mut texts: Vec<&str> = lists.iter().copied().flatten().map(String::as_str).collect();
        let learned = despite_odd_tests(&mut texts, Generalization::Rounded)?;
        Ok::<_, String>(with_limits_of(validator, learned, &texts))
    };
    let learned = from(&[examples, probes])
        .or_else(|why| if probes.is_empty() { Err(why) } else { from(&[examples]) })?;
    if saved.iter().all(|text| read_all(&learned.space, text.as_bytes()).is_ok()) {
        return Ok(learned);
    }
    Ok(from(&[examples, probes, saved]).or_else(|_| from(&[examples, saved])).unwrap_or(learned))
}

fn with_limits_of(validator: Option<&Validator>, learned: Learned, examples: &[&str]) -> Learned {
    let Some(validator) = validator else { return learned };
    let asking_until = |deadline: Deadline| {
        move |text: &str| {
            !deadline.has_passed() && validator.verdicts(&[text], Mode::Speculative).iter().all(Result::is_ok)
        }
    };
    // What was not asked in time has been taken for illegal, and must not lower a limit.
    let deadline = Deadline::after(PROBING_TIME);
    let narrower = narrowed(&learned, examples, &asking_until(deadline)).filter(|_| !deadline.has_passed());
    let learned = narrower.unwrap_or(learned);
    widened(learned, &asking_until(Deadline::after(PROBING_TIME)))
}

/// The description that goes nowhere beyond the stored tests.
fn seen_ranges(examples: &[String]) -> Option<Described> {
    let texts = &mut examples.iter().map(String::as_str).collect();
    despite_odd_tests(texts, Generalization::Exact).ok().map(|learned| learned.space)
}

/// The odd tests are taken out of `texts`.
fn despite_odd_tests(texts: &mut Vec<&str>, generalization: Generalization) -> Result<Learned, String> {
    let fewest = texts.len().saturating_sub(MOST_ODD_TESTS).max(texts.len() * 3 / 4 + 1);
    loop {
        if texts.is_empty() {
            return Err("the stored tests are empty".to_owned());
        }
        match learn(texts, generalization) {
            Ok(learned) => return Ok(learned),
            Err(Unlearned::StrayLine(stray_line)) if texts.len() > fewest => {
                texts.remove(stray_line.example);
            }
            Err(_) => return Err("no description fits the stored tests".to_owned()),
        }
    }
}
