//! The command and problem files, in one test binary so that the crate is linked once.

mod against;
mod bad_input;
mod beside;
mod blame;
mod building;
mod commands;
mod conventions;
mod corpus;
mod doubts;
mod evidence;
mod faults;
mod fixes;
mod frozen;
mod golden;
mod input_sources;
mod interactive;
mod languages;
mod limits;
mod manual;
mod mutants;
mod no_set_up;
mod packages;
mod problem_files;
mod programs;
mod proofs;
mod searches;
mod set_up;
mod signals;
mod statements;
mod support;
mod time_bound;
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
mod toolchains;
mod undefined;
mod warm;
