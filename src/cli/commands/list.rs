//! `dissent list`

use clap::Args;
use serde_json::{Value, json};

use crate::builtin::{BuiltIn, Named};
use crate::cli::terminal::{self, HEADING, Page};
use crate::cli::{Done, Status};
use crate::load::{AnySubject, with_subject};

/// List the built-in problems, solvers and mutants
#[derive(Args)]
#[command(after_help = "\
Examples:
  dissent list
  dissent list --json")]
pub struct List {
    /// Print one JSON object instead of the list
    #[arg(long)]
    json: bool,
}

pub fn run(args: &List) -> Done {
    let (mut page, mut problems) = (Page::default(), Vec::new());
    for any in &AnySubject::BUILT_IN {
        with_subject!(any, |problem| problems.push(describe(problem, &mut page)), else ());
    }
    if args.json {
        terminal::print_json(&json!({"schema": 1, "problems": problems}))?
    } else {
        page.print()?
    }
    Ok(Status::Clean)
}

fn describe<P: BuiltIn>(problem: &P, page: &mut Page) -> Value {
    let rows: Vec<_> = P::all().into_iter().map(|named| vec![named.name, named.about.to_owned()]).collect();
    page.styled(HEADING, problem.name()).text(&format!(": {}\n", P::TITLE)).table(&rows, 2);
    let entry = |named: &Named<P::Case>| json!({"name": named.name, "about": named.about});
    let [solvers, mutants] =
        [P::solvers(), P::mutants()].map(|all| all.iter().map(entry).collect::<Vec<_>>());
    json!({"name": problem.name(), "title": P::TITLE, "solvers": solvers, "mutants": mutants})
}
