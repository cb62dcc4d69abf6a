//! Remembers a reference's answer to the latest input, once enough fresh runs in a row have given it.
//!
//! Confirming a failure asks about one input many times, and an interpreter takes longer to start than to answer.

use std::sync::Mutex;

use dissent_engine::execution::JUDGE_REPEATS;
use dissent_engine::work::locked;

#[derive(Default)]
pub struct SteadyAnswer(Mutex<Option<Repeated>>);

struct Repeated {
    input: blake3::Hash,
    answer: String,
    times: usize,
}

impl SteadyAnswer {
    /// The answer to `input`, if as many runs in a row have given it as confirming asks for.
    pub fn of(&self, input: &str) -> Option<String> {
        self.after(JUDGE_REPEATS, input)
    }

    /// The answer that the latest run has given, if that was on `input`.
    pub fn latest_to(&self, input: &str) -> Option<String> {
        self.after(1, input)
    }

    fn after(&self, runs: usize, input: &str) -> Option<String> {
        let input = blake3::hash(input.as_bytes());
        locked(&self.0)
            .as_ref()
            .filter(|it| it.input == input && it.times >= runs)
            .map(|it| it.answer.clone())
    }

    /// Notes a fresh run. One that has given no answer starts the count again.
    pub fn note(&self, input: &str, answer: Option<&str>) {
        let input = blake3::hash(input.as_bytes());
        match &mut *locked(&self.0) {
            Some(latest) if latest.input == input && Some(&*latest.answer) == answer => latest.times += 1,
            latest => *latest = answer.map(|answer| Repeated { input, answer: answer.to_owned(), times: 1 }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_equal_answers_in_a_row_count() {
        let steady = SteadyAnswer::default();
        for interruption in [Some("other"), None] {
            (1..JUDGE_REPEATS).for_each(|_| steady.note("in", Some("2")));
            assert_eq!(steady.of("in"), None);
            steady.note("in", interruption);
        }
        (0..JUDGE_REPEATS).for_each(|_| steady.note("in", Some("2")));
        assert_eq!([steady.of("in"), steady.of("other")], [Some("2".to_owned()), None]);
    }
}
