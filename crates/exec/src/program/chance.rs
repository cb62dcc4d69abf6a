//! Whether a program may give different outputs on one input, as far as the words in its source tell.

use super::Program;

/// Parts of the names by which any language gets at chance, the clock, threads, or a table with a seeded hash.
const SIGNS: [&str; 9] =
    ["rand", "time", "clock", "chrono", "date", "thread", "hash", "unordered_", "secrets"];

/// Other ways in which one fresh run may differ from the next: unchecked memory, the process's number and files.
const SIGNS_OF_THE_SYSTEM: [&str; 7] = ["unsafe", "pid", "open(", "file", "path", "import os", "from os"];

impl Program {
    /// This may err toward yes. A flaky failure is then only not called flaky.
    pub fn seems_deterministic(&self) -> bool {
        let Some((built, source)) = self.built.as_ref().zip(self.source_in_lower_case()) else {
            return false;
        };
        let source = source.replace("open(0", "");
        !built.compiler.language.is_c_family
            && !self.may_use_chance()
            && !SIGNS_OF_THE_SYSTEM.iter().any(|sign| source.contains(sign))
    }

    /// This errs toward yes, which costs only time.
    pub fn may_use_chance(&self) -> bool {
        let Some((built, source)) = self.built.as_ref().zip(self.source_in_lower_case()) else { return true };
        let mut signs = SIGNS.iter().chain(built.compiler.language.signs_of_chance);
        signs.any(|sign| source.contains(sign)) || !self.identity().modules.is_empty()
    }

    /// Whether it may work until some time is up, and so answer worse when it runs more slowly.
    pub fn may_read_the_clock(&self) -> bool {
        self.source_in_lower_case()
            .is_none_or(|source| source.contains("clock") || source.contains("gettimeofday"))
    }

    fn source_in_lower_case(&self) -> Option<String> {
        Some(self.built.as_ref()?.source_text()?.to_lowercase())
    }
}
