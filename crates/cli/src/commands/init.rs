//! `dissent init`

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;
use dissent_engine::store::{Corpus, Entry};
use dissent_engine::text::{about, counted, to_bytes};
use serde_json::json;
use toml::Table;

use crate::load::{
    PROBLEM_FILE, description_like, description_of, further_samples, keys_of_a_statement, read_statement,
    sample_files,
};
use crate::report::{Page, indented, of_unread, quoted};
use crate::status::{Done, Status};
use crate::terminal;

const EXAMPLE: [(&str, &str); 3] = [
    (PROBLEM_FILE, include_str!("../template/problem.toml")),
    ("brute.py", include_str!("../template/brute.py")),
    ("solution.py", include_str!("../template/solution.py")),
];
const DRAFT: &str = include_str!("../template/draft.toml");
/// The keys that a draft shows how to set, where nothing has given them.
const USUAL_LIMITS: [(&str, &str); 2] = [("time-limit", "2s"), ("memory-limit", "256M")];
const ABOVE_A_GUESS: &str = "\
# Every range and rule here is a guess from the samples. Correct them by the statement:
# a range that is too narrow hides bugs, and one that is too wide makes illegal inputs.";
const ABOVE_UNREAD: &str = "\
# The description may not keep to these. While one is here, a failure is only a doubt, unless the reference
# checks its input with an `assert`. State each in `input` if it has to be, and then delete it.";

/// Start a problem of your own: from a commented example, or from its statement or its samples
#[derive(Args)]
#[command(after_help = "\
Examples:
  dissent init
  dissent init round-912/c --statement page.html
  dissent init round-912/d --like 1.in 2.in")]
pub struct Init {
    /// The folder to write in [default: the current one]
    dir: Option<PathBuf>,
    /// The statement to read the description, the limits and the samples from
    #[arg(long, value_name = "FILE")]
    statement: Option<PathBuf>,
    /// Sample inputs, or their folder, to guess the description from; they are copied into the corpus, with their answers
    #[arg(long, value_name = "FILE", num_args = 1..)]
    like: Vec<PathBuf>,
}

/// A path, and the contents to write there.
type NewFile = (PathBuf, Vec<u8>);

pub fn run(args: &Init) -> Done {
    let folder = args.dir.clone().unwrap_or_default();
    let samples = sample_files(args.like.clone())?;
    let message = match &args.statement {
        Some(statement) => from_statement(&folder, statement, &samples),
        None if samples.is_empty() => from_example(&folder),
        None => from_samples(&folder, &samples),
    }?;
    terminal::print(Page::default().line(&message))?;
    Ok(Status::Clean)
}

fn from_example(folder: &Path) -> Result<String, String> {
    let files = EXAMPLE.map(|(name, contents)| (folder.join(name), contents.into()));
    write_all(&files)?;
    let [problem, reference, solution] = files.map(|(path, _)| path.display().to_string());
    let next = quoted(&["dissent", "check", &problem, &solution]);
    Ok(format!("Wrote {problem}, {reference} and {solution}. Try:\n  {next}"))
}

fn from_samples(folder: &Path, samples: &[PathBuf]) -> Result<String, String> {
    let description = description_like(samples)?;
    let keys =
        format!("{}\n{ABOVE_A_GUESS}\ninput = {}\n", written_keys(&Table::new()), as_toml(&description));
    let (written, next) = write_draft(folder, &keys, samples)?;
    Ok(format!(
        "Guessed this input:{}\n{written}\nCorrect its ranges by the statement, and then try:\n  {next}",
        indented(&description)
    ))
}

fn from_statement(folder: &Path, path: &Path, samples: &[PathBuf]) -> Result<String, String> {
    let statement = read_statement(path, samples)?;
    let description = description_of(&statement, path)?;
    let mut keys = format!(
        "{}\ninput = {}\n",
        written_keys(&keys_of_a_statement(&statement)),
        as_toml(&description.text)
    );
    if !description.unread.is_empty() {
        let entries =
            String::from_iter(description.unread.iter().map(|entry| format!("  {},\n", json!(entry))));
        keys += &format!("\n{ABOVE_UNREAD}\nunread = [\n{entries}]\n");
    }
    let (written, next) =
        write_draft(folder, &keys, &[further_samples(&statement, samples)?, samples.to_vec()].concat())?;
    let advice =
        if description.unread.is_empty() { "Try" } else { "Settle what is `unread` there, and then try" };
    Ok(format!(
        "Read this input:{}{}\n{written}\n{advice}:\n  {next}",
        indented(&description.text),
        of_unread(&description.unread)
    ))
}

/// A line for each key, and a comment for each of the usual limits that is not among them.
fn written_keys(keys: &Table) -> String {
    let missing = USUAL_LIMITS
        .iter()
        .filter(|(key, _)| !keys.contains_key(*key))
        .map(|(key, value)| format!("# {key} = \"{value}\"\n"));
    missing.chain(keys.iter().map(|(key, value)| format!("{key} = {}\n", json!(value)))).collect()
}

/// Writes a problem file and its corpus. The result says what was written, and has the command to go on with.
fn write_draft(folder: &Path, keys: &str, samples: &[PathBuf]) -> Result<(String, String), String> {
    let corpus = Corpus::new(&folder.join("corpus"), "problem").folder;
    let mut files = vec![(folder.join(PROBLEM_FILE), [DRAFT, keys].concat().into())];
    let mut answers = 0;
    for (sample, number) in samples.iter().zip(1..) {
        let copy = corpus.join(format!("sample-{number}.in"));
        if let Some(answer) = Entry::on_disk(sample).answer()? {
            files.push((copy.with_extension("ans"), to_bytes(&answer).into()));
            answers += 1;
        }
        files.push((copy, fs::read(sample).map_err(about(sample))?));
    }
    write_all(&files)?;
    let problem = files[0].0.display().to_string();
    let copied = format!("{} and {}", counted(samples.len(), "sample"), counted(answers, "answer"));
    let next = quoted(&["dissent", "check", &problem, "solution.cpp", "--reference", "brute.py"]);
    Ok((format!("Wrote {problem}, and copied {copied} into {}.", corpus.display()), next))
}

fn as_toml(text: &str) -> String {
    const QUOTES: &str = "'''";
    // A JSON string is one of TOML's too.
    if text.contains(QUOTES) { json!(text).to_string() } else { format!("{QUOTES}\n{text}{QUOTES}") }
}

fn write_all(files: &[NewFile]) -> Result<(), String> {
    if let Some((taken, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
        return Err(format!(
            "{} is already there, so nothing was written; name another folder{}",
            taken.display(),
            if taken.ends_with(PROBLEM_FILE) {
                ""
            } else {
                ", or give --statement or --like for a problem file alone"
            }
        ));
    }
    for (path, contents) in files {
        let folder = path.parent().unwrap_or(path);
        fs::create_dir_all(folder).map_err(about(folder))?;
        File::create_new(path).and_then(|mut file| file.write_all(contents)).map_err(about(path))?;
    }
    Ok(())
}
