//! Advice for users of the command, in terms of flags, or of keys for those who have a problem file.

use dissent_engine::diagnostic::Advice;
use dissent_engine::text::grouped;

use crate::load::Naming;

/// `refresh` is the command line that brings the problem's corpus up to date, where a corpus is in use.
pub fn for_a_command(advice: Advice, naming: &Naming, refresh: Option<&str>) -> Option<String> {
    let [input, generator, validator, small, input_file, output_file] =
        ["input", "generator", "validator", "small", "input-file", "output-file"]
            .map(|key| naming.spelled(key));
    let words = match advice {
        Advice::MoreCases { goal } => &format!("more --cases would get {goal}"),
        Advice::MoreTime { goal, minutes } => &format!("--time {minutes}m should get {goal}"),
        Advice::FewerRejections { goal, rejecter, rejected } => &format!(
            "the {rejecter} rejected {}, so stating its rules in {input} would get {goal}",
            grouped(rejected)
        ),
        Advice::MoreTimeForTheRest => "a longer --time would try them",
        Advice::MoreTimeToFinish => "give a longer --time",
        Advice::SkipCheckedBuilds => "--sanitize=false goes without one",
        Advice::VaryAnswers => &format!(
            "narrow the ranges or write a {generator} so that other answers come up, or if there are none, give a --time"
        ),
        Advice::StateLimits => {
            "the statement may forbid it. To find out, give its limits with --input, which `dissent check --help` describes"
        }
        Advice::StateRules => &format!("state its rules in {input}, or write a {generator}"),
        Advice::StateMoreRules => &format!("state more of its rules in {input}"),
        Advice::StateRulesAsRanges => &format!("state more of the rules as ranges in {input}"),
        Advice::StateTotal => {
            &format!("if the statement bounds a total, as in `sum(n) <= 2e5`, say so in {input}")
        }
        Advice::AddValidator => &format!("a {validator} would rule that out"),
        Advice::RaiseSize => "does it have a --size large enough?",
        Advice::UseSeed | Advice::UseChoices => {
            "seed it from its argument and widen its ranges, or give --input in its place"
        }
        Advice::SetTimeLimit => "give a --time-limit",
        Advice::GenerateLarger => "the generator has to make larger ones",
        Advice::StayWithinReach => &format!("use smaller inputs or a quicker reference, or raise {small}"),
        Advice::AddAnswerFile => "put the right output beside the input, in a file that ends in .ans",
        Advice::AddJudge => {
            "name a second solver to compare with, or put the right answer in an .ans file beside it"
        }
        Advice::AllowSeveralAnswers if naming.has("checker") => "fix the reference, the file or the checker",
        Advice::AllowSeveralAnswers => {
            "fix one of them, or if several answers are right, give a --checker, which `dissent check --help` describes"
        }
        Advice::NameFiles => {
            &format!("if the programs use files, name them with {input_file} and {output_file}")
        }
        Advice::KeepGoing => "--keep-going reports both",
        Advice::OtherCorpus => "choose another folder with --corpus",
        Advice::UpdateCorpus => &format!("if the problem or its reference has changed, run `{}`", refresh?),
        Advice::ResumeShrinking => "`dissent shrink` on the saved file goes on from here",
    };
    Some(words.to_owned())
}
