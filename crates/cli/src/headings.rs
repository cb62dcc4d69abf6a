//! The groups of options in `--help`. A command's own come first, under `Options`.

pub const INPUTS: &str = "Inputs, in place of a problem file or over its keys";
pub const JUDGING: &str = "Judging";
pub const RUNNING: &str = "Running solvers";
pub const RESULTS: &str = "Results";
