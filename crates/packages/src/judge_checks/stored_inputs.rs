//! Whether the validators accept the stored tests, and reject junk.

use std::collections::{BTreeMap, HashSet};

use dissent_engine::oracle::NotPassed;
use dissent_engine::text::from_bytes;
use dissent_engine::work::{FatalError, on_threads};

use super::BINARY_JUNK;
use crate::Judges;
use crate::judges::LONGEST_WARM_INPUT;
use crate::judging::Judging;

/// The validators are handed at most this many stored inputs at a time.
const MOST_AT_ONCE: usize = 16;

/// What the validators say against the stored tests.
pub fn objections_to_inputs(judging: &Judging) -> Result<Vec<String>, FatalError> {
    let Judging { package, judges, .. } = *judging;
    let validators = judges.validators().map_err(FatalError::new)?;
    let objections = |batch: &Vec<usize>| {
        let tests = Vec::from_iter(batch.iter().map(|&at| &package.tests[at]));
        let texts: Vec<String> = tests
            .iter()
            .map(|it| package.text_of(&it.input))
            .collect::<Result<_, _>>()
            .map_err(FatalError::new)?;
        let mut objections = Vec::new();
        for (at, verdict) in validators.objections(tests[0].group, &texts).into_iter().enumerate() {
            let path = package.path_of(tests[at]).unwrap_or(tests[at].name.clone());
            objections.extend(match verdict {
                Ok(objection) => {
                    objection.map(|words| (batch[at], format!("a validator rejects {path}: {words}")))
                }
                Err(NotPassed::Fatal(FatalError::Interrupted)) => None,
                Err(NotPassed::Fatal(fatal)) => return Err(fatal),
                Err(not_passed) => {
                    Some((batch[at], format!("a validator is broken, on {path}: {not_passed}")))
                }
            });
        }
        Ok(objections)
    };
    let batches = if validators.of_new_inputs.is_some() { batches_of(judging) } else { Vec::new() };
    let found: Vec<_> =
        on_threads(judging.jobs, &batches, objections).into_iter().collect::<Result<_, _>>()?;
    Ok(BTreeMap::from_iter(found.concat()).into_values().collect())
}

/// A warning, if the validators accept what is no text at all.
pub fn lax_validators(judges: &Judges) -> Option<String> {
    let validators = judges.validators().ok()?;
    validators.complete()?.admit(&from_bytes(BINARY_JUNK.into())).ok()?;
    Some(format!(
        "the input validators accept a file of binary junk, so they check little: {}",
        validators.names()
    ))
}

/// The places of the distinct tests, in batches that each have one group.
fn batches_of(Judging { package, hashes, .. }: &Judging) -> Vec<Vec<usize>> {
    let mut seen = HashSet::new();
    let mut batches: Vec<Vec<usize>> = Vec::new();
    let mut bytes = 0;
    for (at, test) in package.tests.iter().enumerate() {
        let group = &package.groups[test.group];
        if !seen.insert((hashes[at][0], &group.validator_arguments, &group.arguments, &group.files)) {
            continue;
        }
        let length = test.input.metadata().map_or(0, |file| file.len());
        bytes += length;
        match batches.last_mut() {
            Some(last)
                if package.tests[last[0]].group == test.group
                    && last.len() < MOST_AT_ONCE
                    && bytes <= LONGEST_WARM_INPUT as u64 =>
            {
                last.push(at);
            }
            _ => {
                batches.push(vec![at]);
                bytes = length;
            }
        }
    }
    batches
}
