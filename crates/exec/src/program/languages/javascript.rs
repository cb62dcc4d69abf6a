//! JavaScript, under Node.

use std::ffi::OsString;

use super::{Language, SourceBuild, ToolName};

pub const JAVASCRIPT: Language = Language {
    arguments: &["--check", "{source}"],
    ..Language::new("JavaScript", &["js", "mjs", "cjs"], ToolName::interpreter("NODE", "node"), start)
};

/// Node has limits of its own, far below a judge's for the stack. The ones set here stay a little within the harness's,
/// since it collects garbage only as it nears them.
fn start(build: &SourceBuild) -> Result<Vec<OsString>, String> {
    let room = build.setup.limits.memory / 4 * 3;
    build.interpreted(&[
        format!("--stack-size={}", room.min(1 << 30) >> 10),
        format!("--max-old-space-size={}", room >> 20),
    ])
}
