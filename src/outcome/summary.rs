//! What a library user gets for a pass.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;

use dissent_engine::text::{counted, grouped, labelled};

/// What a run that passed has covered. It prints as a table.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// The cases that the reference, a certificate or a stored answer judged. It is 0 only for a call that is
    /// skipped because `DISSENT_CASE` names another.
    pub judged: u64,
    /// The cases that the solver only had to survive.
    pub unjudged: u64,
    /// Ranges of sizes, each with its number of judged cases. The size of a comparison's input is the number of
    /// elements in all its lists and strings.
    pub sizes: Vec<(RangeInclusive<usize>, u64)>,
    /// The sum of those sizes, for a comparison or a model.
    pub elements: u64,
    /// Each label with the number of judged inputs that had it, or each operation of a model with the number of its steps.
    pub labels: Vec<(String, u64)>,
    /// What is worth knowing about the pass, such as how few cases fitted in a `time` that was set.
    pub warnings: Vec<String>,
}

impl Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let size = |(sizes, count): &(RangeInclusive<usize>, u64)| match (*sizes.start(), *sizes.end()) {
            (least, most) if least == most => format!("{least}: {}\n", grouped(count)),
            (least, most) => format!("{} to {}: {}\n", grouped(least), grouped(most), grouped(count)),
        };
        let label = |(name, count): &(String, u64)| format!("{name}: {}\n", grouped(count));
        let unjudged = if self.unjudged > 0 {
            format!(", {} out of reach", grouped(self.unjudged))
        } else {
            String::new()
        };
        writeln!(f, "{} judged{unjudged}", counted(self.judged, "case"))?;
        f.write_str(&labelled("sizes", &self.sizes.iter().map(size).collect::<String>()))?;
        f.write_str(&labelled("labels", &self.labels.iter().map(label).collect::<String>()))?;
        f.write_str(&labelled("warning", &self.warnings.join("\n")))
    }
}
