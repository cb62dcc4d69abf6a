//! Problem packages: a setter's folder of tests, judges, and submissions that are meant to pass or to fail.
//!
//! Each format is read into one [`Package`]. Its [`Judges`] are built from that, and its submissions are run on its
//! stored tests.
//!
//! | File or folder | Holds |
//! |---|---|
//! | `package` | What both formats are read into |
//! | `kattis`, `polygon` | One format each |
//! | `boundary`, `files` | Keeping paths inside the package, and reading its files |
//! | `program_files` | A program's files, and building them |
//! | `judges` | The validators, the checker and the interactor, with each group's arguments |
//! | `claim` | The verdicts that a submission is meant to get |
//! | `stored`, `judging` | The verdict on one stored test, and running many in parallel |
//! | `submissions` | What each submission got, and the time limit that follows |
//! | `new_test` | Adding a test, which is the only write to a package |

mod boundary;
mod claim;
mod files;
mod judges;
mod judging;
mod kattis;
mod new_test;
mod package;
mod polygon;
mod program_files;
mod stored;
mod submissions;

pub use boundary::Boundary;
pub use claim::{Claim, Verdict};
pub use files::text_of;
pub use judges::{JudgeProgram, Judges};
pub use new_test::add_test;
pub use package::{Group, Package, Skipped, StoredTest, Submission, TimeLimit};
pub use program_files::{BuildContext, ProgramFiles};
pub use stored::Test;
pub use submissions::{JudgedSubmission, SubmissionOptions, SubmissionResults, SubmissionVerdict};
