//! `dissent gen`

use std::io::{self, BufWriter, Write};

use clap::Args;
use dissent_engine::space::{Space, frame};
use dissent_engine::text::printable;

use crate::keys::KeyFlags;
use crate::load::{AnySubject, Guess, GuessSource, Opening, UserDefined, shown_entries, with_subject};
use crate::options::parse_count;
use crate::report::of_unread;
use crate::status::{Done, Status};
use crate::task::Sample;
use crate::{seed, signals, terminal};

/// Print one legal input file
#[derive(Args)]
#[command(after_help = "\
Examples:
  dissent gen fatmouse --seed 7 --cases 3 --size 4
  dissent gen --input 'n: 1..9; repeat n-1; e: tree(n)'
  dissent gen problem.toml --size 200000 > large.in")]
pub struct Gen {
    /// A built-in problem, a problem file or a package; flags may stand for it
    problem: Option<String>,
    /// The seed [default: a fresh one, noted on standard error]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The number of cases [default: the fewest that the format allows]
    #[arg(long, value_name = "N", value_parser = parse_count::<u64>)]
    cases: Option<u64>,
    /// The largest n, or of a description the largest count or length. The first case has this size [default: a mix of all sizes, mostly small]
    #[arg(long, value_name = "N", value_parser = parse_count::<usize>)]
    size: Option<usize>,
    #[command(flatten)]
    pub(super) keys: KeyFlags,
}

pub fn run(args: &Gen) -> Done {
    let any = AnySubject::open(&args.keys.over(args.problem.clone()), &Opening::default())?;
    let seed = seed::asked_for_or_fresh(args.seed);
    if args.seed.is_none() {
        terminal::note(&format!("seed {seed}"));
    }
    signals::catch();
    with_subject!(&any, |subject| {
        subject.warnings().iter().for_each(|warning| terminal::warning(warning));
        if let Some(Guess { source: GuessSource::Statement { unread, .. }, .. }) =
            subject.user_defined().and_then(UserDefined::guess)
            && !unread.is_empty()
        {
            terminal::warning(&format!(
                "the input may break what was not read from the statement:{}",
                of_unread(&shown_entries(&unread))
            ));
        }
        let sample = Sample::new(subject.space(), subject.validator(true)?, seed, args.cases, args.size)?;
        print(subject.space(), sample)?;
    });
    Ok(Status::Clean)
}

fn print<S: Space>(space: &S, mut sample: Sample<S>) -> Result<(), String> {
    let mut out = BufWriter::new(io::stdout().lock());
    // The header waits for the first case, so that nothing is printed if there is none.
    let (mut text, footer) = frame(space, sample.count());
    for _ in 0..sample.count() {
        space.write(&sample.next_case()?, &mut text);
        if let Err(error) = out.write_all(printable(&text).as_bytes()) {
            return terminal::written(Err(error));
        }
        text.clear();
    }
    if sample.is_below_size {
        terminal::warning("the first case is below --size, so that the others get an equal share of a sum");
    }
    terminal::written(out.write_all(footer.as_bytes()).and_then(|()| out.flush()))
}
