//! What a statement says of how a solution is judged.

use std::sync::LazyLock;
use std::time::Duration;

use super::passages::{Passages, Section};
use super::sentence::pattern::{Found, Outline, Table};
use super::sentence::{Operator, Part, Term};
use super::text::Sample;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Judging {
    pub time_limit: Option<Duration>,
    /// The memory limit, in bytes.
    pub memory_limit: Option<u64>,
    pub tolerance: Option<f64>,
    /// Whether the tolerance is only absolute, and not relative too.
    pub is_tolerance_absolute: bool,
    pub ignores_case: bool,
    /// The modulus that every token of an output is below.
    pub modulus: Option<i128>,
    /// Whether an input may have several right answers.
    pub has_several_answers: bool,
    pub is_interactive: bool,
}

#[derive(Clone, Copy)]
enum JudgingRule {
    TimeLimit,
    MemoryLimit,
    Tolerance,
    AnyCase,
    Modulus,
    SeveralAnswers,
    Interactive,
    /// An output may hold something else than a remainder.
    OtherOutput,
}

const OF_ANY_SECTION: [(&str, JudgingRule); 4] = [
    (
        "this is an interactive (?:problem|task) |this (?:problem|task) is interactive ",
        JudgingRule::Interactive,
    ),
    (
        r"time limits? (?:per test )?(?:: )?(?P<value>N\d+) (?P<unit>seconds?|secs?|ms|msec|milliseconds?|V\d+) ",
        JudgingRule::TimeLimit,
    ),
    (
        r"memory limits? (?:per test )?(?:: )?(?P<value>N\d+) (?P<unit>[kmg](?:i?b|[a-z]+bytes?)) ",
        JudgingRule::MemoryLimit,
    ),
    (r"(?:errors?|precision) (?:(?:{word}|[,()]) ){0,16}?(?P<value>N\d+) ", JudgingRule::Tolerance),
];
const OF_THE_OUTPUT: &[(&str, JudgingRule)] = &[
    (
        r"(?:accuracy|tolerance|differs?|difference|within) (?:(?:{word}|[,()]) ){0,16}?(?P<value>N\d+) ",
        JudgingRule::Tolerance,
    ),
    (
        r"(?:do not|don|not) (?:have|need|required) to (?:minimi[sz]e|maximi[sz]e) ",
        JudgingRule::SeveralAnswers,
    ),
    (r"each (?:taken )?modulo ", JudgingRule::OtherOutput),
    (r"(?:not|never|don|cannot) (?:\S+ )*", JudgingRule::OtherOutput),
    (
        r"{print} (?:\S+ ){0,24}?in (?:any|either|arbitrary) (?:letter )?(?:case|register) |\( in any case \) ",
        JudgingRule::AnyCase,
    ),
    (
        r"case[- ]insensitive(?:ly)? |(?:upper|lower) (?:case )?or (?:upper|lower) ?case ",
        JudgingRule::AnyCase,
    ),
    (
        r"(?:modulo|mod|remainder (?:{word} ){0,8}?(?:by|modulo)) (?:the )?(?:prime )?(?:number )?(?P<value>N\d+) (?:[.)] |$)",
        JudgingRule::Modulus,
    ),
    (
        r"(?:{print}|find|return|give|choose) (?:out )?(?:any|an arbitrary|one such) (?:of (?:them|these|those) (?:[.] |$)|one |[.] |(?:{word} )?(?:answer|solution) )",
        JudgingRule::SeveralAnswers,
    ),
    (
        r"{print} (?:out )?any |(?:—|:) any {word} |any (?:valid|such|correct|optimal|suitable) ",
        JudgingRule::SeveralAnswers,
    ),
    (
        r"any (?:{word} ){0,4}?(?:is|will be|would be) (?:accepted|considered correct|acceptable) ",
        JudgingRule::SeveralAnswers,
    ),
    (
        r"(?:{print}|—) an? (?:permutation|sequence|array|string|grid|matrix|tree|graph) (?:(?:that|which) satisfies|satisfying) ",
        JudgingRule::SeveralAnswers,
    ),
    (r"{print} (?:\S+ ){0,24}?in (?:any|arbitrary) order ", JudgingRule::SeveralAnswers),
    ("(?:if|or|otherwise|first|followed|then|two|pair) ", JudgingRule::OtherOutput),
    (r"Q\d+ ", JudgingRule::OtherOutput),
];
/// A tolerance is below this.
const LARGEST_TOLERANCE: f64 = 0.11;

