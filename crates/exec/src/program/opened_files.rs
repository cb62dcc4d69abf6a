//! Finds out whether a program reads and writes files of its own choice, where nobody has said so.
//!
//! Its source suggests the names, and a run with those files decides. Many sources open files only when `ONLINE_JUDGE`
//! is not defined.

use std::fs;
use std::path::Path;

use dissent_engine::text::same_tokens;

use super::{NamedFiles, Program};

const INPUT_SIGNS: [&str; 3] = [".in", "in.txt", "input"];
const OUTPUT_SIGNS: [&str; 3] = [".out", "out.txt", "output"];

impl Program {
    /// The files that the program turns out to use on an input, in place of its standard streams.
    pub fn opened_files(&self, input: &str, answer: Option<&str>) -> Option<NamedFiles> {
        let source = self.built.as_ref().filter(|_| !self.files.are_named())?.source_text()?;
        let (input_file, output_file) = (name_in(&source, INPUT_SIGNS), name_in(&source, OUTPUT_SIGNS));
        let printed = |files: &NamedFiles| {
            let finished = self.run_with_files(files, &self.invocation(input)).ok()?.successful().ok()?;
            Some(finished.stdout).filter(|output| !output.trim().is_empty())
        };
        let reading = NamedFiles { input: input_file, output: None, are_optional: false };
        let writing = NamedFiles { output: output_file, ..reading.clone() };
        if writing.output.is_some() && printed(&reading).is_none() && printed(&writing).is_some() {
            return Some(writing);
        }
        let is_right = |files: &NamedFiles| {
            printed(files).zip(answer).is_some_and(|(it, answer)| same_tokens(&it, answer))
        };
        // A program that is right without any input is no sign of a file.
        let unread = NamedFiles { input: Some("unread".to_owned()), ..reading.clone() };
        (reading.input.is_some() && is_right(&reading) && !is_right(&unread)).then_some(reading)
    }
}

/// False if a source names no file that it could open. That is quicker to see than building it is.
pub fn may_open_files(source: &Path) -> bool {
    fs::read_to_string(source)
        .map_or(true, |text| name_in(&text, INPUT_SIGNS).or(name_in(&text, OUTPUT_SIGNS)).is_some())
}

/// The first text in quotes that looks like a file's name, and has one of the signs.
fn name_in(source: &str, signs: [&str; 3]) -> Option<String> {
    let is_a_name = |text: &&str| {
        text.contains('.')
            && !text.starts_with('.')
            && text.chars().all(|c| c.is_alphanumeric() || "._-".contains(c))
    };
    let mut names = source.split(['"', '\'']).filter(is_a_name);
    names.find(|name| signs.iter().any(|sign| name.to_lowercase().contains(sign))).map(String::from)
}
