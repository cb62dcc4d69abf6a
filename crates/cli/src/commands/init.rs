//! `dissent init`

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;
use dissent_engine::store::{Corpus, Entry};
use dissent_engine::text::{about, counted, to_bytes};

use crate::load::{description_like, sample_files};
use crate::report::{Page, quoted};
use crate::status::{Done, Status};
use crate::terminal;

const PROBLEM: &str = "problem.toml";
const EXAMPLE: [(&str, &str); 3] = [
    (PROBLEM, include_str!("../template/problem.toml")),
    ("brute.py", include_str!("../template/brute.py")),
    ("solution.py", include_str!("../template/solution.py")),
];
const DRAFT: &str = include_str!("../template/draft.toml");

/// Start a problem of your own: from a commented example, or from its samples
#[derive(Args)]
#[command(after_help = "\
Examples:
  dissent init
  dissent init round-912/d --like 1.in 2.in")]
pub struct Init {
    /// The folder to write in [default: the current one]
    dir: Option<PathBuf>,
    /// Sample inputs, or their folder, to guess the description from; they are copied into the corpus, with their answers
    #[arg(long, value_name = "FILE", num_args = 1..)]
    like: Vec<PathBuf>,
}

/// A path, and the contents to write there.
type NewFile = (PathBuf, Vec<u8>);

pub fn run(args: &Init) -> Done {
    let folder = args.dir.clone().unwrap_or_default();
    let message = if args.like.is_empty() {
        from_example(&folder)
    } else {
        from_samples(&folder, &sample_files(args.like.clone())?)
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
    let corpus = Corpus::new(&folder.join("corpus"), "problem").folder;
    let mut files = vec![(folder.join(PROBLEM), DRAFT.replace("{input}", &as_toml(&description)).into())];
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
    let guess: String = description.lines().map(|line| format!("  {line}\n")).collect();
    Ok(format!(
        "Guessed this input:\n{guess}Wrote {problem}, and copied {copied} into {}.\n\
         Correct its ranges by the statement, and then try:\n  {next}",
        corpus.display()
    ))
}

fn as_toml(text: &str) -> String {
    const QUOTES: &str = "'''";
    // A JSON string is one of TOML's too.
    if text.contains(QUOTES) {
        serde_json::json!(text).to_string()
    } else {
        format!("{QUOTES}\n{text}{QUOTES}")
    }
}

fn write_all(files: &[NewFile]) -> Result<(), String> {
    if let Some((taken, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
        return Err(format!(
            "{} is already there, so nothing was written; name another folder",
            taken.display()
        ));
    }
    for (path, contents) in files {
        let folder = path.parent().unwrap_or(path);
        fs::create_dir_all(folder).map_err(about(folder))?;
        File::create_new(path).and_then(|mut file| file.write_all(contents)).map_err(about(path))?;
    }
    Ok(())
}
