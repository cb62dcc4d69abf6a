//! Building and running other people's programs, as solvers and as judges. This is not a security sandbox.
//!
//! A [`Program`] is built once into a cache. It is then run in a fresh process, as on a judge, or in a warm one for
//! speed. Inputs and outputs are only text here, and nothing knows of descriptions.
//!
//! | Folder | Holds |
//! |---|---|
//! | `program` | Building, caching, starting and measuring a program |
//! | `program/languages` | One file for each language |
//! | `program/warm` | Fork servers and their audit, and in `traced` the instrumented copies |
//! | `program/checked` | Copies of programs that show undefined behaviour and overflows |
//! | `program/dialogue` | A solver and an interactor, connected to each other |
//! | `runner` | A program as a `Runner` |
//! | `oracle` | References, validators and majority votes as an `Oracle` |
//! | `compare` | Checkers, differences of form, allowed tokens, and Kattis's default comparison |
//! | `libfuzzer` | A cargo-fuzz target as a `Strategy` |
//! | `cargo_tests` | A user's Rust tests, built and run for libFuzzer |

#[cfg(not(unix))]
compile_error!(
    "the `dissent` command needs Linux or another Unix; on Windows use WSL, or the library without default features"
);

mod cargo_tests;
mod compare;
mod libfuzzer;
mod oracle;
mod program;
mod runner;
#[cfg(test)]
mod tests;

pub use cargo_tests::{CargoTests, Test, act_as_rustc_if_asked};
pub use compare::{
    AllowedTokens, Checker, FormDifferences, JUNK_WORD, JunkTest, KattisDefault, Lenient, TestedChecker,
    USUAL_TOLERANCE, junk_like, may_be_another_answer,
};
pub use libfuzzer::{Campaign, LibFuzzer, Target};
pub use oracle::{
    AnswerSource, Call, InputFilter, Majority, ProgramOracle, Reach, Reference, Validator, Vote, Voter,
};
pub use program::{
    BuildCost, Convention, Feedback, Finished, Invocation, KATTIS, LetterCase, NamedFiles, ONLINE_JUDGES,
    OnlineJudge, OutputBounds, POLYGON, Program, Setup, Spec, TemporaryFolder, Tool, WORTH_PRECOMPILING,
    as_seen_from_here, at_revision, building_until, cache_text, cached_folder, cached_text, cargo_folder_of,
    command_line_in, contradicted_programs, integers_may_overflow, is_building, is_source, local_modules,
    may_open_files, missing_tool, online_judge, preprocessor_flags, prints_six_digits, revision_in,
    set_online_judge, set_preprocessor_flags, starts_with_precompiled_header, stopped_programs,
    temporary_folder, tool_version,
};
pub use runner::{DialogueRun, Interactor, Process};
