//! Brings a corpus up to date with the problem and its reference. Nothing is deleted.

use dissent_engine::diagnostic::Diagnostic;
use dissent_engine::execution::{Job, is_accepted, steady_answer};
use dissent_engine::oracle::NotPassed;
use dissent_engine::space::Space;
use dissent_engine::store::Entry;
use dissent_engine::strategy::{Given, MISGUESSED, Origin, Unusable};
use dissent_engine::text::{about, same_tokens};
use dissent_engine::work::{Shard, interrupted};

pub struct Refreshed {
    pub path: String,
    pub action: Action,
}

pub enum Action {
    Kept,
    /// The entry's answer is kept as it is, since the reference cannot say.
    OutOfReach,
    /// The answer was rewritten. This is the place of the old answer.
    Rewritten(Option<String>),
    Retired {
        to: String,
        why: String,
    },
}

/// What was done with each entry, and the errors with the others.
pub fn refresh<S: Space>(job: &Job<S>, shard: Shard) -> Result<(Vec<Refreshed>, Vec<Diagnostic>), String> {
    job.monitor.begin("refreshing");
    let mut done = Vec::new();
    let mut errors = Vec::new();
    let entries = job.corpus.entries()?;
    for entry in entries
        .iter()
        .filter(|entry| entry.is_on_disk() && !job.corpus.is_sample(entry) && shard.owns(&entry.path))
    {
        match refresh_one(job, entry) {
            Ok(action) => done.push(Refreshed { path: entry.label(), action }),
            Err(error) => errors.push(error.into()),
        }
        if interrupted() {
            break;
        }
    }
    Ok((done, errors))
}

fn refresh_one<S: Space>(job: &Job<S>, entry: &Entry) -> Result<Action, String> {
    let side_file = entry.side_file()?;
    let retire = |why: String| {
        let to = entry.retire().map_err(about(&entry.path))?;
        Ok(Action::Retired { to: to.display().to_string(), why })
    };
    let given = match Given::from_entry(job.space, entry, Origin::Given(entry.label())) {
        Ok(given) => given,
        Err(Unusable::Illegal(error)) => return retire(error.message().to_owned()),
        Err(Unusable::Unreadable(error)) => return Err(error),
    };
    let answer = match steady_answer(job, &given.cases) {
        Ok(Some(answer)) => answer,
        Ok(None) => return Ok(Action::OutOfReach),
        Err(not_passed @ NotPassed::Rejected) => return retire(not_passed.to_string()),
        Err(not_passed) if side_file.is_some() && job.oracle.legality().refutes_a_finding(&not_passed) => {
            return retire(MISGUESSED.to_owned());
        }
        Err(NotPassed::Failed(failure)) => {
            return Err(format!("{}: the {} is broken: {}", entry.label(), failure.role, failure.detail));
        }
        Err(NotPassed::Fatal(fatal)) => return Err(format!("{}: {fatal}", entry.label())),
    };
    let is_right = |stored: &&String| same_tokens(stored, &answer) || is_accepted(job, &given.cases, stored);
    let wants_an_answer = side_file.is_some() && job.corpus.keeps_answers;
    match (side_file, given.answer.as_ref().filter(is_right)) {
        _ if given.answer.is_none() && !wants_an_answer => Ok(Action::Kept),
        (None, Some(_)) => Ok(Action::Kept),
        (Some(side_file), Some(stored)) if side_file.has_answer(stored) => Ok(Action::Kept),
        (side_file, _) => {
            let old = entry.replace_answer(&answer, side_file).map_err(about(&entry.path))?;
            Ok(Action::Rewritten(old.map(|path| path.display().to_string())))
        }
    }
}
