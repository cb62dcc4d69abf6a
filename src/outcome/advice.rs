//! Advice for users of the library, in terms of its methods.

use dissent_engine::diagnostic::Advice;
use dissent_engine::runner::{FailureKind, RunFailure, STACK_OVERFLOW};
use dissent_engine::text::counted;

/// The library has no descriptions, validators or files of a program, so advice about those has no words.
pub fn for_a_harness(advice: Advice) -> Option<String> {
    let words = match advice {
        Advice::MoreCases { goal } => &format!("more `cases` would get {goal}"),
        Advice::MoreTime { goal, minutes } => {
            &format!("a `time` of {} should get {goal}", counted(minutes, "minute"))
        }
        Advice::MoreTimeForTheRest { minutes } => &format!("try a `time` of {}", counted(minutes, "minute")),
        Advice::RaiseSize => "does it have a `size` large enough?",
        Advice::UseChoices => {
            "does it use its choices, and are the ranges wide enough? If it has no more inputs, set `cases`"
        }
        Advice::GenerateLarger => "the generator has to make larger ones",
        Advice::StayWithinReach => "use smaller inputs or a quicker reference",
        Advice::AddJudge | Advice::AddAnswerFile => "put the right answer in an .ans file beside it",
        Advice::OtherCorpus => "choose another folder with `corpus`",
        Advice::ResumeShrinking => "the next run goes on from the saved file",
        Advice::AddValidator
        | Advice::AllowSeveralAnswers
        | Advice::FewerRejections { .. }
        | Advice::KeepGoing
        | Advice::MoreTimeToFinish
        | Advice::NameFiles
        | Advice::SetTimeLimit
        | Advice::StateFormat
        | Advice::StateMoreRules
        | Advice::StateRules
        | Advice::StateRulesAsRanges
        | Advice::StateRulesOfLargeInputs
        | Advice::StateLimits
        | Advice::SkipCheckedBuilds
        | Advice::VaryAnswers
        | Advice::StateTotal
        | Advice::StateWhatIsIllegal
        | Advice::LowerBounds
        | Advice::RuleOutTheFiller
        | Advice::UpdateCorpus
        | Advice::UseSeed => return None,
    };
    Some(words.to_owned())
}

pub fn for_a_comparison(advice: Advice) -> Option<String> {
    const STALE: &str = "if the generator, `assume`, the type or the operations have changed, make that input an `example` or a test of its own, and delete the entry";
    if advice == Advice::UpdateCorpus { Some(STALE.to_owned()) } else { for_a_harness(advice) }
}

/// Adds to a function's time-out or stack overflow the method that sets its limit.
pub fn with_advice(mut run_failure: RunFailure) -> RunFailure {
    if run_failure.kind == FailureKind::Timeout {
        run_failure.detail += "; `time_limit` sets that";
    } else if run_failure.detail.starts_with(STACK_OVERFLOW) {
        run_failure.detail += "; `stack` sets that";
    }
    run_failure
}
