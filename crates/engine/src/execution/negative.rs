//! Whether a program's answers turn negative only where nothing can judge them, as those of an integer that wraps around do.
//!
//! Java, Go and their like have no checked build, so this is the only sign of an overflow beyond the reference's reach.

/// A number that has wrapped around is hardly ever this close to zero.
const LEAST_TELLING: i64 = -(1 << 16);
/// This answer often says that there is no other, and so does not show that answers may be negative.
const NO_ANSWER: i64 = -1;

#[derive(Debug, Clone, Default)]
pub struct NegativeAnswers {
    shortest_unjudged: Option<NegativeAnswer>,
    may_be_right: bool,
}

/// A run whose output has a `number` that is far below zero.
#[derive(Debug, Clone)]
pub struct NegativeAnswer {
    pub input: String,
    pub output: String,
    pub number: i64,
}

impl NegativeAnswers {
    pub(super) fn note<'a>(&mut self, input: impl FnOnce() -> &'a str, output: &str, is_judged: bool) {
        if self.may_be_right || !output.contains('-') {
            return;
        }
        let mut numbers = output.split_ascii_whitespace().flat_map(str::parse::<i64>);
        if is_judged {
            self.may_be_right = numbers.any(|number| number < NO_ANSWER);
        } else if let Some(number) = numbers.find(|&number| number <= LEAST_TELLING) {
            let input = input();
            if self.is_the_shortest(input) {
                self.shortest_unjudged =
                    Some(NegativeAnswer { input: input.into(), output: output.into(), number });
            }
        }
    }

    fn is_the_shortest(&self, input: &str) -> bool {
        self.shortest_unjudged.as_ref().is_none_or(|known| input.len() < known.input.len())
    }

    pub(super) fn merge(&mut self, other: Self) {
        self.may_be_right |= other.may_be_right;
        if other.shortest_unjudged.as_ref().is_some_and(|it| self.is_the_shortest(&it.input)) {
            self.shortest_unjudged = other.shortest_unjudged;
        }
    }

    /// An unjudged answer that is far below zero, if no judged one was negative.
    pub fn wrapped(&self) -> Option<&NegativeAnswer> {
        self.shortest_unjudged.as_ref().filter(|_| !self.may_be_right)
    }
}

#[test]
fn a_negative_answer_is_suspect_only_if_no_judged_one_is() {
    let example = |judged, unjudged| {
        let mut answers = NegativeAnswers::default();
        for input in ["999", "99", "9999"] {
            answers.note(|| input, unjudged, false);
        }
        answers.note(|| "1", judged, true);
        answers.wrapped().map(|it| (it.input.clone(), it.number))
    };
    assert_eq!(example("7\n-1\n", "5\n-897508648\n"), Some(("99".into(), -897_508_648)));
    assert_eq!([example("-2", "-897508648"), example("7", "-5")], [None, None]);
}
