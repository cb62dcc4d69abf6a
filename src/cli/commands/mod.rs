//! One file for each command.

pub mod check;
pub mod completions;
pub mod fuzz;
pub mod generate;
pub mod init;
pub mod list;
pub mod prove;
pub mod replay;
pub mod repro;
pub mod shrink;
pub mod solve;
