//! Learns a description from a package's stored tests, and from the edits of them that its validators accept.

use std::time::Duration;

use dissent_engine::runner::Mode;
use dissent_engine::space::{Choices, read_all};
use dissent_engine::work::Deadline;
use dissent_exec::Validator;
use dissent_format::{Described, Dictionary};
use dissent_infer::{Edits, Generalization, Learned, Unlearned, learn, narrowed, widened};

use super::OpenPackage;

/// Edits are put to the validators in this many rounds, each of which builds on the last.
const ROUNDS: u64 = 6;
const PROBES_TO_A_ROUND: usize = 80;
const LONGEST_PROBED: usize = 20_000;
/// Only a validator that is slow to start meets this limit.
const PROBING_TIME: Duration = Duration::from_secs(4);
/// This many tests may be left out as odd, such as a sample with a blank line.
const MOST_ODD_TESTS: usize = 3;

pub(super) fn edits_of(examples: &[String], open_package: &OpenPackage) -> Edits {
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
pub(super) fn probes(validator: &Validator, mut edits: Edits) -> Vec<String> {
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

/// Learns a description. The saved inputs are left out unless they have to be, so that the description stays the same.
pub(super) fn learned_description(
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
pub(super) fn seen_ranges(examples: &[String]) -> Option<Described> {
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
