//! `compare`, `compare_on` and `Harness`, as their users call them.

mod builder;
mod built_in;
mod challenge;
mod corpus;
#[cfg(target_os = "linux")]
mod fatal;
mod harness;
mod planted;
mod shrinking;
mod support;
mod types;
