//! Advice for users of the command, in terms of flags and the keys of a problem file.

use dissent_engine::diagnostic::Advice;
use dissent_engine::text::grouped;

/// `refresh` is the command line that brings the problem's corpus up to date, where a corpus is in use.
pub fn in_flags(advice: Advice, refresh: Option<&str>) -> Option<String> {
    let words = match advice {
        Advice::MoreCases { goal } => &format!("more --cases would get {goal}"),
        Advice::MoreTime { goal } => &format!("a longer --time would get {goal}"),
        Advice::FewerRejections { goal, rejecter, rejected } => &format!(
            "the {rejecter} rejected {}, so stating its rules in `input` would get {goal}",
            grouped(rejected)
        ),
        Advice::MoreTimeForTheRest => "a longer --time would try them",
        Advice::MoreTimeToFinish => "give a longer --time",
        Advice::SkipCheckedBuilds => "--sanitize=false goes without one",
        Advice::VaryAnswers => {
            "narrow the ranges or write a `generator` so that other answers come up, or if there are none, give a --time"
        }
        Advice::StateLimits => {
            "give the statement's limits with --input, and this is either a finding or ruled out"
        }
        Advice::StateRules => "state its rules in `input`, or write a `generator`",
        Advice::StateMoreRules => "state more of its rules in `input`",
        Advice::StateRulesAsRanges => "state more of the rules as ranges in `input`",
        Advice::StateTotal => "if the statement bounds a total, as in `sum(n) <= 2e5`, say so in `input`",
        Advice::AddValidator => "a `validator` would rule that out",
        Advice::RaiseSize => "does it have a --size large enough?",
        Advice::UseSeed | Advice::UseChoices => {
            "seed it from its argument and widen its ranges, or give --input in its place"
        }
        Advice::SetTimeLimit => "give a --time-limit",
        Advice::GenerateLarger => "the generator has to make larger ones",
        Advice::StayWithinReach => "use smaller inputs or a quicker reference, or raise `small`",
        Advice::AddAnswerFile => "put the right output beside the input, in a file that ends in .ans",
        Advice::AddJudge => {
            "name a second solver to compare with, or put the right answer in an .ans file beside it"
        }
        Advice::NameFiles => "if the programs use files, set `input-file` and `output-file`",
        Advice::KeepGoing => "--keep-going reports both",
        Advice::OtherCorpus => "choose another folder with --corpus",
        Advice::UpdateCorpus => &format!("if the problem or its reference has changed, run `{}`", refresh?),
        Advice::ResumeShrinking => "`shrink` on the saved file goes on from here",
    };
    Some(words.to_owned())
}