impl Judging {
    pub fn of(passages: &Passages, samples: &[Sample]) -> Self {
        static TABLES: LazyLock<[Table<JudgingRule>; 2]> =
            LazyLock::new(|| [Table::new(&OF_ANY_SECTION), Table::new(OF_THE_OUTPUT)]);
        let mut judging = Self::default();
        let mut has_other_output = false;
        for (section, sentence) in &passages.sentences {
            let mut outline = Outline::of(sentence);
            let says = |sought: &str| {
                sentence.parts.iter().any(|part| matches!(part, Part::Word(word) if word.starts_with(sought)))
            };
            let tables = &TABLES[..if *section == Section::Output { 2 } else { 1 }];
            for (rule, found) in tables.iter().flat_map(|table| outline.take_out(table)) {
                match rule {
                    JudgingRule::TimeLimit => judging.time_limit = judging.time_limit.or(time_in(&found)),
                    JudgingRule::MemoryLimit => {
                        judging.memory_limit = judging.memory_limit.or(bytes_in(&found))
                    }
                    JudgingRule::Tolerance
                        if *section != Section::Input && *section != Section::Constraints =>
                    {
                        let tolerance = number_in(&found)
                            .filter(|it| (f64::MIN_POSITIVE..LARGEST_TOLERANCE).contains(it));
                        if tolerance.is_some() && judging.tolerance.is_none() {
                            judging.tolerance = tolerance;
                            judging.is_tolerance_absolute = says("absolute") && !says("relative");
                        }
                    }
                    JudgingRule::Tolerance => {}
                    JudgingRule::AnyCase => judging.ignores_case = true,
                    JudgingRule::Modulus => {
                        judging.modulus = found.term("value").and_then(|it| it.constant())
                    }
                    JudgingRule::SeveralAnswers => judging.has_several_answers = true,
                    JudgingRule::Interactive => judging.is_interactive = true,
                    JudgingRule::OtherOutput => has_other_output = true,
                }
            }
        }
        let mut tokens =
            samples.iter().flat_map(|sample| &sample.answer).flat_map(|answer| answer.split_whitespace());
        let is_borne_out = |&modulus: &i128| {
            tokens.all(|token| token.parse().is_ok_and(|value| (0..modulus).contains(&value)))
        };
        judging.modulus = judging
            .modulus
            .filter(|&modulus| !has_other_output && (2..=u64::MAX.into()).contains(&modulus))
            .filter(is_borne_out);
        judging
    }
}

fn time_in(found: &Found) -> Option<Duration> {
    let seconds = number_in(found)? / if found.words("unit").starts_with('m') { 1000.0 } else { 1.0 };
    Duration::try_from_secs_f64(seconds).ok().filter(|limit| !limit.is_zero())
}

fn bytes_in(found: &Found) -> Option<u64> {
    let steps = "kmg".find(&found.words("unit")[..1])? + 1;
    Some((number_in(found)? * 1024f64.powi(steps as i32)) as u64).filter(|&bytes| bytes > 0)
}

fn number_in(found: &Found) -> Option<f64> {
    value_of(&found.term("value")?)
}

fn value_of(term: &Term) -> Option<f64> {
    match term {
        Term::Decimal(digits) => digits.parse().ok(),
        Term::Operation(Operator::Times, operands) => Some(value_of(&operands[0])? * value_of(&operands[1])?),
        // This is a power of ten that has lost its exponent in copying, as in `10-6`.
        Term::Operation(Operator::Minus, operands) if operands[0] == Term::Integer(10) => {
            format!("1e-{}", operands[1].constant()?).parse().ok()
        }
        // A power is read from its decimal form, which gives the nearest number.
        Term::Operation(Operator::Power, operands) if operands[0] == Term::Integer(10) => {
            format!("1e{}", operands[1].constant()?).parse().ok()
        }
        _ => term.constant().map(|value| value as f64),
    }
}
