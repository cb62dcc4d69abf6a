//! The solvers, references and certificates, through the library alone. Mutation testing runs this
//! for every mutant, so it has to build and run quickly.

mod answers;
mod certificates;
mod properties;
