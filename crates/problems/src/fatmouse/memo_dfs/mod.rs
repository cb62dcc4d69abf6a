//! `memo-dfs`: the best from a cell is its cheese plus the largest best among the cells one move away.

mod portable;
mod vector;

pub use portable::solve as portable;
pub use vector::solve as vector;
