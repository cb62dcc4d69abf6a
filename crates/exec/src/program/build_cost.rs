//! The time and the memory that a build has taken. They are kept beside it in the cache.

use std::cell::Cell;
use std::fs;
use std::path::Path;
use std::time::Duration;

use dissent_engine::text::about;

use super::usage::Usage;

const FILE: &str = "cost.json";

/// The most that any one command of a build has used. A build may try several, where a judge runs one.
#[derive(Clone, Copy, Default)]
pub struct BuildCost {
    pub cpu: Duration,
    /// Resident bytes.
    pub memory: u64,
}

thread_local! {
    /// The cost so far of the build that this thread is making.
    static CURRENT: Cell<BuildCost> = Cell::default();
}

impl BuildCost {
    pub(super) fn note_command(used: Usage) {
        let Self { cpu, memory } = CURRENT.get();
        CURRENT.set(Self { cpu: cpu.max(used.cpu), memory: memory.max(used.memory) });
    }

    /// Makes a build in `folder`, and writes its cost there.
    pub(super) fn record<T>(folder: &Path, build: impl FnOnce() -> Result<T, String>) -> Result<T, String> {
        CURRENT.take();
        let built = build()?;
        let Self { cpu, memory } = CURRENT.take();
        let path = &folder.join(FILE);
        fs::write(path, serde_json::json!((cpu, memory)).to_string()).map_err(about(path))?;
        Ok(built)
    }

    pub(super) fn recorded_in(folder: &Path) -> Option<Self> {
        let (cpu, memory) = serde_json::from_slice(&fs::read(folder.join(FILE)).ok()?).ok()?;
        Some(Self { cpu, memory })
    }
}
