//! The limits of a whole file, where a description meets an oracle over programs.

use std::sync::Mutex;
use std::time::Duration;

use dissent_engine::execution::Trial;
use dissent_engine::oracle::compare::Tokens;
use dissent_engine::oracle::{JudgingLevel, Legality, Oracle};
use dissent_engine::runner::{Answers, Identity, Mode, Output, RunRequest, Runner, Runs, TimeoutPolicy};
use dissent_engine::space::{Input, Space, read_all};
use dissent_engine::text::Place;
use dissent_format::{Case, Described, Description};

use dissent_exec::{AnswerSource, InputFilter, ProgramOracle};

fn oracle() -> ProgramOracle<Described> {
    let filter = InputFilter { validator: None, legality: Legality::STATED, trusted_solvers: Vec::new() };
    ProgramOracle {
        filter,
        source: AnswerSource::None,
        comparer: Box::new(Tokens::default()),
        allowed_tokens: None,
    }
}

fn described(input: &str) -> Described {
    Description::parse(input, Place::START).and_then(Described::new).unwrap()
}

/// Each is read from a file of its own, so they need not fit together.
fn cases(space: &Described, files: &[&str]) -> Vec<Case> {
    files.iter().map(|file| read_all(space, file.as_bytes()).unwrap().remove(0)).collect()
}

#[test]
fn a_file_that_breaks_a_sum_is_rejected() {
    let space = &described("cases t: 1..9, sum(n) <= 10; n: 1..9");
    let is_legal = |files: [&str; 2]| {
        let cases = cases(space, &files);
        let input = [Input::new(space, &cases)];
        [Mode::Isolated, Mode::Speculative]
            .map(|mode| oracle().expect(&input, JudgingLevel::Unjudged, mode)[0].is_ok())
    };
    assert_eq!([["1 7", "1 3"], ["1 7", "1 4"]].map(is_legal), [[true; 2], [false; 2]]);
}

#[derive(Default)]
struct TimeoutLog(Mutex<Vec<TimeoutPolicy>>);

impl Runner<Described> for TimeoutLog {
    fn run(&self, requests: &[RunRequest<Described>], _: Mode) -> Runs<<Described as Space>::Answer> {
        self.0.lock().unwrap().push(requests[0].1.timeout);
        vec![Some(Ok(Output::of(Answers::Text(String::new()))))]
    }

    fn reads_files(&self) -> bool {
        true
    }

    fn time_limit(&self) -> Option<Duration> {
        None
    }

    fn startup(&self) -> Duration {
        Duration::ZERO
    }

    fn runs_to_confirm(&self) -> usize {
        1
    }

    fn identity(&self) -> Result<Identity, String> {
        Ok(Identity::default())
    }
}

#[test]
fn the_cases_of_a_bounded_file_share_one_time_limit() {
    use TimeoutPolicy::{Brief, PerCase, PerFile};
    let bounded = &described("cases t: 1..9; n: 1..9");
    let endless = &described("cases until eof; n: 1..9");
    let log = TimeoutLog::default();
    let oracle = oracle();
    for (space, count, timeout) in
        [(bounded, 2, PerCase), (bounded, 1, PerCase), (bounded, 2, Brief), (endless, 2, PerCase)]
    {
        let cases = cases(space, &["1 7"; 2][..count]);
        let trial =
            Trial::new(&oracle, Input::new(space, &cases), JudgingLevel::Quick, Mode::Isolated).ok().unwrap();
        assert!(trial.run(&log, timeout).is_ok());
    }
    assert_eq!(*log.0.lock().unwrap(), [PerFile, PerCase, Brief, PerCase]);
}
