//! `dissent shrink`

use std::path::{Path, PathBuf};

use clap::Args;
use dissent_engine::space::Space;
use dissent_engine::store::Entry;
use dissent_engine::strategy::{Given, Origin};

use crate::input_sources::{InputSource, InputSources};
use crate::keys::KeyFlags;
use crate::load::{Naming, with_subject};
use crate::options::Reporting;
use crate::publish::publish;
use crate::session::Session;
use crate::status::Done;

/// Minimize a failing input
#[derive(Args)]
#[command(
    override_usage = "dissent shrink [OPTIONS] [PROBLEM] <SOLVER> <FILE>",
    after_help = "\
Examples:
  dissent shrink problem.toml solution.cpp failing.in
  dissent shrink solution.cpp failing.in --reference brute.py --generator gen.py
  dissent shrink fatmouse memo-dfs --bytes crash-3fa9c2"
)]
pub struct Shrink {
    /// The problem, unless flags stand for it; the solver; and an input, whose .ans or .out file judges where the reference cannot
    #[arg(value_name = "OPERAND", required = true)]
    operands: Vec<PathBuf>,
    /// FILE is a libFuzzer artifact
    #[arg(long)]
    bytes: bool,
    /// Another solver to compare with, where the reference cannot judge
    #[arg(long, value_name = "SOLVER")]
    peer: Option<String>,
    #[command(flatten)]
    pub(super) keys: KeyFlags,
    #[command(flatten)]
    pub(super) reporting: Reporting,
}

pub fn run(args: &Shrink) -> Done {
    let (naming, solver, file) = args.keys.split_with_solver(&args.operands, "FILE")?;
    let InputSource { naming, subject: any, .. } = source_for(&file, naming, args)?;
    let section = with_subject!(&any, |subject| {
        let session = Session::with_peer(&naming, subject, solver, args.peer.as_deref(), &args.reporting)?;
        session.shrink(&if args.bytes {
            Given::from_artifact(subject.space(), &file)?
        } else {
            Given::from_file(subject.space(), session.oracle(), &file)?
        })?
    });
    publish(vec![section], None, &args.reporting)
}

/// The best described source that takes the file. A judge's failing test is nearly always beyond what the samples
/// suggest, and is then one more of them.
fn source_for(file: &Path, naming: Naming, args: &Shrink) -> Result<InputSource, String> {
    let opening = &args.reporting.opening();
    let mut sources = InputSources::open(naming.clone(), opening)?.all.into_iter().rev();
    let takes_the_file =
        |source: &InputSource| args.bytes || with_subject!(&source.subject, |it| fits(it.space(), file));
    match sources.find(takes_the_file) {
        Some(source) => Ok(source),
        None => InputSource::open(naming.with_sample(&file.to_string_lossy()).unwrap_or(naming), opening),
    }
}

fn fits(space: &impl Space, file: &Path) -> bool {
    Given::from_entry(space, &Entry::on_disk(file), Origin::Given(String::new())).is_ok()
}
