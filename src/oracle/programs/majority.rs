//! The oracle of a package: the right output is what most of its accepted submissions say.

mod poll;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

pub use poll::Poll;

use self::poll::Side;
use super::{Gate, compare};
use crate::oracle::compare::Comparer;
use crate::oracle::{Effort, Expectation, Expected, Judge, Legality, Objection, Oracle, Role, Stop};
use crate::runner::{Answers, Ask, Kind, Outcome, Patience, RunError, Runner, Terms};
use crate::space::{Input, Space};

pub struct Jury<S: Space> {
    /// The quickest first.
    pub jurors: Vec<Juror<S>>,
    pub gate: Gate<S>,
    pub comparison: Box<dyn Comparer>,
    /// With a checker one juror may know better than all the others, so none is left unheard.
    pub has_checker: bool,
    /// It is set when jurors disagree.
    pub has_been_divided: Arc<AtomicBool>,
}

pub struct Juror<S: Space> {
    pub runner: Box<dyn Runner<S>>,
    /// In a tie, the lowest wins.
    pub seniority: usize,
    /// Whether it has a say in fast paths too.
    pub proposes: bool,
}

/// By seniority.
type Votes<S> = Vec<(usize, Option<Outcome<<S as Space>::Answer>>)>;

impl<S: Space> Jury<S> {
    fn ruling(&self, winner: Side, poll: &Poll) -> Expected<S::Answer> {
        self.has_been_divided.fetch_or(winner.voters.len() < poll.votes(), Relaxed);
        Expected::Text(winner.output, Judge::Reference)
    }

    /// What the proposers say of the first few inputs. The slowest comes first, since it will take the fewest.
    fn proposals(&self, inputs: &[&Input<S>]) -> Vec<Votes<S>> {
        let mut heard: Vec<Vec<_>> = inputs.iter().map(|_| Vec::new()).collect();
        if inputs.is_empty() {
            return heard;
        }
        for Juror { runner, seniority, .. } in self.jurors.iter().rev().filter(|it| it.proposes) {
            let asks: Vec<Ask<S>> = inputs[..heard.len()].iter().map(|&input| (input, terms())).collect();
            let mut outcomes = runner.propose(&asks);
            if let Some(at) = outcomes.iter().position(Option::is_none) {
                outcomes.truncate(at);
                outcomes.push(Some(runner.run(inputs[at], terms())));
            }
            heard.truncate(outcomes.len());
            heard.iter_mut().zip(outcomes).for_each(|(heard, outcome)| heard.push((*seniority, outcome)));
        }
        heard
    }

    /// A part of the jury speaks for the whole only where it is of one mind.
    fn proposed(&self, input: &Input<S>, heard: Votes<S>, effort: Effort) -> Expectation<S> {
        let (mut poll, voters) = (Poll::by_fast_paths(&*self.comparison, input.text()), heard.len());
        for (seniority, outcome) in heard {
            if let Some(Ok(output)) = outcome {
                poll.add(seniority, output.answers.into_text());
            }
        }
        match poll.winner()? {
            Some(winner) if winner.voters.len() == voters || voters == self.jurors.len() => {
                Ok(self.ruling(winner, &poll))
            }
            _ => self.gate.can_be_won(input).and_then(|()| self.expect(input, effort)),
        }
    }
}

impl<S: Space> Oracle<S> for Jury<S> {
    fn expect(&self, input: &Input<S>, effort: Effort) -> Expectation<S> {
        let (mut poll, mut have_all_crashed) = (Poll::new(&*self.comparison, input.text()), true);
        for Juror { runner, seniority, .. } in &self.jurors {
            match runner.run(input, terms()) {
                Ok(output) => poll.add(*seniority, output.answers.into_text()),
                Err(RunError::Mishap(mishap)) if mishap.is_interactors => {
                    return Err(Role::Interactor.blame(mishap));
                }
                Err(RunError::Mishap(mishap)) => have_all_crashed &= mishap.kind == Kind::Crash,
                Err(RunError::Halt(halt)) => return Err(halt.into()),
            }
            if !self.has_checker && 2 * poll.most_votes() > self.jurors.len() {
                break;
            }
        }
        let is_refuted =
            have_all_crashed && self.jurors.len() > 1 && self.gate.legality.yields_to_a_crash(effort);
        match poll.winner()? {
            Some(winner) => Ok(self.ruling(winner, &poll)),
            None if is_refuted => Err(Stop::Rejected),
            None => Ok(Expected::Unknown),
        }
    }

    fn objection(
        &self,
        input: &Input<S>,
        expected: &Expected<S::Answer>,
        answers: &Answers<S::Answer>,
    ) -> Result<Objection, Stop> {
        compare(input, expected, answers, |outputs| self.comparison.objection(outputs))
    }

    fn admit(&self, input: &Input<S>) -> Result<(), Stop> {
        self.gate.admit(input)
    }

    fn legality(&self) -> Legality {
        self.gate.legality
    }

    /// Asking only some of the jurors is a fast path too.
    fn can_propose(&self) -> bool {
        true
    }

    fn propose(&self, inputs: &[Input<S>], effort: Option<Effort>) -> Vec<Expectation<S>> {
        self.gate.sift(inputs, |legal| {
            let Some(effort) = effort else { return legal.iter().map(|_| Ok(Expected::Unknown)).collect() };
            let heard = legal.iter().zip(self.proposals(legal));
            heard.map(|(input, votes)| self.proposed(input, votes, effort)).collect()
        })
    }

    fn propose_objection(
        &self,
        input: &Input<S>,
        expected: &Expected<S::Answer>,
        answers: &Answers<S::Answer>,
    ) -> Result<Objection, Stop> {
        compare(input, expected, answers, |outputs| self.comparison.propose_objection(outputs))
    }

    fn reads_files(&self) -> bool {
        true
    }
}

/// A package's limit is for a whole file.
fn terms() -> Terms<'static> {
    Terms::blind(Patience::Flat)
}
