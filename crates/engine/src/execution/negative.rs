//! Whether a program's answers turn negative only where nothing can judge them, as those of an integer that wraps around do.
//!
//! Java, Go and their like have no checked build, so this is the only sign of an overflow beyond the reference's reach.

/// A number that has wrapped around is hardly ever this close to zero.
const LEAST_TELLING: i64 = -(1 << 16);
/// This answer often says that there is no other, and so does not show that answers may be negative.
const NO_ANSWER: i64 = -1;

#[derive(Debug, Clone, Default)]
pub struct NegativeAnswers {
    unjudged_example: Option<i64>,
    may_be_right: bool,
}

impl NegativeAnswers {
    pub(super) fn note(&mut self, output: &str, is_judged: bool) {
        if self.may_be_right || !output.contains('-') {
            return;
        }
        let mut numbers = output.split_ascii_whitespace().flat_map(str::parse::<i64>);
        if is_judged {
            self.may_be_right = numbers.any(|number| number < NO_ANSWER);
        } else if self.unjudged_example.is_none() {
            self.unjudged_example = numbers.find(|&number| number <= LEAST_TELLING);
        }
    }

    pub(super) fn merge(&mut self, other: Self) {
        self.unjudged_example = self.unjudged_example.or(other.unjudged_example);
        self.may_be_right |= other.may_be_right;
    }

    /// An unjudged answer that is far below zero, if no judged one was negative.
    pub fn wrapped_example(&self) -> Option<i64> {
        self.unjudged_example.filter(|_| !self.may_be_right)
    }
}

#[test]
fn a_negative_answer_is_suspect_only_if_no_judged_one_is() {
    let example = |judged, unjudged| {
        let mut answers = NegativeAnswers::default();
        answers.note(unjudged, false);
        answers.note(judged, true);
        answers.wrapped_example()
    };
    assert_eq!(example("7\n-1\n", "5\n-897508648\n"), Some(-897_508_648));
    assert_eq!([example("-2", "-897508648"), example("7", "-5")], [None, None]);
}
