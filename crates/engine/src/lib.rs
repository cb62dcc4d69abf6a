//! The search loop of dissent, and the traits that it is written against.
//!
//! A [strategy] chooses inputs from a [space], a [runner] runs a solver on them, and an [oracle] judges the answers.
//! What fails is confirmed, shrunk and saved in the corpus. Nothing here starts a process, writes a report, or knows a
//! flag.
//!
//! | Module | Holds |
//! |---|---|
//! | [`task`] | `check`, `replay` and `shrink`, each as a choice of strategies. Start reading at `task/check` |
//! | [`execution`] | The loop, and the confirming, shrinking and saving of a failure |
//! | [`strategy`] | The `Strategy` trait, and the strategies that suit any space |
//! | [`oracle`] | The `Oracle` trait, the `Failure` type, and ways to compare outputs |
//! | [`runner`] | The `Runner` trait, limits, and the watchdog for functions in this process |
//! | [`space`] | The `Space` trait and its capabilities, `Choices`, the `Shrinker`, and files of cases |
//! | [`problem`] | The library's public `Problem` trait, and how it becomes a space and an oracle |
//! | [`store`] | The corpus |
//! | [`verdict`] | Pass, fail, undecided or error, and the doubts that leave a run undecided |
//! | [`diagnostic`] | Errors, warnings and advice as values |
//! | [`work`] | The `Budget`, threads, shards and Ctrl-C |
//! | [`text`] | Reading tokens, and making text safe to print |
//! | `fakes` | A made-up space, runner and oracle for tests |

pub mod diagnostic;
pub mod execution;
#[cfg(any(test, feature = "fakes"))]
pub mod fakes;
pub mod oracle;
pub mod problem;
pub mod runner;
pub mod space;
pub mod store;
pub mod strategy;
pub mod task;
pub mod text;
pub mod verdict;
pub mod work;
