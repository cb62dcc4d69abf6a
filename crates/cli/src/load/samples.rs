//! A user's sample inputs, and the description that is guessed from them.

use std::fs;
use std::path::{Path, PathBuf};

use dissent_engine::space::EMPTY_INPUT;
use dissent_engine::store::{is_answer, is_test_input, listing, open_bounded};
use dissent_engine::text::{about, clipped, decode, to_bytes};
use dissent_exec::{cached_folder, is_source};
use dissent_format::Described;
use dissent_infer::{Generalization, StrayLine, Unlearned, learn};

use super::cph::{CphFile, is_a_cph_file};

const WIDEST_QUOTED_LINE: usize = 60;

/// The inputs that some paths stand for. A folder stands for those in it, and so does a file of cph's.
pub fn sample_files(paths: impl IntoIterator<Item = PathBuf>) -> Result<Vec<PathBuf>, String> {
    let mut files = Vec::new();
    for path in paths {
        if path.is_dir() {
            let mut inputs = listing(&path).map_err(about(&path))?;
            inputs.retain(|file| is_test_input(file) && file.is_file());
            inputs.sort();
            if inputs.is_empty() {
                return Err(format!("{} has no samples, named like 1.in or input1.txt", path.display()));
            }
            files.extend(inputs);
        } else if is_a_cph_file(&path) {
            files.extend(CphFile::read(&path)?.sample_files()?);
        } else {
            path.metadata().map_err(about(&path))?;
            files.push(path);
        }
    }
    Ok(files)
}

/// Puts inputs in the cache, each with its answer beside it, as samples are everywhere else. An empty answer is none.
pub fn cached_samples(stem: &str, samples: &[(&str, &str)]) -> Result<Vec<PathBuf>, String> {
    let input_in = |folder: &Path, number: usize| folder.join(format!("{stem}-{number}.in"));
    let write = |path: PathBuf, text: &str| fs::write(&path, to_bytes(text)).map_err(about(&path));
    let folder = cached_folder(format!("{stem} {samples:?}").as_bytes(), |folder| {
        for ((input, answer), number) in samples.iter().zip(1..) {
            write(input_in(folder, number), input)?;
            if !answer.trim().is_empty() {
                write(input_in(folder, number).with_extension("ans"), answer)?;
            }
        }
        Ok(())
    })?;
    Ok((1..=samples.len()).map(|number| input_in(&folder, number)).collect())
}

pub fn texts_of(samples: &[PathBuf]) -> Result<Vec<String>, String> {
    samples.iter().map(|path| read(path)).collect()
}

/// Learns a description. There has to be at least one sample.
pub fn description_like(samples: &[PathBuf]) -> Result<String, String> {
    let texts = texts_of(samples)?;
    let texts: Vec<&str> = texts.iter().map(String::as_str).collect();
    let learned = learn(&texts, Generalization::Rounded).map_err(|why| match why {
        Unlearned::StrayLine(stray_line) => in_words(&stray_line, samples, &texts),
        Unlearned::Inexpressible(reason) => {
            format!("no description fits the samples: {reason}; give a --generator instead")
        }
    })?;
    Ok(learned.text)
}

/// The description that goes nowhere beyond the samples. One that also allows lower counts is asked first why an input goes
/// beyond them, since a shrunk input has lower counts whatever else is the matter with it.
pub fn seen_ranges_of(samples: &[PathBuf]) -> Result<Option<Described>, String> {
    let texts = texts_of(samples)?;
    let texts: Vec<&str> = texts.iter().map(String::as_str).collect();
    let learned = |generalization| learn(&texts, generalization).ok().map(|learned| learned.space);
    Ok(learned(Generalization::Exact).map(|exact| exact.with_seen_ranges(learned(Generalization::Seen))))
}

fn in_words(&StrayLine { example, line, model }: &StrayLine, samples: &[PathBuf], texts: &[&str]) -> String {
    let what = match texts[example].lines().nth(line.saturating_sub(1)).map(str::trim) {
        Some(text) => format!("the line `{}`", clipped(text, WIDEST_QUOTED_LINE)),
        None => "the end of the file".to_owned(),
    };
    let structure = match model {
        Some(model) => format!("the structure of {}", samples[model].display()),
        None => "any structure that dissent can learn".to_owned(),
    };
    let place = samples[example].display();
    format!(
        "{place}:{line}: no description fits the samples: {what} does not fit {structure}; fix the file, or give an --input or a --generator"
    )
}

fn read(path: &Path) -> Result<String, String> {
    let name = path.display();
    if is_source(path) {
        return Err(format!(
            "{name} is a program and no sample; --like takes every file that follows it, so put it last"
        ));
    }
    if is_answer(path) {
        return Err(format!(
            "{name} is an answer; name only the inputs, and their answers are found beside them"
        ));
    }
    let text = open_bounded(path).and_then(decode).map_err(about(path))?;
    if text.trim().is_empty() { Err(format!("{name}: {EMPTY_INPUT}")) } else { Ok(text) }
}
