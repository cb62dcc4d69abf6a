//! The command and problem files, in one test binary so that the crate is linked once.

mod architecture;
mod bad_input;
mod commands;
mod corpus;
mod descriptions;
mod faults;
mod frozen;
mod golden;
mod mutants;
mod problem_files;
mod programs;
mod proofs;
mod readme;
mod support;
