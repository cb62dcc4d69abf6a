//! Programs that know rules on inputs which the description does not.

use std::ffi::OsString;
use std::sync::Arc;

use dissent_engine::oracle::{Objection, Role, Stop};
use dissent_engine::runner::Mode;
use dissent_engine::text::clipped;

use crate::program::{Convention, Finished, Order, Program};

const TESTLIB_ACCEPTS: i32 = 0;
const KATTIS_ACCEPTS: i32 = 42;
const LONGEST_WORDS: usize = 300;

#[derive(Clone)]
pub struct Validator {
    /// An input is legal if all the calls of one of these groups accept it. There is at least one.
    groups: Vec<Vec<Call>>,
}

#[derive(Clone)]
pub struct Call {
    pub program: Arc<Program>,
    pub arguments: Vec<OsString>,
    /// A package's convention, in which any other status rejects the input. Without one, the statuses of both formats
    /// accept, and a crash is the validator's own failure.
    pub convention: Option<Convention>,
}

impl Validator {
    pub fn of(program: Arc<Program>) -> Self {
        Self::with_groups(vec![vec![Call {
            arguments: program.arguments.clone(),
            program,
            convention: None,
        }]])
    }

    pub fn with_groups(groups: Vec<Vec<Call>>) -> Self {
        Self { groups }
    }

    pub fn admit(&self, input: &str) -> Result<(), Stop> {
        self.objection(input).and_then(admission)
    }

    /// The message of the first group, if none accepts the input.
    pub fn objection(&self, input: &str) -> Result<Objection, Stop> {
        let mut first = None;
        for group in 0..self.groups.len() {
            let Some(words) = self.objection_of(group, input)? else { return Ok(None) };
            first = first.or(Some(words));
        }
        Ok(first)
    }

    fn objection_of(&self, group: usize, input: &str) -> Result<Objection, Stop> {
        self.groups[group].iter().find_map(|call| call.objection(input).transpose()).transpose()
    }

    pub fn can_speculate(&self) -> bool {
        // Every call is asked, so that each can say later why it was not kept warm.
        self.groups.iter().flatten().fold(false, |any, call| any | call.program.can_speculate())
    }

    /// For each of the first few inputs, the first group that accepts it.
    pub fn rulings(&self, inputs: &[&str], mode: Mode) -> Vec<Result<usize, Stop>> {
        let mut rulings: Vec<Result<usize, Stop>> = inputs.iter().map(|_| Err(Stop::Rejected)).collect();
        for (group, calls) in self.groups.iter().enumerate() {
            rulings.iter_mut().filter(|it| matches!(it, Err(Stop::Rejected))).for_each(|it| *it = Ok(group));
            for call in calls {
                let open: Vec<usize> = (0..rulings.len())
                    .filter(|&at| rulings[at].as_ref().is_ok_and(|&its| its == group))
                    .collect();
                let heard = call.rulings(&Vec::from_iter(open.iter().map(|&at| inputs[at])), mode);
                rulings.truncate(open.get(heard.len()).map_or(usize::MAX, |&unheard| unheard));
                open.into_iter().zip(heard).for_each(|(at, ruling)| rulings[at] = ruling.map(|()| group));
            }
        }
        rulings
    }
}

impl Call {
    fn order<'a>(&'a self, input: &'a str) -> Order<'a> {
        Order { arguments: &self.arguments, ..self.program.order(input) }
    }

    fn objection(&self, input: &str) -> Result<Objection, Stop> {
        let finished = self.program.run(&self.order(input)).map_err(|error| Role::Validator.blame(error))?;
        let last_words = last_words(&finished);
        match self.ruling(finished) {
            Err(Stop::Rejected) => Ok(Some(last_words)),
            ruling => ruling.map(|()| None),
        }
    }

    /// Runs the validator on the first few inputs. Only a fresh run can show it to be broken.
    fn rulings(&self, inputs: &[&str], mode: Mode) -> Vec<Result<(), Stop>> {
        let orders: Vec<Order> = inputs.iter().map(|input| self.order(input)).collect();
        let mut rulings = Vec::new();
        let warm_runs = if mode == Mode::Speculative { self.program.run_warm(&orders) } else { vec![None] };
        for (proposal, input) in warm_runs.into_iter().zip(inputs) {
            let Some(ruling @ (Ok(()) | Err(Stop::Rejected))) = proposal.map(|it| self.ruling(it)) else {
                rulings.push(self.objection(input).and_then(admission));
                break;
            };
            rulings.push(ruling);
        }
        rulings
    }

    fn ruling(&self, finished: Finished) -> Result<(), Stop> {
        match (self.convention, finished.status.code()) {
            (None | Some(Convention::Testlib), Some(TESTLIB_ACCEPTS))
            | (None | Some(Convention::Kattis), Some(KATTIS_ACCEPTS)) => Ok(()),
            (None, _) if finished.died_of_a_slip() => Err(Role::Validator.blame(finished.into_mishap())),
            _ => Err(Stop::Rejected),
        }
    }
}

fn admission(objection: Objection) -> Result<(), Stop> {
    objection.map_or(Ok(()), |_| Err(Stop::Rejected))
}

fn last_words(finished: &Finished) -> String {
    let message = finished.message();
    let line = [&message, &finished.stdout].into_iter().find_map(|text| text.trim().lines().last());
    line.map_or_else(|| finished.status.to_string(), |line| clipped(line, LONGEST_WORDS))
}
