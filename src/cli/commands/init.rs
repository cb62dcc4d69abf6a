//! `dissent init`

use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;

use clap::Args;

use crate::cli::status::{Done, Status};
use crate::cli::terminal;
use crate::report::{Page, quoted};
use crate::text::about;

const FILES: [(&str, &str); 3] = [
    ("problem.toml", include_str!("../template/problem.toml")),
    ("brute.py", include_str!("../template/brute.py")),
    ("solution.py", include_str!("../template/solution.py")),
];

/// Start a problem of your own: a commented problem file, a reference and a solution
#[derive(Args)]
#[command(after_help = "\
Examples:
  dissent init
  dissent init round-912/d")]
pub struct Init {
    /// The folder to write in [default: the current one]
    dir: Option<PathBuf>,
}

pub fn run(args: &Init) -> Done {
    let folder = args.dir.clone().unwrap_or_default();
    let paths = FILES.map(|(name, _)| folder.join(name));
    if let Some(taken) = paths.iter().find(|path| path.symlink_metadata().is_ok()) {
        return Err(format!(
            "{} is already there, so nothing was written; name another folder",
            taken.display()
        ));
    }
    fs::create_dir_all(&folder).map_err(about(&folder))?;
    for (path, (_, contents)) in paths.iter().zip(FILES) {
        File::create_new(path)
            .and_then(|mut file| file.write_all(contents.as_bytes()))
            .map_err(about(path))?;
    }
    let [problem, reference, solution] = paths.map(|path| path.display().to_string());
    let next = quoted(&["dissent", "check", &problem, &solution]);
    terminal::print(
        Page::default().line(&format!("Wrote {problem}, {reference} and {solution}. Try:\n  {next}")),
    )?;
    Ok(Status::Clean)
}
