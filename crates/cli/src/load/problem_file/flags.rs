//! Flags, as the values that a problem file would have for their keys.

use std::path::Path;

use dissent_engine::store::{hash, hash_of_tokens, open_bounded};
use dissent_engine::text::decode_any;
use dissent_exec::{command_line_in, revision_in};
use toml::{Table, Value};

use super::keys::Settings;
use crate::load::naming::Flag;
use crate::load::sample_files;

/// The keys that say which problem it is, and not just how it is run.
const DEFINING: [&str; 6] = ["reference", "interactor", "generator", "like", "input", "statement"];

pub fn table(flags: &[Flag]) -> Result<Table, String> {
    let entry =
        |flag: &Flag| Ok((flag.key.to_owned(), value(flag).map_err(|why| format!("--{}: {why}", flag.key))?));
    flags.iter().map(entry).collect()
}

/// The corpus folder's name for a problem that has no file. Two problems in one folder must not share their findings,
/// even if the second takes over the first one's file names, so the name follows from what the generator and the
/// samples say too.
pub fn corpus_name(flags: &[Flag], settings: &Settings) -> String {
    let mut defining: Vec<Flag> =
        DEFINING.iter().flat_map(|&key| flags.iter().find(|it| it.key == key)).cloned().collect();
    defining.retain(|flag| !flag.leaves_its_key_out());
    // Which revision is compared with says nothing of the problem, and nor does the order of the samples.
    defining.retain(|flag| flag.key != "reference" || revision_in(&flag.values[0]).is_none());
    // A statement counts only for the corpus of the inputs that it describes.
    defining.retain(|flag| flag.key != "statement" || settings.described_by().is_some());
    defining.iter_mut().for_each(|flag| flag.values.sort());
    let files = defining.iter().filter(|flag| flag.key != "input").map(|flag| Path::new(&flag.values[0]));
    let is_plain = |stem: &&str| stem.chars().all(|letter| letter.is_alphanumeric() || "-_".contains(letter));
    let stem = files.filter_map(|file| file.file_stem()?.to_str()).find(is_plain).unwrap_or("input");
    let words =
        defining.iter().flat_map(|flag| [flag.key].into_iter().chain(flag.values.iter().map(String::as_str)));
    let words: Vec<&str> = words.map(|word| word.trim_start_matches("./")).collect();
    let mut texts: Vec<String> =
        settings.generator.iter().flat_map(|it| it.spec.sources(&it.folder)).collect();
    // Only a folder's first sample counts, so that adding a failing input to it does not start a new corpus.
    let like = defining.iter().filter(|flag| flag.key == "like").flat_map(|flag| &flag.values);
    let samples = like.filter_map(|path| sample_files([path.into()]).ok()?.into_iter().next());
    texts.extend(
        samples
            .chain(settings.described_by().map(Path::to_owned))
            .flat_map(|path| open_bounded(&path).and_then(decode_any)),
    );
    let mut contents: Vec<String> = texts.iter().map(|text| hash_of_tokens(text)).collect();
    contents.sort();
    format!("{stem}-{}", &hash(&(words.join("\0") + &contents.concat()))[..6])
}

/// A key with a plain value, as one word of a command line.
pub fn written(key: &str, value: &Value) -> String {
    match value {
        Value::String(text) => format!("--{key}={text}"),
        Value::Float(number) => format!("--{key}={number:e}"),
        _ => format!("--{key}"),
    }
}

fn value(Flag { key, values }: &Flag) -> Result<Value, String> {
    let text = values.concat();
    Ok(match *key {
        "like" => values.clone().into(),
        "reference" | "solution" | "checker" | "interactor" | "validator" | "generator" => program(text)?,
        "input" if Path::new(&text).is_file() => {
            return Err(format!("it takes a description, and {text} is a file; give a sample with --like"));
        }
        "small" => small(&text)?,
        "tolerance" | "several-answers" => number(&text),
        "unread" => Vec::from_iter(Some(text).filter(|text| !text.is_empty())).into(),
        _ => text.into(),
    })
}

/// `gen.py 7 {seed}` is a program and its arguments, unless a file has that name.
fn program(text: String) -> Result<Value, String> {
    if command_line_in(&text).is_some() || !text.contains(' ') || Path::new(&text).exists() {
        return Ok(text.into());
    }
    Ok(shlex::split(&text).ok_or("a quote is never closed")?.into())
}

/// `n=8,q=6`, with or without a problem file's braces, or a bare number.
fn small(text: &str) -> Result<Value, String> {
    if !text.contains('=') {
        return Ok(number(text));
    }
    let limit = |pair: &str| {
        let (name, most) = pair.split_once('=').ok_or("expected names and limits, such as n=8,q=6")?;
        Ok((name.trim().to_owned(), number(most)))
    };
    text.trim_matches(['{', '}', ' '])
        .split(',')
        .map(limit)
        .collect::<Result<Table, String>>()
        .map(Value::Table)
}

/// What is no number stays text, for the key to reject.
fn number(text: &str) -> Value {
    text.trim().parse().unwrap_or_else(|_| text.into())
}
