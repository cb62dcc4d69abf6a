//! `dissent gen`

use std::io::{self, BufWriter, Write};

use clap::Args;

use crate::cli::args::{parse_count, seed_or_fresh};
use crate::cli::{Done, Status, terminal, watchdog};
use crate::load::{AnySubject, Subject, with_subject};
use crate::oracle::{Stop, Validator};
use crate::space::{Capacity, Input, Space, Ticket, frame};
use crate::text::{counted, printable};

/// Draws for one case before giving up on a validator or on the limits of a sum.
const ATTEMPTS: usize = 1000;

/// Print one legal input file
#[derive(Args)]
#[command(after_help = "\
Examples:
  dissent gen fatmouse --seed 7 --cases 3 --size 4
  dissent gen problem.toml --size 200000 > large.in")]
pub struct Gen {
    /// A built-in problem or a problem file
    problem: String,
    /// The seed [default: a fresh one, noted on standard error]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The number of cases [default: the fewest that the format allows]
    #[arg(long, value_name = "N", value_parser = parse_count::<u64>)]
    cases: Option<u64>,
    /// The largest n, and the n of the first case [default: a mix of all sizes, mostly small]
    #[arg(long, value_name = "N", value_parser = parse_count::<usize>)]
    size: Option<usize>,
}

pub fn run(args: &Gen) -> Done {
    let (any, seed) = (AnySubject::open(&args.problem)?, seed_or_fresh(args.seed));
    if args.seed.is_none() {
        terminal::note(&format!("seed {seed}"));
    }
    watchdog::catch_interrupts();
    with_subject!(&any, |problem| generate(args, problem.space(), problem.validator()?, seed))?;
    Ok(Status::Clean)
}

fn generate<P: Space>(
    args: &Gen,
    problem: &P,
    validator: Option<Validator>,
    seed: u64,
) -> Result<(), String> {
    let (least, mut room) = (problem.file_limits().cases.start().max(&1).to_owned(), Capacity::new(problem));
    let count = args.cases.unwrap_or(least);
    if !(least..=room.cases()).contains(&count) {
        let allowed = if least == room.cases() {
            counted(least, "case")
        } else {
            format!("{least} to {} cases", room.cases())
        };
        return Err(format!("an input of this problem holds {allowed}"));
    }
    let largest = args.size.unwrap_or(usize::MAX).min(problem.max_size());
    let (mut text, footer) = frame(problem, count);
    let mut out = BufWriter::new(io::stdout().lock());
    let mut indices = 0..;
    for left in (1..=count).rev() {
        let mut cap = largest;
        let mut found = None;
        for index in indices.by_ref().take(ATTEMPTS) {
            let is_first = left == count && args.size.is_some();
            let case = legal_case(
                problem,
                validator.as_ref(),
                seed,
                if is_first { Ticket { index, size: cap } } else { Ticket::mixed(seed, index, cap) },
            )?;
            match case {
                Some(case) if room.has_share(problem.loads(&case), left) => found = Some(case),
                Some(_) => cap = cap.div_ceil(2),
                None => {}
            }
            if found.is_some() {
                break;
            }
        }
        let case = found.ok_or_else(|| {
            format!(
                "no case turned up that the validator accepts and that fits in a file of {}",
                counted(count, "case")
            )
        })?;
        room.take(problem.loads(&case));
        problem.write(&case, &mut text);
        if let Err(error) = out.write_all(printable(&text).as_bytes()) {
            return terminal::written(Err(error));
        }
        text.clear();
    }
    terminal::written(out.write_all(footer.as_bytes()).and_then(|()| out.flush()))
}

/// The first case of a ticket, unless the validator rejects it.
fn legal_case<P: Space>(
    problem: &P,
    validator: Option<&Validator>,
    seed: u64,
    ticket: Ticket,
) -> Result<Option<P::Case>, String> {
    let mut cases = Vec::new();
    let drawn = if crate::work::interrupted() {
        Err(Stop::Halt(crate::work::Halt::Interrupted))
    } else {
        ticket.generate(problem, seed, &mut cases).map_err(Stop::from)
    };
    cases.truncate(1);
    match drawn.and_then(|()| {
        validator.map_or(Ok(()), |validator| validator.admit(Input::new(problem, &cases).text()))
    }) {
        Ok(()) => Ok(cases.pop()),
        Err(Stop::Rejected) => Ok(None),
        Err(Stop::Fault(fault)) => {
            Err(format!("the {} is broken: {}: {}", fault.role, fault.kind, fault.detail))
        }
        Err(stop) => Err(stop.to_string()),
    }
}
