//! Errors and warnings, as values that carry their evidence.
//!
//! A [`Diagnostic`] states a fact, in words that suit every user. What to do about it is an [`Advice`], which has no
//! words here: the command speaks of flags and keys, and the library of methods.

use std::fmt::{self, Display};

use crate::text::{counted, grouped};
use crate::work::Budget;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Diagnostic {
    /// A whole message, from code that serves one kind of user or has no advice to give.
    Message(String),
    /// A fact that another crate has put into words, with its advice.
    Advised(String, Advice),
    /// Another diagnostic, about the input at some place.
    At {
        place: String,
        cause: Box<Self>,
    },
    /// An entry of the corpus no longer fits the problem. The text says how.
    StaleEntry(String),
    /// A saved wrong answer is now beyond every judge.
    UnjudgedFinding,
    NothingJudged {
        solver: String,
        why: Unjudged,
    },
    /// A solver agreed with its judge only by printing nothing.
    Silent {
        solver: String,
    },
    /// A search has tried less than a pass usually rests on.
    LittleEvidence {
        solver: String,
        gap: EvidenceGap,
    },
    MostlyRejected {
        rejecter: &'static str,
        rejected: u64,
        all: u64,
    },
    /// Part of a given input went unjudged.
    BeyondReach {
        cases: u64,
    },
    AlsoTimedOut {
        solver: String,
        origin: String,
    },
    NotSaved {
        folder: String,
        error: String,
    },
    /// Shrinking knew fewer rules than the user's generator keeps. `original` is where that one's input is saved.
    UnstatedRules {
        original: Option<String>,
    },
}

/// Why a solver has no judged case.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Unjudged {
    AllRejected { rejecter: &'static str },
    NoCases,
    OutOfReach,
}

/// What a search lacks.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum EvidenceGap {
    /// `sizes` are the largest that was judged and the limit, if those differ.
    FewCases {
        different: u64,
        are_judged: bool,
        sizes: Option<[usize; 2]>,
        advice: Advice,
    },
    /// The generator has made only so many `different` inputs.
    Repeats {
        different: u64,
        cases: u64,
        advice: Advice,
    },
    SameAnswers {
        cases: u64,
    },
    RejectedSizes {
        rejecter: &'static str,
        above: usize,
    },
    SmallSizes {
        largest: usize,
        limit: usize,
    },
    NoTimeForLimitFiles {
        files: usize,
        advice: Advice,
    },
    /// Every limit file of these shapes was rejected.
    RejectedLimitFiles {
        rejecter: &'static str,
        shapes: Vec<&'static str>,
    },
    /// No limit file of these shapes could be made.
    NoLimitFiles(Vec<&'static str>),
}

/// What a user can do about a diagnostic or a finding.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Advice {
    /// More cases would bring the search to `goal`.
    MoreCases {
        goal: u64,
    },
    /// At its pace so far, so many `minutes` would bring the search to `goal` cases.
    MoreTime {
        goal: u64,
        minutes: u64,
    },
    /// Fewer rejected inputs would bring the search to `goal` cases.
    FewerRejections {
        goal: u64,
        rejecter: &'static str,
        rejected: u64,
    },
    /// A search of so many `minutes` should get to the inputs that there was no time for.
    MoreTimeForTheRest {
        minutes: u64,
    },
    MoreTimeToFinish,
    SkipCheckedBuilds,
    VaryAnswers,
    StateLimits,
    StateRules,
    StateMoreRules,
    StateRulesAsRanges,
    StateRulesOfLargeInputs,
    StateTotal,
    StateWhatIsIllegal,
    LowerBounds,
    RuleOutTheFiller,
    AddValidator,
    RaiseSize,
    SetTimeLimit,
    UseSeed,
    UseChoices,
    GenerateLarger,
    StayWithinReach,
    AddAnswerFile,
    AddJudge,
    AllowSeveralAnswers,
    NameFiles,
    KeepGoing,
    OtherCorpus,
    UpdateCorpus,
    ResumeShrinking,
    StateFormat,
}

/// How one kind of user is given advice. Advice that they cannot act on has no words.
pub type Wording<'a> = &'a dyn Fn(Advice) -> Option<String>;

impl Advice {
    /// Advice for a search whose `budget` was enough for only `done` of `all` its inputs. It is always for longer than a
    /// default search may take.
    pub fn more_time(budget: Budget, done: usize, all: usize) -> Self {
        // Where the counts say nothing of the pace, the time is tripled.
        let times = if (1..all).contains(&done) { (all / done + 1) as u64 } else { 3 };
        let seconds = budget.longest_time().unwrap_or_default().as_secs().saturating_mul(times);
        Self::MoreTimeForTheRest { minutes: seconds.div_ceil(60).max(2) }
    }

    /// A fact, followed by this advice if it has words.
    pub fn after(self, fact: impl Display, wording: Wording) -> String {
        wording(self).map_or_else(|| fact.to_string(), |advice| format!("{fact}; {advice}"))
    }
}

impl Diagnostic {
    pub fn worded(&self, wording: Wording) -> String {
        self.advice().map_or_else(|| self.to_string(), |advice| advice.after(self, wording))
    }

    /// A flaw in an input. If that `is_an_entry` of the corpus, the problem has probably changed since it was saved.
    pub fn of_input(flaw: impl Display, is_an_entry: bool) -> Self {
        if is_an_entry { Self::StaleEntry(flaw.to_string()) } else { Self::Message(flaw.to_string()) }
    }

