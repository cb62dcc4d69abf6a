mod enumerated;
mod guided;
mod keepers;
mod slowest;

pub use enumerated::{Enumerated, Ladder, Wish};
pub use guided::{Coverage, Feedback, Gap, Guided};
pub use keepers::{Keepers, save_slowest};
pub use slowest::PatternSearch;
