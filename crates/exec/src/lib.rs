mod compare;
mod libfuzzer;
mod oracle;
mod program;
mod runner;
#[cfg(test)]
mod tests;

pub use compare::{Checker, KattisDefault};
pub use libfuzzer::{Campaign, LibFuzzer, Target};
pub use oracle::{
    AnswerSource, Call, InputFilter, Majority, ProgramOracle, Reference, Validator, Vote, Voter,
};
pub use program::{
    Convention, Invocation, NamedFiles, OutputBounds, Program, Setup, Spec, Tool, as_seen_from_here,
    cached_folder, command_line_in, is_source, local_modules, missing_tool, temporary_folder,
};
pub use runner::{Interactive, Interactor, Process};