    pub fn advice(&self) -> Option<Advice> {
        Some(match self {
            Self::Message(_) | Self::NothingJudged { why: Unjudged::NoCases, .. } => return None,
            Self::Advised(_, advice) => *advice,
            Self::At { cause, .. } => return cause.advice(),
            Self::StaleEntry(_) => Advice::UpdateCorpus,
            Self::UnjudgedFinding => Advice::AddJudge,
            Self::NothingJudged { why: Unjudged::AllRejected { .. }, .. } => Advice::StateRules,
            Self::NothingJudged { why: Unjudged::OutOfReach, .. } => Advice::StayWithinReach,
            Self::Silent { .. } => Advice::NameFiles,
            Self::LittleEvidence { gap, .. } => gap.advice(),
            Self::MostlyRejected { .. } => Advice::StateMoreRules,
            Self::BeyondReach { .. } => Advice::AddAnswerFile,
            Self::AlsoTimedOut { .. } => Advice::KeepGoing,
            Self::NotSaved { .. } => Advice::OtherCorpus,
            Self::UnstatedRules { .. } => Advice::AddValidator,
        })
    }
}

impl<T: Into<String>> From<T> for Diagnostic {
    fn from(message: T) -> Self {
        Self::Message(message.into())
    }
}

/// Writes the fact alone, without advice.
impl Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Message(message) | Self::Advised(message, _) | Self::StaleEntry(message) => {
                f.write_str(message)
            }
            Self::At { place, cause } => write!(f, "{place}: {cause}"),
            Self::UnjudgedFinding => {
                f.write_str("a wrong answer was found on it, and nothing can judge it now")
            }
            Self::NothingJudged { solver, why } => write!(f, "nothing was judged for {solver}: {why}"),
            Self::Silent { solver } => {
                write!(f, "{solver} printed nothing on every input, and nothing was expected of it")
            }
            Self::LittleEvidence { solver, gap } => write!(f, "little evidence for {solver}: {gap}"),
            Self::MostlyRejected { rejecter, rejected, all } => {
                write!(
                    f,
                    "the {rejecter} rejects nearly everything ({} of {} inputs)",
                    grouped(rejected),
                    grouped(all)
                )
            }
            Self::BeyondReach { cases } => {
                write!(f, "{} beyond the reference's reach went unjudged", counted(cases, "case"))
            }
            Self::AlsoTimedOut { solver, origin } => write!(f, "{solver} also timed out, on {origin}"),
            Self::NotSaved { folder, error } => {
                write!(f, "the finding could not be saved in {folder}: {error}")
            }
            Self::UnstatedRules { original } => {
                f.write_str(
                    "the input that is shown may break a rule that the generator keeps and the description lacks",
                )?;
                original.iter().try_for_each(|path| write!(f, ", so its own input is kept too, in {path}"))
            }
        }
    }
}

impl Display for Unjudged {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::AllRejected { rejecter } => write!(f, "the {rejecter} rejected every input"),
            Self::NoCases => f.write_str("no case was run"),
            Self::OutOfReach => f.write_str("every case was beyond the reference's reach"),
        }
    }
}

impl EvidenceGap {
    fn advice(&self) -> Advice {
        match self {
            Self::FewCases { advice, .. }
            | Self::Repeats { advice, .. }
            | Self::NoTimeForLimitFiles { advice, .. } => *advice,
            Self::SameAnswers { .. } => Advice::VaryAnswers,
            Self::RejectedSizes { .. } => Advice::StateRules,
            Self::SmallSizes { .. } => Advice::GenerateLarger,
            Self::RejectedLimitFiles { .. } => Advice::StateRulesOfLargeInputs,
            Self::NoLimitFiles(_) => Advice::StateRulesAsRanges,
        }
    }
}

impl Display for EvidenceGap {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::FewCases { different, are_judged, sizes, .. } => {
                write!(
                    f,
                    "only {} {}",
                    counted(different, "different case"),
                    if *are_judged { "judged" } else { "run" }
                )?;
                sizes.iter().try_for_each(|[size, limit]| {
                    write!(f, ", of sizes up to {} of {}", grouped(size), grouped(limit))
                })
            }
            Self::Repeats { different, cases, .. } => {
                let different = counted(different, "different input");
                write!(f, "the generator repeats itself, with {different} in {}", counted(cases, "case"))
            }
            Self::SameAnswers { cases } => {
                write!(f, "the reference gave the same answer to all {}", counted(cases, "case"))
            }
            Self::RejectedSizes { rejecter, above } => {
                write!(f, "the {rejecter} rejected every case above size {}", grouped(above))
            }
            Self::SmallSizes { largest, limit } => {
                write!(f, "no case above size {} of {} was run", grouped(largest), grouped(limit))
            }
            Self::NoTimeForLimitFiles { files, .. } => {
                write!(f, "there was no time for {} at the limits", counted(files, "input"))
            }
            Self::RejectedLimitFiles { rejecter, shapes } => {
                write!(
                    f,
                    "the {rejecter} rejected as illegal each input at the limits with {}",
                    shapes.join(", or with ")
                )
            }
            Self::NoLimitFiles(shapes) => {
                write!(f, "no input could be made that keeps to every rule and has {}", shapes.join(", or "))
            }
        }
    }
}

#[test]
fn the_time_that_is_advised_grows_with_what_is_left() {
    let advised = |done| Advice::more_time(Budget::new(Some(std::time::Duration::from_secs(60))), done, 1000);
    assert_eq!([999, 50, 0].map(advised), [2, 21, 3].map(|minutes| Advice::MoreTimeForTheRest { minutes }));
}
