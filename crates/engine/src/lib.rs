pub mod diagnostic;
pub mod execution;
#[cfg(any(test, feature = "fakes"))]
pub mod fakes;
pub mod oracle;
pub mod problem;
pub mod runner;
pub mod space;
pub mod store;
pub mod strategy;
pub mod task;
pub mod text;
pub mod work;
