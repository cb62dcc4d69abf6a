//! `dissent validate`

use std::io::Read;
use std::path::{Path, PathBuf};

use clap::Args;
use dissent_engine::oracle::NotPassed;
use dissent_engine::space::{Input, Space, read_all};
use dissent_engine::store::open_bounded;
use dissent_engine::text::{about, counted};
use dissent_exec::Validator;

use crate::input_sources::InputSources;
use crate::keys::KeyFlags;
use crate::load::{Opening, Subject, with_subject};
use crate::report::Page;
use crate::status::{Done, Status};
use crate::{signals, terminal};

/// Check that input files are legal
#[derive(Args)]
#[command(
    override_usage = "dissent validate [OPTIONS] [PROBLEM] <FILES>...",
    after_help = "\
Exit status: 0 all are legal, 1 some are not, 2 an error.

Examples:
  dissent validate problem.toml 1.in 2.in
  dissent validate fatmouse cheese.in"
)]
pub struct Validate {
    /// The problem, unless flags stand for it; and inputs, to hold against the description and the validator
    #[arg(value_name = "OPERAND", required = true)]
    operands: Vec<PathBuf>,
    #[command(flatten)]
    pub(super) keys: KeyFlags,
}

pub fn run(args: &Validate) -> Done {
    let (naming, files @ [_, ..]) = args.keys.split(&args.operands) else {
        return Err("name the FILES to validate".to_owned());
    };
    let sources = InputSources::open(naming, &Opening::default())?;
    with_subject!(&sources.best_described().subject, |subject| validate(files, subject))
}

fn validate<S: Space>(files: &[PathBuf], subject: &dyn Subject<S>) -> Done {
    subject.warnings().iter().for_each(|warning| terminal::warning(warning));
    let validator = subject.validator(false)?;
    // Only a running program looks out for a signal, so without one it has to end the process.
    if validator.is_some() {
        signals::catch();
    }
    let mut illegal = 0;
    for file in files {
        if let Some(flaw) = flaw_in(file, subject.space(), validator.as_ref())? {
            terminal::print(Page::default().line(&flaw))?;
            illegal += 1;
        }
    }
    let summary = format!("{} of {} legal", files.len() - illegal, counted(files.len(), "file"));
    terminal::print(Page::default().line(&summary))?;
    Ok(if illegal == 0 { Status::Clean } else { Status::Finding })
}

/// What makes a file illegal, if anything. `Err` is for a file that cannot be read at all, and for a broken validator.
fn flaw_in(file: &Path, space: &impl Space, validator: Option<&Validator>) -> Result<Option<String>, String> {
    let mut bytes = Vec::new();
    open_bounded(file).and_then(|mut source| source.read_to_end(&mut bytes)).map_err(about(file))?;
    let cases = match read_all(space, &bytes[..]) {
        Ok(cases) => cases,
        Err(error) => return Ok(Some(error.in_file(file.display()))),
    };
    drop(bytes);
    let Some(validator) = validator else { return Ok(None) };
    match validator.objection(Input::new(space, &cases).text()) {
        Ok(objection) => {
            Ok(objection.map(|words| format!("{}: the validator rejects it: {words}", file.display())))
        }
        Err(not_passed @ NotPassed::Failed(_)) => {
            Err(format!("{}: the validator is broken: {not_passed}", file.display()))
        }
        Err(not_passed) => Err(not_passed.to_string()),
    }
}
