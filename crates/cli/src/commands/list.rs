//! `dissent list`

use clap::Args;

use crate::load::{AnyBuiltIn, with_built_in};
use crate::report::catalog::Catalog;
use crate::status::{Done, Status};
use crate::terminal;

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
    let mut catalog = Catalog::default();
    for any in AnyBuiltIn::ALL {
        with_built_in!(any, |problem| catalog.add(problem));
    }
    if args.json {
        terminal::print_plain(catalog.to_json())?;
    } else {
        terminal::print(&catalog.to_text())?;
    }
    Ok(Status::Clean)
}
