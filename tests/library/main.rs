//! `compare` and `compare_on`, as their users call them.

mod challenge;
mod planted;
