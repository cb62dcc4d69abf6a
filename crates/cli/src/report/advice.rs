//! Advice for users of the command, in terms of flags, or of keys for those who have a problem file.

use dissent_engine::diagnostic::Advice;
use dissent_engine::text::grouped;

use crate::load::{GIVE_A_CHECKER, Naming};

/// `refresh` is the command line that brings the problem's corpus up to date, where a corpus is in use.
pub fn for_a_command(advice: Advice, naming: &Naming, refresh: Option<&str>) -> Option<String> {
    let [input, generator, validator, small, input_file, output_file] =
        ["input", "generator", "validator", "small", "input-file", "output-file"]
            .map(|key| naming.spelled(key));
    let is_a_guess_shown = naming.has("like") && !naming.has("generator");
    let words = match advice {
        Advice::MoreCases { goal } => &format!("more --cases would get {goal}"),
        Advice::MoreTime { goal, minutes } => &format!("--time {minutes}m should get {goal}"),
        Advice::FewerRejections { goal, rejecter, rejected } => &format!(
            "the {rejecter} rejected {} as illegal, so state its rules in {input} to get {goal} legal ones",
            grouped(rejected)
        ),
        Advice::MoreTimeForTheRest { minutes } => &format!("try --time {minutes}m"),
        Advice::MoreTimeToFinish => "give a longer --time",
        Advice::SkipCheckedBuilds => "--sanitize=false goes without one",
        Advice::VaryAnswers => &format!(
            "narrow the ranges or write a {generator} so that other answers come up, or if there are none, give a --time"
        ),
        Advice::StateLimits if is_a_guess_shown => {
            "the statement may forbid it, for that or another reason. The limits above are only a guess, so check them against the statement and give them as --input, which makes a failure within them a finding"
        }
        Advice::StateLimits => {
            "the statement may forbid it, for that or another reason. Give its limits, as in --input 'n: 1..2e5; a[n]: 1..1e9', which makes a failure within them a finding"
        }
        Advice::StateRules => &format!("state its rules in {input}, or write a {generator}"),
        Advice::StateFormat => &format!("state the format in {input} to shrink further"),
        Advice::StateMoreRules => &format!("state more of its rules in {input}"),
        Advice::StateRulesAsRanges => &format!(
            "a rule in {input} may be hard to meet at random, so state it as a range such as `b: a..n` if you can, or give a {generator}"
        ),
        Advice::StateRulesOfLargeInputs => &format!(
            "state the rule that they break in {input}, or give a {generator} that keeps to it; a run with --time may pass without them"
        ),
        Advice::StateTotal => &format!(
            "if the statement bounds a total, say so in {input}, as in `cases t: 1..1e4, sum(n) <= 2e5`"
        ),
        Advice::StateWhatIsIllegal => &format!("if that is illegal, say so in {input} or by a {validator}"),
        Advice::LowerBounds => &format!("lower the bounds, raise {small}, or use a quicker reference"),
        Advice::RuleOutTheFiller => {
            &format!("that case is used to fill a file that has too few cases, so rule it out in {input}")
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
            &format!("fix one of them, or if several answers are right, {GIVE_A_CHECKER}")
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
